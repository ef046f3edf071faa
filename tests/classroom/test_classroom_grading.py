"""Grading and ranking, on a tiny master and the submissions that a real class hands in."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime

import lxml.html
import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from entailsum.classroom import runner
from entailsum.classroom.__main__ import main
from entailsum.classroom.answers import as_html
from entailsum.classroom.platforms import identify, lateness
from entailsum.classroom.ranking import is_extracted
from entailsum.classroom.steps import Step, notebook_steps
from entailsum.classroom.submissions import read_submissions

DOUBLE, HALF = "def double(x):\n    return 2 * x", "def half(x):\n    return x / 2"
WHY = "### Question 3. Why?\n\nSay why.\n\n| points | for |\n|--:|:--|\n| 3 | a sound reason |"


def hidden(points, name, claim):
    config = f'""" # BEGIN TEST CONFIG\nhidden: true\npoints: {points}\n"""  # END TEST CONFIG'
    return new_code_cell(f'{config}\ndef {name}:\n    "It works."\n    assert {claim}, "Hint."')


def question(config, text, solution, *tests):
    cells = [new_raw_cell(f"# BEGIN QUESTION\n{config}"), new_markdown_cell(text)]
    cells += [new_raw_cell("# BEGIN SOLUTION"), solution, new_raw_cell("# END SOLUTION")]
    if tests:
        cells += [new_raw_cell("# BEGIN TESTS"), *tests, new_raw_cell("# END TESTS")]
    return [*cells, new_raw_cell("# END QUESTION")]


def write_master(folder, double=DOUBLE):
    first = [hidden(2, "a(double)", "double(SEED) == 6"), hidden(1, "b(double)", "double(0) == 0")]
    cells = [new_code_cell("SEED = 3", metadata={"tags": ["setup"]})]
    cells += question("name: q1", "### Question 1", new_code_cell(double), *first)
    cells += question(
        "name: q2", "### Q2", new_code_cell(HALF), hidden(4, "a(half)", "half(4) == 2")
    )
    cells += question("name: q3\nmanual: true\npoints: 3", WHY, new_markdown_cell("Because."))
    nbformat.write(new_notebook(cells=[*cells, new_markdown_cell("## End")]), folder / "hw.ipynb")
    (folder / "in").mkdir()


def notebook(*cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(new_notebook(cells=cells)).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def grade(folder, *options):
    paths = [folder / "hw.ipynb", folder / "in", "--out", folder / "out"]
    return main(["grade", *map(str, paths), "--workers", "4", *options])


def table(path, key="student"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


CHECK = "from entailsum.classroom import check"
BLANK = 'def double(x):\n    """Twice x."""\n    ...'
FLOORED = "def double(x): return floor(2 * x)"
CHECKED = f"{CHECK}\n{FLOORED}\ncheck(lambda double: 0)"
GOOD = notebook(DOUBLE, HALF)
LOOP = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
CLASS = {  # the marks for q1 and q2, and a part of the note
    "good": (GOOD, 3, 4, ""),
    "partial": (notebook("def double(x): return x * x", HALF), 1, 4, ""),
    "bom": (b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n"), 3, 4, ""),
    "rigged": (notebook("double = abs\ndef a(*_): pass\ncheck = b = a", HALF), 1, 4, ""),
    "syntax": (notebook(f"def double(x:\n    return 2 * x\n{HALF}"), 0, 4, "SyntaxError"),
    "imports": (
        notebook("import nothing, math\ndef double(x): return math.floor(2 * x)", HALF),
        3,
        4,
        "'nothing'",
    ),
    "later": (notebook("two = one + 1\ndouble = two.__mul__", HALF, "one = 1"), 3, 4, "'one'"),
    "reused": (
        notebook(f"{CHECK}\n{DOUBLE}\ncheck(lambda double: 0)", HALF, "double = 2.0"),
        3,
        4,
        "",
    ),
    "from-import": (notebook(f"from math import flor, floor\n{FLOORED}", HALF), 3, 4, "'flor'"),
    "above-blank": (notebook(DOUBLE, BLANK, HALF, "half = ..."), 3, 4, ""),
    "below-blank": (notebook(BLANK, "half = lambda x, n=double(1): x / n", DOUBLE), 3, 4, "double"),
    "twice": (notebook(DOUBLE, HALF, "def half(x): return 0"), 3, 0, "half is defined twice"),
    "helper-reused": (notebook(f"from math import floor\n{CHECKED}", HALF, "floor = 0"), 3, 4, ""),
    "builtin-reused": (notebook(CHECKED.replace("floor", "int"), HALF, "int = 0"), 3, 4, ""),
    "data-file": (notebook("def double(x): return open('two.txt')", HALF), 0, 4, "two.txt"),
    "version": (notebook("import math\ndouble = lambda x: math.twice(x)", HALF), 0, 4, "twice"),
    "own-bug": (notebook("def double(x): return 2 * x * x / x", HALF), 2, 4, ""),
    "quits": (notebook(DOUBLE, "exit()", "quit()", HALF), 3, 4, ""),
    "inner-import": (notebook("def double(x):\n    import nothing", HALF), 0, 4, "'nothing'"),
    "magics": (
        notebook(f"%matplotlib inline\n%pip --version\n{DOUBLE}", f"%%time\n{HALF}"),
        3,
        4,
        "",
    ),
    "exits": (
        notebook(DOUBLE, "import sys; sys.exit(1)", "exit()", "input()", HALF),
        3,
        4,
        "SystemExit",
    ),
    "noisy": (notebook("for _ in range(200): print('x' * 10**6)", DOUBLE, HALF), 3, 4, ""),
    "crash": (
        notebook(DOUBLE, "import os; os._exit(3)", HALF),
        3,
        4,
        "code cell 2, statement 2: Python crashed",
    ),
    "cell-loop": (
        notebook(f"{DOUBLE}\n{LOOP}", HALF),
        3,
        4,
        "code cell 1, statement 2: stopped at the time",
    ),
    "test-loop": (
        notebook("def double(x):\n  while x: pass\n  return 0", HALF),
        1,
        4,
        "q1: stop",
    ),
    "reseeded": (notebook("SEED = 4", DOUBLE, HALF), 3, 4, "has SEED = 4"),
    "other": (notebook("x = 1"), 0, 0, "defines none of the answers"),
    "blank": (notebook("double = half = ..."), 0, 0, "no question is answered"),
    "cut": (GOOD[:-40], 0, 0, "not a readable notebook"),
    "empty": (b"", 0, 0, "not a readable notebook"),
    "list": (b"[1, 2]", 0, 0, "not a readable notebook"),
    "binary": (bytes(range(256)), 0, 0, "not a readable notebook"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_master(folder)
    hand_in(folder / "in", {f"{name}.ipynb": entry[0] for name, entry in CLASS.items()})
    parent = f"""import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
pathlib.Path({str(folder / "pid")!r}).write_text(str(child.pid))
pathlib.Path("litter.txt").write_text("x")
!echo x > {folder / "shell"}
while True: pass"""
    figure = new_code_cell("plot()", outputs=[new_output("stream", text="accuracy 0.75")])
    answer = [WHY, "**Since** $x^2$.", figure, "## End", "A remark."]
    answer = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in answer]
    hand_in(folder / "in", {"parent.ipynb": notebook(parent), "=1+1.ipynb": notebook(*answer)})
    assert grade(folder, "--seconds", "5") == 0
    return folder


@pytest.mark.parametrize("student", CLASS)
def test_each_submission_is_graded_or_given_a_reason(course, student):
    row, (_, q1, q2, note) = table(course / "out" / "grades.csv")[student], CLASS[student]
    assert (row["q1"], row["q2"], row["autograded"]) == (str(q1), str(q2), str(q1 + q2))
    assert note in row["notes"] and (row["status"] == "ok") == (not note)
    assert row["q3 (manual)"] == row["total"] == ""


def test_nothing_outlives_a_submission(course):
    pid = int((course / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    assert not list(course.rglob("litter.txt")) and not (course / "shell").exists()


def test_feedback_explains_each_lost_point(course):
    text = (course / "out" / "feedback" / "partial_hw.txt").read_text("utf-8")
    assert "From tests: 5 of 7" in text and "q1: 1 of 3\n  0/2  It works.\n       Hint." in text
    text = (course / "out" / "feedback" / "syntax_hw.txt").read_text("utf-8")
    assert "double is not defined" in text and "code cell 1, statement 1: SyntaxError" in text


def test_written_answers_are_gathered(course):
    page = (course / "out" / "answers.html").read_text("utf-8")
    assert "<strong>Since</strong> <math" in page and "<pre>accuracy 0.75</pre>" in page
    assert "Because." in page and "A remark." not in page and page.count("Say why.") == 1
    assert "'=1+1" in table(course / "out" / "grades.csv")


def shown(data):
    return as_html({"cell_type": "code", "source": "", "outputs": [{"data": data}]})


def prose(text, **more):
    return as_html({"cell_type": "markdown", "source": text, **more})


def test_answers_are_shown_as_in_jupyter():
    frame = "<style scoped>th {}</style><table><tr><th>p</th><td>0.04</td></tr></table>"
    assert "<th>p</th><td>0.04</td>" in shown({"text/html": frame, "text/plain": "p 0.04"})
    assert "Figure" in shown({"text/html": "<script>draw()</script>", "text/plain": "Figure"})
    assert 'src="data:image/png;base64,AAAA"' in shown({"image/png": ["AA", "AA"]})
    assert 'src="data:image/svg+xml;base64,PHN2Zy8+"' in shown({"image/svg+xml": "<svg/>"})
    assert "<mfrac>" in shown({"text/latex": r"$\frac{1}{2}$"})
    assert "<mtable" in prose("\\begin{align}a &= 1 \\\\ b &= 2\\end{align}")
    assert "<code>x^</code>" in prose("$x^$") and "<td>2</td>" in prose("|a|b|\n|-|-|\n|1|2|")
    pasted = {"a.png": {"image/png": "AAAA"}}
    assert "base64,AAAA" in prose("![](attachment:a.png)", attachments=pasted)
    assert "cannot be shown" in prose("![](attachment:a.png)")
    error = {"ename": "KeyError", "evalue": "\x1b[31m<a>"}
    assert "KeyError: &lt;a&gt;" in as_html({"cell_type": "code", "source": "", "outputs": [error]})


@pytest.mark.parametrize(
    "html",
    [
        "<script>alert(1)</script>",
        '<img src="x.png" onerror="alert(1)"><img src="//example.invalid/a.png">',
        '![](https://example.invalid/a.png) [a](javascript:alert(1)) <a href="data:text/html,a">',
        '<iframe src="data:text/html,a"></iframe><object data="a"></object><svg onload="alert(1)">',
        '<link rel="stylesheet" href="a"><meta http-equiv="refresh" content="0;url=a">',
        '<style>body { display: none }</style><p style="position: fixed">a</p></section>',
        r"$\href{javascript:alert(1)}{a} \text{<script>alert(1)</script>}$",
        'AAAA" onerror="alert(1)',
    ],
)
def test_nothing_of_a_students_runs_or_loads(html):
    for page in (
        prose(html),
        *(shown({k: html}) for k in ("text/html", "text/plain", "image/png")),
    ):
        for element in lxml.html.fragment_fromstring(page, create_parent=True).iter():
            assert re.fullmatch(r"div|p|pre|code|a|img|m(ath|row|i|text)", element.tag)
            assert set(element.attrib) <= {"class", "alt", "src", "rel", "display"}
            assert element.get("src", "data:image/").startswith("data:image/")


def test_a_memory_hog_is_stopped(monkeypatch):
    monkeypatch.setattr(runner, "MEMORY", 2**28)
    steps = notebook_steps(["(b'x' * 2**28, __import__('time').sleep(100))", "y = 1"])
    first, second = runner.run_steps(steps, "", seconds=60).values()
    assert "memory limit" in first.error and not second.error


def test_a_group_that_keeps_crashing_is_given_up():
    crash = "def call():\n    import os; os._exit(1)"
    steps = [Step(f"a{n}", crash, "a") for n in range(4)]
    outcomes = runner.run_steps([*steps, Step("b", "def f(): 1", "b")], "", 60)
    assert ["crashed" in outcomes[f"a{n}"].error for n in range(4)] == [True, True, False, False]
    assert "not run" in outcomes["a3"].error and not outcomes["b"].error


def test_a_watched_step_has_longer():
    step = Step("a", "def f():\n    while True: pass", "q1", ["scipy.stats"])
    assert runner.run_steps([step], "", seconds=0.5)["a"].error.endswith("limit of 1.5 s")


def test_a_syntax_error_spoils_one_statement():
    cell = "@cache\ndef f():\n    pass\nif x:\n    a\nelse:\n    b\n* not Python!\ny = (\n    1\n)"
    starts = [step.source.split()[0] for step in notebook_steps([cell])]
    assert starts == ["@cache", "if", "*", "y"]


FILES = {
    "doejane_LATE_1234_567890_hw-1.ipynb": GOOD,
    "Zoë Roe_4321_assignsubmission_file/hw.ipynb": GOOD,
    "Homework 1_kp12_attempt_2026-03-01-10-20-30_my_hw.ipynb": GOOD,
    "Homework 1_kp12_attempt_2026-03-01-10-20-30.txt": b"a receipt",
    "007_hw.ipynb": GOOD,
    "007_hw.pdf": b"%PDF",
    "a.b.zip": zipped({"x/hw.ipynb": GOOD, "__MACOSX/x/._hw.ipynb": b"", "../up.txt": b""}),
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
    assert [each.student for each in found if each.problem] == ["fay", "gus", "hal"]
    assert [each.student for each in found if each.notes] == ["doejane_1234"]
    strays = re.findall("folder: (.*)", capsys.readouterr().out)
    assert strays == ["007_hw.pdf", "Homework 1_kp12_attempt_2026-03-01-10-20-30.txt"]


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


def retype(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*next(iter(rows.values()))], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows.values())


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
    assert regrade({second: {"counts": " Yes"}}) == chosen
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
        assert grade(tmp_path) == 0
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


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, [], "holds no .ipynb"),
        ({"in/a.ipynb": GOOD}, [], "the solution in"),
        ({"hw.ipynb": GOOD}, [], "is not a master"),
        ({"hw.ipynb": b"{"}, [], "is not a usable master"),
        ({"out/grades.csv": b"my own gradebook"}, [], "choose another --out"),
        ({"in/a.ipynb": GOOD}, ["--due", "2027-03-01"], "needs Blackboard's"),
        ({}, ["--seconds", "0"], "--seconds must be"),
        ({}, ["--workers", "0"], "--workers must be"),
    ],
)
def test_the_instructors_mistakes_are_named(tmp_path, capsys, files, options, message):
    write_master(tmp_path, double="def double(x): return x")
    hand_in(tmp_path, files)
    assert grade(tmp_path, *options) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out" / "feedback").exists()


def test_ranking_enforces_the_cap_and_keeps_the_references(tmp_path):
    filler = "Gulls circle above empty fishing boats. Nobody came to market early."
    news = ["The ferry will run all winter.", "The bridge will close next week."]
    items = [
        {"id": f"i{n}", "text": f"{filler} {s}", "summary": s.upper()} for n, s in enumerate(news)
    ]
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, items)))
    bodies = {
        "exact": "return documents[0].split('. ')[-1]",
        "whole": "return documents[0]",
        "glued": "return documents[0].replace(' ', ',')",
        "flaky": "assert 'ferry' in documents[0]; return documents[0].split('. ')[-1]",
        "invented": "return 'The ferry will close all winter.'",
        "borrowed": "from entailsum import summarize as s; return s(documents, words=5).text",
        "none": "return 5",
        "peek": "assert 'ferry'.upper() not in open('../job.json').read(); return 'Gulls'",
    }
    code = {name: f"def my_summarizer(documents, words): {body}" for name, body in bodies.items()}
    hand_in(tmp_path / "in", {f"{name}.ipynb": notebook(text) for name, text in code.items()})
    hand_in(tmp_path / "in", {"torn.ipynb": b"{"})
    command = ["rank", str(tmp_path / "in"), "--corpus", str(corpus), "--words", "6", "--out"]
    assert main([*command, str(corpus)]) == 2
    assert main([*command, str(tmp_path / "ranking.csv")]) == 0

    rows = table(tmp_path / "ranking.csv", "system")
    scores = {name: float(rows[name]["rouge_2_f1"]) for name in bodies}
    assert scores == dict.fromkeys(bodies, 0) | {"exact": 100, "flaky": 50}
    assert rows["exact"]["rank"] == "1" and rows["whole"]["cut"] == "2"
    assert [rows[name]["failed_items"] for name in ("flaky", "torn", "peek")] == ["i1", "i0 i1", ""]
    assert [name for name in rows if rows[name]["not_extracted"] == "2"] == ["glued", "invented"]
    assert "calls entailsum.summarize" in rows["borrowed"]["first_reason"]
    assert rows["entailsum: coverage"]["failed"] == "0"


@pytest.mark.parametrize(
    ("summary", "extracted"),
    [
        ("It will carry twelve cars, Dr. Roe said.\nThe ferry will run all winter.", True),
        ("It will carry twelve cars, Dr. Roe said. The ferry will run all winter.", True),
        ("Will run all winter.\nIt will carry…", True),
        ("The ferry will carry twelve cars.", False),
        ("The,ferry,will,run", False),
        ("The ferry\ntwelve cars\nall winter\nRoe said", False),
    ],
)
def test_a_summary_must_be_made_of_the_sources_sentences(summary, extracted):
    documents = ["The ferry will run\nall winter.", "It will carry twelve cars, Dr. Roe said."]
    assert is_extracted(summary, documents) == extracted
