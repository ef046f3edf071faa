"""The files of totals that Canvas and Moodle import.

Moodle names a group's work "Team A_17", just as it names a student's "Jane Doe_42", but 17 is the
group's id, and may also be the participant number of a student in another group. So the number
is used only if Moodle's own worksheet confirms it, or the instructor says that there are no groups.
"""

import unicodedata
from html import escape
from pathlib import Path
from typing import NamedTuple

from entailsum.classroom.platforms import CANVAS, MOODLE
from entailsum.classroom.sheet import read_table
from entailsum.support.files import excel_csv

CANVAS_HEADER = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
MOODLE_HEADER = ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]


class Total(NamedTuple):
    """A finished mark, and the feedback that goes with it."""

    student: str
    platform: str
    points: float
    feedback: str


class Participant(NamedTuple):
    """A row of Moodle's grading worksheet. Anonymous marking hides the ``name``."""

    identifier: str
    name: str = ""
    group: str = ""  # empty unless the students submit in groups


def canvas_csv(totals: list[Total], assignment: str, most_points: float) -> str:
    """Return a file for Canvas's gradebook."""
    rows: list[list[object]] = [["Points Possible", "", "", "", "", most_points]]
    for total in totals:
        name, _, number = total.student.rpartition("_")
        if total.platform != CANVAS:  # Canvas tries each kind of id in turn
            rows.append([total.student, "", total.student, total.student, "", total.points])
        elif name != "anon":  # Canvas imports no mark while the marking is anonymous
            rows.append([name, number, "", "", "", total.points])
    return excel_csv([*CANVAS_HEADER, assignment], rows)


def moodle_csv(totals: list[Total], recipients: dict[str, list[Participant]]) -> str:
    """Return a grading worksheet that gives each total to the ``recipients`` of its student id."""
    rows = []
    for total in totals:
        comments = f"<pre>{escape(total.feedback)}</pre>"
        for participant in recipients[total.student]:
            rows.append([participant.identifier, participant.name, total.points, "", comments])
    return excel_csv(MOODLE_HEADER, rows)


def read_worksheet(path: Path) -> list[Participant]:
    """Read the file that Moodle gives under "Download grading worksheet"."""
    rows = read_table(path, required=["Identifier"])
    return [Participant(r["Identifier"], r.get("Full name", ""), r.get("Group", "")) for r in rows]


def moodle_recipients(
    total: Total, worksheet: list[Participant] | None, individual: bool
) -> list[Participant]:
    """Return those who get this total in Moodle. The list is empty if that is not certain."""
    if worksheet is not None:
        return _find_in_worksheet(total.student, worksheet)
    if total.platform != MOODLE:
        return [Participant(total.student)]  # for the gradebook's import, which maps any id
    name, number = _name_and_number(total.student)
    return [Participant(f"Participant {number}", name)] if individual and number else []


def _find_in_worksheet(student: str, worksheet: list[Participant]) -> list[Participant]:
    name, number = _name_and_number(student)
    members = [each for each in worksheet if each.group and _bare(each.group) == _bare(name)]
    if members:
        is_one_group = len({member.group for member in members}) == 1
        return members if is_one_group else []
    for each in worksheet:
        # Older versions give each member a copy of the group's work, as "Team A-Jane Doe_42".
        expected = _bare(each.group + (each.name or "Participant"))
        if each.identifier == f"Participant {number}" and expected == _bare(name):
            return [each]
    return []


def _name_and_number(student: str) -> tuple[str, str]:
    name, _, number = student.rpartition("_")
    return (name, number) if number.isdigit() else (student, "")


def _bare(name: str) -> str:
    """Return a name's letters and digits, since Moodle drops most punctuation from file names."""
    name = name.replace("amp;", "")  # what is left there of "&", which Moodle first makes "&amp;"
    composed = unicodedata.normalize("NFC", name)  # macOS parts accents from their letters
    return "".join(filter(str.isalnum, composed.casefold()))
