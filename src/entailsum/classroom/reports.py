"""What people read after grading: the students' feedback, and the marker's two pages."""

import re
from pathlib import Path
from urllib.parse import quote

import jinja2

from entailsum.classroom.answers import answer_cells, is_answered, stray_cells
from entailsum.classroom.grading import Graded
from entailsum.classroom.master import Master
from entailsum.classroom.rendering import as_html
from entailsum.classroom.rows import KEPT, NOT_COUNTED
from entailsum.classroom.sheet import Row, column
from entailsum.classroom.similarity import Likeness
from entailsum.support.files import write_whole

TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), trim_blocks=True)
ANSWERS = "answers.html"
SIMILAR = "similar.html"
LONGEST_NAME = 80  # characters of an id in a file's name
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def feedback(master: Master, result: Graded, row: Row) -> str:
    """Return what a student is told. It holds no flag for copying, and so no other student's id."""
    template = TEMPLATES.get_template("feedback.txt.j2")
    return template.render(master=master, result=result, row=row, column=column)


def write_feedback(master: Master, results: list[Graded], rows: list[Row], out: Path) -> None:
    """Write a file for each attempt that may count, and remove those of the other attempts."""
    kept = {_feedback_path(master, row, out) for row in rows if row["status"] == KEPT}
    for stale in set(out.glob(f"feedback/*_{master.name}.txt")) - kept:
        stale.unlink()
    for result, row in zip(results, rows, strict=False):
        if row["status"] != NOT_COUNTED:
            write_whole(_feedback_path(master, row, out), feedback(master, result, row))


def write_answers(master: Master, results: list[Graded], rows: list[Row], out: Path) -> None:
    """Write the page of the answers that are marked by hand, question by question."""
    submissions = {}
    for result, row in zip(results, rows, strict=False):
        if row["status"] != NOT_COUNTED:
            submissions[row["student"]] = result.submission
    page = TEMPLATES.get_template("answers.html.j2").render(
        master=master,
        submissions=submissions,
        answer_cells=answer_cells,
        is_answered=is_answered,
        stray_cells=stray_cells,
        as_html=as_html,
    )
    write_whole(out / ANSWERS, page)


def write_similar(master: Master, likenesses: list[Likeness], out: Path) -> None:
    """Write the page that shows each flagged submission beside the work that it is close to."""
    by_pair: dict[tuple, Likeness] = {}
    for each in likenesses:  # two students who are closest to each other are shown once
        by_pair.setdefault((frozenset([each.submission.student, each.other]), each.kind), each)
    template = TEMPLATES.get_template("similar.html.j2")
    page = template.render(master=master, likenesses=list(by_pair.values()))
    write_whole(out / SIMILAR, page)


def _feedback_path(master: Master, row: Row, out: Path) -> Path:
    name = _NOT_IN_FILE_NAMES.sub(lambda match: quote(match[0], safe=""), row["student"])
    return out / "feedback" / f"{name[-LONGEST_NAME:]}_{master.name}.txt"
