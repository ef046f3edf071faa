"""The systems of an experiment: our methods and their options, functions, and files."""

import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from itertools import product
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from entailsum.api import method_options, summarize
from entailsum.baselines import corpus_idf
from entailsum.budget import Budget
from entailsum.corpora import Corpus, Item
from entailsum.corpora.corpus import sentence_lines
from entailsum.corpora.own import read_summaries
from entailsum.documents import Document
from entailsum.evaluation.metrics import first_words
from entailsum.evaluation.opening import opening
from entailsum.evaluation.oracle import oracle
from entailsum.methods import METHODS
from entailsum.support.checks import check_choice, check_seed

FUNCTION_NAME = re.compile(r"\w[\w.]+:\w+")  # module:function
WARM_UP = " ".join(f"Boat {n} leaves pier {n % 3} at {n % 5} sharp." for n in range(15))


@dataclass(frozen=True)
class System:
    """A name, and what writes its summaries: a method, a function, or summaries by item id."""

    name: str
    source: str | Callable[..., str] | Mapping[str, str]
    options: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None

    def options_for(self, item: Item) -> dict[str, Any]:
        """The options as ``summarize`` gets them for one item."""
        options = dict(self.options)
        if options.get("query") is True:
            options["query"] = item.query
        if self.source == "random":  # or every item would draw the same positions
            options["seed"] = (int(options["seed"]) + zlib.crc32(str(item.id).encode())) % 2**32
        return options

    def summarize(
        self, item: Item, cap: Budget, language: str | None, stem: bool, notes: list[str]
    ) -> str:
        """This system's summary of an item, one sentence a line. Its notes go into ``notes``."""
        documents, text = [Document(text) for text in item.documents], ""
        length: dict[str, Any] = {"words": cap.words, "sentences": cap.sentences}
        if self.source == "oracle":
            cut_at = cap.words if cap.overshoot else None
            references = [first_words(r, cut_at) if cut_at else r for r in item.references]
            return oracle(documents, references, stem=stem, language=language, **length)
        if self.source == "lead" and self.options.keys() <= length.keys():
            if not (cap.words or cap.sentences):
                length = {}
            return opening(documents, language=language, **(self.options or length))
        if isinstance(self.source, str):
            if length.keys() & self.options:  # it has a length of its own
                length = {}
            options = {"language": language, "overshoot": cap.overshoot, **self.options_for(item)}
            summary = summarize(documents, self.source, **length, **options)
            notes += summary.notes
            return summary.text
        if isinstance(self.source, Mapping):
            text = self.source.get(item.id, "")
        else:
            extras = {"sentences": cap.sentences, "query": item.query}
            text = call(self.source, list(item.documents), cap.words, **extras)
        if not isinstance(text, str):
            raise ValueError(f"a summary must be a str, not a {type(text).__name__}")
        if not text.strip():
            raise ValueError("there is no summary for this item")
        lines = [sentence_lines(line, language) for line in text.splitlines()]
        return "\n".join(filter(None, lines))

    def about(self) -> dict[str, Any]:
        """What it takes to run this system again, as JSON can hold it."""
        defaults = METHODS[str(self.source)].options if self.source in list(METHODS) else {}
        options = {key: describe(value) for key, value in (defaults | self.options).items()}
        return {"source": describe(self.path or self.source), "options": options}


def call(function: Callable[..., Any], *arguments: Any, **extras: Any) -> Any:
    """Call a user's function, with those ``extras`` that it has a parameter for."""
    wanted = list(signature(function).parameters)[len(arguments) :]
    return function(*arguments, **{name: extras[name] for name in wanted if name in extras})


def as_function(given: Any) -> Callable[..., Any]:
    """A function, or the one that ``"module:name"`` names."""
    try:
        function = resolve_name(given.replace(".py:", ":")) if isinstance(given, str) else given
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(f"cannot import {given!r} as module:function ({error})") from error
    if not callable(function):
        raise ValueError(f"{given!r} is not a function")
    return function


def named(given: Any) -> list[tuple[Any, Any]]:
    """(name, value) pairs from a dict, a list or one value; only a dict gives names."""
    if isinstance(given, Mapping) and "method" not in given:
        return list(given.items())
    return [(None, value) for value in (given if _is_list(given) else [given])]


def as_systems(methods: Any, corpus: Corpus, seed: int, encoding: str | None) -> list[System]:
    """Everything that ``evaluate`` takes as ``methods``, checked before any item is run."""
    systems = []
    for name, given in named(methods):
        is_file = isinstance(given, str) and Path(given).suffix and given not in METHODS
        if callable(given) or (isinstance(given, str) and FUNCTION_NAME.fullmatch(given)):
            function = as_function(given)
            systems.append(System(name or getattr(function, "__name__", "function"), function))
        elif is_file or isinstance(given, os.PathLike):
            path = Path(given).expanduser().resolve()
            summaries = read_summaries(path, encoding)
            if not any(item.id in summaries for item in corpus):
                raise ValueError(f"{path.name} has none of the ids, such as {corpus[0].id!r}")
            systems.append(System(name or path.stem, summaries, path=path))
        else:
            options = {"method": name, **given} if isinstance(given, Mapping) else {"method": given}
            systems += _grid(name, options, corpus, seed)
    if not systems:
        raise ValueError("methods is empty; give at least one, such as ['lead', 'coverage']")
    names = [system.name for system in systems]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two methods are called {twice[0]!r}; name them in a dict, {{name: ...}}")
    return systems


def _grid(name: str | None, given: dict[str, Any], corpus: Corpus, seed: int) -> Iterator[System]:
    """One system for each combination of the options that were given as lists."""
    method = given.pop("method")
    check_choice("method", method, [*METHODS, "oracle"])
    if method == "oracle":
        if given:
            raise ValueError(f"the oracle has no options, so not {', '.join(given)}")
        yield System(name or method, method)
        return
    lists = {key: list(value) for key, value in given.items() if _is_list(value)}
    if not all(lists.values()):
        raise ValueError(f"{method} has an option with an empty list of values: {lists}")
    defaults: dict[str, Any] = {"seed": seed} if "seed" in METHODS[method].options else {}
    if "idf" in METHODS[method].options and "idf" not in given:
        texts = list(dict.fromkeys(text for item in corpus for text in item.documents))
        defaults["idf"] = corpus_idf(texts, corpus.language) if len(texts) > 1 else None

    for values in product(*lists.values()):
        chosen = given | dict(zip(lists, values, strict=True))
        options: dict[str, Any] = defaults | chosen
        check_seed(options.get("seed", 0))
        general = signature(summarize).parameters
        method_options(method, {key: options[key] for key in options if key not in general})
        if not any(callable(value) or value is True for value in options.values()):
            summarize(WARM_UP, method, **options)  # a bad value stops the run here
        varied = chosen if name in (None, method) else lists  # a name stands for the fixed ones
        shown = [f"{key}={describe(chosen[key])}" for key in varied]
        yield System(" ".join([name or method, *shown]), method, options)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def describe(value: Any) -> Any:
    """An option's value as JSON can hold it: a function by its name, a table by its size."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Path):
        return value.name
    if isinstance(value, Mapping):
        return f"a table of {len(value)}"
    return getattr(value, "__name__", type(value).__name__) if callable(value) else str(value)


@cache
def warm_up(method: str) -> None:
    """Import a method's libraries, once in each process, so that no item's time includes that."""
    summarize(Document(WARM_UP), method if method in METHODS else "lead", words=20)
