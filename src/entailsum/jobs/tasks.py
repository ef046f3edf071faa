"""A job's settings, and what its workers do. They get a file's bytes, and need no shared disk."""

import faulthandler
import json
import os
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import entailsum  # which imports summarize on first use: a run may have nothing to summarize
from entailsum.display import page
from entailsum.documents import Document, read_document
from entailsum.jobs.options import with_model
from entailsum.jobs.workers import attempt, unwrap
from entailsum.readers import read_bytes
from entailsum.support.outputs import NAMES

Data = bytes | Document | ValueError


@dataclass(frozen=True)
class Settings:
    """``summarize``'s options, and the job's own."""

    options: dict[str, Any]
    each: bool = False
    column: str = ""
    whole_source: bool = False
    workers: int = 1
    timeout: float = 120

    @cached_property
    def key(self) -> str:
        """A hash of all that decides a file's outputs, apart from the file."""
        from importlib.metadata import version

        parts = [version("entailsum"), self.options, self.column, self.whole_source]
        # What a function does may change while its name does not, so none matches an earlier one.
        text = json.dumps(parts, sort_keys=True, default=lambda _: os.urandom(16).hex())
        return sha256(text.encode()).hexdigest()

    def summarize(self, source: Any) -> "entailsum.Summary":
        return entailsum.summarize(source, **with_model(self.options))

    def try_out(self) -> None:
        """Raise the error of a bad option, which is the job's fault and not each file's."""
        read_document(b"A trial.\n\n", "trial.txt", self.options.get("encoding"))
        self.summarize(f"This is a trial. It is about {self.options.get('query')} as well.")


def load(name: str, source: Path | Document) -> Data:
    """What a worker needs of a source; or, returned and not raised, why it cannot be read."""
    if isinstance(source, Document):
        return source
    if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file may raise)
        return ValueError(f"{name} does not exist, or is not an ordinary file")
    data = attempt(read_bytes, source)
    return data if isinstance(data, bytes) else ValueError(str(data).replace(str(source), name))


def read(name: str, data: Data, settings: Settings) -> Document:
    """The document in ``data``. If reading it outlasts the timeout, the process ends."""
    if not isinstance(data, bytes):
        return unwrap(data)
    faulthandler.dump_traceback_later(settings.timeout, exit=True)  # this stops C code too
    try:
        return read_document(data, name, settings.options.get("encoding"))
    finally:
        faulthandler.cancel_dump_traceback_later()


def summarize_file(name: str, data: Data, settings: Settings) -> tuple[dict[str, str], dict]:
    """A file's outputs by name, and the fields of its row."""
    document = read(name, data, settings)
    summary = settings.summarize(document)
    groups = [(heading, [(s.text, s.page) for s in group]) for heading, group in summary.groups]
    row = {"summary": str(summary), "notes": summary.notes, "title": document.title}
    return summary_files(summary, settings, f"{name}."), row | {"groups": groups}


def summary_files(summary: Any, settings: Settings, prefix: str = "") -> dict[str, str]:
    """The three forms in which a summary is stored, by file name."""
    data = json.dumps(summary.to_dict(), ensure_ascii=False, indent=2)
    texts = (f"{summary.text}\n", f"{data}\n", page(summary, whole_source=settings.whole_source))
    return {prefix + name: text for name, text in zip(NAMES, texts, strict=True)}
