"""Grading, on a tiny master and the submissions that a real class hands in."""

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from tiny_course import (
    DOUBLE,
    GOOD,
    HALF,
    WHY,
    grade,
    hand_in,
    notebook,
    table,
    write_master,
)

from entailsum.classroom import runner
from entailsum.classroom.steps import Step, notebook_steps

CHECK = "from entailsum.classroom import check"
BLANK = 'def double(x):\n    """Twice x."""\n    ...'
FLOORED = "def double(x): return floor(2 * x)"
CHECKED = f"{CHECK}\n{FLOORED}\ncheck(lambda double: 0)"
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
    "builtin-hidden": (
        notebook("int = 0", FLOORED.replace("floor", "int"), HALF),
        0,
        4,
        "q1: Type",
    ),
    "overwritten": (notebook(DOUBLE, HALF, "half = 0.5"), 3, 0, "half is defined twice"),
    "wording": (notebook("def double(x): raise ValueError('x is not defined')", HALF), 0, 4, ""),
    "charged-once": (
        notebook("def double(x): return x", "half = lambda x: x / double(1)"),
        1,
        4,
        "",
    ),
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


pytestmark = pytest.mark.slow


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
    hand_in(
        folder / "in",
        {"parent.ipynb": notebook(parent), "=1+1.ipynb": notebook(*answer, written="")},
    )
    assert grade(folder, "--seconds", "5", "--workers", "4") == 0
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


def test_feedback_says_that_a_mistake_was_charged_once(course):
    text = (course / "out" / "feedback" / "charged-once_hw.txt").read_text("utf-8")
    assert "q2: 4 of 4\n  4/4  It works.\n       This passes once your earlier answers" in text


def test_written_answers_are_gathered(course):
    page = (course / "out" / "answers.html").read_text("utf-8")
    assert "<strong>Since</strong> <math" in page and "<pre>accuracy 0.75</pre>" in page
    assert "Because." in page and "A remark." not in page and page.count("Say why.") == 1
    assert "'=1+1" in table(course / "out" / "grades.csv")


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


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, [], "holds no .ipynb"),
        ({"in/a.ipynb": GOOD}, [], "the solution in"),
        ({"hw.ipynb": GOOD}, [], "is not a master"),
        ({"hw.ipynb": b"{"}, [], "is not a usable master"),
        ({"in/a.ipynb": GOOD, "out/grades.csv": b"my own gradebook"}, [], "choose another --out"),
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
