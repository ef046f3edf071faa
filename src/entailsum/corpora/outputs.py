"""Another system's summaries of a corpus, in the forms in which people have them.

Summaries with ids are matched to the items by id. Those without must be in the corpus's order.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from entailsum.corpora.columns import ID, PREDICTION, SUMMARY
from entailsum.corpora.records import CSV, JSON, Record, by_id, has_ids, read_records
from entailsum.readers import decode
from entailsum.readers.delimited import NoHeaderError


def read_outputs(
    given: Any, ids: list[str], name: str, encoding: str | None = None
) -> dict[str, str]:
    """Return a system's summaries by item id.

    Args:
        given: a file, a dict from ids to summaries, a list, a Series or a DataFrame.
        ids: those of the corpus's items, in order.
        name: what to call the summaries in an error.
        encoding: that of a file, if it is not UTF-8.
    """
    records = (
        _from_file(given, ids, encoding) if isinstance(given, Path) else _from_memory(given, ids)
    )
    if has_ids(records):
        matched = by_id(records)
        if matched.keys().isdisjoint(ids):
            raise ValueError(f"{name} has none of the corpus's ids, such as {ids[0]!r}")
        is_numbered_from_1 = ids == [str(number) for number in range(1, len(ids) + 1)]
        if is_numbered_from_1 and "0" in matched and ids[-1] not in matched:
            raise ValueError(f"{name} numbers the items from 0, but the corpus does so from 1")
    else:
        while len(records) > len(ids) and records[-1].is_blank:
            records.pop()
        if len(records) != len(ids):
            raise ValueError(
                f"{name} has {len(records):,} summaries for {len(ids):,} items; give one for each "
                "item, in the corpus's order, or give each summary its item's id"
            )
        matched = dict(zip(ids, records, strict=True))
    return {id: _summary(record) for id, record in matched.items()}


def _summary(record: Record) -> str:
    names = [name for name, _ in record.cells]
    predictions = PREDICTION.names_in(names)
    if predictions and SUMMARY.names_in(names) == ["summary"]:  # which may be the human summary
        both = f"summary and {predictions[0]}"
        raise ValueError(f"{record.place} has both {both}; give only the system's column")
    return "\n".join(record.texts(SUMMARY, required=not record.is_blank))


def _from_file(path: Path, ids: list[str], encoding: str | None) -> list[Record]:
    suffix = path.suffix.lower()
    text = decode(path.read_bytes(), path.name, encoding)
    if suffix == ".json":
        with suppress(json.JSONDecodeError):  # or else it is JSON Lines, or broken
            saved = json.loads(text, parse_int=str, parse_float=str)
            is_one_row = isinstance(saved, dict) and SUMMARY.names_in(saved)
            if isinstance(saved, list | dict) and not is_one_row:
                return _from_memory(saved, ids)
    if suffix == ".txt":  # Excel gives this extension to a table with tabs
        with suppress(NoHeaderError):
            return read_records(path, [ID, SUMMARY], encoding)
    elif suffix in CSV + JSON:
        return read_records(path, [SUMMARY], encoding)
    return _from_memory(text.removesuffix("\n").split("\n"), ids)


def _from_memory(given: Any, ids: list[str]) -> list[Record]:
    if isinstance(given, Mapping):
        return read_records([{"id": id, "summary": text} for id, text in given.items()], [])
    if isinstance(given, pd.Series):
        given = given.to_frame()
    if isinstance(given, pd.DataFrame):
        return read_records(_with_usual_names(given, ids), [])
    if hasattr(given, "iter_rows"):  # a polars table
        return read_records(given, [])
    rows = [entry if isinstance(entry, Mapping) else {"summary": entry} for entry in given]
    return read_records(rows, [])


def _with_usual_names(table: pd.DataFrame, ids: list[str]) -> pd.DataFrame:
    """Take a lone column for the summaries, and the index for the ids if it has them.

    An index of numbers is often just the rows' places, so it counts only if it is exactly the ids.
    """
    if len(table.columns) == 1:
        table = table.set_axis(["summary"], axis="columns")
    has_id_column = ID.names_in(table.columns)
    has_text_ids = not table.index.intersection(ids).empty
    is_default_index = table.index.equals(pd.RangeIndex(len(table)))
    has_number_ids = set(map(str, table.index)) == set(ids) and not is_default_index
    if (has_text_ids or has_number_ids) and not has_id_column:
        table = table.rename_axis("id")
    return table
