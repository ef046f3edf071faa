"""How often is honest work flagged, and how often is a copy? python benchmarks/copying.py

The honest work is model-written, and is in tests/classroom/honest_work. Each copy is made from one
of those submissions or from the master, and is handed in beside the honest class. The thresholds
were chosen on this work, so a real class may be flagged more often.
"""

import ast
import builtins
import re
from collections import Counter
from pathlib import Path

import yaml

from entailsum.classroom.master import Master, read_master
from entailsum.classroom.similarity import find_likenesses, shared_runs, works_by_rule
from entailsum.classroom.submissions import Submission, read_cells

ROOT = Path(__file__).parents[1]
HONEST_WORK = ROOT / "tests" / "classroom" / "honest_work"
REWORDED = 10  # a copier of prose changes one word in so many

Answers = dict[str, str]  # for each question's name, the code or the prose that answers it


def is_prose(master: Master, name: str) -> bool:
    question = next(question for question in master.questions if question.name == name)
    return not question.solution_code


def handed_in(master: Master, student: str, answers: Answers) -> Submission:
    """Return the student copy, with each answer in place of its blank."""
    cells = read_cells((master.path.parent / "student" / master.path.name).read_bytes())
    sources = [cell["source"] for cell in cells]
    for question in master.questions:
        if question.name in answers:
            kind = "markdown" if is_prose(master, question.name) else "code"
            below = cells[sources.index(question.text[0]) + 1 :]
            blank = next(cell for cell in below if cell["cell_type"] == kind)
            blank["source"] = answers[question.name]
    return Submission(student, f"{student}.ipynb", cells)


def disguised(code: str) -> str:
    """Return the code with its variables renamed, its comments gone and its layout changed."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            node.id = f"my_{node.id}"
    return ast.unparse(tree)


def padded(code: str) -> str:
    """Return disguised code with an idle statement before each loop and each return."""
    return re.sub(r"(?m)^( *)(?=for |while |return )", r"\1pass\n\1", disguised(code))


def reworded(prose: str) -> str:
    return " ".join("thus" if n % REWORDED == 0 else w for n, w in enumerate(prose.split(), 1))


def copies(master: Master, answers: Answers) -> dict[str, Answers]:
    code = {name: text for name, text in answers.items() if not is_prose(master, name)}
    prose = {name: text for name, text in answers.items() if name not in code}
    longest = max(code, key=lambda name: len(code[name]))
    return {
        "everything, unchanged": answers,
        "the code, renamed": {name: disguised(text) for name, text in code.items()},
        "the code, renamed and padded": {name: padded(text) for name, text in code.items()},
        "half of the code, renamed": {name: disguised(code[name]) for name in list(code)[::2]},
        "the longest answer's code": {longest: code[longest]},
        "the prose, unchanged": prose,
        "the prose, with one word in ten changed": {n: reworded(t) for n, t in prose.items()},
    }


def closest_pairs(master: Master, honest: list[Submission]) -> str:
    """Say how near the honest class comes to each rule's threshold."""
    authors = [Submission("master", "", master.notebook.cells), *honest]
    parts = []
    for rule, works in works_by_rule(master, authors).items():
        shared = shared_runs(works, rule)
        most = max(shared[i, j] for i in range(len(authors)) for j in range(i))
        parts.append(f"{most} of {rule.fewest_runs} ({rule.kind}, runs of {rule.run_length})")
    return ", ".join(parts)


def main() -> None:
    caught: Counter[str] = Counter()
    originals = 0
    for path in sorted(HONEST_WORK.glob("*.yaml")):
        master = read_master(ROOT / "notebooks" / "assignments" / f"{path.stem}.ipynb")
        work = yaml.safe_load(path.read_text("utf-8"))
        honest = [handed_in(master, student, answers) for student, answers in work.items()]
        flagged = {each.submission.student for each in find_likenesses(master, honest)}
        print(f"{path.stem}: {len(flagged)} of {len(honest)} honest submissions are flagged")
        print(f"  the closest pairs reach {closest_pairs(master, honest)}")
        model = {q.name: q.solution[0].source for q in master.questions}
        for answers in [model, *work.values()]:
            originals += 1
            for kind, copied in copies(master, answers).items():
                found = find_likenesses(master, [*honest, handed_in(master, "copier", copied)])
                caught[kind] += any(each.submission.student == "copier" for each in found)
    for kind, count in caught.items():
        print(f"{count:3} of {originals} copies are flagged: {kind}")


if __name__ == "__main__":
    main()
