"""grades.csv, which the grader and the instructor both write in.

``autograded.json`` beside it holds what the grader last wrote, by file and column, so that a cell
which differs is known to have been typed. Typed cells are carried into the new sheet.
"""

import csv
import io
import json
import math
import re
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from entailsum.classroom.master import Master, Question
from entailsum.support.files import excel_csv, write_whole

SHEET = "grades.csv"
RECORD = "autograded.json"
TYPED_COLUMNS = ("adjustment", "comment to student", "counts")
RESULT_COLUMNS = ("autograded", "total", "status", "notes", "file")
YES = ("yes", "y", "true", "1")
NO = ("no", "n", "false", "0")
DECIMALS = 6  # in a total, so that 0.1 + 0.2 is 0.3
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@])")  # what excel_csv puts before a would-be formula

Row = dict[str, Any]


class Earlier(NamedTuple):
    """A row of the last sheet, and those of its cells that a person typed."""

    row: Row
    typed: Row


def column(question: Question) -> str:
    """Return a question's heading in the sheet."""
    return f"{question.name} (manual)" if question.manual else question.name


def said_to_count(row: Row) -> bool | None:
    """Return whether the instructor typed that this attempt counts, or None for neither."""
    text = row.get("counts", "").strip().lower()
    return text in YES if text in YES + NO else None


def total_of(master: Master, row: Row) -> float | None:
    """Return the sum of a row's marks and its adjustment, or None while a mark is missing."""
    marks = [row.get(column(question)) for question in master.questions]
    marks.append(row.get("adjustment") or 0)
    numbers = [mark for mark in marks if isinstance(mark, int | float)]
    return round(sum(numbers), DECIMALS) if len(numbers) == len(marks) else None


def total_problem(master: Master, row: Row) -> str:
    """Say what is wrong with a row's total if it is below 0 or above full marks; else return ""."""
    total = total_of(master, row)
    if total is None or 0 <= total <= master.points:
        return ""
    return f"the total would be {total:g} out of {master.points:g}; change the adjustment"


def read_sheet(master: Master, out: Path) -> list[Earlier]:
    """Read the sheet in ``out``, if there is one. An error names all of its bad cells."""
    path = out / SHEET
    if not path.exists():
        return []
    record = _record(out)
    if record.get("assignment") != master.name:
        raise ValueError(f"{path} is not known to be for {master.name}; choose another --out")
    rows = read_table(path, required=["student", "file"])
    graded_rows = [row for row in rows if row["file"]]  # the others are the instructor's own
    for row in graded_rows:
        row.update(_valid_marks(master, row))
    _refuse_bad_cells(master, graded_rows, path)
    return [Earlier(row, _typed(row, record["marks"].get(row["file"], {}))) for row in rows]


def filled_columns(out: Path) -> set[str]:
    """Return the headings under which the sheet in ``out``, if there is one, holds anything."""
    rows = read_table(out / SHEET, required=[]) if (out / SHEET).exists() else []
    return {name for row in rows for name, cell in row.items() if cell.strip()}


def write_sheet(master: Master, rows: list[Row], written: dict[str, Row], out: Path) -> None:
    """Write the sheet, and record the cells ``written`` by the grader. Keep the sheet replaced."""
    header = ["student"]
    for question in master.questions:
        header.append(column(question))
        if question.manual:
            header.append(f"{question.name} (comment)")
    header += [*TYPED_COLUMNS, *RESULT_COLUMNS]
    header = list(dict.fromkeys(header + [name for row in rows for name in row]))
    text = excel_csv(header, [[_tidy(row.get(name, "")) for name in header] for row in rows])
    if (out / SHEET).exists():
        old_text = (out / SHEET).read_bytes().decode("utf-8")
        if old_text != text:
            names = (out / "earlier" / f"grades-{number}.csv" for number in count(1))
            write_whole(next(name for name in names if not name.exists()), old_text)
    write_whole(out / SHEET, text)
    marks = _record(out).get("marks", {}) | written
    write_whole(out / RECORD, json.dumps({"assignment": master.name, "marks": marks}, indent=1))


def read_table(path: Path, required: list[str]) -> list[Row]:
    """Read a CSV file that a spreadsheet may have saved, and that has the ``required`` headings."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f'{path} is not UTF-8; save it again as "CSV UTF-8"') from error
    first_line = text.partition("\n")[0]
    delimiter = max(",;\t", key=first_line.count)
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    headings = list(reader.fieldnames or [])
    if not set(required) <= set(headings):
        raise ValueError(f"the first row of {path} must hold {' and '.join(map(repr, required))}")
    # Columns with one heading, or with none, would overwrite each other.
    reader.fieldnames = [
        f"{heading} #{place + 1}" if heading in headings[:place] else heading
        for place, heading in enumerate(headings)
    ]
    return [
        {name: _FORMULA_GUARD.sub("", cell) for name, cell in row.items() if name is not None}
        for row in reader
    ]


def _valid_marks(master: Master, row: Row) -> Row:
    """Return, as numbers, those of a row's marks and its adjustment that are within their range."""
    marks = {}
    for question in master.questions:
        mark = _number(row.get(column(question), ""))
        if 0 <= mark <= question.points:
            marks[column(question)] = mark
    adjustment = _number(row.get("adjustment", ""))
    if math.isfinite(adjustment):
        marks["adjustment"] = adjustment
    return marks


def _refuse_bad_cells(master: Master, rows: list[Row], path: Path) -> None:
    """Raise an error if a cell that should be a number is text, or if ``counts`` is unclear."""
    advice = {column(q): f"type a number from 0 to {q.points:g}" for q in master.questions}
    advice |= {"adjustment": "type a number", "counts": "type yes or no"}
    problems = []
    for row in rows:
        for name in advice:
            cell = row.get(name, "")
            is_understood = name == "counts" and said_to_count(row) is not None
            if isinstance(cell, str) and cell.strip() and not is_understood:
                problems.append(f"{name} of {row['student']} is {cell!r}; {advice[name]}")
    if problems:
        # Such a total holds back only its own row, but it can be mended in the same sitting.
        impossible = [row for row in rows if total_problem(master, row)]
        problems += [f"for {row['student']}, {total_problem(master, row)}" for row in impossible]
        raise ValueError("\n  ".join([f"mend {path}, and grade again:", *problems]))


def _typed(row: Row, written: Row) -> Row:
    """Return the cells of ``row`` that the grader did not write."""
    typed = {}
    for name, cell in row.items():
        is_computed = name == "student" or name in RESULT_COLUMNS
        if not is_computed and str(cell).strip() and cell != written.get(name):
            typed[name] = cell
    if row.get("total") and _number(row["total"]) != written.get("total"):
        typed["typed total"] = row["total"]
    if row.get("notes") and row["notes"] != written.get("notes"):
        typed["typed notes"] = row["notes"]
    return typed


def _record(out: Path) -> Row:
    path = out / RECORD
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def _number(text: str) -> float:
    """Return the number in a cell, which may have a decimal comma, or NaN if there is none."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _tidy(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
