"""The likeliest wrong answers to each question: each loses the right points, with a true hint.

The answers are edits to the solutions, in wrong_answers/. They run in this process, for speed.
"""

import contextlib
import hashlib
import io
import json
from functools import cache
from pathlib import Path

import pytest
import yaml

from entailsum.classroom import check, samples
from entailsum.classroom.failures import Borrowed
from entailsum.classroom.hints import explain, run_test
from entailsum.classroom.master import read_master
from entailsum.methods import METHODS

FOLDER = Path(__file__).parents[2] / "notebooks" / "assignments"
WRONG = {
    path.stem: yaml.safe_load(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("wrong_answers").glob("*.yaml"))
}
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # wrong answers divide by 0


@cache
def prepared(name):
    master = read_master(FOLDER / f"{name}.ipynb")
    exec(master.setup, names := {"__name__": "__main__"})
    return master, names


def attempt(name, question_name, edit):
    """What the checks print, the hidden tests' messages, and the points lost."""
    master, setup = prepared(name)
    (question,) = [q for q in master.questions if q.name == question_name]
    earlier = [q for q in master.questions[: master.questions.index(question)] if q.tests]
    code = "\n".join(question.solution_code)
    for old, new in edit.items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    notebook = dict(setup)
    with contextlib.redirect_stdout(io.StringIO()):
        exec("\n".join([*(cell for q in earlier for cell in q.solution_code), code]), notebook)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        notebook["check"] = lambda test: check(test, question.may_not_call)
        exec("\n".join(question.checks), notebook)
    errors = {}
    for test in question.tests:
        exec(test.source, names := dict(setup))
        try:
            run_test(names[test.name], notebook, question.may_not_call)
        except Exception as error:
            errors[test] = error
    feedback = "\n".join(map(explain, errors.values()))
    borrowed = any(isinstance(error, Borrowed) for error in errors.values())
    lost = question.points if borrowed else sum(test.points for test in errors)
    return printed.getvalue(), feedback, lost


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        pytest.param(name, wrong, id=f"{name} {wrong['question']} {wrong['mistake']}")
        for name, answers in WRONG.items()
        for wrong in answers
    ],
)
@pytest.mark.slow
def test_a_wrong_answer_gets_its_hint_and_loses_its_points(name, wrong):
    printed, feedback, lost = attempt(name, wrong["question"], wrong["edit"])
    assert wrong["hint"] in printed + feedback
    assert lost == wrong["lost"]


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.ipynb")))
@pytest.mark.slow
def test_each_question_has_a_wrong_answer_and_passes_with_the_right_one(name):
    tested = [question.name for question in prepared(name)[0].questions if question.tests]
    assert set(tested) == {wrong["question"] for wrong in WRONG[name]}
    for question in tested:
        printed, feedback, lost = attempt(name, question, {})
        assert "✓" in printed and "✗" not in printed and (feedback, lost) == ("", 0)


SIGN, ROUGE = "def sign_test(a, b):", "def rouge_n(summary, reference, n):"
BLIND = "    copies = Counter()"


@pytest.mark.parametrize(
    ("name", "question", "edit"),
    [
        # A comparison with a library, outside the answer
        ("5_evaluation", "q5", {SIGN: f"import scipy.stats\nscipy.stats.binomtest(1, 5)\n{SIGN}"}),
        # An import that is never used, of a module that runs code as it loads
        ("5_evaluation", "q1", {ROUGE: f"{ROUGE}\n    import rouge_score.scoring"}),
        # A library, for a part that the question is not about
        ("5_evaluation", "q4", {BLIND: f"    f1('a', 'a', 1)\n{BLIND}"}),
        ("3_spectral_clustering", "q3", {"plain_laplacian(links))": "laplacian(links))"}),
        # A helper of the student's own, named like a library's function
        ("5_evaluation", "q5", {SIGN: f"def binomtest(): pass\n{SIGN}\n    binomtest()"}),
        # An earlier answer
        ("5_evaluation", "q4", {BLIND: f"    rouge_n('a', 'a', 1)\n{BLIND}"}),
    ],
)
@pytest.mark.slow
def test_honest_answers_are_not_taken_for_borrowed(name, question, edit):
    assert attempt(name, question, edit)[1:] == ("", 0)


@pytest.mark.parametrize(
    ("question", "line", "call"),
    [
        ("q3", "values, vectors =", "laplacian_spectrum(G)"),
        ("q4", "cut = links", "cut_size(G, [0])"),
    ],
)
@pytest.mark.slow
def test_networkx_may_not_compute_the_spectrum_or_the_cut(question, line, call):
    borrowed = f"import networkx; G = networkx.Graph(links); networkx.{call}; {line}"
    printed, _, lost = attempt("3_spectral_clustering", question, {line: borrowed})
    assert "may not call" in printed and lost == 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_the_project_may_call_no_method_even_if_it_hides_the_error(method):
    call = f"""from entailsum.methods import METHODS
    try:
        METHODS[{method!r}].rank(None, None)
    except Exception:
        pass
    return cued_summary("""
    printed, _, lost = attempt("final_project", "q1", {"return cued_summary(": call})
    assert "may not call" in printed and lost == 8


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("def double(x): return 2 * x", "✓ Passed."),
        ("def double(x): return x + 2", "✗ Multiply."),
        ("def double(x):\n    'Twice x.'\n    ...", "✗ double is not answered yet."),
        ("double = ...", "✗ double is not answered yet."),
        ("def double(x): abs(2 * x)", "✗ double returned None."),
        ("def double(x): return x + None", "✗ TypeError: unsupported operand type(s) for +"),
        ("def Double(x): return 2 * x", "It has been renamed Double."),
        ("def twice(x): return 2 * x", "✗ double is not defined. Was it renamed"),
    ],
)
def test_a_check_prints_a_hint_and_never_raises(code, printed, capsys):
    notebook = {"__name__": "__main__"}
    exec(f"{code}\ndef test(double): assert double(3) == 6, 'Multiply.'", notebook)
    check(notebook["test"])
    assert printed in capsys.readouterr().out


@pytest.mark.slow
def test_the_data_is_that_of_copies_already_handed_out():
    data = samples.news(2014, stories=4), samples.pairs(2014), samples.papers(2014, 160)
    digests = [hashlib.sha256(json.dumps(each).encode()).hexdigest()[:12] for each in data]
    assert digests == ["3ac5d1f7fa01", "4fc18bfcf956", "a2dfaeed0ddb"]


@pytest.mark.slow
def test_the_project_accepts_sentences_as_the_package_tidies_them():
    def first_sentence(documents, words):
        return setup["pool_sentences"](documents).texts[0]

    _, setup = prepared("final_project")
    assert setup["keeps_the_rules"](first_sentence, ["Ferries run late [2], as Roe found."], 20)


@pytest.mark.slow
def test_a_seed_fixes_the_data():
    for make in (samples.news, samples.pairs, lambda seed: samples.papers(seed, 3)):
        assert make(1) == make(1) != make(2)
    assert samples.papers(1, 5)[:3] == samples.papers(1, 3)
    assert not any("{" in s for seed in range(9) for s in samples.news(seed, stories=4).sentences)
