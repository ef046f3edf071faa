"""From ``evaluate``'s argument ``methods`` to the systems, checked before any item is run."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from inspect import signature
from itertools import product
from pathlib import Path
from typing import Any

from entailsum.api import method_options, summarize
from entailsum.baselines import corpus_idf
from entailsum.corpora import Corpus
from entailsum.corpora.outputs import read_outputs
from entailsum.evaluation.functions import as_function, describe, is_list, named
from entailsum.evaluation.systems import (
    TRIAL_TEXT,
    Function,
    Method,
    Oracle,
    Outputs,
    System,
    own_length,
)
from entailsum.methods import METHODS
from entailsum.support.checks import check_choice, check_seed

KNOWN_NAMES = [*METHODS, "oracle"]
FUNCTION_NAME = re.compile(r"\w[\w.]+:\w+")  # my_module:my_function
FILE_NAME = re.compile(r".*\.\w+")  # theirs.csv


@dataclass(frozen=True)
class Entrants:
    """Makes the systems for one corpus, under the run's settings."""

    corpus: Corpus
    seed: int
    encoding: str | None
    has_cap: bool

    @property
    def ids(self) -> list[str]:
        """The ids of the corpus's items, in order."""
        return [str(item.id) for item in self.corpus]

    def systems(self, methods: Any) -> list[System]:
        """Return a system for everything that ``methods`` names or holds."""
        entries = [(None, methods)] if self._is_one_entry(methods) else named(methods)
        systems = [system for name, given in entries for system in self._systems_of(name, given)]
        if not systems:
            raise ValueError("methods is empty; give at least one, such as ['lead', 'coverage']")
        names = [system.name for system in systems]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"two methods are called {name!r}; name them: {{name: method}}")
        return systems

    def _is_one_entry(self, methods: Any) -> bool:
        """Return True for one grid, or one system's outputs, given without a list round it."""
        if isinstance(methods, Mapping):
            return "method" in methods or (bool(methods) and {*map(str, methods)} <= {*self.ids})
        if hasattr(methods, "to_numpy"):  # a DataFrame or a Series
            return True
        is_one_for_each_item = isinstance(methods, list) and len(methods) == len(self.corpus)
        return is_one_for_each_item and all(map(_is_summary, methods))

    def _systems_of(self, name: str | None, given: Any) -> list[System]:
        if callable(given) or (isinstance(given, str) and FUNCTION_NAME.fullmatch(given)):
            function = as_function(given)
            return [Function(name or getattr(function, "__name__", "function"), function)]
        if isinstance(given, Mapping) and self._holds_options(name, given):
            return list(self._grid(name, {"method": name, **given}))
        if isinstance(given, Mapping) or is_list(given) or _is_file(given):
            return [self._outputs(name, given)]
        return list(self._grid(name, {"method": given}))

    def _holds_options(self, name: str | None, given: Mapping[Any, Any]) -> bool:
        """Return True if a dict has a method's options, and False if it has summaries by id."""
        has_ids = not set(self.ids).isdisjoint(map(str, given))
        return "method" in given or (name in KNOWN_NAMES and not has_ids)

    def _outputs(self, name: str | None, given: Any) -> Outputs:
        if isinstance(given, Mapping) and self.corpus.name in given:  # outputs for each corpus
            given = given[self.corpus.name]
        if isinstance(given, str | os.PathLike):
            path = Path(given).expanduser().resolve()
            summaries = read_outputs(path, self.ids, path.name, self.encoding)
            return Outputs(name or path.stem, summaries, path)
        name = name or "outputs"
        return Outputs(name, read_outputs(given, self.ids, f"the system {name!r}"))

    def _grid(self, name: str | None, given: dict[str, Any]) -> Iterator[System]:
        """Yield a system for each combination of the options that were given as lists."""
        method = given.pop("method")
        check_choice("method", method, KNOWN_NAMES)
        if method == "oracle":
            if given:
                raise ValueError(f"the oracle has no options, so not {', '.join(given)}")
            yield Oracle(name or method)
            return
        lists = {key: list(value) for key, value in given.items() if is_list(value)}
        if not all(lists.values()):
            raise ValueError(f"{method} has an option with an empty list of values: {lists}")
        defaults = self._defaults(method, given)
        has_own_name = name not in (None, method)
        shown = lists if has_own_name else given  # a name stands for the options that do not vary

        for values in product(*lists.values()):
            options = defaults | given | dict(zip(lists, values, strict=True))
            _try_out(method, options)
            settings = [f"{key}={describe(options[key])}" for key in shown]
            length = own_length(method, options, self.has_cap)
            yield Method(" ".join([name or method, *settings]), method, options, length)

    def _defaults(self, method: str, given: dict[str, Any]) -> dict[str, Any]:
        """Return the options that a method takes from the run: its seed, and the corpus's idf."""
        defaults: dict[str, Any] = {}
        if "seed" in METHODS[method].options:
            defaults["seed"] = self.seed
        if "idf" in METHODS[method].options and "idf" not in given:
            texts = list(dict.fromkeys(text for item in self.corpus for text in item.documents))
            defaults["idf"] = corpus_idf(texts, self.corpus.language) if len(texts) > 1 else None
        return defaults


def _is_file(given: Any) -> bool:
    if isinstance(given, os.PathLike):
        return True
    if not isinstance(given, str) or given in KNOWN_NAMES:
        return False
    return bool(FILE_NAME.fullmatch(given)) or os.path.isfile(given)  # noqa: PTH113 (Path's may raise)


def _is_summary(given: Any) -> bool:
    """Return True for a text of several words, which can be the name of no method or function."""
    return isinstance(given, str) and len(given.split()) > 1 and not _is_file(given)


def _try_out(method: str, options: dict[str, Any]) -> None:
    """Raise the error of a bad option now, and not once for every item."""
    check_seed(options.get("seed", 0))
    general = signature(summarize).parameters
    method_options(method, {key: options[key] for key in options if key not in general})
    needs_an_item = any(callable(value) or value is True for value in options.values())
    if not needs_an_item:
        summarize(TRIAL_TEXT, method, **options)
