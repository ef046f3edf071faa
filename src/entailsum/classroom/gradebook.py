"""Grading a class: from a folder of submissions to a sheet, feedback, and files to upload."""

import re
from collections import defaultdict
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import quote

from entailsum.classroom.answers import TEMPLATES, answer_cells, as_html
from entailsum.classroom.grading import Graded, grade_submission, require_full_marks
from entailsum.classroom.master import Master, read_master
from entailsum.classroom.platforms import canvas_csv, moodle_csv
from entailsum.classroom.runner import run_each
from entailsum.classroom.sheet import Earlier, Row, column, read_sheet, write_sheet
from entailsum.classroom.submissions import read_submissions
from entailsum.support.files import write_whole

KEPT, NOT_COUNTED, UNDECIDED = "kept, with no submission", "not counted", "which counts?"
LONGEST_NAME = 80  # characters of an id in a file's name


def grade(
    path: Path, source: Path, out: Path | None, due: datetime | None, seconds: float, workers: int
) -> None:
    """Grade the submissions in ``source`` by the master at ``path``, and write the results."""
    master, out = read_master(path), out or Path("grades", path.stem)
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{out} is among the submissions; choose an --out outside {source}")
    read_sheet(master, out)  # a fault in the sheet should show before the wait, not after it
    submissions = read_submissions(source, master.name, due)
    if due and all(each.platform != "blackboard" for each in submissions):
        raise ValueError("--due needs Blackboard's file names: no others say when a file came")
    require_full_marks(master, seconds)
    results = run_each(partial(grade_submission, master, seconds=seconds), submissions, workers)
    rows, written = make_rows(master, results, read_sheet(master, out))
    choose_attempts(rows)
    write_sheet(master, rows, written, out)
    exported = write_reports(master, results, rows, out)
    print(TEMPLATES.get_template("graded.txt.j2").render(rows=rows, out=out, exported=exported))


def make_rows(master: Master, results: list[Graded], earlier: list[Earlier]) -> tuple[list, dict]:
    """A row for each result and each earlier row with typed cells; and what the grader wrote."""
    files = {result.submission.file for result in results}
    by_file = {each.row["file"]: each for each in earlier}
    gone = [each for each in earlier if each.typed and each.row["file"] not in files]
    for each in gone:
        each.row["student"] = re.sub(r" #\d+$", "", each.row["student"])
    rows, written = [], {}
    for result in results:
        student, file, notes = result.submission.student, result.submission.file, [*result.notes]
        replaced = [each for each in gone if each.row["file"] and each.row["student"] == student]
        if file not in by_file and replaced:
            by_file[file] = gone.pop(gone.index(replaced[0]))
            notes.append(f"the typed marks were given to {replaced[0].row['file']}")
        tested = {q.name: result.marks(q) for q in master.questions if not q.manual}
        row = tested | (by_file[file].typed if file in by_file else {})
        notes += [f"{q} was typed; its tests gave {m:g}" for q, m in tested.items() if row[q] != m]
        notes += ["a typed total is not used: type an adjustment"] if "typed total" in row else []
        marks = [row.get(column(question)) for question in master.questions]
        if None not in marks:
            row["total"] = round(sum(filter(None, marks)) + row.get("adjustment", 0), 6)
        status = "unreadable" if result.submission.problem else "look" if notes else "ok"
        row |= {"student": student, "file": file, "status": status, "notes": "; ".join(notes)}
        rows.append(row | {"autograded": sum(row[name] for name in tested)})
        written[file] = tested | {"total": row.get("total"), "notes": row["notes"]}
    return rows + [each.row | {"status": KEPT} for each in gone], written


def choose_attempts(rows: list[Row]) -> None:
    """Give each row its own id, and a status that says if another row of the student's counts."""
    attempts = defaultdict(list)
    for row in filter(lambda row: row["file"], rows):  # the others are the instructor's own
        attempts[row["student"].casefold()].append(row)
    for own in attempts.values():
        said = {row["file"]: row.get("counts", "").strip().lower() for row in own}
        possible = [row for row in own if row["status"] != KEPT and said[row["file"]] != "no"]
        chosen = [row for row in possible if said[row["file"]] == "yes"] or possible
        for n, row in enumerate(sorted(own, key=lambda row: row not in chosen), 1):
            row["student"] += f" #{n}" if n > 1 else ""
            if row not in chosen and (chosen or row["status"] != KEPT):
                row["status"] = NOT_COUNTED
            elif len(chosen) > 1:
                row["status"] = UNDECIDED


def write_reports(master: Master, results: list[Graded], rows: list[Row], out: Path) -> int:
    """Write the feedback, answers.html and the files to upload. Return their number of totals."""

    def path(row: Row) -> Path:
        name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', lambda bad: quote(bad[0], safe=""), row["student"])
        return out / "feedback" / f"{name[-LONGEST_NAME:]}_{master.name}.txt"

    kept = {path(row) for row in rows if row["status"] == KEPT}
    for stale in set(out.glob(f"feedback/*_{master.name}.txt")) - kept:
        stale.unlink()
    totals, shown, feedback = [], {}, TEMPLATES.get_template("feedback.txt.j2")
    for result, row in zip(results, rows, strict=False):
        text = feedback.render(master=master, result=result, row=row, column=column)
        if row["status"] != NOT_COUNTED:
            shown[row["student"]] = result.submission
            write_whole(path(row), text)
        if "total" in row and row["status"] not in (NOT_COUNTED, UNDECIDED):
            totals.append((row["student"], result.submission.platform, row["total"], text))
    page = TEMPLATES.get_template("answers.html.j2")
    text = page.render(master=master, submissions=shown, find=answer_cells, show=as_html)
    write_whole(out / "answers.html", text)
    points = sum(question.points for question in master.questions)
    write_whole(out / "canvas.csv", canvas_csv(totals, master.name, points))
    write_whole(out / "moodle.csv", moodle_csv(totals))
    return len(totals)
