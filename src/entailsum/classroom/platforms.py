"""Canvas, Moodle and Blackboard: the names of the files that they give, and the marks they take."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from html import escape

from entailsum.support.files import excel_csv

MOODLE = re.compile(r"(.+_\d+)_assignsubmission_")  # name_participant_assignsubmission_file
BLACKBOARD = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})")  # title_user_attempt_time_file
# name_LATE_user_attachment_file; or, if marking is anonymous, LATE_anon_code_attachment_file
CANVAS = re.compile(r"((?:LATE_)?anon_[a-z\d]{5}|.+?_\d+)_(?:\d+_|text$|link$)", re.IGNORECASE)
CANVAS_LATE = re.compile(r"(?<=_)LATE_(?=\d+$)|^LATE_(?=anon_)", re.IGNORECASE)


def identify(names: list[str], assignment: str) -> Iterator[tuple[str, str]]:
    """For each file's name (without its extension), the student's id and the platform, if any.

    Blackboard joins the title and the user name with "_", which either may also hold. The title
    is taken to be the parts that the whole class's names share, or else the first part.
    """
    names = [re.sub(re.escape(assignment), "", name, flags=re.I) or name for name in names]
    starts = {match[1] for match in map(BLACKBOARD.match, names) if match}
    title = os.path.commonprefix(list(starts)) if len(starts) > 1 else ""
    for name in names:
        if match := MOODLE.match(name):
            yield match[1], "moodle"
        elif match := BLACKBOARD.match(name):
            yield match[1].split("_", max(1, title.count("_")))[-1], "blackboard"
        elif match := CANVAS.match(name):
            yield CANVAS_LATE.sub("", match[1]), "canvas"
        else:
            yield re.sub(r"\s*\(\d+\)$|-Copy\d+$|^Copy of ", "", name).strip(" _-") or name, ""


def lateness(name: str, due: datetime | None) -> list[str]:
    """A note if a file's name shows that it was late. Canvas says so; Blackboard gives the time."""
    if due and (match := BLACKBOARD.match(name)):
        delay = datetime.strptime(match[2], "%Y-%m-%d-%H-%M-%S") - due.replace(tzinfo=None)
        return [f"late by {delay}"] if delay.total_seconds() > 0 else []
    match = CANVAS.match(name)
    return ["late, according to Canvas"] if match and CANVAS_LATE.search(match[1]) else []


def canvas_csv(totals: list[tuple[str, str, float, str]], assignment: str, points: float) -> str:
    """A file for Canvas's gradebook, from each student's (id, platform, total, feedback)."""
    rows: list[list[object]] = [["Points Possible", "", "", "", "", points]]
    for student, platform, total, _ in totals:
        name, _, number = student.rpartition("_")
        if platform != "canvas":  # Canvas tries each kind of id in turn
            rows.append([student, "", student, student, "", total])
        elif name != "anon":  # Canvas imports no mark while the marking is anonymous
            rows.append([name, number, "", "", "", total])
    return excel_csv(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment], rows)


def moodle_csv(totals: list[tuple[str, str, float, str]]) -> str:
    """A grading worksheet for Moodle, whose comments are HTML, from the same ``totals``."""
    rows = []
    for student, platform, total, feedback in totals:
        name, _, number = student.rpartition("_")
        who = [f"Participant {number}", name] if platform == "moodle" else [student, ""]
        rows.append([*who, total, "", f"<pre>{escape(feedback)}</pre>"])
    header = ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]
    return excel_csv(header, rows)
