"""What earlier runs made of each file, as the output folder's record has it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from entailsum.jobs.settings import Settings
from entailsum.jobs.tasks import Groups, summary_names
from entailsum.support.outputs import Entry, OutputFolder, hash_on_disk, read_entries

FORMAT_VERSION = 3
UNKNOWN_COLUMN = "\0"  # format version 2 did not record which column of a table was summarized
VERSION_2_BUILD = "0.2.0"
LONGEST_COLUMN_NAME = 40  # characters, in a file's name


@dataclass
class Row:
    """What became of one file. The record stores it, and the index and the digest show it."""

    file: str
    status: str = "ok"  # or "skipped", or "failed" with a reason
    reason: str = ""
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    title: str = ""
    groups: Groups = field(default_factory=list)
    change: str = ""  # "new" or "changed" since the last digest
    content: str = ""  # the file's hash
    stamp: str = ""  # its size and times: while these stay the same, so does the hash
    settings: str = ""  # the key of the settings that it was summarized with
    origin: str = ""  # a hash of the source folder's path
    outputs: dict[str, str] = field(default_factory=dict)  # each output's hash, by its name
    column: str = ""  # of a table
    version: int = FORMAT_VERSION  # of the format in which it was summarized


class History:
    """The latest row of each file, and of each column of a table, in one output folder."""

    def __init__(self, folder: OutputFolder, settings: Settings) -> None:
        self.folder = folder
        self.rows: dict[tuple[str, str], Row] = {}
        for entry in read_entries(folder.path):
            is_current = entry.get("version") == FORMAT_VERSION
            self.add(Row(**entry) if is_current else _from_version_2(entry, settings))
        self.files_on_disk = folder.output_names()

    def add(self, row: Row) -> None:
        """Make this the latest row of its file."""
        self.rows[row.file, row.column] = row

    def forget(self, file: str, column: str = "") -> None:
        """Drop a file's row, and delete those of its summaries that nobody has edited."""
        row = self.rows.pop((file, column), None)
        if row:
            self.folder.remove(row.outputs)
        if not column:  # format version 1 has summaries but no rows
            self.folder.remove(summary_names(file))

    def forget_departed(self, has_left: Callable[[str, str | None], bool]) -> None:
        """Forget each file for which ``has_left(name, origin)`` is true."""
        for name in self._files_without_rows():
            file = name.rpartition(".summary.")[0]
            if file and has_left(file, None):
                self.folder.remove([name])
        for row in list(self.rows.values()):
            if has_left(row.file, row.origin):
                self.forget(row.file, row.column)

    def forget_old(self, file: str) -> None:
        """Forget a file if an earlier release summarized it. Those read any file, even a key."""
        row = self.rows.get((file, ""))
        if row is None or row.version < FORMAT_VERSION:
            self.forget(file)

    def table_output(self, file: str, column: str) -> str:
        """Return the name under which a table is written with this column's summaries.

        The first column gets survey.summary.csv, and another one survey.summary.q2.csv. Each keeps
        its name from then on.
        """
        if (file, column) in self.rows:
            return next(iter(self.rows[file, column].outputs))
        taken = {name.casefold() for row in self.rows.values() for name in row.outputs}
        return next(name for name in _table_names(file, column) if name.casefold() not in taken)

    def save(self, pages: Iterable[str]) -> None:
        """Write the record afresh, with each file as no longer new or changed.

        ``pages`` are the outputs of this run that belong to no one file, such as the digest.
        """
        hashes = [value for row in self.rows.values() for value in row.outputs.values()]
        others = filter(self.folder.is_ours, {*self._files_without_rows(), *pages})
        hashes += [hash_on_disk(self.folder.path, name) or "" for name in sorted(others)]
        entries = [vars(replace(row, change="")) for row in self.rows.values()]
        self.folder.rewrite_record(hashes, entries)

    def _files_without_rows(self) -> list[str]:
        """List the other outputs: a joint summary, a saved run, or summaries of format 1."""
        known = {name.casefold() for row in self.rows.values() for name in row.outputs}
        return [name for name in self.files_on_disk if name.casefold() not in known]


def _from_version_2(entry: Entry, settings: Settings) -> Row:
    """Read an entry of format version 2, in which only the settings' key tells a table's column."""
    row = replace(Row(**entry), version=2)
    is_table = row.outputs.keys().isdisjoint(summary_names(row.file))
    if is_table:
        is_this_column = row.settings == settings.key_under(VERSION_2_BUILD)
        row.column = settings.column if is_this_column else UNKNOWN_COLUMN
    return row


def _table_names(file: str, column: str) -> Iterator[str]:
    stem, _, extension = file.rpartition(".")
    label = re.sub(r"[^\w-]+", "_", column)[:LONGEST_COLUMN_NAME]
    yield f"{stem}.summary.{extension}"
    yield f"{stem}.summary.{label}.{extension}"
    for number in count(2):
        yield f"{stem}.summary.{label}-{number}.{extension}"
