"""JSON Lines, and the forms that people save under that name: indented objects, or one array."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

NOT_SPACE = re.compile(r"\S")


@dataclass(frozen=True)
class JsonObject:
    """One object of a file, with the line that it starts on and its place as a message gives it.

    ``text`` is the object exactly as it was written, or "" if it is an entry of an array.
    """

    fields: dict[str, Any]
    line: int
    place: str
    text: str = ""


def json_objects(text: str, name: str, *, numbers_as_text: bool = False) -> Iterator[JsonObject]:
    """Yield each object in ``text``, or raise a ValueError that cites ``name`` and the line.

    NaN, which is how Python writes an empty cell, becomes None. With ``numbers_as_text``, an id
    such as 1.10 keeps its spelling.

    >>> [found.fields for found in json_objects('{"a": 1}\\n\\n{"a": NaN}', "x.jsonl")]
    [{'a': 1}, {'a': None}]
    """
    number = str if numbers_as_text else None
    decoder = json.JSONDecoder(parse_int=number, parse_float=number, parse_constant=lambda _: None)
    line = 1
    end = 0
    while opening := NOT_SPACE.search(text, end):
        start = opening.start()
        line += text.count("\n", end, start)
        place = f"{name}, line {line}"
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{place} is not JSON: {error}") from None

        if isinstance(value, list):
            for count, entry in enumerate(value, 1):
                entry_place = f"{place}, entry {count}"
                yield JsonObject(_checked(entry, entry_place), line, entry_place)
        else:
            yield JsonObject(_checked(value, place), line, place, text[start:end])
        line += text.count("\n", start, end)


def _checked(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f'{place} must be an object, such as {{"id": "a", ...}}')
    return value
