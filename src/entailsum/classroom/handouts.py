"""From masters to student copies and Gradescope bundles, through otter-grader."""

import json
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from otter.assign import main as otter_assign

from entailsum.classroom.gradescope import Rules
from entailsum.classroom.grading import earlier_functions, require_full_marks
from entailsum.classroom.master import BLANK_CELL, Master, Question, read_master
from entailsum.classroom.reports import TEMPLATES
from entailsum.support.files import write_whole

LARGEST_SEED = 4_000_000_000  # numpy's stop at 2**32
PACKAGE = ("pyproject.toml", "README.md", "LICENSE", "src/entailsum/**/*", "data/**/*")
SECONDS = 60  # for each statement or test of a master's solution
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_QUESTION_MARKER = re.compile(r"<!-- (BEGIN|END) QUESTION -->")  # otter's, for its PDF export
_FINAL_BLANK = re.compile(r"^\.\.\.\Z", re.MULTILINE)  # as a cell's last line, it prints "Ellipsis"
_CALL_OF_CHECK = re.compile(r"^check\((\w+)\)", re.MULTILINE)  # "check(check_q1)"


def build(masters: Path, bundles: Path, seed: int | None) -> None:
    """Write ``masters``/student and the bundles. A new ``seed`` goes into the masters first."""
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise ValueError(f"seed must be from 0 to {LARGEST_SEED:,}, not {seed}")
    found = _read_masters(masters, seed)
    root = _repository(masters)
    for master in found:
        require_full_marks(master, seconds=SECONDS)
    bundles.mkdir(parents=True, exist_ok=True)
    for master in found:
        if seed is not None:
            write_whole(master.path, nbformat.writes(master.notebook) + "\n")
        copy, otter_files = _assign(master)
        write_whole(masters / "student" / master.path.name, copy)
        _write_bundle(master, otter_files, root, bundles / f"{master.name}.zip")
    print(f"Wrote {len(found)} student copies to {masters / 'student'}, and bundles to {bundles}.")


def check_copies(masters: Path) -> int:
    """Name the student copies that are missing, stale or without a master. Return 1 if any is."""
    wanted = {masters / "student" / m.path.name: _assign(m)[0] for m in _read_masters(masters)}
    found = {path: path.read_text("utf-8") for path in masters.glob("student/[!.]*.ipynb")}
    stale = [path for path in wanted | found if wanted.get(path) != found.get(path)]
    for path in stale:
        print(f"{path} is stale; run build")
    if not stale:
        print("The student copies are up to date.")
    return 1 if stale else 0


def _read_masters(folder: Path, seed: int | None = None) -> list[Master]:
    paths = sorted(folder.glob("[!.]*.ipynb"))
    if not paths:
        raise ValueError(f"{folder} holds no master; run this in the repository, or give --masters")
    return [read_master(path, seed) for path in paths]


def _assign(master: Master) -> tuple[str, dict[str, str]]:
    """Run ``otter assign``, and return the text of the student copy and the bundle's files."""
    config = nbformat.v4.new_raw_cell(TEMPLATES.get_template("otter_config.j2").render())
    configured = nbformat.from_dict({**master.notebook, "cells": [config, *master.notebook.cells]})
    with TemporaryDirectory() as scratch:
        nbformat.write(configured, Path(scratch, master.path.name))
        otter_assign(str(Path(scratch, master.path.name)), scratch)
        student = nbformat.read(Path(scratch, "student", master.path.name), as_version=4)
        with zipfile.ZipFile(next(Path(scratch).glob("autograder/*.zip"))) as bundle:
            files = {name: bundle.read(name).decode() for name in bundle.namelist()}
    return _standing_alone(student, master), files


def _standing_alone(student: nbformat.NotebookNode, master: Master) -> str:
    """Return the text of otter's student copy, changed so that it needs no other file.

    Otter's checks read the notebook's file by name, which fails once it is renamed, and on Colab;
    so each is replaced by its source. Ids and metadata are fixed, for the same text everywhere.
    """
    checks = {f'grader.check("{q.name}")': _checks(q) for q in master.questions}
    cells: list[nbformat.NotebookNode] = []
    for cell in student.cells:
        source = checks.get(cell.source, cell.source)
        source = _QUESTION_MARKER.sub("", source).strip()
        source = _FINAL_BLANK.sub(BLANK_CELL, source)
        if source:
            cell.update(source=source, metadata={}, id=f"cell-{len(cells):02}")
            cells.append(cell)
    student.update(cells=cells, metadata={"kernelspec": KERNEL}, nbformat_minor=5)
    return nbformat.writes(student) + "\n"


def _checks(question: Question) -> str:
    """Return the code of a question's visible checks, each told what the answer may not call."""
    code = "\n\n\n".join(question.checks)
    if not question.may_not_call:
        return code
    return _CALL_OF_CHECK.sub(rf"check(\1, may_not_call={json.dumps(question.may_not_call)})", code)


def _write_bundle(master: Master, files: dict[str, str], root: Path, path: Path) -> None:
    """Zip otter's files and this package. Each question's tests get the setup and the rules."""
    template = TEMPLATES.get_template("otter_tests.j2")
    questions = {f"tests/{question.name}.py": question for question in master.questions}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in files.items():
            if name in questions:
                rules = _rules(master, questions[name])
                text = template.render(setup=master.setup, rules=repr(rules), tests=text)
            bundle.writestr(name, text)
        for file in sorted(file for pattern in PACKAGE for file in root.glob(pattern)):
            if file.is_file() and "__pycache__" not in file.parts:
                bundle.write(file, f"package/{file.relative_to(root).as_posix()}")


def _rules(master: Master, question: Question) -> Rules:
    hidden_tests = {test.name: test.source for test in question.tests}
    earlier = earlier_functions(master, question)
    return Rules(question.may_not_call, master.setup, hidden_tests, earlier)


def _repository(folder: Path) -> Path:
    """Return the folder with the package's source, of which each bundle carries a copy."""
    for place in [*folder.resolve().parents, Path.cwd(), *Path(__file__).parents]:
        if (place / "pyproject.toml").is_file() and (place / "src" / "entailsum").is_dir():
            return place
    raise ValueError("the bundles need the package's source; run this in the repository")
