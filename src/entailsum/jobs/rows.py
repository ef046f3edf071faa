"""A summary for each row of a CSV or JSON Lines table, in a column added to it.

Each row's own text gets one more cell at its end, so that no other cell can change.
"""

import json
from functools import partial

from entailsum.documents import read_document
from entailsum.jobs.tasks import Data, Settings
from entailsum.jobs.workers import attempt, spread, unwrap
from entailsum.readers import decode
from entailsum.readers.delimited import read_csv
from entailsum.support.files import BYTE_ORDER_MARK, without_formula

BATCH = 100  # rows in each call to a worker
MOST_NOTES = 10
Line = tuple[int, str, str]  # its number, the row as far as its new cell, and the text to summarize


def summarize_table(name: str, data: Data, settings: Settings) -> tuple[dict[str, str], dict]:
    """A table's output by name, and the fields of its row."""
    is_json = name.lower().endswith((".jsonl", ".ndjson"))
    if not isinstance(data, bytes):
        raise data if isinstance(data, ValueError) else ValueError("column needs a table's file")
    text = decode(data, name, settings.options.get("encoding"))
    written, lines, added = (_json_lines if is_json else _csv_lines)(text, name, settings.column)
    notes = [] if added == "summary" else [f"It has a summary column, so the new one is {added}."]
    batches = ((lines[i : i + BATCH], settings, is_json) for i in range(0, len(lines), BATCH))
    for rows, more_notes in map(unwrap, spread(_summarize_rows, batches, settings.workers)):
        written += rows
        notes += more_notes
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes on its rows."]
    return {".summary.".join(name.rsplit(".", 1)): written}, {"notes": notes}


def _summarize_rows(lines: list[Line], settings: Settings, is_json: bool) -> tuple[str, list[str]]:
    def summarize(text: str) -> object:  # as a file's bytes, since it may be HTML
        return settings.summarize(read_document(text.encode("utf-8-sig"), "its cell"))

    written, notes = "", []
    for number, start, text in lines:
        cell = ""
        if text.strip():
            result = attempt(summarize, text)
            cell = getattr(result, "text", "")
            notes += [f"Line {number}: {note}" for note in getattr(result, "notes", [result])]
        if is_json:
            cell = json.dumps(cell, ensure_ascii=False) + "}"
        elif cell:
            cell = '"' + str(without_formula(cell)).replace('"', '""') + '"'
        written += f"{start}{cell}\n"
    return written, notes


def _json_lines(text: str, name: str, column: str) -> tuple[str, list[Line], str]:
    """What stands above the rows, the rows, and the new column's name."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():  # NaN is how Python writes an empty cell
                row = json.loads(line, parse_constant=lambda _: None)
                rows.append((number, line.strip(), {**row}))
        except (ValueError, TypeError):
            raise ValueError(f"{name}, line {number} is not one whole JSON object") from None
    keys = list(dict.fromkeys(key for _, _, row in rows for key in row))
    if not (key := _spelling(column, keys)):
        raise ValueError(f"{name} has no column {column!r}; it has {keys}")
    lines, added = [], _new_name(keys)
    for number, line, row in rows:
        if not isinstance(cell := row.get(key), str | None):
            raise ValueError(f"{name}, line {number}: {column} must be a string or null")
        lines.append((number, f'{line[:-1]}{", " if row else ""}"{added}": ', cell or ""))
    return "", lines, added


def _csv_lines(text: str, name: str, column: str) -> tuple[str, list[Line], str]:
    """What stands above the rows, the rows, and the new column's name."""
    title, delimiter, rows = read_csv(text, name, partial(_spelling, column), f"column {column!r}")
    header = rows[0][2]
    lines, added, place = [], _new_name(header), header.index(_spelling(column, header))
    for number, row, cells in rows:
        gap = len(header) - max(len(cells), 1)  # below 0 if the row ends in spare delimiters
        start = row.rstrip("\n").rsplit(delimiter, max(-gap, 0))[0] + delimiter * max(gap + 1, 1)
        if cells or len(header) == 1:  # there, a blank line is a row with an empty cell
            lines.append((number, start, "".join(cells[place : place + 1])))
    return f"{BYTE_ORDER_MARK}{title}{lines[0][1]}{added}\n", lines[1:], added


def _spelling(column: str, names: list[str]) -> str:
    """``column`` as it stands among ``names``, whatever its case and spaces; or else ""."""
    alike = (name for name in names if name.strip().casefold() == column.strip().casefold())
    return column if column in names else next(alike, "")


def _new_name(names: list[str]) -> str:
    choices = ["summary", *(f"summary_{n + 2}" for n in range(len(names)))]
    return next(choice for choice in choices if not _spelling(choice, names))
