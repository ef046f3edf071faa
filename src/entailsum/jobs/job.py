"""``run_job``: check the parameters, lock the output folder, and write the summaries into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from entailsum.display import render
from entailsum.documents import Document
from entailsum.jobs.each import Row, Sources, departure_test, summarize_each
from entailsum.jobs.parameters import as_flag, as_list, as_number, as_sources, as_text
from entailsum.jobs.tasks import Settings, load, read, summary_files
from entailsum.jobs.workers import spread, unwrap
from entailsum.readers.finding import find_files
from entailsum.support.checks import check_number, check_whole
from entailsum.support.files import excel_csv
from entailsum.support.outputs import NAMES, OutputFolder, read_record

LOCK = ".entailsum-lock"
DEFAULTS = {"method": "coverage", "units": "sentences", "sections": False}
INDEX = ("file", "status", "reason", "summary", "notes", "title", "change")
MOST_SHOWN = 20


@dataclass(repr=False)
class Job:
    """A job's sources by name, a row for each file, and notes. A notebook shows its report."""

    settings: Settings
    sources: Sources = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def summary(self) -> Any:
        """The ``Summary``; with ``each`` the first file's, made again; with ``column``, None."""
        first = next(self.sources[row.file] for row in self.rows if row.status == "ok")
        return None if self.settings.column else self.settings.summarize(first)

    @property
    def report(self) -> str:
        """The summary, or the first few summaries and a count, and then the notes."""
        return render("report.txt", job=self, most=MOST_SHOWN).strip()

    def check(self) -> None:
        """Raise an error if any file failed."""
        failed = [(row.file, f"{row.reason}.") for row in self.rows if row.status == "failed"]
        if lines := [reason if file in reason else f"{file}: {reason}" for file, reason in failed]:
            count = f"{len(failed):,} of {len(self.sources):,} files failed:"
            raise ValueError("\n".join([count, *lines[:MOST_SHOWN]]))

    def __repr__(self) -> str:
        return self.report

    def _repr_html_(self) -> str:
        return render("report.html", job=self, most=MOST_SHOWN)


def run_job(source: object, output: object, *, exclude: object = None, **options: Any) -> Job:
    """Summarize ``source`` into the folder ``output``. docs/running.md describes the options.

    ``source=None`` is a bundled paper, and an option that is ``None`` keeps its default. A file
    that fails does not stop the rest: see ``Job.check``.
    """
    settings, path = _settings(options), Path(as_text("output", output)).expanduser()
    if isinstance(exclude, str) and exclude and not re.fullmatch(r"\[.*\]|.*,.*", exclude):
        exclude = [exclude]  # one pattern, whose own brackets as_list would strip
    job = _find_sources(source, [str(pattern) for pattern in as_list(exclude or [])], settings)
    if path.is_file():
        raise NotADirectoryError(f"output={output!r} is a file; give a folder")
    if not settings.each:
        settings.try_out()
    elif settings.key not in "".join(read_record(path)):
        trials = [()] * min(abs(settings.workers), len(job.sources))  # so that all start at once
        list(map(unwrap, spread(settings.try_out, trials, settings.workers)))
    path.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path / LOCK, timeout=0):
            inputs = [file for file in job.sources.values() if isinstance(file, Path)]
            folder = OutputFolder(path, inputs, job.notes)
            (_each if settings.each else _together)(job, folder)
    except Timeout:
        raise OSError(f"another run is writing to {path}; wait for it to end") from None
    return job


def _settings(parameters: dict[str, Any]) -> Settings:
    """The parameters as they were meant, whatever types papermill gave them."""
    options = {name: value for name, value in parameters.items() if value is not None}
    for name, value in options.items():
        if name in ("each", "sections", "whole_source"):
            options[name] = as_flag(name, value)
        elif name in ("query", "model", "column", "encoding"):
            options[name] = as_text(name, str(value) if name == "encoding" else value)  # as in 1252
        elif isinstance(value, str):
            options[name] = as_number(value)
    own = {name: options.pop(name) for name in Settings.__annotations__ if name in options}
    own["each"] = own.get("each", False) or "column" in own
    settings = Settings({k: v for k, v in options.items() if (k, v) not in DEFAULTS.items()}, **own)
    check_whole("workers", 1 if settings.workers == -1 else settings.workers)
    check_number("timeout", settings.timeout or "0", "a number of seconds above 0", most=1e6)
    return settings


def _find_sources(source: object, exclude: list[str], settings: Settings) -> Job:
    job = Job(settings)
    if source is None:
        from entailsum.corpora import aclsum_paper

        title, credit, text = aclsum_paper()
        source = Document(text, name="paper", title=title)
        job.notes.append(f"This is the bundled paper, “{title}”, by {credit}")
    given = as_sources(source)
    if paths := [part for part in given if isinstance(part, Path)]:
        found = find_files(paths, exclude, tables=bool(settings.column), keep_missing=True)
        job.sources |= found.files
        job.rows += [Row(name, "skipped") for name in found.skipped]
        job.notes += found.notes
    for number, document in enumerate((part for part in given if isinstance(part, Document)), 1):
        name = Path(document.name).name or "text"
        name += f" {number}" if name in job.sources else ""
        job.sources[name] = replace(document, name=name)
    return job


def _together(job: Job, folder: OutputFolder) -> None:
    settings = job.settings

    def readable() -> Iterator[Document]:
        calls = ((name, load(name, source), settings) for name, source in job.sources.items())
        for name, result in zip(job.sources, spread(read, calls, settings.workers), strict=True):
            is_read = isinstance(result, Document)
            job.rows.append(Row(name) if is_read else Row(name, "failed", str(result)))
            if is_read:
                yield result
        if all(row.status != "ok" for row in job.rows):
            job.check()

    try:
        summary = settings.summarize(readable())
        lost = [f"{row.file} was left out: {row.reason}" for row in job.rows if row.reason]
        job.summary = replace(summary, notes=[*summary.notes, *lost])
        folder.write(summary_files(job.summary, settings))
    except Exception:
        folder.remove(NAMES)  # or an earlier summary would pass for this one
        raise


def _each(job: Job, folder: OutputFolder) -> None:
    has_left = departure_test(job.sources, folder)
    if not job.settings.column:
        folder.remove(["index.csv"])  # it is written last, so that an interrupted job has none
    job.rows[:0] = summarize_each(job.sources, folder, job.settings)
    if not job.settings.column:
        pages = {name: render(name, job=job) for name in ("digest.html", "digest.md")}
        cells = (itemgetter(*INDEX)(vars(r) | {"notes": "\n".join(r.notes)}) for r in job.rows)
        folder.write(pages | {"index.csv": excel_csv(INDEX, cells)})
    folder.entries |= {row.file: vars(row) | {"change": ""} for row in job.rows if row.outputs}
    folder.clear_up(has_left)
    if all(row.status != "ok" for row in job.rows):
        job.check()
