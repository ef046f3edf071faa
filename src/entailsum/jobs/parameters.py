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

FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
LISTED = re.compile(r"\[(?!.*\] )(.*)\]")  # "[a.pdf, b.pdf]", but not "[Music] Hello. [Applause]"
SENTENCE_END = re.compile(r"[.!?…。！？।؟][\"'”’»)」]*\Z")
SHORTEST_SENTENCE, LONGEST_NAME = 3, 20  # words


def as_sources(source: object) -> list[Path | Document]:
    """``source`` as a list: a ``Path`` for each name or pattern, a ``Document`` for each text."""
    if isinstance(source, list | tuple) and source:
        return [part for item in source for part in as_sources(item)]
    if isinstance(source, Document):
        return [source]
    if isinstance(source, int | float):  # a file's name, which papermill read as this number
        named = [path for path in Path().iterdir() if as_number(path.name) == source]
        source = named[0] if len(named) == 1 else source
    text = os.path.expanduser(as_text("source", source))  # noqa: PTH111 (Path's raises on ~text)
    if isinstance(source, Path) or os.path.lexists(text):
        return [Path(text)]
    if listed := LISTED.fullmatch(text):
        names = next(csv.reader([listed[1]], skipinitialspace=True), [])
        return as_sources([name.strip().strip("'") for name in names])
    return [Document(text, name="pasted text") if is_prose(text) else Path(text)]


def is_prose(text: str) -> bool:
    """Whether a string is text to summarize, and not a mistyped path."""
    from entailsum.words import count_words  # it imports numpy, which a nightly job may not need

    words = count_words(text)
    is_sentence = SENTENCE_END.search(text.rstrip()) and not re.match(r"\S*[/\\*]", text)
    return words > LONGEST_NAME or (words >= SHORTEST_SENTENCE and bool(is_sentence))


def as_flag(name: str, value: object) -> bool:
    """True or False, however it was spelled."""
    if str(value).lower() not in FLAGS:
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return FLAGS[str(value).lower()]


def as_text(name: str, value: object) -> str:
    """A string or a path as a string. A number is refused: ``007`` and ``7`` arrive alike."""
    if value in ("", None, [], ()):
        raise ValueError(f"{name}={value!r} is empty; give a value, or leave {name} out")
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{name} must be text, not {value!r}; pass digits with -r {name}, not -p")
    return os.fspath(value)


def as_list(value: object) -> list[Any]:
    """A list from a list, from ``"[1, 2]"`` or ``"a,b"``, or from one value or file name."""
    if isinstance(value, str) and not os.path.lexists(value):
        parts = (part.strip().strip("'\"") for part in value.strip("[] ").split(","))
        return [as_number(part) for part in parts if part]
    return list(value) if isinstance(value, list | tuple | range) else [value]


def as_number(text: str) -> int | float | str:
    """The number that ``text`` spells, or else ``text``."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text
