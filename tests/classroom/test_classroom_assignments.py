"""Each assignment, through the real grader: the solution, the blank copy and the usual slips."""

import csv
import io
import json
import re
import shutil
import zipfile
from functools import cache
from pathlib import Path

import nbformat
import pytest

from entailsum.classroom.__main__ import main
from entailsum.classroom.grading import grade_submission
from entailsum.classroom.master import BLANK_CELL, read_master
from entailsum.classroom.submissions import Submission

FOLDER = Path(__file__).parents[2] / "notebooks" / "assignments"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
# Written by the first release: its student copies, one master, and a sheet with typed marks.
VERSION_1 = zipfile.Path(Path(__file__).parents[1] / "data" / "classroom_version_1.zip")
# Written by the second release: the same, with each assignment's solutions in answers.json.
VERSION_2 = zipfile.Path(Path(__file__).parents[1] / "data" / "classroom_version_2.zip")
BLANK = re.compile(rf"(^|= | {{4}})\.\.\.$|^{BLANK_CELL}$", re.MULTILINE)
pytestmark = pytest.mark.slow


@cache
def master(name):
    return read_master(FOLDER / f"{name}.ipynb")


def handout(name, folder=FOLDER):
    return nbformat.reads((folder / "student" / f"{name}.ipynb").read_text("utf-8"), as_version=4)


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def solved(name, folder=FOLDER):
    """The student copy's code with the answers filled in, and nothing else from the master."""
    if folder is FOLDER:
        answers = iter(code for code in code_of(master(name).notebook) if "SOLUTION" in code)
    else:
        answers = iter(json.loads((VERSION_2 / "answers.json").read_text("utf-8"))[name])
    return [next(answers) if BLANK.search(c) else c for c in code_of(handout(name, folder))]


def quick(code):
    """Without the figures, the tables and the student's own document, which no test needs."""
    return [
        cell for cell in code if not re.search(r"plt\.show|def standings|my_(text|reports)", cell)
    ]


def graded(by, code):
    cells = [{"cell_type": "code", "source": source} for source in code]
    return grade_submission(by, Submission("a", "a.ipynb", cells), seconds=120)


def as_notebook(code):
    return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))


def first_function(name):
    """The first question that asks for a function, and the function's name."""
    for question in master(name).questions:
        if match := re.search(r"^def (\w+)", "\n".join(question.solution_code), re.MULTILINE):
            return question, match[1]


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_earns_full_marks_and_passes_every_check(name):
    # In grading `check` runs nothing, so put in one that raises.
    strict = "from entailsum.classroom.hints import run_test\n"
    strict += "def check(test, may_not_call=()): run_test(test, globals(), may_not_call)"
    colab, setup, *rest = solved(name)
    result = graded(master(name), [colab, setup, strict, *rest])
    assert (result.failed, result.lost, result.notes) == ({}, {}, [])


@pytest.mark.parametrize("name", NAMES)
def test_the_blank_copy_runs_to_its_end_and_earns_nothing(name):
    result = graded(master(name), code := code_of(handout(name)))
    assert result.failed == {} and result.notes == ["no question is answered: was it saved?"]
    assert not any(result.marks(question) for question in master(name).questions)
    assert not any(re.search(r"(?m)^\.\.\.\Z", cell) for cell in code)  # would print "Ellipsis"


@pytest.mark.parametrize("name", NAMES)
def test_slips_cost_nothing_and_are_flagged(name):
    colab, setup, *rest = quick(solved(name))
    setup = f"from google.colab import drive\nimport no_such_module\n{setup}"
    _, function = first_function(name)
    (place,) = [n for n, cell in enumerate(rest) if f"def {function}(" in cell]
    uses_helper = rest[place].replace("# BEGIN SOLUTION", "later_helper()", 1)
    rest[place] = f'input("id? ")\nmy answer, at last\n{uses_helper}'
    result = graded(master(name), [colab, setup, *rest, "def later_helper(): pass"])
    assert result.lost == {}
    reasons = " ".join(result.notes), " ".join(result.failed.values())
    assert all(word in reasons[0] for word in ("google", "no_such_module", "EOFError"))
    assert "SyntaxError" in reasons[1]


@pytest.mark.parametrize("name", NAMES)
def test_answers_in_new_cells_above_the_blanks_earn_full_marks(name):
    pairs = zip(solved(name), code_of(handout(name)), strict=True)
    result = graded(master(name), quick([cell for pair in pairs for cell in dict.fromkeys(pair)]))
    assert (result.lost, result.notes) == ({}, [])


@pytest.mark.parametrize("name", NAMES)
def test_a_renamed_answer_is_flagged_with_its_new_name(name):
    question, function = first_function(name)
    renamed = function.title().replace("_", "")
    code = [re.sub(rf"\b{function}\b", renamed, cell) for cell in quick(solved(name))]
    result = graded(master(name), code)
    assert {lost for lost, _ in result.lost} == {question.name}
    assert (
        f"{question.name}: {function} is not defined. It has been renamed {renamed}."
        in result.notes
    )


def test_borrowed_answers_earn_nothing_and_cost_no_other_question():
    code = quick(solved("5_evaluation"))
    code += ["from scipy.stats import binomtest as coin\nfrom rouge_score import rouge_scorer as r"]
    code = [cell for cell in code if "def rouge_n" not in cell and "def sign_test" not in cell]
    code.append("""
def helper(k, n): return coin(k, n).pvalue if n else 1
def sign_test(a, b): return helper(int(sum(a > b)), int(sum(a != b)))
def rouge_n(summary, reference, n):
    return tuple(r.RougeScorer([f"rouge{n}"]).score(reference, summary)[f"rouge{n}"])""")
    result = graded(master("5_evaluation"), code)
    assert [result.marks(q) for q in master("5_evaluation").questions[:7]] == [0, 3, 2, 4, 0, 3, 2]
    notes = " ".join(result.notes)
    assert "q1: The answer calls rouge_score" in notes and "q5: The answer calls scipy" in notes


@pytest.mark.parametrize("name", NAMES)
def test_the_student_copy_states_the_rules_and_gives_nothing_away(name):
    notebook = handout(name)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not re.search(r"SOLUTION|TEST CONFIG|def test_|def true_|## Ignore", text)
    assert not any(cell.get("outputs") or cell.metadata for cell in notebook.cells)
    assert list(notebook.metadata) == ["kernelspec"]
    for question in master(name).questions:
        assert f"({question.points} points" in question.text[0] and question.text[0] in text
        if question.manual:
            assert sum(float(points) for points, _ in question.rubric) == question.points
        else:
            assert "**May call:**" in question.text[0] and question.checks
            assert all(source.rpartition("check(")[0] in text for source in question.checks)
            assert all(f'"{forbidden}"' in text for forbidden in question.may_not_call)
        # Otter writes a bundle's tests in the system's encoding, and reads them on Linux.
        assert "".join(question.checks + [test.source for test in question.tests]).isascii()
        for source in (cell.source for cell in question.solution):
            blocks = re.findall(r"# BEGIN SOLUTION(.*?)# END SOLUTION", source, re.DOTALL)
            lines = blocks + re.findall(r"= (.*)  # SOLUTION", source) or [source]
            secrets = [line.strip() for line in "\n".join(lines).splitlines()]
            secrets = [line for line in secrets if len(line) > 40 and "subplots" not in line]
            secrets = [line for line in secrets if not line.startswith("from ")]
            assert [line for line in secrets if line in text] == []
    assert master(name).points == 40
    assert "Make it yours" in text and master(name).questions[-1].points == 10


@pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(release, path.stem, id=f"version {number} {path.stem}")
        for number, release in enumerate([VERSION_1, VERSION_2], 1)
        for path in (release / "student").iterdir()
    ],
)
def test_copies_from_earlier_releases_earn_full_marks(release, name):
    result = graded(master(name), solved(name, release))
    assert (result.failed, result.lost, result.notes) == ({}, {}, [])


@pytest.mark.parametrize("masters", ["today's", "the first release's"])
def test_a_sheet_from_the_first_release_keeps_its_typed_marks(tmp_path, masters):
    pytest.importorskip("nh3")
    VERSION_1.root.extractall(tmp_path)
    (tmp_path / "in").mkdir()
    right = quick(solved("1_entailment", VERSION_1))
    wrong = [cell.replace("score(t, h) for h", "score(h, t) for h") for cell in right]
    for name, hour, code in [("jane", 10, right), ("john", 11, wrong)]:
        file = f"HW 1_{name}_doe_attempt_2027-03-01-{hour}-00-00_work.ipynb"
        nbformat.write(as_notebook(code), tmp_path / "in" / file)
    path, out = (
        (FOLDER if masters == "today's" else tmp_path) / "1_entailment.ipynb",
        tmp_path / "grades",
    )
    assert main(["grade", str(path), str(tmp_path / "in"), "--out", str(out)]) == 0
    jane, john = csv.DictReader(io.StringIO((out / "grades.csv").read_text("utf-8-sig")))
    columns = ["student", "q3", "q8 (manual)", "q9 (manual)", "adjustment", "total"]
    assert [jane[name] for name in columns] == ["jane_doe", "3", "2.5", "4", "-1", "27.5"]
    assert [john[name] for name in columns] == ["john_doe", "2", "3", "5", "", "29"]
    assert john["q4"] == "2"  # that release charged it for the transposed matrix of q3
    feedback = sorted(out.glob("feedback/*"))
    assert [file.name[:8] for file in feedback] == ["jane_doe", "john_doe"]
    # The instructor's own column was private then, and stays so.
    assert "copied?" in jane["comment"] and "copied?" not in feedback[0].read_text("utf-8")


@pytest.mark.parametrize("masters", ["today's", "the second release's"])
def test_a_sheet_from_the_second_release_comes_out_the_same(tmp_path, masters):
    pytest.importorskip("nh3")
    VERSION_2.root.extractall(tmp_path)
    path = (FOLDER if masters == "today's" else tmp_path) / "4_several_documents.ipynb"
    out = tmp_path / "grades"
    assert main(["grade", str(path), str(tmp_path / "in"), "--out", str(out), "--individual"]) == 0
    rows, before = (
        list(csv.DictReader(io.StringIO((folder / "grades.csv").read_text("utf-8-sig"))))
        for folder in (out, VERSION_2 / "grades")
    )
    assert len(rows) == 3
    for row, old in zip(rows, before, strict=True):
        # The three hand in the master's code, which is now flagged.
        assert old.pop("notes") in row.pop("notes")
        assert row == old | {"status": "look" if old["status"] == "ok" else old["status"]}
    assert (out / "canvas.csv").read_bytes() == (VERSION_2 / "grades" / "canvas.csv").read_bytes()
    assert "Participant 43,Zoë Roe,30.0" in (out / "moodle.csv").read_text("utf-8")


def test_the_public_master_keeps_its_marks_and_is_flagged(tmp_path):
    pytest.importorskip("nh3")
    path = FOLDER / "6_faithfulness.ipynb"
    (tmp_path / "in").mkdir()
    shutil.copy(path, tmp_path / "in" / "al.ipynb")
    nbformat.write(as_notebook(quick(solved(path.stem))), tmp_path / "in" / "beatrix.ipynb")
    out = tmp_path / "grades"
    assert main(["grade", str(path), str(tmp_path / "in"), "--out", str(out)]) == 0
    row, _ = csv.DictReader(io.StringIO((out / "grades.csv").read_text("utf-8-sig")))
    assert (row["autograded"], row["status"], row["q11 (manual)"]) == ("24", "look", "")
    assert "100% of its code is like that of the master and of 1 more" in row["notes"]
    assert "its prose is like that of the master" in row["notes"]
    assert "<mark>wanted, chosen" in (out / "similar.html").read_text("utf-8")
    feedback = (out / "feedback" / "al_6_faithfulness.txt").read_text("utf-8")
    assert "master" not in feedback and "beatrix" not in feedback


def test_the_student_copies_are_not_stale():
    pytest.importorskip("otter")
    assert main(["check", "--masters", str(FOLDER)]) == 0


@pytest.fixture(scope="module")
def reseeded(tmp_path_factory):
    """One master, built with another seed."""
    pytest.importorskip("otter")
    folder = tmp_path_factory.mktemp("course")
    shutil.copy(FOLDER / "1_entailment.ipynb", folder)
    assert main(["build", "--masters", str(folder), "--bundles", str(folder), "--seed", "7"]) == 0
    return folder


def test_another_seed_changes_the_expected_values(reseeded):
    assert "SEED = 7 " in (reseeded / "student" / "1_entailment.ipynb").read_text("utf-8")
    result = graded(read_master(reseeded / "1_entailment.ipynb"), quick(solved("1_entailment")))
    assert {question for question, _ in result.lost} == {"q4", "q5"}
    assert "graded with 7" in result.notes[0]


def test_an_edited_master_makes_its_copy_stale(reseeded, tmp_path, capsys):
    folder = shutil.copytree(reseeded, tmp_path / "course")
    path = folder / "1_entailment.ipynb"
    assert main(["check", "--masters", str(folder)]) == 0
    path.write_text(path.read_text("utf-8").replace("crude", "rough"), "utf-8")
    assert main(["check", "--masters", str(folder)]) == 1
    assert "1_entailment.ipynb is stale" in capsys.readouterr().out


def test_the_bundle_carries_the_package_and_grades_as_we_do(reseeded, tmp_path):
    from otter.api import grade_submission as otter_grade

    with zipfile.ZipFile(bundle := reseeded / "1_entailment.zip") as archive:
        assert b"/autograder/source/package" in archive.read("environment.yml")
        needed = ["pyproject.toml", "data/__init__.py"]
        needed += ["src/entailsum/classroom/assignment_data.json"]
        assert {f"package/{name}" for name in needed} <= set(archive.namelist())
    borrowed = (
        "from sklearn.metrics import roc_curve\n    roc_curve(labels, scores)\n    best = max("
    )
    code = [cell.replace("best = max(", borrowed) for cell in quick(solved("1_entailment"))]
    code = [cell.replace("score(t, h) for h", "score(h, t) for h") for cell in code]
    code = [cell.replace("SEED = 2014", "SEED = 7") for cell in code]
    notebook = as_notebook(code)
    notebook.metadata = handout("1_entailment").metadata
    nbformat.write(notebook, tmp_path / "renamed.ipynb")
    results = otter_grade(str(tmp_path / "renamed.ipynb"), str(bundle), quiet=True)
    missed = [name for name, result in results.results.items() if result.score < result.possible]
    assert (missed, results.possible) == (["q3", "q7"], 22)  # q4 is not charged for q3
    assert results.results["q7"].score == 0
