"""Copies are flagged, and honest work is not."""

import runpy
import zipfile
from pathlib import Path

import pytest
import yaml

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from entailsum.classroom.answers import is_answered
from entailsum.classroom.master import read_master
from entailsum.classroom.similarity import find_likenesses
from entailsum.classroom.submissions import Submission, read_cells

ROOT = Path(__file__).parents[2]
BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "copying.py"))
handed_in = BENCHMARK["handed_in"]
pytestmark = pytest.mark.slow


def course(name):
    master = read_master(ROOT / "notebooks" / "assignments" / f"{name}.ipynb")
    return master, yaml.safe_load((BENCHMARK["HONEST_WORK"] / f"{name}.yaml").read_text("utf-8"))


def flags(master, work):
    found = find_likenesses(master, [handed_in(master, *each) for each in work.items()])
    return {(each.submission.student, each.kind, each.other) for each in found}


@pytest.mark.parametrize("name", sorted(path.stem for path in BENCHMARK["HONEST_WORK"].iterdir()))
def test_honest_and_blank_work_is_not_flagged(name):
    master, work = course(name)
    assert flags(master, work | {"blank": {}, "blank too": {}}) == set()


@pytest.mark.parametrize("version", [1, 2])
def test_what_an_earlier_release_handed_out_is_not_flagged(version):
    copies = zipfile.Path(ROOT / "tests" / "data" / f"classroom_version_{version}.zip", "student/")
    for copy in copies.iterdir():
        master = read_master(ROOT / "notebooks" / "assignments" / copy.name)
        blanks = [Submission(name, name, read_cells(copy.read_bytes())) for name in ("al", "bo")]
        assert find_likenesses(master, blanks) == []
        # The questions that were reworded since then are not taken for answers.
        assert not any(is_answered(master, q, blanks[0].cells) for q in master.manual_questions)


@pytest.mark.parametrize(
    ("copy", "kinds"),
    [
        ("everything, unchanged", ["code", "prose"]),
        ("the code, renamed", ["code"]),
        ("the code, renamed and padded", ["code"]),
        ("the longest answer's code", ["code"]),
        ("the prose, with one word in ten changed", ["prose"]),
    ],
)
def test_both_sides_of_a_copy_are_flagged(copy, kinds):
    master, work = course("6_faithfulness")
    work["copier"] = BENCHMARK["copies"](master, work["loops"])[copy]
    pairs = [("copier", "loops"), ("loops", "copier")]
    assert flags(master, work) == {(one, kind, other) for one, other in pairs for kind in kinds}


def test_what_many_share_is_excused_unless_it_is_nearly_all_or_the_masters():
    master, work = course("6_faithfulness")
    from_a_lecture = {"q1": work["loops"]["q1"]}
    everyone = {name: answers | from_a_lecture for name, answers in work.items()}
    everyone["one more"] = from_a_lecture | {"q2": course("1_entailment")[1]["usual"]["q6"]}
    assert flags(master, everyone) == set()

    ring = {f"s{number}": work["careful"] for number in range(8)}
    assert {student for student, _, _ in flags(master, ring)} == set(ring)

    public = {
        "q1": master.questions[0].solution_code[0],
        "q4": master.questions[3].solution_code[0],
    }
    everyone = {name: answers | public for name, answers in work.items()}
    assert flags(master, everyone) == {(name, "code", "the master") for name in work}


def test_a_students_second_attempt_is_no_copy():
    master, work = course("6_faithfulness")
    first = handed_in(master, "al", work["loops"])
    assert find_likenesses(master, [first, Submission("Al", "again.ipynb", first.cells)]) == []


def test_quoting_the_same_output_is_no_copy_but_pasting_the_same_document_is():
    master, work = course("6_faithfulness")
    text = " ".join(work["loops"]["q10"].replace('"', "").split())
    quoting = [handed_in(master, student, {"q10": text}) for student in ("al", "bo")]
    for each in quoting:
        each.cells[0]["outputs"] = [{"text": [text]}]
    assert find_likenesses(master, quoting) == []
    pasting = {"al": {"q11": f'mine = """{text}"""'}, "bo": {"q11": f'print("{text}")'}}
    assert flags(master, pasting) == {("al", "prose", "bo"), ("bo", "prose", "al")}


def test_the_shared_stretch_is_marked_in_each_students_own_words():
    master, work = course("6_faithfulness")
    shared = " ".join(work["arrays"]["q10"].replace('"', "").split()[:45]).rstrip(".:")
    answers = {"al": f"I think <b>so</b>. {shared}. Yes.", "bo": f"{shared.upper()}! No."}
    submissions = [handed_in(master, name, {"q10": text}) for name, text in answers.items()]
    likeness = find_likenesses(master, submissions)[0]
    assert likeness.left == [[("I think <b>so</b>. ", False), (shared, True), (". Yes.", False)]]
    assert likeness.right == [[("", False), (shared.upper(), True), ("! No.", False)]]
