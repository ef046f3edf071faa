"""An output folder, and its record of what the package wrote there.

A name alone cannot tell our summary.txt from a user's. So the record, a hidden file, has a line
with a hash of each output's name and content. A file without such a line is the user's, and is
never replaced or removed. The record's other lines are JSON objects, in which the job keeps an
entry for each file that it has summarized. Format version 1 had the hashes only.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from entailsum.support.files import DRAFT, errors_naming, write_whole

RECORD = ".entailsum-outputs"
LOCK = ".entailsum-lock"
OUTPUT_NAME = re.compile(
    r"""(.*\.)?summary(\.[\w-]+)?\.\w+  # summary.txt, a.pdf.summary.html, survey.summary.q2.csv
    | .*\.verified\.\w+                 # answers.verified.csv
    | index\.csv | digest\.(html|md)
    | scores\.csv | summaries\.jsonl | run\.json | comparison\.(csv|md|tex)""",
    re.DOTALL | re.VERBOSE,
)
KEPT = "{} was edited, or is not ours, so it was kept as it is. Delete it to have it written."
Entry = dict[str, Any]


class OutputFolder:
    """A folder in which only the package's own, unedited files are replaced or removed.

    Args:
        path: the folder, which must exist.
        inputs: files that are being read. They are kept even if the package wrote them.
        notes: a list, which gets a note for each file that was kept.
    """

    def __init__(self, path: Path, inputs: Iterable[Path], notes: list[str]) -> None:
        self.path = path
        self.notes = notes
        self.inputs = {file.resolve() for file in inputs if OUTPUT_NAME.fullmatch(file.name)}
        self.hashes = {line for line in read_record(path) if not line.startswith("{")}

    def write(self, texts: dict[str, str], entry: Entry | None = None) -> None:
        """Write each text under its name, and add ``entry`` to the record."""
        hashes = output_hashes(texts).values()
        lines = [*hashes, json.dumps(entry)] if entry else hashes
        # First the record, so that a killed run leaves no file that passes for the user's.
        record = self.path / RECORD
        with errors_naming(record), record.open("a", encoding="ascii") as file:
            file.writelines(f"\n{line}" for line in lines)
        self.hashes.update(hashes)
        for name, text in texts.items():
            if self.is_ours(name) or not os.path.lexists(self.path / name):
                write_whole(self.path / name, text)
            else:
                self.notes.append(KEPT.format(name))

    def is_ours(self, name: str) -> bool:
        """Return True if the package wrote this file, nobody has edited it, and it is no input."""
        is_recorded = hash_on_disk(self.path, name) in self.hashes
        return is_recorded and (self.path / name).resolve() not in self.inputs

    def holds(self, hashes: dict[str, str]) -> bool:
        """Return True if none of these outputs needs writing again.

        An output does if it is missing, or is another version of ours. An edited one gets a note.
        """
        found = {name: hash_on_disk(self.path, name) for name in hashes}
        differing = [name for name in hashes if found[name] != hashes[name]]
        if any(found[name] is None or found[name] in self.hashes for name in differing):
            return False
        self.notes += [KEPT.format(name) for name in differing]
        return True

    def remove(self, names: Iterable[str]) -> None:
        """Delete those of these files that are ours."""
        for name in names:
            if self.is_ours(name):
                (self.path / name).unlink()

    def output_names(self) -> list[str]:
        """List the files here and below that are named like outputs, and delete any old drafts."""
        names = []
        for parent, _, files in os.walk(self.path):
            folder = Path(parent).relative_to(self.path).as_posix()
            for file in files:
                if file.startswith(DRAFT):
                    Path(parent, file).unlink()
                elif OUTPUT_NAME.fullmatch(file):
                    names.append(f"{folder}/{file}".removeprefix("./"))
        return names

    def rewrite_record(self, hashes: Iterable[str], entries: Iterable[Entry]) -> None:
        """Replace the record, which has only grown since the folder was opened."""
        write_whole(self.path / RECORD, "\n".join([*hashes, *map(json.dumps, entries)]))


@contextmanager
def locked_folder(
    path: Path, inputs: Iterable[Path], notes: list[str], *, wait: float = 0
) -> Iterator[OutputFolder]:
    """Make an output folder if need be, and keep other runs out of it while it is in use.

    If another run has the folder for more than ``wait`` seconds, that is an error.
    """
    from filelock import FileLock, Timeout  # slow to import, and printing a summary needs no lock

    path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path / LOCK, timeout=wait)
    try:
        with errors_naming(path):
            lock.acquire()
    except Timeout:
        raise OSError(f"another run is writing to {path}; wait for it to end") from None
    try:
        for draft in path.glob(f"{DRAFT}*"):  # left by a run that was killed
            draft.unlink()
        yield OutputFolder(path, inputs, notes)
    finally:
        lock.release()


def without_outputs(files: list[Path]) -> list[Path]:
    """Return ``files`` without those that the package wrote, in whichever output folder."""

    @cache
    def record_of(folder: Path) -> set[str]:
        return set(read_record(folder))

    def is_output(file: Path) -> bool:
        if not OUTPUT_NAME.fullmatch(file.name):
            return False
        file = file.resolve()
        return any(
            hash_on_disk(folder, file.relative_to(folder).as_posix()) in record_of(folder)
            for folder in file.parents
            if record_of(folder)
        )

    return [file for file in files if not is_output(file)]


def read_record(folder: Path) -> list[str]:
    """Return the lines of a folder's record, or none if it has no record."""
    record = folder / RECORD
    return record.read_text("ascii", errors="replace").splitlines() if record.is_file() else []


def read_entries(folder: Path) -> list[Entry]:
    """Return the entries in a folder's record, oldest first."""
    entries = []
    for line in read_record(folder):
        if line.startswith("{"):
            with suppress(ValueError):  # a killed run may have left half a line
                entries.append(json.loads(line))
    return entries


def output_hashes(texts: dict[str, str]) -> dict[str, str]:
    """Return the record's hash of each text, by the name that it is written under."""
    return {name: _hash(name, text.encode()) for name, text in texts.items()}


def hash_on_disk(folder: Path, name: str) -> str | None:
    """Return the record's hash of a file as it is now, or None if it cannot be read."""
    # Not pathlib, which takes longer to join a path than the system takes to read a summary.
    path = os.path.join(folder, name)  # noqa: PTH118
    with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return _hash(name, file.read())
    return None


def _hash(name: str, content: bytes) -> str:
    return sha256(os.fsencode(name) + sha256(content).digest()).hexdigest()
