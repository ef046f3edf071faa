"""A summary for each file, made only where the file, the options or the package has changed."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from entailsum.documents import Document
from entailsum.jobs.rows import summarize_table
from entailsum.jobs.tasks import Settings, load, summarize_file
from entailsum.jobs.workers import attempt, spread, unwrap
from entailsum.support.outputs import OutputFolder

CLOCK_STEP = 2  # seconds: within this, some file systems give two edits the same time
PROGRESS_DELAY = 5  # seconds before a progress bar appears
Sources = dict[str, Path | Document]


@dataclass
class Row:
    """What became of one file. The record stores it, and the index and the digest show it."""

    file: str
    status: str = "ok"  # or "skipped", or "failed" with a reason
    reason: str = ""
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    title: str = ""
    groups: list = field(default_factory=list)  # (heading, [(sentence, page), ...])
    change: str = ""  # "new" or "changed" since the last digest
    content: str = ""  # the file's hash
    stamp: str = ""  # its size and times: while these stay, so does the hash
    settings: str = ""
    origin: str = ""  # a hash of the source folder's path
    outputs: dict[str, str] = field(default_factory=dict)


def summarize_each(sources: Sources, folder: OutputFolder, settings: Settings) -> list[Row]:
    """Bring the summaries up to date, and return a row for each source."""
    origin = _origin(sources)[1]
    rows = [_row(name, source, folder, settings, origin) for name, source in sources.items()]
    due = [row for row in rows if not row.outputs]
    calls = ((row.file, load(row.file, sources[row.file]), settings) for row in due)
    if settings.column:  # a table spreads its rows instead
        results: Iterable = (attempt(summarize_table, *arguments) for arguments in calls)
    else:
        results = spread(summarize_file, calls, settings.workers if due else 1)
    watched = sys.stdout.isatty() or "ipykernel" in sys.modules  # there, stderr is a red box
    progress = tqdm(due, unit="file", file=sys.stdout, delay=PROGRESS_DELAY, disable=not watched)
    for row, result in zip(progress, results, strict=True):
        try:
            texts, fields = unwrap(result)
            vars(row).update(fields)
            folder.write(texts, vars(row))
        except (ValueError, OSError) as error:
            reason = getattr(error, "strerror", "") or str(error)  # without the output's path
            row.__dict__ = vars(Row(row.file, "failed", reason))
            folder.forget(row.file)
    return rows


def departure_test(sources: Sources, folder: OutputFolder) -> Callable[[str], bool]:
    """A test of whether a file was in this source folder and has left it.

    A file that is merely not in this run has not left. Nor has any while a source is missing.
    """
    root, origin = _origin(sources)
    is_complete = all(isinstance(s, Document) or os.path.isfile(s) for s in sources.values())  # noqa: PTH113
    # Format version 1 has no entries. Its summaries are this source's if some have its names.
    is_taken_over = any(folder.is_ours(f"{n}.summary.txt") for n in sources.keys() - folder.entries)

    def has_left(name: str) -> bool:
        entry = folder.entries.get(name)
        was_here = entry["origin"] == origin if entry else is_taken_over
        return is_complete and was_here and name not in sources and not Path(root, name).is_file()

    return has_left


def _origin(sources: Sources) -> tuple[str, str]:
    """The folder in which the files' names start, and a hash that the record may hold of it."""
    name, file = next(((n, s) for n, s in sources.items() if isinstance(s, Path)), ("", ""))
    root = os.path.abspath(file).rsplit(os.sep, name.count("/") + 1)[0] + os.sep  # noqa: PTH100
    return root, sha256(os.fsencode(root if name else "")).hexdigest()


def _row(
    name: str, source: Path | Document, folder: OutputFolder, settings: Settings, origin: str
) -> Row:
    """The file's row from the record, if that still holds; or else a row without outputs."""
    earlier = Row(**folder.entries.get(name, {"file": name, "change": "new"}))
    stamp, content = _stamp(source), earlier.content
    if not stamp or stamp != earlier.stamp:
        data = load(name, source)
        content = sha256(data if isinstance(data, bytes) else ascii(data).encode()).hexdigest()
    is_same = content == earlier.content
    holds = is_same and earlier.settings == settings.key and folder.holds(earlier.outputs)
    row = earlier if holds else Row(name, content=content, settings=settings.key)
    row.change = earlier.change or ("" if is_same else "changed")
    row.stamp, row.origin = stamp, origin
    return row


def _stamp(source: Path | Document) -> str:
    if not isinstance(source, Path) or not os.access(source, os.R_OK):
        return ""
    status = source.stat()
    if time.time() - max(status.st_mtime, status.st_ctime) < CLOCK_STEP:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
