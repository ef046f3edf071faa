"""Rows of a user's table (CSV, JSON Lines, JSON or records), with columns found by name."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from entailsum.readers import decode
from entailsum.readers.delimited import read_csv

# Each field's accepted names, in groups. The first group that has a column is used.
Columns = dict[str, tuple[str, ...]]
Rows = Iterator[tuple[str, list[tuple[str, Any]]]]  # (where in the file, its named cells)
CSV, JSON = (".csv", ".tsv", ".txt"), (".jsonl", ".ndjson", ".json")


def read_records(
    source: Any, columns: Columns, required: tuple[str, ...], encoding: str | None = None
) -> dict[str, dict[str, list[str]]]:
    """The texts that each row has for each field, by id. Rows without ids are numbered from 1."""
    if not isinstance(source, Path):
        rows = _record_rows(source)
    elif source.suffix.lower() in JSON:
        rows = _json_rows(decode(source.read_bytes(), source.name, encoding), source)
    elif source.suffix.lower() in CSV:
        text = decode(source.read_bytes(), source.name, encoding)
        rows = _csv_rows(text, source, [columns[field] for field in required])
    else:
        raise ValueError(f"{source.name} must be one of {', '.join(CSV + JSON)}; save it as CSV")
    found = []
    for where, cells in rows:
        if any(_texts(value) for _, value in cells):
            for field in required:
                if not _names([name for name, _ in cells], columns[field]):
                    raise ValueError(f"{where} has no {_choices(columns[field])}")
            found.append((where, {key: _field(cells, columns[key], where) for key in columns}))
    records, has_ids = {}, any(row["id"] for _, row in found)
    for number, (where, row) in enumerate(found, 1):
        if has_ids and len(row["id"]) != 1:
            raise ValueError(f"{where} has {len(row['id'])} ids; give every row one")
        id = row["id"][0] if has_ids else str(number)
        if id in records:
            raise ValueError(f"{where} repeats the id {id!r}; an item is one row")
        records[id] = row
    return records


def _plain(name: object) -> str:
    """A column's name without case, spaces, a number or a plural: "References 2" -> reference."""
    return re.sub(r"ies$", "y", re.sub(r"[\W_]+|\d+\W*$", "", str(name).lower())).removesuffix("s")


def _names(header: list[str], groups: tuple[str, ...]) -> list[str]:
    """The accepted names that are in the header, from the first group that has any."""
    present = set(map(_plain, header))
    found = ([name for name in group.split() if _plain(name) in present] for group in groups)
    return next(filter(None, found), [])


def _choices(groups: tuple[str, ...]) -> str:
    return f"{groups[0]} (or {', '.join(' '.join(groups[1:]).split())})"


def _field(cells: list[tuple[str, Any]], groups: tuple[str, ...], where: str) -> list[str]:
    names = _names([name for name, _ in cells], groups)
    if len(names) > 1:
        raise ValueError(f"{where} has both {' and '.join(names)}; rename one to {groups[0]}")
    values = [value for name, value in cells if names and _plain(name) == _plain(names[0])]
    texts = [text for value in values for text in _texts(value)]
    if not all(isinstance(text, str | Real) for text in texts):
        raise ValueError(f"{where}: {names[0]} must be a text or a list of texts")
    return [str(text).strip() for text in texts]


def _texts(cell: Any) -> list[Any]:
    """What a cell holds, as a list, without blanks and missing values."""
    values = cell if isinstance(cell, list | tuple | np.ndarray) else [cell]
    return [value for value in values if pd.isna(value) is not True and str(value).strip()]


def _record_rows(records: Any) -> Rows:
    if hasattr(records, "iter_rows"):  # a polars table
        records = records.iter_rows(named=True)
    elif isinstance(records, pd.DataFrame):
        records = records.reset_index(drop=not records.index.name).to_dict("records")
    for number, row in enumerate(records if isinstance(records, Iterable) else [records], 1):
        if not isinstance(row, Mapping):
            raise ValueError(f"record {number} must be a dict with a text and its summary")
        yield f"record {number}", list(row.items())


def _json_rows(text: str, path: Path) -> Rows:
    """Objects one after another, or in one array. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    start, line, printed = 0, 1, re.compile(r"\S")
    while found := printed.search(text, start):
        line += text.count("\n", start, found.start())
        try:
            value, start = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise ValueError(f"{path.name} is not JSON: {error}") from None
        for n, row in enumerate(value if isinstance(value, list) else [value], 1):
            where = f"{path.name}, " + (f"line {line}" if row is value else f"entry {n}")
            if not isinstance(row, dict):
                raise ValueError(f'{where} must be an object, such as {{"id": "a", ...}}')
            yield where, list(row.items())
        line += text.count("\n", found.start(), start)


def _csv_rows(text: str, path: Path, required: list[tuple[str, ...]]) -> Rows:
    wanted = f"header row with the columns {' and '.join(map(_choices, required))}"
    sheet = read_csv(text, path.name, lambda row: all(_names(row, g) for g in required), wanted)
    header = sheet.header.cells
    for row in sheet.rows:
        line, cells = row.line, row.cells
        if cells != header:
            yield f"{path.name}, line {line}", list(zip(header, map(_cell, cells), strict=False))


def _cell(cell: str) -> Any:
    """A cell's text, or the list that pandas or json wrote into it."""
    if re.match(r"""\s*\[\s*["']""", cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError):
                return parse(cell.strip())
    return cell
