"""In every assignment: rounding costs nothing, a mistake costs once, and right answers earn all.

The real grader decides the marks, but for speed the notebooks run in this process.
"""

import contextlib
import io
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import yaml

pytest.importorskip("psutil", reason='grading needs pip install ".[classroom]"')

from entailsum.classroom import check, grading
from entailsum.classroom.failures import classify
from entailsum.classroom.hints import explain, run_test
from entailsum.classroom.master import read_master
from entailsum.classroom.runner import Outcome
from entailsum.classroom.steps import NOTEBOOK, defined_names, function_name, notebook_steps
from entailsum.classroom.submissions import Submission

FOLDER = Path(__file__).parents[2] / "notebooks" / "assignments"
MASTERS = {path.stem: read_master(path) for path in sorted(FOLDER.glob("[0-9]*.ipynb"))}
QUESTIONS = [
    pytest.param(master, question, id=f"{name} {question.name}")
    for name, master in MASTERS.items()
    for question in master.tested_questions
]
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::RuntimeWarning")]


def load(folder, name):
    return yaml.safe_load((Path(__file__).parent / folder / f"{name}.yaml").read_text("utf-8"))


@cache
def variables(setup):
    exec(setup, names := {"__name__": "__main__"})
    return names


def run_here(steps, setup, seconds):
    notebook = variables(setup) | {"rounded": rounded}
    outcomes = {}
    for step in steps:
        try:
            if step.group == NOTEBOOK:
                exec(step.source, notebook)
            else:
                exec(step.source, names := dict(variables(setup)))
                run_test(names[function_name(step.source)], notebook)
            outcomes[step.name] = Outcome()
        except Exception as error:
            outcomes[step.name] = Outcome(explain(error), classify(error, notebook))
    return outcomes


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(grading, "run_steps", run_here)


def solutions(master):
    return {q.name: "\n".join(q.solution_code) for q in master.tested_questions}


def lost(master, answers):
    cells = [{"cell_type": "code", "source": code} for code in answers.values()]
    return grading.grade_submission(master, Submission("a", "a.ipynb", cells), seconds=0).lost


def lost_elsewhere(master, question, code):
    """What the other questions lose when this one has that code. Its own tests are not run."""
    later = master.tested_questions[master.tested_questions.index(question) + 1 :]
    questions = [q if q in later else q._replace(tests=[]) for q in master.tested_questions]
    return lost(master._replace(questions=questions), solutions(master) | {question.name: code})


def rounded(value, decimals):
    """The value with every float in it rounded; for a function, one that rounds its result."""
    if callable(value):
        return lambda *args, **kwargs: rounded(value(*args, **kwargs), decimals)
    if isinstance(value, dict):
        return {key: rounded(each, decimals) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return type(value)(rounded(each, decimals) for each in value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value.round(decimals)
    return round(value, decimals) if isinstance(value, float) else value


def answer_names(question):
    signatures = [re.match(r"def \w+\((.*?)\):", test.source)[1] for test in question.tests]
    names = set(re.findall(r"\w+", " ".join(signatures)))
    steps = notebook_steps(question.solution_code)
    return [name for step in steps for name in defined_names(step.source) if name in names]


def checks_print(master, question, answers):
    notebook = variables(master.setup) | {"rounded": rounded, "check": check}
    for name, code in answers.items():
        exec(code, notebook)
        if name == question.name:
            break
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec("\n".join(question.checks), notebook)
    return printed.getvalue()


@pytest.mark.parametrize("decimals", [2, 3, 4])
@pytest.mark.parametrize(("master", "question"), QUESTIONS)
def test_rounding_an_answer_costs_nothing(master, question, decimals):
    answers = solutions(master)
    for name in answer_names(question):
        answers[question.name] += f"\n{name} = rounded({name}, {decimals})"
    printed = checks_print(master, question, answers)
    if "✗" in printed and "Do not round" in printed:
        return  # a p-value that rounds to 0, which the check warns of
    assert "✗" not in printed
    assert lost(master, answers) == {}


@pytest.mark.parametrize(("master", "question"), QUESTIONS)
def test_a_blank_or_broken_answer_costs_no_other_question(master, question):
    names = answer_names(question)
    is_function = any(map(function_name, question.solution_code))
    blank = "def {}(*args, **kwargs):\n    ..." if is_function else "{} = ..."
    for code in (blank, "def {}(:", "def {}(*args, **kwargs):\n    return 1 / 0"):
        assert lost_elsewhere(master, question, "\n".join(map(code.format, names))) == {}


@pytest.mark.parametrize(("master", "question"), QUESTIONS)
def test_a_wrong_answer_costs_no_other_question(master, question):
    mistakes = [m for m in load("wrong_answers", master.name) if m["question"] == question.name]
    assert mistakes
    for mistake in mistakes:
        code = solutions(master)[question.name]
        for old, new in mistake["edit"].items():
            code = code.replace(old, new)
        assert lost_elsewhere(master, question, code) == {}, mistake["mistake"]


def test_a_later_mistake_is_still_charged_beside_an_earlier_one():
    master = MASTERS["6_faithfulness"]
    answers = solutions(master) | {"q3": "def missing_numbers(claim, sentences):\n    ..."}
    answers["q4"] = answers["q4"].replace("ours != theirs", "ours or theirs")
    assert [test for question, test in lost(master, answers) if question != "q3"] == [
        "test_negation"
    ]


@pytest.mark.parametrize("name", MASTERS)
def test_right_answers_in_other_styles_earn_full_marks(name):
    master = MASTERS[name]
    for student, answers in load("honest_work", name).items():
        tested = {question.name: answers[question.name] for question in master.tested_questions}
        assert lost(master, tested) == {}, student
