"""Grading a class: from a folder of submissions to a sheet, feedback, and files to upload."""

from collections import defaultdict
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median_high

from entailsum.classroom import reports, uploads
from entailsum.classroom.grading import Graded, grade_submission, require_full_marks
from entailsum.classroom.master import Master, edition_of, read_master
from entailsum.classroom.platforms import BLACKBOARD
from entailsum.classroom.rows import IMPOSSIBLE, NOT_COUNTED, UNDECIDED, make_rows
from entailsum.classroom.runner import run_each
from entailsum.classroom.sheet import Row, column, filled_columns, read_sheet, write_sheet
from entailsum.classroom.similarity import Likeness, find_likenesses
from entailsum.classroom.submissions import Submission, read_submissions
from entailsum.support.files import check_not_input, write_whole

CANVAS_FILE = "canvas.csv"
MOODLE_FILE = "moodle.csv"


def grade(
    path: Path,
    source: Path,
    out: Path | None,
    due: datetime | None,
    seconds: float,
    workers: int,
    worksheet: Path | None = None,
    individual: bool = False,
) -> int:
    """Grade the submissions in ``source`` by the master at ``path``, and write the results.

    Return the command's exit status: 1 if an impossible total was held back, and otherwise 0.
    """
    whole_master = read_master(path)
    out = out or Path("grades", path.stem)
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{out} is among the submissions; choose an --out outside {source}")
    if worksheet:
        check_not_input(out / MOODLE_FILE, [worksheet])
    participants = uploads.read_worksheet(worksheet) if worksheet else None
    submissions = read_submissions(source, whole_master.name, due)
    if due and all(each.platform != BLACKBOARD for each in submissions):
        raise ValueError("--due needs Blackboard's file names: no others say when a file came")
    master = _as_handed_out(whole_master, submissions, out)
    read_sheet(master, out)  # a fault in the sheet should show before the wait, not after it

    require_full_marks(master, seconds)
    results = run_each(partial(grade_submission, master, seconds=seconds), submissions, workers)
    likenesses = find_likenesses(master, submissions)
    rows, written = make_rows(master, results, read_sheet(master, out), _flags(likenesses))
    write_sheet(master, rows, written, out)
    reports.write_feedback(master, results, rows, out)
    reports.write_answers(master, results, rows, out)
    reports.write_similar(master, likenesses, out)

    totals = _finished_totals(master, results, rows)
    recipients = {t.student: uploads.moodle_recipients(t, participants, individual) for t in totals}
    write_whole(out / CANVAS_FILE, uploads.canvas_csv(totals, master.name, master.points))
    write_whole(out / MOODLE_FILE, uploads.moodle_csv(totals, recipients))

    graded_rows = rows[: len(results)]
    impossible = [row for row in graded_rows if row["status"] == IMPOSSIBLE]
    unfinished = [row for row in graded_rows if "total" not in row and row not in impossible]
    report = reports.TEMPLATES.get_template("graded.txt.j2").render(
        master=master,
        not_asked=[q.name for q in whole_master.questions if q not in master.questions],
        out=out,
        rows=rows,
        likenesses=likenesses,
        undecided=[row for row in rows if row["status"] == UNDECIDED],
        waiting=[row for row in unfinished if row["status"] != NOT_COUNTED],
        impossible=impossible,
        totals=totals,
        not_for_moodle=[student for student, found in recipients.items() if not found],
        worksheet=worksheet,
    )
    print(report.strip())
    return 1 if impossible else 0


def _as_handed_out(master: Master, submissions: list[Submission], out: Path) -> Master:
    """Return the master without the questions that most of the class's copies do not have.

    A question stays if the sheet already holds a mark for it.
    """
    editions = [edition_of(each.code) for each in submissions if not each.problem]
    if not editions:
        return master
    edition = median_high(editions)
    marked = filled_columns(out)
    asked = [q for q in master.questions if q.since <= edition or column(q) in marked]
    return master._replace(questions=asked)


def _flags(likenesses: list[Likeness]) -> dict[str, list[str]]:
    notes = defaultdict(list)
    for likeness in likenesses:
        notes[likeness.submission.file].append(likeness.note)
    return notes


def _finished_totals(master: Master, results: list[Graded], rows: list[Row]) -> list[uploads.Total]:
    totals = []
    for result, row in zip(results, rows, strict=False):
        if "total" in row and row["status"] not in (NOT_COUNTED, UNDECIDED):
            feedback = reports.feedback(master, result, row)
            platform = result.submission.platform
            totals.append(uploads.Total(row["student"], platform, row["total"], feedback))
    return totals
