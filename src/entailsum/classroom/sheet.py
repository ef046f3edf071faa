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

SHEET, RECORD = "grades.csv", "autograded.json"
COMPUTED = ("student", "autograded", "total", "status", "notes", "file")
_GUARD = re.compile(r"^'(?=\s*[-=+@])")  # what excel_csv puts before a would-be formula

Row = dict[str, Any]


class Earlier(NamedTuple):
    """A row of the last sheet, and those of its cells that a person typed."""

    row: Row
    typed: Row


def column(question: Question) -> str:
    """A question's heading in the sheet."""
    return f"{question.name} (manual)" if question.manual else question.name


def read_sheet(master: Master, out: Path) -> list[Earlier]:
    """The sheet in ``out``, if there is one, however a spreadsheet has saved it since."""
    path, record = out / SHEET, _record(out)
    if not path.exists():
        return []
    if record.get("assignment") != master.name:
        raise ValueError(f"{path} is not known to be for {master.name}; choose another --out")
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f'{path} is not UTF-8; save it again as "CSV UTF-8"') from error
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    if not {"student", "file"} <= set(names := list(reader.fieldnames or [])):
        raise ValueError(f"the first row of {path} must hold the headings 'student' and 'file'")
    # Columns with one heading, or with none, would overwrite each other.
    reader.fieldnames = [f"{h} #{n + 1}" if h in names[:n] else h for n, h in enumerate(names)]
    rows = [{k: _GUARD.sub("", v) for k, v in row.items() if k is not None} for row in reader]
    return [Earlier(row, _typed(master, row, record["marks"].get(row["file"], {}))) for row in rows]


def write_sheet(master: Master, rows: list[Row], written: dict[str, Row], out: Path) -> None:
    """Write the sheet, and record the cells ``written`` by the grader. Keep the sheet replaced."""
    header = ["student"]
    for question in master.questions:
        header += [column(question), f"{question.name} (comment)"][: 2 if question.manual else 1]
    header += ["adjustment", "comment to student", "counts", *COMPUTED[1:]]
    header = list(dict.fromkeys(header + [name for row in rows for name in row]))
    text = excel_csv(header, [[_tidy(row.get(name, "")) for name in header] for row in rows])
    if (out / SHEET).exists() and (old := (out / SHEET).read_bytes().decode("utf-8")) != text:
        names = (out / "earlier" / f"grades-{n}.csv" for n in count(1))
        write_whole(next(name for name in names if not name.exists()), old)
    write_whole(out / SHEET, text)
    marks = _record(out).get("marks", {}) | written
    write_whole(out / RECORD, json.dumps({"assignment": master.name, "marks": marks}, indent=1))


def _typed(master: Master, row: Row, written: Row) -> Row:
    """The cells of ``row`` that the grader did not write, with their marks as numbers."""
    typed = {name: text for name, text in row.items() if name not in COMPUTED and text.strip()}
    if row.get("total") and _number(row["total"]) != written.get("total"):
        typed["typed total"] = row["total"]
    if row.get("notes") and row["notes"] != written.get("notes"):
        typed["typed notes"] = row["notes"]
    if typed.get("counts", "yes").strip().lower() not in ("yes", "no"):
        raise ValueError(f"counts of {row['student']} is {typed['counts']!r}; type yes or no")
    most = {column(question): question.points for question in master.questions}
    for name in typed.keys() & {*most, "adjustment"} if row["file"] else ():
        mark = _number(typed[name])
        if not (math.isfinite(mark) if name == "adjustment" else 0 <= mark <= most[name]):
            limit = f" from 0 to {most[name]:g}" if name in most else ""
            raise ValueError(f"{name} of {row['student']} is {typed[name]!r}; type a number{limit}")
        row[name] = typed[name] = mark
    return {name: value for name, value in typed.items() if value != written.get(name)}


def _record(out: Path) -> Row:
    return json.loads((out / RECORD).read_text("utf-8")) if (out / RECORD).exists() else {}


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _tidy(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
