"""The learning platforms: the names of their files, and who gets each mark."""

import re
from datetime import datetime

import pytest

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from tiny_course import DOUBLE, GOOD, HALF, grade, hand_in, retype, table, write_master, zipped

from entailsum.classroom.platforms import identify, lateness
from entailsum.classroom.submissions import read_submissions
from entailsum.classroom.uploads import Participant, Total, moodle_recipients, read_worksheet

FILES = {
    "doejane_LATE_1234_567890_hw-1.ipynb": GOOD,
    "Zoë Roe_4321_assignsubmission_file/hw.ipynb": GOOD,
    "Homework 1_kp12_attempt_2026-03-01-10-20-30_my_hw.ipynb": GOOD,
    "Homework 1_kp12_attempt_2026-03-01-10-20-30.txt": b"a receipt",
    "007_hw.ipynb": GOOD,
    "007_hw.pdf": b"%PDF",
    "a.b.zip": zipped({"x/hw.ipynb": GOOD, "__MACOSX/x/._hw.ipynb": b"", "../up.txt": b""}),
    "Zoë Roe_4321_assignsubmission_onlinetext/onlinetext.html": b"<p>See the file.</p>",
    "Ida Poe_9_assignsubmission_onlinetext/onlinetext.html": b"<p>I ran out of time.</p>",
    "cat/hw.ipynb": GOOD,
    "cat/.ipynb_checkpoints/hw-checkpoint.ipynb": GOOD,
    "dan.ipynb": GOOD,
    "Dan (1).ipynb": GOOD,
    "eve.ipynb.txt": GOOD,
    "fay.zip": b"not a zip",
    "gus.zip": zipped({"notes.txt": b""}),
    "hal_hw.py": b"x = 1",
    ".DS_Store": b"",
}


@pytest.mark.parametrize("form", ["folder", "zip", "zipped folder", "zip in a folder"])
def test_students_are_found_however_the_files_arrive(tmp_path, form, capsys):
    files = {f"class/{k}": v for k, v in FILES.items()} if form == "zipped folder" else FILES
    hand_in(tmp_path, files if form == "folder" else {"all.zip": zipped(files)})
    source = tmp_path / "all.zip" if form in ("zip", "zipped folder") else tmp_path
    found = read_submissions(source, "hw")
    good = ["007", "a.b", "cat", "Dan", "dan", "doejane_1234", "eve", "kp12", "Zoë Roe_4321"]
    assert [each.student for each in found if each.code == [DOUBLE, HALF]] == good
    assert [each.student for each in found if each.problem] == ["fay", "gus", "hal", "Ida Poe_9"]
    assert [each.student for each in found if each.notes] == ["doejane_1234"]
    strays = re.findall("no notebook: (.*)", capsys.readouterr().out)
    assert strays == [
        "007_hw.pdf",
        "Homework 1_kp12_attempt_2026-03-01-10-20-30.txt",
        "Zoë Roe_4321_assignsubmission_onlinetext/",
    ]


TIME = "attempt_2027-03-01-17-00-30"


@pytest.mark.parametrize(
    ("names", "ids", "platform"),
    [
        (["doejane_7_9_1_hw", "roe_LATE_42_8_x", "poe_5_text"], "doejane_7 roe_42 poe_5", "canvas"),
        (["anon_aB3xY_77_1_hw", "LATE_anon_12345_78_2_3_x"], "anon_aB3xY anon_12345", "canvas"),
        (["late_9_10_x", "slate_9_10_x", "team_a_3_4_x"], "late_9 slate_9 team_a_3", "canvas"),
        ([f"HW_jane_doe_{TIME}_x", f"HW_john_doe_{TIME}_x"], "jane_doe john_doe", "blackboard"),
        ([f"Week_2_jane_doe_{TIME}", f"Week_2_kp12_{TIME}"], "jane_doe kp12", "blackboard"),
        ([f"1_hw_jane_doe_{TIME}_1_hw"], "jane_doe", "blackboard"),
        (["Participant_7_assignsubmission_file_1_hw"], "Participant_7", "moodle"),
        (["Default_assignsubmission_file", "A_7_assignsubmission_file"], "Default A_7", "moodle"),
        (["kp12_1_hw", "jane_12345_1_hw (2)", "1_hw"], "kp12 jane_12345 1_hw", ""),
    ],
)
def test_ids_are_read_from_the_platforms_names(names, ids, platform):
    assert list(identify(names, "1_hw")) == [(each, platform) for each in ids.split()]


def test_late_work_is_noted():
    due = datetime(2027, 3, 1, 17)
    assert lateness(f"HW_kp_{TIME}_x.ipynb", due) == ["late by 0:00:30"]
    assert lateness(f"HW_kp_{TIME}_x.ipynb", due.replace(minute=1)) == []
    for name in ("roe_LATE_42_8_x.ipynb", "LATE_anon_aB3xY_7_x.ipynb"):
        assert lateness(name, None) == ["late, according to Canvas"]
    for name in ("roe_42_8_LATE_1.ipynb", "slate_42_8_x.ipynb", "late_42_8_x.ipynb"):
        assert lateness(name, None) == []


WORKSHEET = """\ufeffIdentifier,"Full name","Email address",Status,Group,Grade
"Participant 17","Al Roe",,Submitted,"R&D_team",
"Participant 18","Bo Poe",,Submitted,"R&D_team",
"Participant 5","Cy Doe",,Submitted,Herons,
"Participant 6","Di Loe",,Submitted,Herons,
"Participant 7","Ed Moe",,Submitted,"Default group",
"Participant 8","Flo Noe",,Submitted,"Team: A",
"Participant 9","Gil Zoe",,Submitted,"Team A",
"""
SINGLES = [Participant("Participant 17", "Zoë O'Roe"), Participant("Participant 18")]


def numbers(student, worksheet=None, individual=False):
    found = moodle_recipients(Total(student, "moodle", 1, ""), worksheet, individual)
    return [int(each.identifier.split()[1]) for each in found]


@pytest.mark.parametrize(
    ("student", "members"),
    [
        ("Herons_17", [5, 6]),  # 17 is also the number of a student in another group
        ("Ramp;D team_5", [17, 18]),
        ("Default group", [7]),
        ("Herons-Cy Doe_5", [5]),  # as older versions name each member's copy
        ("Team A_3", []),  # two groups would have this name on their files
        ("Otters_17", []),
        ("Al Roe_17", []),  # from another assignment, which has no groups
    ],
)
def test_a_groups_mark_goes_to_its_members(tmp_path, student, members):
    (tmp_path / "worksheet.csv").write_text(WORKSHEET, "utf-8")
    assert numbers(student, read_worksheet(tmp_path / "worksheet.csv")) == members


def test_a_participants_number_is_used_only_when_it_is_confirmed():
    assert numbers("Zoe\u0308 ORoe_17", SINGLES) == [17]
    assert numbers("Participant_18", SINGLES) == [18]  # marked anonymously
    assert numbers("Herons_17", SINGLES) == numbers("Herons_18", SINGLES) == []
    assert numbers("Herons_17") == []
    assert numbers("Al Roe_17", individual=True) == [17]
    assert numbers("Default group", individual=True) == []


@pytest.mark.slow
def test_group_work_from_moodle_is_held_back_until_the_worksheet_is_given(tmp_path, capsys):
    write_master(tmp_path)
    files = {
        "Herons_17_assignsubmission_file/hw.ipynb": GOOD,
        "Herons_17_assignsubmission_onlinetext/onlinetext.html": b"<p>Here it is.</p>",
    }
    hand_in(tmp_path / "in", files)
    assert grade(tmp_path) == 0
    rows = table(tmp_path / "out" / "grades.csv")
    assert [row["status"] for row in rows.values()] == ["ok"]
    rows["Herons_17"]["q3 (manual)"] = "2"
    retype(tmp_path / "out" / "grades.csv", rows)
    assert grade(tmp_path) == 0
    assert table(tmp_path / "out" / "moodle.csv", "Identifier") == {}
    assert "--worksheet FILE" in capsys.readouterr().out

    (tmp_path / "worksheet.csv").write_text(WORKSHEET, "utf-8")
    assert grade(tmp_path, "--worksheet", tmp_path / "worksheet.csv") == 0
    uploaded = table(tmp_path / "out" / "moodle.csv", "Identifier")
    assert {who: row["Grade"] for who, row in uploaded.items()} == {
        "Participant 5": "9.0",
        "Participant 6": "9.0",
    }
    assert grade(tmp_path, "--worksheet", tmp_path / "out" / "moodle.csv") == 2
