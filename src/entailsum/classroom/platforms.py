"""Reading the names that Canvas, Moodle and Blackboard give to the files that they hand over."""

import os
import re
from collections.abc import Iterator
from datetime import datetime

CANVAS = "canvas"
MOODLE = "moodle"
BLACKBOARD = "blackboard"

# "Jane Doe_42_assignsubmission_file". For a group's work, the name and the number are the
# group's. "Default group_assignsubmission_file" has no number.
_MOODLE_NAME = re.compile(r"(?P<student>.+?)_assignsubmission_")
# "HW 1_jane_doe_attempt_2027-03-01-17-20-00_work"
_BLACKBOARD_NAME = re.compile(r"(?P<title_and_student>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})")
# "doejane_LATE_42_977_work" or, if marking is anonymous, "LATE_anon_aB3xY_977_work"
_CANVAS_NAME = re.compile(
    r"""
    (?P<student>
        (?:LATE_)? anon_ [a-z\d]{5}  # an anonymous code
        | .+? _ \d+                  # or a name and the user's number
    )
    _ (?: \d+_ | text$ | link$ )     # the attachment's number, or what was sent instead of a file
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The "LATE_" in "doejane_LATE_42" and in "LATE_anon_aB3xY"
_CANVAS_LATE = re.compile(r"(?<=_)LATE_(?=\d+$)|^LATE_(?=anon_)", re.IGNORECASE)
# What a browser, Jupyter or Colab adds to the name of a copy: "kp12 (1)", "kp12-Copy1"
_COPY_MARK = re.compile(r"\s*\(\d+\)$|-Copy\d+$|^Copy of ")


def identify(names: list[str], assignment: str) -> Iterator[tuple[str, str]]:
    """For each file's name (without its extension), yield the student's id and the platform."""
    assignment_name = re.compile(re.escape(assignment), re.IGNORECASE)
    names = [assignment_name.sub("", name) or name for name in names]
    title_parts = _blackboard_title_parts(names)
    for name in names:
        if match := _MOODLE_NAME.match(name):
            yield match["student"], MOODLE
        elif match := _BLACKBOARD_NAME.match(name):
            yield match["title_and_student"].split("_", title_parts)[-1], BLACKBOARD
        elif match := _CANVAS_NAME.match(name):
            yield _CANVAS_LATE.sub("", match["student"]), CANVAS
        else:
            yield _COPY_MARK.sub("", name).strip(" _-") or name, ""


def lateness(name: str, due: datetime | None) -> list[str]:
    """Return a note if a file's name shows that it was late, and otherwise an empty list."""
    blackboard = _BLACKBOARD_NAME.match(name)
    if due and blackboard:
        handed_in = datetime.strptime(blackboard["time"], "%Y-%m-%d-%H-%M-%S")
        delay = handed_in - due.replace(tzinfo=None)
        return [f"late by {delay}"] if delay.total_seconds() > 0 else []
    canvas = _CANVAS_NAME.match(name)
    if canvas and _CANVAS_LATE.search(canvas["student"]):
        return ["late, according to Canvas"]
    return []


def _blackboard_title_parts(names: list[str]) -> int:
    """Return how many of the parts between underscores belong to the assignment's title.

    Blackboard joins the title and the user name with "_", which either may also hold. The title
    is taken to be the parts that the whole class's names share, or else the first part.
    """
    matches = [_BLACKBOARD_NAME.match(name) for name in names]
    starts = {match["title_and_student"] for match in matches if match}
    shared = os.path.commonprefix(list(starts)) if len(starts) > 1 else ""
    return max(1, shared.count("_"))
