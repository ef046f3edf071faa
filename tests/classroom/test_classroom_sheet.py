"""The grade sheet: what an instructor types in it, and where that goes."""

import pytest
from nbformat.v4 import new_markdown_cell

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from tiny_course import (
    DOUBLE,
    GOOD,
    HALF,
    WHY,
    grade,
    hand_in,
    notebook,
    retype,
    table,
    write_master,
)

pytestmark = pytest.mark.slow


def test_regrading_keeps_all_that_was_typed(tmp_path, capsys):
    write_master(tmp_path)
    files = {"007.ipynb": GOOD, "=x.ipynb": notebook(HALF), "bo.ipynb": GOOD, "cy.ipynb": GOOD}
    hand_in(tmp_path / "in", files)
    assert grade(tmp_path) == 0
    rows = table(sheet := tmp_path / "out" / "grades.csv")
    rows["007"] |= {"student": "7", "q3 (manual)": "2,5", "adjustment": "-1", "remark": "late"}
    rows["'=x"] |= {"q3 (manual)": "0", "q2": "1"}
    rows["bo"]["q3 (manual)"] = rows["cy"]["q3 (manual)"] = "3"
    rows["bo"] |= {"total": "9", "notes": "ill"}
    rows["di"] = {"student": "di", "total": "6"}
    retype(sheet, rows, ";")  # as a spreadsheet in Europe saves it
    typed = sheet.read_bytes()
    hand_in(tmp_path / "in", {"=x.ipynb": GOOD})
    (tmp_path / "in" / "bo.ipynb").rename(tmp_path / "in" / "bo_hw.ipynb")
    (tmp_path / "in" / "cy.ipynb").unlink()

    for _ in range(2):
        assert grade(tmp_path) == 0
        rows = table(sheet)
        assert [rows[name]["total"] for name in ("007", "'=x", "bo")] == ["8.5", "4", "10"]
        assert rows["007"]["remark"] == "late" and rows["cy"]["q3 (manual)"] == "3"
        assert (rows["bo"]["typed total"], rows["bo"]["typed notes"]) == ("9", "ill")
        assert rows["di"]["total"] == "6" and rows["007"]["typed total"] == ""
        assert "q2 was typed; its tests gave 4" in rows["'=x"]["notes"]
    assert (tmp_path / "out" / "earlier" / "grades-1.csv").read_bytes() == typed
    assert "Total: 8.5 of 10" in (tmp_path / "out" / "feedback" / "007_hw.txt").read_text("utf-8")
    hand_in(tmp_path / "in", {"cy.ipynb": notebook(HALF)})
    assert grade(tmp_path) == 0 and table(sheet)["cy"]["total"] == "7"

    for mark in ("good", "30", "nan"):
        rows["bo"]["q3 (manual)"] = mark
        retype(sheet, rows)
        typed = sheet.read_bytes()
        assert grade(tmp_path) == 2 and sheet.read_bytes() == typed
        assert (
            f"q3 (manual) of bo is '{mark}'; type a number from 0 to 3" in capsys.readouterr().err
        )


def test_columns_with_the_same_heading_or_none_are_all_kept(tmp_path, capsys):
    write_master(tmp_path)
    hand_in(tmp_path / "in", {"al.ipynb": GOOD})
    assert grade(tmp_path) == 0
    sheet = tmp_path / "out" / "grades.csv"
    sheet.write_text("student,file,q3 (manual),q3 (manual),,,\nal,al.ipynb,2,1,ill,asked,\n")
    for _ in range(2):
        assert grade(tmp_path) == 0
        row = table(sheet)["al"]
        assert row["total"] == "9" and list(row.values())[-3:] == ["1", "ill", "asked"]
    sheet.write_text(f"Marks for week 1\n{sheet.read_text('utf-8-sig')}")
    assert grade(tmp_path) == 2 and "the first row of" in capsys.readouterr().err


def test_the_instructor_says_which_attempt_counts(tmp_path):
    write_master(tmp_path)
    first, second = "doe_7_10_hw.ipynb", "doe_LATE_7_11_hw.ipynb"
    hand_in(tmp_path / "in", {first: notebook(HALF), second: GOOD})
    out = tmp_path / "out"

    def regrade(typed):
        if typed:
            rows = table(out / "grades.csv", "file")
            retype(
                out / "grades.csv", {file: row | typed.get(file, {}) for file, row in rows.items()}
            )
        assert grade(tmp_path) == 0
        rows = table(out / "grades.csv", "file")
        statuses = [(rows[file]["student"], rows[file]["status"]) for file in (first, second)]
        uploaded = [row["hw"] for row in table(out / "canvas.csv", "Student").values()][1:]
        return statuses, uploaded, sorted(path.name for path in out.glob("feedback/*"))

    regrade({})
    assert regrade({first: {"q3 (manual)": "1"}, second: {"q3 (manual)": "2"}}) == (
        [("doe_7", "which counts?"), ("doe_7 #2", "which counts?")],
        [],
        ["doe_7 #2_hw.txt", "doe_7_hw.txt"],
    )
    chosen = [("doe_7 #2", "not counted"), ("doe_7", "look")], ["9.0"], ["doe_7_hw.txt"]
    assert regrade({second: {"counts": " Y"}}) == chosen
    assert "Note: late" in (out / "feedback" / "doe_7_hw.txt").read_text("utf-8")
    (tmp_path / "in" / first).unlink()
    assert regrade({second: {"counts": ""}}) == chosen
    assert table(out / "grades.csv", "file")[first]["q3 (manual)"] == "1"


def test_comments_and_totals_reach_the_students(tmp_path):
    write_master(tmp_path)
    files = ["doejane_7_10_hw.ipynb", "anon_aB3xY_11_hw.ipynb", "kp12_hw.ipynb", "unmarked.ipynb"]
    files += ["Zoë Roe_43_assignsubmission_file/hw.ipynb"]
    hand_in(tmp_path / "in", dict.fromkeys(files, GOOD))
    assert grade(tmp_path) == 0
    rows = table(tmp_path / "out" / "grades.csv")
    typed = {"q3 (manual)": "1.5", "q3 (comment)": "- Why <b>?", "comment to student": "Très bien"}
    rows |= {student: row | typed for student, row in rows.items() if student != "unmarked"}
    retype(tmp_path / "out" / "grades.csv", rows)
    for _ in range(2):  # the second run reads what the first wrote
        assert grade(tmp_path, "--individual") == 0
    text = (tmp_path / "out" / "feedback" / "kp12_hw.txt").read_text("utf-8")
    assert "Total: 8.5 of 10\nComment: Très bien" in text
    assert "q3: 1.5 of 3\n  up to 3: a sound reason\n  Comment: - Why <b>?" in text

    canvas = (tmp_path / "out" / "canvas.csv").read_text("utf-8-sig").splitlines()
    assert canvas[:4] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,hw",
        "Points Possible,,,,,10",
        "doejane,7,,,,8.5",
        "kp12,,kp12,kp12,,8.5",
    ]
    moodle = table(tmp_path / "out" / "moodle.csv", "Identifier")
    zoe = moodle["Participant 43"]
    assert (zoe["Full name"], zoe["Grade"], zoe["Last modified (grade)"]) == ("Zoë Roe", "8.5", "")
    assert "Why &lt;b&gt;?" in zoe["Feedback comments"] and "unmarked" not in moodle


def test_all_bad_cells_are_reported_at_once_and_impossible_totals_are_held_back(tmp_path, capsys):
    write_master(tmp_path)
    hand_in(tmp_path / "in", {f"{name}.ipynb": GOOD for name in ("al", "bo", "cy")})
    assert grade(tmp_path) == 0
    sheet = tmp_path / "out" / "grades.csv"
    rows = table(sheet)
    rows["al"] |= {"q3 (manual)": "4", "counts": "maybe", "q1": "-1"}
    rows["bo"] |= {"q3 (manual)": "1", "adjustment": "-14"}
    rows["cy"] |= {"q3 (manual)": "3", "adjustment": "two"}
    retype(sheet, rows)
    capsys.readouterr()
    assert grade(tmp_path) == 2
    assert [line.strip() for line in capsys.readouterr().err.splitlines()[2:]] == [
        "q1 of al is '-1'; type a number from 0 to 3",
        "q3 (manual) of al is '4'; type a number from 0 to 3",
        "counts of al is 'maybe'; type yes or no",
        "adjustment of cy is 'two'; type a number",
        "for bo, the total would be -6 out of 10; change the adjustment",
    ]

    rows["al"] |= {"q3 (manual)": "3", "counts": "TRUE", "q1": ""}
    rows["cy"]["adjustment"] = "2"
    retype(sheet, rows)
    assert grade(tmp_path) == 1
    rows = table(sheet)
    assert [row["status"] for row in rows.values()] == ["ok", *["impossible total"] * 2]
    assert [row["total"] for row in rows.values()] == ["10", "", ""]
    assert rows["bo"]["adjustment"] == "-14"
    assert list(table(tmp_path / "out" / "canvas.csv", "Student")) == ["Points Possible", "al"]
    assert list(table(tmp_path / "out" / "moodle.csv", "Identifier")) == ["al"]
    assert "Total" not in (tmp_path / "out" / "feedback" / "cy_hw.txt").read_text("utf-8")


def test_a_missing_written_answer_is_flagged_until_it_is_marked(tmp_path):
    write_master(tmp_path)
    placeholder = "_Type your answer here, replacing this text._"
    texts = {
        "at_the_end": [WHY, placeholder, "## End", "My reason, typed last."],
        "blank": [WHY, placeholder, "## End"],
        "inside": [f"{WHY}\n\n{'I typed it in the cell of the question. ' * 2}", "## End"],
        "own_heading": [WHY, "## End", "## question 3", "My reason, under my heading."],
    }
    for name, cells in texts.items():
        work = notebook(DOUBLE, HALF, *map(new_markdown_cell, cells), written="")
        hand_in(tmp_path / "in", {f"{name}.ipynb": work})
    assert grade(tmp_path) == 0
    rows = table(sheet := tmp_path / "out" / "grades.csv")
    assert [row["status"] for row in rows.values()] == ["look", "look", "ok", "ok"]
    assert "the answer to q3 is missing" in rows["at_the_end"]["notes"]
    page = (tmp_path / "out" / "answers.html").read_text("utf-8")
    assert all(text in page for text in ("typed last", "cell of the question", "under my heading"))
    rows["at_the_end"]["q3 (manual)"] = "3"
    retype(sheet, rows)
    assert grade(tmp_path) == 0 and table(sheet)["at_the_end"]["status"] == "ok"
