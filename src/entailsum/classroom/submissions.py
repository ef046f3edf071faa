"""Finding each student's notebook in what a learning platform, or an inbox, hands over."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from entailsum.classroom.platforms import identify, lateness

MEGABYTE = 10**6
LARGEST_SUBMISSION = 100 * MEGABYTE  # for one notebook, or one student's zip
DEEPEST = 5  # folders or zips inside each other
WRONG_KINDS = (".py", ".pdf", ".html", ".docx", ".rar", ".7z", ".gz")  # these get a row too
_EXTENSION = re.compile(r"(\.ipynb|\.tar)*\.\w+$")  # ".zip", ".ipynb.txt", ".tar.gz"
_NOTEBOOK_OR_ZIP = (".ipynb", ".ipynb.txt", ".ipynb.json", ".zip")
_HIDDEN = (".", "__", "~$")  # how the names of the system's and of editors' own files begin

Entry = Path | zipfile.Path
Cell = dict[str, Any]


@dataclass(frozen=True)
class Submission:
    """One notebook's cells; or none, and the reason in ``problem``."""

    student: str
    file: str
    cells: list[Cell] = field(default_factory=list, repr=False)
    problem: str = ""
    platform: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def code(self) -> list[str]:
        return [cell["source"] for cell in self.cells if cell["cell_type"] == "code"]


def read_submissions(source: Path, master: str, due: datetime | None = None) -> list[Submission]:
    """Return the submissions for the master of that name, from a folder or a zip.

    Whatever holds no notebook, such as a PDF or Moodle's folder of online text, gets a row only if
    the student handed in nothing else. The names of the files that are passed over are printed.
    """
    entries = _class_listing(source)
    names = [entry.name if entry.is_dir() else _EXTENSION.sub("", entry.name) for entry in entries]
    found: list[Submission] = []
    others: list[Submission] = []
    for entry, (student, platform) in zip(entries, identify(names, master), strict=True):
        blank = Submission(student, entry.name, platform=platform, notes=lateness(entry.name, due))
        notebooks = list(_notebooks(entry, blank)) if _may_hold_work(entry) else []
        if notebooks:
            found += notebooks
        elif _may_hold_work(entry):
            others.append(replace(blank, file=f"{entry.name}/", problem="holds no .ipynb file"))
        elif entry.suffix.lower() in WRONG_KINDS:
            others.append(replace(blank, problem=f"a {entry.suffix} file, not a notebook"))
        else:
            others.append(blank)
    students = {each.student for each in found}
    for other in others:
        if other.problem and other.student not in students:
            found.append(other)
            students.add(other.student)
        else:
            print(f"Not graded, since it holds no notebook: {other.file}")
    return sorted(found, key=lambda each: each.student.casefold())


def read_cells(notebook: bytes) -> list[Cell]:
    """Return the cells in the content of a notebook's file."""
    return [_cell(cell) for cell in json.loads(notebook)["cells"]]


def _class_listing(source: Path) -> list[Entry]:
    """Return the files and folders that the students handed in."""
    if not source.is_dir() and not zipfile.is_zipfile(source):
        raise ValueError(f"{source} is no folder or zip file; give the folder of submissions")
    entries = _listing(source)
    if len(entries) == 1:  # it may be the whole class's download, zipped or not
        with suppress(zipfile.BadZipFile):
            inside = _listing(entries[0])
            if sum(map(_may_hold_work, inside)) > 1:
                entries = inside
    if not any(map(_may_hold_work, entries)):
        raise ValueError(f"{source} holds no .ipynb file, zip file or folder")
    return entries


def _listing(folder: Entry) -> list[Entry]:
    """Return what a folder or a zip holds. Zips are read in memory, so nothing is unpacked."""
    if not folder.is_dir():
        folder = zipfile.Path(zipfile.ZipFile(BytesIO(folder.read_bytes())))
    visible = [entry for entry in folder.iterdir() if not entry.name.startswith(_HIDDEN)]
    return sorted(visible, key=lambda entry: entry.name)


def _may_hold_work(entry: Entry) -> bool:
    if entry.is_dir():
        return not (entry / "pyvenv.cfg").exists()
    return entry.name.lower().endswith(_NOTEBOOK_OR_ZIP)


def _notebooks(entry: Entry, blank: Submission) -> Iterator[Submission]:
    """Yield each notebook under ``entry``, as ``blank`` with its cells or its problem filled in."""
    try:
        if not entry.is_dir():
            content = _read_unless_too_large(entry)
            if entry.suffix.lower() != ".zip":
                yield replace(blank, cells=read_cells(content))
                return
        if blank.file.count("/") < DEEPEST:
            for inner in filter(_may_hold_work, _listing(entry)):
                yield from _notebooks(inner, replace(blank, file=f"{blank.file}/{inner.name}"))
    except Exception as error:  # zipfile alone raises five kinds
        yield replace(blank, problem=f"not a readable notebook ({error})")


def _read_unless_too_large(entry: Entry) -> bytes:
    with entry.open("rb") as file:
        content = file.read(LARGEST_SUBMISSION + 1)
    if len(content) > LARGEST_SUBMISSION:
        raise ValueError(f"over {LARGEST_SUBMISSION // MEGABYTE} MB; clear its outputs")
    return content


def _cell(cell: Cell) -> Cell:
    """Return the cell with its text as one string. Jupyter opens lax files, so we do too."""
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    source = source.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair
    return {"cell_type": "raw", **cell, "source": source}
