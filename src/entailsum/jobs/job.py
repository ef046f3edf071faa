"""``run_job``: check the parameters, lock the output folder, and write the summaries into it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from entailsum.display import render
from entailsum.documents import Document
from entailsum.jobs.digest import INDEX, Digest, digest_files
from entailsum.jobs.each import summarize_each
from entailsum.jobs.history import History, Row
from entailsum.jobs.parameters import as_patterns, as_sources, as_text
from entailsum.jobs.settings import Settings, as_settings
from entailsum.jobs.tasks import Source, load, read, summary_files, summary_names
from entailsum.jobs.workers import spread, unwrap
from entailsum.readers.finding import find_files
from entailsum.support.outputs import OutputFolder, locked_folder, read_record

MOST_SHOWN = 20  # files in a report, and in the error that names the failed ones


@dataclass(repr=False)
class Job:
    """A job's sources by name, a row for each file, and notes. A notebook shows its report."""

    settings: Settings
    sources: dict[str, Source] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def summary(self) -> Any:
        """The ``Summary``. With ``each`` it is the first file's, and with ``column`` it is None."""
        if self.settings.column:
            return None
        first = next(row for row in self.rows if row.status == "ok")
        return self.settings.summarize(self.sources[first.file])

    @property
    def report(self) -> str:
        """The summary, or the first few summaries and a count, and then the notes."""
        return self._render("report.txt").strip()

    def check(self) -> None:
        """Raise an error if any file failed."""
        digest = Digest.of(self.rows)
        if not digest.failed:
            return
        lines = [f"{len(digest.failed):,} of {len(digest.rows):,} files failed:"]
        for row in digest.failed[:MOST_SHOWN]:
            name = "" if row.file in row.reason else f"{row.file}: "
            lines.append(f"{name}{row.reason}.")
        raise ValueError("\n".join(lines))

    def __repr__(self) -> str:
        return self.report

    def _repr_html_(self) -> str:
        return self._render("report.html")

    def _render(self, template: str) -> str:
        digest = Digest.of(self.rows)
        return render(template, job=self, digest=digest, notes=self.notes, most=MOST_SHOWN)


def run_job(source: object, output: object, *, exclude: object = None, **options: Any) -> Job:
    """Summarize ``source`` into the folder ``output``. The options are those of notebook 00.

    ``source=None`` is a bundled paper, and an option that is ``None`` keeps its default. A file
    that fails does not stop the rest: see ``Job.check``.
    """
    settings = as_settings(options)
    path = Path(as_text("output", output)).expanduser()
    job = _find_sources(source, as_patterns(exclude), settings)
    if path.is_file():
        raise NotADirectoryError(f"output={output!r} is a file; give a folder")
    _try_settings(job, path)

    inputs = [file for file in job.sources.values() if isinstance(file, Path)]
    with locked_folder(path, inputs, job.notes) as folder:
        if settings.each:
            _summarize_apart(job, folder)
        else:
            _summarize_together(job, folder)
    return job


def _find_sources(source: object, exclude: list[str], settings: Settings) -> Job:
    job = Job(settings)
    if source is None:
        from entailsum.corpora import aclsum_paper

        title, credit, text = aclsum_paper()
        source = Document(text, name="paper", title=title)
        job.notes.append(f"This is the bundled paper, “{title}”, by {credit}")
    given = as_sources(source)
    paths = [part for part in given if isinstance(part, Path)]
    documents = [part for part in given if isinstance(part, Document)]

    if paths:
        found = find_files(paths, exclude, tables=bool(settings.column), keep_missing=True)
        job.sources |= found.files
        for name, reason in found.unreachable.items():
            if name not in found.files:  # one that was named as well fails when it is read
                job.rows.append(Row(name, "failed", reason))
        job.rows += [Row(name, "skipped") for name in found.skipped]
        job.notes += replace(found, unreachable={}).notes  # those have their rows
    for number, document in enumerate(documents, 1):
        name = Path(document.name).name or "text"
        if name in job.sources:
            name += f" {number}"
        job.sources[name] = replace(document, name=name)
    return job


def _try_settings(job: Job, path: Path) -> None:
    """Raise the error of a bad option before anything is written."""
    settings = job.settings
    if not settings.each:
        settings.try_out()
        return
    has_worked_before = any(settings.key in line for line in read_record(path))
    if not has_worked_before:
        # A trial for each worker, so that their processes all start at once.
        trials = [()] * min(abs(settings.workers), len(job.sources))
        for outcome in list(spread(settings.try_out, trials, settings.workers)):
            unwrap(outcome)


def _summarize_together(job: Job, folder: OutputFolder) -> None:
    try:
        summary = job.settings.summarize(_readable_documents(job))
    except Exception:
        folder.remove(summary_names())  # or an earlier summary would pass for this one
        raise
    lost = [f"{row.file} was left out: {row.reason}" for row in job.rows if row.reason]
    job.summary = replace(summary, notes=[*summary.notes, *lost])
    folder.write(summary_files(job.summary, job.settings))


def _readable_documents(job: Job) -> Iterator[Document]:
    """Yield the documents that can be read, and give every source its row."""
    calls = ((name, load(name, source), job.settings) for name, source in job.sources.items())
    outcomes = spread(read, calls, job.settings.workers)
    for name, outcome in zip(job.sources, outcomes, strict=True):
        if isinstance(outcome, Document):
            job.rows.append(Row(name))
            yield outcome
        else:
            job.rows.append(Row(name, "failed", str(outcome)))
    _check_any_worked(job)


def _summarize_apart(job: Job, folder: OutputFolder) -> None:
    has_digest = not job.settings.column
    if has_digest:
        folder.remove([INDEX])  # it is written last, so that an interrupted job has none
    history = History(folder, job.settings)
    for row in job.rows:
        if has_digest and row.status == "skipped":
            history.forget_old(row.file)
    job.rows = summarize_each(job.sources, history, job.settings) + job.rows
    pages = digest_files(job.rows, job.notes) if has_digest else {}
    folder.write(pages)
    history.save(pages)
    _check_any_worked(job)


def _check_any_worked(job: Job) -> None:
    if not any(row.status == "ok" for row in job.rows):
        job.check()
