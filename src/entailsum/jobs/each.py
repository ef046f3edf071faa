"""A summary for each file, made only where the file, the options or the package has changed."""

import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from tqdm import tqdm

from entailsum.jobs.departures import SourceFolder
from entailsum.jobs.history import History, Row
from entailsum.jobs.rows import summarize_table
from entailsum.jobs.settings import Settings
from entailsum.jobs.tasks import Result, Source, load, summarize_file
from entailsum.jobs.workers import attempt, spread
from entailsum.support.outputs import output_hashes

CLOCK_STEP = 2  # seconds: within this, some file systems give two edits the same time
PROGRESS_DELAY = 5  # seconds before a progress bar appears
# These stop the run, and cost no earlier summary, because no document is to blame.
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)
Outcome = Result | ValueError


def summarize_each(sources: dict[str, Source], history: History, settings: Settings) -> list[Row]:
    """Bring the summaries up to date, and return a row for each source."""
    source_folder = SourceFolder(sources, history)
    history.forget_departed(source_folder.has_left)

    rows = {}
    for name, source in sources.items():
        row = _current_row(name, source, history, settings)
        rows[name] = replace(row, origin=source_folder.origin)
    due = {name: sources[name] for name, row in rows.items() if not row.outputs}
    outcomes = _summarize(due, history, settings)
    for name, outcome in zip(_with_progress(due), outcomes, strict=True):
        rows[name] = _store(rows[name], outcome, history)

    for row in rows.values():
        if row.outputs:
            history.add(row)
    return list(rows.values())


def _current_row(name: str, source: Source, history: History, settings: Settings) -> Row:
    """Return the file's row from the record if that still holds, or else a row without outputs."""
    earlier = history.rows.get((name, settings.column), Row(name, change="new"))
    stamp = _stamp(source)
    is_untouched = stamp != "" and stamp == earlier.stamp
    content = earlier.content if is_untouched else _content_hash(name, source)

    is_same = content == earlier.content
    change = earlier.change or ("" if is_same else "changed")
    if is_same and earlier.settings == settings.key and history.folder.holds(earlier.outputs):
        return replace(earlier, change=change, stamp=stamp)
    row = Row(name, change=change, content=content, stamp=stamp)
    return replace(row, settings=settings.key, column=settings.column)


def _stamp(source: Source) -> str:
    """Return a file's size, times and inode, or "" if they cannot vouch for its content."""
    if not isinstance(source, Path) or not os.access(source, os.R_OK):
        return ""
    status = source.stat()
    if time.time() - max(status.st_mtime, status.st_ctime) < CLOCK_STEP:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _content_hash(name: str, source: Source) -> str:
    data = load(name, source)
    if not isinstance(data, bytes):  # pasted text, or an error
        data = ascii(data).encode()
    return sha256(data).hexdigest()


def _summarize(due: dict[str, Source], history: History, settings: Settings) -> Iterator[Outcome]:
    """Yield each file's outcome. The workers share the files, or else the rows of each table."""
    calls = ((name, load(name, source), settings) for name, source in due.items())
    if settings.column:
        for name, data, _ in calls:
            output = history.table_output(name, settings.column)
            yield attempt(summarize_table, name, data, settings, output)
    elif due:
        yield from spread(summarize_file, calls, settings.workers)


def _with_progress(names: Iterable[str]) -> Iterable[str]:
    is_watched = sys.stdout.isatty() or "ipykernel" in sys.modules
    # On standard output, since a notebook shows standard error as a red box.
    return tqdm(names, unit="file", file=sys.stdout, delay=PROGRESS_DELAY, disable=not is_watched)


def _store(row: Row, outcome: Outcome, history: History) -> Row:
    """Write a file's outputs, and return its finished row."""
    if isinstance(outcome, ValueError):
        return _failed(row, str(outcome), history)
    try:
        row = replace(
            row,
            summary=outcome.summary,
            notes=outcome.notes,
            title=outcome.title,
            groups=outcome.groups,
            outputs=output_hashes(outcome.texts),
        )
        history.folder.write(outcome.texts, vars(row))
    except UnicodeError as error:
        return _failed(row, f"its summary could not be written: {error}", history)
    except OSError as error:
        if error.errno in DISK_ERRORS:
            raise
        return _failed(row, f"its summary could not be written: {error.strerror}", history)
    return row


def _failed(row: Row, reason: str, history: History) -> Row:
    history.forget(row.file, row.column)  # or an earlier summary would pass for this one
    return Row(row.file, "failed", reason)
