"""What a job's workers do with one file. They get its bytes, so they need no shared disk."""

import faulthandler
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from entailsum.display import page
from entailsum.documents import Document, read_document
from entailsum.jobs.settings import Settings
from entailsum.jobs.workers import attempt, unwrap
from entailsum.readers import read_bytes

SUMMARY_FILES = ("summary.txt", "summary.json", "summary.html")
Source = Path | Document
Data = bytes | Document | ValueError
Line = tuple[str, int | None, int]  # a sentence, its page, and its depth in a list
Groups = list[tuple[str, list[Line]]]  # each heading with its sentences


@dataclass(frozen=True)
class Result:
    """The outputs of one file, as ``texts`` by name, and what the digest shows of it."""

    texts: dict[str, str]
    notes: list[str]
    summary: str = ""
    title: str = ""
    groups: Groups = field(default_factory=list)


def load(name: str, source: Source) -> Data:
    """Return what a worker needs of a source. If it cannot be read, return the error."""
    if isinstance(source, Document):
        return source
    if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file may raise)
        return ValueError(f"{name} does not exist, or is not an ordinary file")
    data = attempt(read_bytes, source)
    if isinstance(data, bytes):
        return data
    return ValueError(str(data).replace(str(source), name))  # outputs hold no absolute path


def read(name: str, data: Data, settings: Settings) -> Document:
    """Read the document in ``data``. If that outlasts the timeout, the process ends."""
    if not isinstance(data, bytes):
        return unwrap(data)
    faulthandler.dump_traceback_later(settings.timeout, exit=True)  # this stops C code too
    try:
        return read_document(data, name, settings.options.get("encoding"))
    finally:
        faulthandler.cancel_dump_traceback_later()


def summarize_file(name: str, data: Data, settings: Settings) -> Result:
    """Summarize one file of a digest."""
    document = read(name, data, settings)
    summary = settings.summarize(document)
    groups = [
        (heading, [(sentence.text, sentence.page, sentence.depth) for sentence in sentences])
        for heading, sentences in summary.groups
    ]
    texts = summary_files(summary, settings, name)
    title = "" if document.title_is_name else document.title
    return Result(texts, summary.notes, summary.text, title, groups)


def summary_files(summary: Any, settings: Settings, name: str = "") -> dict[str, str]:
    """Return the three forms in which a summary is stored. ``name`` is its file's in a digest."""
    data = json.dumps(summary.to_dict(), ensure_ascii=False, indent=2)
    html = page(summary, whole_source=settings.whole_source, in_digest=name)
    texts = (f"{summary.text}\n", f"{data}\n", html)
    return dict(zip(summary_names(name), texts, strict=True))


def summary_names(name: str = "") -> list[str]:
    """Return the names of a file's three summaries, or without a name, those of a joint one."""
    return [f"{name}.{ending}" if name else ending for ending in SUMMARY_FILES]
