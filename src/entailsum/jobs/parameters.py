"""Read the values of parameters as they were meant.

``papermill -p`` guesses a type: ``false`` and ``[1,2]`` stay strings, and ``1.10`` becomes 1.1.
"""

import csv
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from entailsum.documents import Document
from entailsum.prose.punctuation import has_end_mark

FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
LISTED = re.compile(r"\[(?!.*\] )(.*)\]")  # "[a.pdf, b.pdf]", but not "[Music] Hello. [Applause]"
STARTS_LIKE_PATH = re.compile(r"\S*[/\\*]")  # "old/Minutes of May."
SHORTEST_SENTENCE = 3  # words
LONGEST_NAME = 20  # words


def as_sources(source: object) -> list[Path | Document]:
    """Return a ``Path`` for each name or pattern and a ``Document`` for each text."""
    if isinstance(source, list | tuple) and source:
        return [part for item in source for part in as_sources(item)]
    if isinstance(source, Document):
        return [source]
    if isinstance(source, int | float):  # a file's name, which papermill read as this number
        named = [path for path in Path().iterdir() if as_number(path.name) == source]
        if len(named) == 1:
            source = named[0]
    text = os.path.expanduser(as_text("source", source))  # noqa: PTH111 (Path's raises on ~text)
    if isinstance(source, Path) or os.path.lexists(text):
        return [Path(text)]
    if listed := LISTED.fullmatch(text):
        names = next(csv.reader([listed[1]], skipinitialspace=True), [])
        return as_sources([name.strip().strip("'") for name in names])
    if is_prose(text):
        return [Document(text, name="pasted text")]
    return [Path(text)]


def is_prose(text: str) -> bool:
    """Return True if a string is text to summarize, and not a mistyped path."""
    from entailsum.words import count_words  # it imports numpy, which a nightly job may not need

    words = count_words(text)
    if words > LONGEST_NAME or "\n" in text.strip():
        return True
    is_sentence = words >= SHORTEST_SENTENCE and has_end_mark(text.rstrip())
    return is_sentence and not STARTS_LIKE_PATH.match(text)


def as_patterns(value: object) -> list[str]:
    """Return ``exclude`` as a list of patterns."""
    if not value:
        return []
    if isinstance(value, str):
        is_list = "," in value or (value.startswith("[") and value.endswith("]"))
        if not is_list:
            return [value]  # as it is, since as_list would strip the brackets of "*.tx[t]"
    return [str(pattern) for pattern in as_list(value)]


def as_flag(name: str, value: object) -> bool:
    """Return True or False, however it was spelled."""
    if str(value).lower() not in FLAGS:
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return FLAGS[str(value).lower()]


def as_text(name: str, value: object) -> str:
    """Return a string or a path as a string. A number is refused, since 007 and 7 arrive alike."""
    if value in ("", None, [], ()):
        raise ValueError(f"{name}={value!r} is empty; give a value, or leave {name} out")
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{name} must be text, not {value!r}; pass digits with -r {name}, not -p")
    return os.fspath(value)


def as_list(value: object) -> list[Any]:
    """Make a list from a list, from ``"[1, 2]"`` or ``"a,b"``, or from one value or file name."""
    if isinstance(value, str) and not os.path.lexists(value):
        parts = (part.strip().strip("'\"") for part in value.strip("[] ").split(","))
        return [as_number(part) for part in parts if part]
    return list(value) if isinstance(value, list | tuple | range) else [value]


def as_number(text: str) -> int | float | str:
    """Return the number that ``text`` spells, or else ``text`` itself."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text
