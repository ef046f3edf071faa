"""A job's output folder, and its record of what was written there.

A name alone cannot tell our summary.txt from a user's. So the record, a hidden file, has a line
with a hash of each output's name and content. A file without such a line is the user's: it is
never replaced or removed. The record's other lines are JSON objects, an entry for each summarized
file, by which a later run knows what it may skip. Format version 1 had the hashes only.
"""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from entailsum.support.files import DRAFT, write_whole

RECORD = ".entailsum-outputs"
NAMES = ("summary.txt", "summary.json", "summary.html")
OUTPUT_NAME = re.compile(r"(.*\.)?summary\.\w+|index\.csv|digest\.(html|md)", re.DOTALL)
KEPT = "{} was edited, or is not ours, so it was kept as it is. Delete it to have it written."


class OutputFolder:
    """Writes and removes files that are ours and not among ``inputs``; adds to ``notes``."""

    def __init__(self, path: Path, inputs: Iterable[Path], notes: list[str]) -> None:
        self.path, self.notes = path, notes
        self.inputs = {file.resolve() for file in inputs if OUTPUT_NAME.fullmatch(file.name)}
        lines = read_record(path)
        self.lines = set(lines)
        self.entries: dict[str, dict[str, Any]] = {}  # the latest for each file
        for line in (line for line in lines if line.startswith("{")):
            with suppress(ValueError):  # a killed run may have left half a line
                entry = json.loads(line)
                self.entries[entry["file"]] = entry
        for draft in path.glob(f"{DRAFT}*"):
            draft.unlink()

    def write(self, texts: dict[str, str], entry: dict[str, Any] | None = None) -> None:
        """Write each text under its name. A file's ``entry`` gets their hashes, and is recorded."""
        hashes = {name: _hash(name, text.encode()) for name, text in texts.items()}
        lines = set(hashes.values())
        if entry:
            entry["outputs"] = hashes
            lines.add(json.dumps(entry))
        # First the record, so that a killed run leaves no file that passes for the user's.
        with (self.path / RECORD).open("a", encoding="ascii") as record:
            record.writelines(f"\n{line}" for line in sorted(lines))
        self.lines |= lines
        for name, text in texts.items():
            if self.is_ours(name) or not os.path.lexists(self.path / name):
                write_whole(self.path / name, text)
            else:
                self.notes.append(KEPT.format(name))

    def holds(self, hashes: dict[str, str]) -> bool:
        """Whether each of these outputs is still as it was written, or has become the user's."""
        found = {name: _hash_on_disk(self.path, name) for name in hashes}
        differing = [name for name in hashes if found[name] != hashes[name]]
        if any(found[name] is None or found[name] in self.lines for name in differing):
            return False
        self.notes += map(KEPT.format, differing)
        return True

    def is_ours(self, name: str) -> bool:
        is_recorded = _hash_on_disk(self.path, name) in self.lines
        return is_recorded and (self.path / name).resolve() not in self.inputs

    def remove(self, names: Iterable[str]) -> None:
        """Delete those of these files that are ours."""
        for name in filter(self.is_ours, names):
            (self.path / name).unlink()

    def forget(self, file: str) -> None:
        """Delete a file's entry, and those of its summaries that are ours."""
        outputs = self.entries.pop(file, {}).get("outputs", [])
        self.remove([*outputs, *(f"{file}.{name}" for name in NAMES)])

    def clear_up(self, has_left: Callable[[str], bool]) -> None:
        """Remove drafts, forget the files that have left, and write the record afresh."""
        for file in list(filter(has_left, self.entries)):
            self.forget(file)
        hashes = {k: v for entry in self.entries.values() for k, v in entry["outputs"].items()}
        for parent, _, files in os.walk(self.path):
            prefix = f"{Path(parent).relative_to(self.path).as_posix()}/".removeprefix("./")
            for file in (file for file in files if prefix + file not in hashes):
                name = prefix + file
                if file.startswith(DRAFT):
                    (self.path / name).unlink()
                elif ".summary." in file and has_left(name.rpartition(".summary.")[0]):
                    self.remove([name])
                elif OUTPUT_NAME.fullmatch(file) and self.is_ours(name):
                    hashes[name] = _hash_on_disk(self.path, name)
        lines = [*hashes.values(), *map(json.dumps, self.entries.values())]
        write_whole(self.path / RECORD, "\n".join(lines))


def without_outputs(files: list[Path]) -> list[Path]:
    """``files``, except those that a job wrote."""
    recorded = cache(lambda folder: set(read_record(folder)))

    def is_output(file: Path) -> bool:
        return any(
            _hash_on_disk(folder, file.relative_to(folder).as_posix()) in recorded(folder)
            for folder in filter(recorded, file.parents)
        )

    return [f for f in files if not (OUTPUT_NAME.fullmatch(f.name) and is_output(f.resolve()))]


def read_record(folder: Path) -> list[str]:
    """The lines of a folder's record."""
    record = folder / RECORD
    return record.read_text("ascii", errors="replace").splitlines() if record.is_file() else []


def _hash(name: str, content: bytes) -> str:
    return sha256(os.fsencode(name) + sha256(content).digest()).hexdigest()


def _hash_on_disk(folder: Path, name: str) -> str | None:
    # Not pathlib, which takes longer to join a path than the system takes to read a summary.
    with suppress(OSError), open(os.path.join(folder, name), "rb", 0) as file:  # noqa: PTH118, PTH123
        return _hash(name, file.read())
    return None
