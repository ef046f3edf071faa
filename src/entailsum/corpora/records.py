"""The rows of a user's table: a CSV, JSON Lines or JSON file, a DataFrame, or a list of dicts."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from entailsum.corpora.columns import ID, Field, plain_name
from entailsum.readers import decode
from entailsum.readers.delimited import read_csv
from entailsum.readers.json_lines import json_objects

CSV = (".csv", ".tsv", ".txt")
JSON = (".jsonl", ".ndjson", ".json")
LIST_OF_TEXTS = re.compile(r"""\s*\[\s*["']""")  # the start of ['One.', 'Two.']


@dataclass(frozen=True)
class Record:
    """One row: its place as a message gives it, and each cell with its column's name."""

    place: str
    cells: list[tuple[Any, Any]]

    @property
    def is_blank(self) -> bool:
        """True if no cell holds anything."""
        return not any(_filled(value) for _, value in self.cells)

    def texts(self, field: Field, *, required: bool = False) -> list[str]:
        """Return the texts in the field's column, or in its numbered columns."""
        names = field.names_in(name for name, _ in self.cells)
        if len(names) > 1:
            both = " and ".join(names)
            raise ValueError(f"{self.place} has both {both}; rename one to {field.name}")
        if not names:
            if required:
                raise ValueError(f"{self.place} has no {field}")
            return []
        wanted = plain_name(names[0])
        cells = [cell for name, cell in self.cells if plain_name(name) == wanted]
        texts = [text for cell in cells for text in _filled(cell)]
        if not all(isinstance(text, str | Real) for text in texts):
            raise ValueError(f"{self.place}: {names[0]} must be a text or a list of texts")
        return [str(text).strip() for text in texts]


def read_records(
    source: Any, required: Sequence[Field], encoding: str | None = None
) -> list[Record]:
    """Return the rows of a table. A CSV file's header is the row with the ``required`` fields."""
    if not isinstance(source, Path):
        return list(_from_memory(source))
    suffix = source.suffix.lower()
    if suffix not in CSV + JSON:
        raise ValueError(f"{source.name} must be one of {', '.join(CSV + JSON)}; save it as CSV")
    text = decode(source.read_bytes(), source.name, encoding)
    if suffix in CSV:
        return list(_from_csv(text, source.name, required))
    objects = json_objects(text, source.name, numbers_as_text=True)
    return [Record(found.place, list(found.fields.items())) for found in objects]


def has_ids(records: list[Record]) -> bool:
    """Return True if any row has an id."""
    return any(record.texts(ID) for record in records)


def by_id(records: list[Record]) -> dict[str, Record]:
    """Return the rows that are not blank, by id. Rows without ids are numbered from 1."""
    records = [record for record in records if not record.is_blank]
    if not has_ids(records):
        return {str(number): record for number, record in enumerate(records, 1)}
    found = {}
    for record in records:
        ids = record.texts(ID)
        if len(ids) != 1:
            raise ValueError(f"{record.place} has {len(ids)} ids; give every row one")
        if ids[0] in found:
            raise ValueError(f"{record.place} repeats the id {ids[0]!r}; an item is one row")
        found[ids[0]] = record
    return found


def _filled(cell: Any) -> list[Any]:
    """Return what a cell holds as a list, without blanks and missing values."""
    values = cell if isinstance(cell, list | tuple | np.ndarray) else [cell]
    return [value for value in values if pd.isna(value) is not True and str(value).strip()]


def _from_memory(records: Any) -> Iterator[Record]:
    if hasattr(records, "iter_rows"):  # a polars table
        records = records.iter_rows(named=True)
    elif isinstance(records, pd.DataFrame):
        is_index_a_column = records.index.name not in (None, *records.columns)
        records = records.reset_index(drop=not is_index_a_column).to_dict("records")
    elif not isinstance(records, Iterable):
        records = [records]
    for number, row in enumerate(records, 1):
        if not isinstance(row, Mapping):
            raise ValueError(f"record {number} must be a dict with a text and its summary")
        yield Record(f"record {number}", list(row.items()))


def _from_csv(text: str, name: str, required: Sequence[Field]) -> Iterator[Record]:
    def is_header(cells: list[str]) -> bool:
        return all(field.names_in(cells) for field in required)

    wanted = f"header row with the columns {' and '.join(map(str, required))}"
    sheet = read_csv(text, name, is_header, wanted)
    header = sheet.header.cells
    for row in sheet.rows:
        if row.cells != header:  # files that were joined repeat their header
            cells = zip(header, map(_cell, row.cells), strict=False)
            yield Record(f"{name}, line {row.line}", list(cells))


def _cell(cell: str) -> Any:
    """Return a cell's text, or the list that pandas or json wrote into it."""
    if LIST_OF_TEXTS.match(cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError):
                return parse(cell.strip())
    return cell
