"""A user's CSV, TSV or JSON Lines table, read so that it can be written again with more columns.

Each row is kept as it was written, and new cells go at its end, so no other cell can change.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import count

from entailsum.readers.decoding import decode
from entailsum.readers.delimited import Row, read_csv
from entailsum.readers.json_lines import json_objects
from entailsum.support.files import BYTE_ORDER_MARK, without_formula

JSON_LINES = (".jsonl", ".ndjson")
Cell = str | float | None


class Table(ABC):
    """A table with its columns' ``names``, and the number of the line that starts each row."""

    names: list[str]
    lines: list[int]

    @abstractmethod
    def texts(self, column: str) -> list[str]:
        """Return each row's text in this column, with "" for an empty cell."""

    @abstractmethod
    def with_columns(self, columns: Mapping[str, Sequence[Cell]]) -> str:
        """Return the file's text with these columns added. Each has a value for every row."""

    def unused_name(self, name: str) -> str:
        """Return ``name``, or if the table has such a column, ``name_2``, ``name_3`` and so on."""
        if not spelling(name, self.names):
            return name
        numbered = (f"{name}_{number}" for number in count(2))
        return next(choice for choice in numbered if not spelling(choice, self.names))


def read_table(
    data: bytes, name: str, columns: Sequence[str], encoding: str | None = None
) -> Table:
    """Read the table in the file called ``name``, which must have all of ``columns``."""
    text = decode(data, name, encoding)
    if name.lower().endswith(JSON_LINES):
        return JsonTable(text, name, columns)
    return DelimitedTable(text, name, columns)


def spelling(column: str, names: list[str]) -> str:
    """Return ``column`` as it stands among ``names``, whatever its case and spaces, or else ""."""
    if column in names:
        return column
    wanted = column.strip().casefold()
    return next((name for name in names if name.strip().casefold() == wanted), "")


class DelimitedTable(Table):
    """A CSV or TSV file."""

    def __init__(self, text: str, name: str, columns: Sequence[str]) -> None:
        def is_header(cells: list[str]) -> bool:
            return all(spelling(column, cells) for column in columns)

        wanted = " and ".join(f"column {column!r}" for column in columns)
        self.sheet = read_csv(text, name, is_header, wanted)
        self.names = self.sheet.header.cells
        has_one_column = len(self.names) == 1  # then a blank line is a row with an empty cell
        self.rows = [row for row in self.sheet.rows if row.cells or has_one_column]
        self.lines = [row.line for row in self.rows]
        self.is_literal = any(row.is_literal for row in [self.sheet.header, *self.rows])

    def texts(self, column: str) -> list[str]:
        place = self.names.index(spelling(column, self.names))
        return [row.cells[place] if place < len(row.cells) else "" for row in self.rows]

    def with_columns(self, columns: Mapping[str, Sequence[Cell]]) -> str:
        written = [self._extended(self.sheet.header, list(columns))]
        for row, *values in zip(self.rows, *columns.values(), strict=True):
            written.append(self._extended(row, [self._cell(value) for value in values]))
        return BYTE_ORDER_MARK + self.sheet.title + "".join(written)

    def _extended(self, row: Row, added: list[str]) -> str:
        """Return a row's text, brought to the header's width and followed by the added cells."""
        delimiter = self.sheet.delimiter
        text = row.text.rstrip("\n")
        missing = len(self.names) - max(len(row.cells), 1)
        if missing < 0:  # the row ends in spare delimiters
            text = text.rsplit(delimiter, -missing)[0]
        else:
            text += delimiter * missing
        return delimiter.join([text, *added]) + "\n"

    def _cell(self, value: Cell) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(value)
        text = str(without_formula(value))
        if self.is_literal:  # a file that quotes nothing cannot hold a tab or a line break
            return " ".join(text.split())
        escaped = text.replace('"', '""')
        return f'"{escaped}"' if text else ""


class JsonTable(Table):
    """A JSON Lines file."""

    def __init__(self, text: str, name: str, columns: Sequence[str]) -> None:
        self.rows = list(json_objects(text, name))
        self.names = list(dict.fromkeys(key for row in self.rows for key in row.fields))
        self.lines = [row.line for row in self.rows]
        for row in self.rows:
            if not row.text:
                raise ValueError(f"{row.place} is in an array; put one object on each line")
        for column in columns:
            if not spelling(column, self.names):
                raise ValueError(f"{name} has no column {column!r}; it has {self.names}")

    def texts(self, column: str) -> list[str]:
        key = spelling(column, self.names)
        for row in self.rows:
            if not isinstance(row.fields.get(key), str | None):
                raise ValueError(f"{row.place}: {column} must be a string or null")
        return [row.fields.get(key) or "" for row in self.rows]

    def with_columns(self, columns: Mapping[str, Sequence[Cell]]) -> str:
        written = []
        for row, *values in zip(self.rows, *columns.values(), strict=True):
            added = json.dumps(dict(zip(columns, values, strict=True)), ensure_ascii=False)
            comma = ", " if row.fields else ""
            written.append(f"{row.text.removesuffix('}')}{comma}{added.removeprefix('{')}\n")
        return "".join(written)
