"""The kinds of system in an experiment: a method, the oracle, a function, and given outputs."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from entailsum.api import summarize
from entailsum.budget import DEFAULT_WORDS, Budget
from entailsum.corpora import Item
from entailsum.corpora.corpus import sentence_lines
from entailsum.documents import Document
from entailsum.evaluation.functions import call, describe
from entailsum.evaluation.metrics import first_words
from entailsum.evaluation.opening import opening
from entailsum.evaluation.oracle import oracle
from entailsum.methods import METHODS

LENGTHS = ("words", "sentences")
SEEDS = 2**32  # as many as numpy and scikit-learn both take
TRIAL_TEXT = " ".join(f"Boat {n} leaves pier {n % 3} at {n % 5} sharp." for n in range(15))


@dataclass(frozen=True)
class Request:
    """An item to summarize, with its cap, and a list that gets the system's notes."""

    item: Item
    cap: Budget
    language: str | None
    stem: bool
    notes: list[str]

    @property
    def documents(self) -> list[Document]:
        """The item's texts, wrapped so that none can be taken for a path."""
        return [Document(text) for text in self.item.documents]

    @property
    def length(self) -> dict[str, Any]:
        """The cap, as keyword arguments."""
        return {"words": self.cap.words, "sentences": self.cap.sentences}


@dataclass(frozen=True)
class System(ABC):
    """Something that writes summaries, under its name in the results."""

    name: str

    @abstractmethod
    def summarize(self, request: Request) -> str:
        """Return a summary with a sentence on each line."""

    @abstractmethod
    def about(self) -> dict[str, Any]:
        """Return what it takes to run this system again, as JSON can hold it."""

    def options_for(self, item: Item) -> dict[str, Any]:
        """Return the options that the system runs with on one item."""
        return {}


@dataclass(frozen=True)
class Method(System):
    """One of the package's methods. ``own_length``, if it has one, replaces the run's cap."""

    method: str
    options: dict[str, Any] = field(default_factory=dict)
    own_length: dict[str, Any] = field(default_factory=dict)

    @property
    def is_opening(self) -> bool:
        """True for plain ``lead``, which is scored as the opening cut exactly at the cap."""
        return self.method == "lead" and self.options.keys() <= set(LENGTHS)

    def summarize(self, request: Request) -> str:
        length = self.own_length or request.length
        if self.is_opening:
            return opening(request.documents, language=request.language, **length)
        options: dict[str, Any] = {"language": request.language, "overshoot": request.cap.overshoot}
        options |= self.options_for(request.item) | length
        summary = summarize(request.documents, self.method, **options)
        request.notes.extend(summary.notes)
        return "\n".join(map(str.strip, summary.text.splitlines()))  # ROUGE counts an indent

    def options_for(self, item: Item) -> dict[str, Any]:
        options = dict(self.options)
        if options.get("query") is True:
            options["query"] = item.query
        if self.method == "random":  # or every item would draw the same positions
            options["seed"] = (int(options["seed"]) + zlib.crc32(str(item.id).encode())) % SEEDS
        return options

    def about(self) -> dict[str, Any]:
        options = METHODS[self.method].options | self.options
        about = {"source": self.method, "options": {k: describe(v) for k, v in options.items()}}
        if self.own_length:
            about["length"] = {name: describe(value) for name, value in self.own_length.items()}
        return about | {"opening": True} if self.is_opening else about


@dataclass(frozen=True)
class Oracle(System):
    """The extract that best matches the references, as far as they are scored."""

    def summarize(self, request: Request) -> str:
        references = request.item.references
        if request.cap.overshoot and request.cap.words:
            references = [first_words(text, request.cap.words) for text in references]
        return oracle(
            request.documents,
            references,
            stem=request.stem,
            language=request.language,
            **request.length,
        )

    def about(self) -> dict[str, Any]:
        return {"source": "oracle", "options": {}}


@dataclass(frozen=True)
class Function(System):
    """A user's function ``f(documents, words) -> str``."""

    function: Callable[..., str]

    def summarize(self, request: Request) -> str:
        extras = {"sentences": request.cap.sentences, "query": request.item.query}
        text = call(self.function, list(request.item.documents), request.cap.words, **extras)
        return _in_lines(text, request.language)

    def about(self) -> dict[str, Any]:
        return {"source": describe(self.function), "options": {}}


@dataclass(frozen=True)
class Outputs(System):
    """Summaries that were written elsewhere, by item id, and their file if they had one."""

    summaries: dict[str, str]
    path: Path | None = None

    def summarize(self, request: Request) -> str:
        return _in_lines(self.summaries.get(str(request.item.id), ""), request.language)

    def about(self) -> dict[str, Any]:
        return {"source": self.path.name if self.path else "given summaries", "options": {}}


def own_length(method: str, options: dict[str, Any], has_cap: bool) -> dict[str, Any]:
    """Return the length that a method writes if that is not the run's cap, and otherwise {}."""
    given = {name: options[name] for name in LENGTHS if options.get(name) is not None}
    is_whole_cover = method == "wmvc" and options.get("threshold") is not None
    if given or has_cap or (is_whole_cover and not options.get("sections")):
        return given
    return {"words": DEFAULT_WORDS}


@cache
def warm_up(method: str) -> None:
    """Import a method's libraries, once in each process, so that no item's time includes that."""
    summarize(Document(TRIAL_TEXT), method, words=20)


def _in_lines(text: object, language: str | None) -> str:
    """Check another system's summary, and put each of its sentences on a line."""
    if not isinstance(text, str):
        raise ValueError(f"a summary must be a str, not a {type(text).__name__}")
    if not text.strip():
        raise ValueError("there is no summary for this item")
    lines = [sentence_lines(line, language) for line in text.splitlines()]
    return "\n".join(filter(None, lines))
