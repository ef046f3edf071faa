"""A job's settings, read from parameters that may have come through papermill."""

import json
import os
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import entailsum  # which imports summarize on first use: a run may have nothing to summarize
from entailsum.documents import read_document
from entailsum.jobs.options import with_model
from entailsum.jobs.parameters import as_flag, as_number, as_text
from entailsum.samples import data_path
from entailsum.support.checks import check_number, check_whole

FLAGS = ("each", "sections", "whole_source")
TEXTS = ("query", "model", "column")
JOB_OPTIONS = ("each", "column", "whole_source", "workers", "timeout")
DEFAULTS = {"method": "coverage", "units": "sentences", "sections": False}
EVERY_CORE = -1
LONGEST_TIMEOUT = 1e6  # seconds
NO_PART_OF_A_SUMMARY = {"__pycache__", "results", "samples"}  # folders of the package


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
        """A hash of everything but the file itself that decides a file's outputs."""
        from importlib.metadata import version

        return self.key_under(f"{version('entailsum')} {package_build()}")

    def key_under(self, build: str) -> str:
        """Return the key that these settings have in another build of the package."""
        parts = [build, self.options, self.column, self.whole_source]
        # What a function does may change while its name does not, so none matches an earlier one.
        text = json.dumps(parts, sort_keys=True, default=lambda _: os.urandom(16).hex())
        return sha256(text.encode()).hexdigest()

    def summarize(self, source: Any) -> "entailsum.Summary":
        """Summarize a source with these options."""
        return entailsum.summarize(source, **with_model(self.options))

    def try_out(self) -> None:
        """Raise the error of a bad option now, so that it is not blamed on every file."""
        read_document(b"A trial.\n\n", "trial.txt", self.options.get("encoding"))
        self.summarize(f"This is a trial. It is about {self.options.get('query')} as well.")


def as_settings(parameters: dict[str, Any]) -> Settings:
    """Read and check the job's parameters. One that is None keeps its default."""
    given = {
        name: _as_meant(name, value) for name, value in parameters.items() if value is not None
    }
    own = {name: given.pop(name) for name in JOB_OPTIONS if name in given}
    if "column" in own:
        own["each"] = True
    # Naming a default must not change the key, or every file would be summarized again.
    options = {
        name: value for name, value in given.items() if (name, value) not in DEFAULTS.items()
    }

    settings = Settings(options, **own)
    if settings.workers != EVERY_CORE:
        check_whole("workers", settings.workers)
    check_number("timeout", settings.timeout, "a number of seconds above 0", LONGEST_TIMEOUT)
    if settings.timeout == 0:
        raise ValueError("timeout must be a number of seconds above 0, not 0")
    return settings


def _as_meant(name: str, value: Any) -> Any:
    if name in FLAGS:
        return as_flag(name, value)
    if name == "encoding":
        return as_text(name, str(value))  # it may be a number, such as 1252
    if name in TEXTS:
        return as_text(name, value)
    return as_number(value) if isinstance(value, str) else value


@cache
def package_build() -> str:
    """Return a hash of the package's code and data.

    The version number is not enough, since an install from a repository can change under it.
    """
    digest = sha256()
    for root in (Path(entailsum.__file__).parent, data_path()):
        for parent, folders, files in os.walk(root):
            folders[:] = sorted(set(folders) - NO_PART_OF_A_SUMMARY)
            for file in sorted(files):
                digest.update(Path(parent, file).read_bytes())
    return digest.hexdigest()
