"""From masters to student copies and Gradescope bundles, through otter-grader."""

import json
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from otter.assign import main as otter_assign

from entailsum.classroom.answers import TEMPLATES
from entailsum.classroom.grading import require_full_marks
from entailsum.classroom.master import BLANK_CELL, Master, Question, read_master
from entailsum.support.files import write_whole

LARGEST_SEED = 4_000_000_000  # numpy's stop at 2**32
PACKAGE = ("pyproject.toml", "README.md", "LICENSE", "src/entailsum/**/*", "data/**/*")


def build(masters: Path, bundles: Path, seed: int | None) -> None:
    """Write ``masters``/student and the bundles. A new ``seed`` goes into the masters first."""
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise ValueError(f"seed must be from 0 to {LARGEST_SEED:,}, not {seed}")
    found, root = _read_masters(masters, seed), _repository(masters)
    for master in found:
        require_full_marks(master, seconds=60)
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
    stale = [f"{p} is stale; run build" for p in wanted | found if wanted.get(p) != found.get(p)]
    print("\n".join(stale) or "The student copies are up to date.")
    return 1 if stale else 0


def _read_masters(folder: Path, seed: int | None = None) -> list[Master]:
    if not (paths := sorted(folder.glob("[!.]*.ipynb"))):
        raise ValueError(f"{folder} holds no master; run this in the repository, or give --masters")
    return [read_master(path, seed) for path in paths]


def _assign(master: Master) -> tuple[str, dict[str, str]]:
    """Run ``otter assign``. Return a student copy that stands alone, and the bundle's files.

    Otter's checks read the notebook's file by name, which fails once it is renamed, and on Colab;
    so each is replaced by its source. Ids and metadata are fixed, for the same text everywhere.
    """
    config = nbformat.v4.new_raw_cell(TEMPLATES.get_template("otter_config.j2").render())
    configured = nbformat.from_dict({**master.notebook, "cells": [config, *master.notebook.cells]})
    with TemporaryDirectory() as scratch:
        nbformat.write(configured, Path(scratch, master.path.name))
        otter_assign(str(Path(scratch, master.path.name)), scratch)
        student = nbformat.read(Path(scratch, "student", master.path.name), as_version=4)
        with zipfile.ZipFile(next(Path(scratch).glob("autograder/*.zip"))) as bundle:
            files = {name: bundle.read(name).decode() for name in bundle.namelist()}

    checks = {f'grader.check("{q.name}")': _checks(q) for q in master.questions}
    cells: list[nbformat.NotebookNode] = []
    for cell in student.cells:
        source = re.sub(r"<!-- (BEGIN|END) QUESTION -->", "", checks.get(cell.source, cell.source))
        source = re.sub(r"(?m)^\.\.\.\Z", BLANK_CELL, source.strip())  # or it prints "Ellipsis"
        if source:
            cell.update(source=source, metadata={}, id=f"cell-{len(cells):02}")
            cells.append(cell)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    student.update(cells=cells, metadata={"kernelspec": kernel}, nbformat_minor=5)
    return nbformat.writes(student) + "\n", files


def _checks(question: Question) -> str:
    names = question.may_not_call
    call = rf"check(\1, may_not_call={json.dumps(names)})" if names else r"check(\1)"
    return re.sub(r"^check\((\w+)\)", call, "\n\n\n".join(question.checks), flags=re.M)


def _write_bundle(master: Master, files: dict[str, str], root: Path, path: Path) -> None:
    """Otter's files, with the master's setup and rules in each question's tests; this package."""
    template = TEMPLATES.get_template("otter_tests.j2")
    questions = {f"tests/{question.name}.py": question for question in master.questions}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in files.items():
            if name in questions:
                text = template.render(master=master, question=questions[name], tests=text)
            bundle.writestr(name, text)
        for file in sorted(file for pattern in PACKAGE for file in root.glob(pattern)):
            if file.is_file() and "__pycache__" not in file.parts:
                bundle.write(file, f"package/{file.relative_to(root).as_posix()}")


def _repository(folder: Path) -> Path:
    """Where the package's source is: it is on no index, so each bundle carries a copy."""
    for place in [*folder.resolve().parents, Path.cwd(), *Path(__file__).parents]:
        if (place / "pyproject.toml").is_file() and (place / "src" / "entailsum").is_dir():
            return place
    raise ValueError("the bundles need the package's source; run this in the repository")
