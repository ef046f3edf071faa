"""The rows of the new sheet: the tests' marks, what was typed before, a total and a status."""

import re
from collections import defaultdict

from entailsum.classroom.answers import is_answered
from entailsum.classroom.grading import Graded
from entailsum.classroom.master import Master
from entailsum.classroom.sheet import Earlier, Row, column, said_to_count, total_of, total_problem

OK = "ok"
LOOK = "look"
UNREADABLE = "unreadable"
IMPOSSIBLE = "impossible total"
UNDECIDED = "which counts?"
NOT_COUNTED = "not counted"
KEPT = "kept, with no submission"
_ATTEMPT_NUMBER = re.compile(r" #\d+$")  # as in "kp12 #2"


def make_rows(
    master: Master, results: list[Graded], earlier: list[Earlier], flags: dict[str, list[str]]
) -> tuple[list[Row], dict[str, Row]]:
    """Return the rows, and for each file the cells that the grader wrote in its row.

    There is a row for each result, in order, and then each earlier row that has typed cells but no
    file any more. ``flags`` holds more notes for some files, which only the instructor will see.
    """
    files = {result.submission.file for result in results}
    by_file = {each.row["file"]: each for each in earlier}
    gone = [each for each in earlier if each.typed and each.row["file"] not in files]
    for each in gone:
        each.row["student"] = _ATTEMPT_NUMBER.sub("", each.row["student"])
    rows = []
    written = {}
    for result in results:
        student = result.submission.student
        file = result.submission.file
        notes = flags.get(file, []) + result.notes
        replaced = [each for each in gone if each.row["file"] and each.row["student"] == student]
        if file not in by_file and replaced:
            by_file[file] = replaced[0]
            gone.remove(replaced[0])
            notes.append(f"the typed marks were given to {replaced[0].row['file']}")
        typed = by_file[file].typed if file in by_file else {}
        tested = {question.name: result.marks(question) for question in master.tested_questions}
        row = _finish_row(master, result, tested | typed, notes)
        rows.append(row)
        written[file] = tested | {"total": row.get("total"), "notes": row["notes"]}
    rows += [each.row | {"status": KEPT} for each in gone]
    _choose_attempts(rows)
    return rows, written


def _finish_row(master: Master, result: Graded, marks: Row, notes: list[str]) -> Row:
    """Add the computed cells to a submission's ``marks`` and other typed cells."""
    submission = result.submission
    row = marks | {"student": submission.student, "file": submission.file}
    row["autograded"] = sum(marks[question.name] for question in master.tested_questions)
    notes = notes + _notes_on_marks(master, result, marks)
    total = total_of(master, marks)
    if total_problem(master, marks):
        notes.append(total_problem(master, marks))
        row["status"] = IMPOSSIBLE
    else:
        if total is not None:
            row["total"] = total
        if submission.problem:
            row["status"] = UNREADABLE
        else:
            row["status"] = LOOK if notes else OK
    row["notes"] = "; ".join(notes)
    return row


def _notes_on_marks(master: Master, result: Graded, marks: Row) -> list[str]:
    notes = []
    unmarked = [question for question in master.manual_questions if column(question) not in marks]
    missing = [q.name for q in unmarked if not is_answered(master, q, result.submission.cells)]
    if missing and not result.submission.problem:
        notes.append(f"the answer to {', '.join(missing)} is missing, or not under its heading")
    for question in master.tested_questions:
        if marks[question.name] != result.marks(question):
            notes.append(f"{question.name} was typed; its tests gave {result.marks(question):g}")
    if "typed total" in marks:
        notes.append("a typed total is not used: type an adjustment")
    return notes


def _choose_attempts(rows: list[Row]) -> None:
    """Give each row its own id, and a status that says if another row of the student's counts."""
    by_student = defaultdict(list)
    for row in rows:
        if row["file"]:  # the others are the instructor's own
            by_student[row["student"].casefold()].append(row)
    for attempts in by_student.values():
        present = [row for row in attempts if row["status"] != KEPT]
        possible = [row for row in present if said_to_count(row) is not False]
        chosen = [row for row in possible if said_to_count(row)] or possible
        passed_over = [row for row in attempts if row not in chosen]
        if len(chosen) > 1:
            for row in chosen:
                row["status"] = UNDECIDED
        for row in passed_over:
            if chosen or row["status"] != KEPT:
                row["status"] = NOT_COUNTED
        for number, row in enumerate(chosen + passed_over, 1):
            if number > 1:
                row["student"] += f" #{number}"
