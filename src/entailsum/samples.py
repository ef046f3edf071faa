"""The bundled texts, all model-written and invented, and the papers' worked examples."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

from entailsum.support.checks import check_choice

SAMPLES = {
    "article": "article.txt",
    "cluster": "cluster",
    "story": "story.txt",
    "spanish": "spanish.txt",
    "chinese": "chinese.txt",
}


def data_path(*parts: str) -> Path:
    """A file or folder in the package's data."""
    return Path(str(files("entailsum.data")), *parts)


def sample_path(name: str = "article") -> Path:
    """Where a sample is: a file, or for ``"cluster"`` a folder of reports on one event."""
    check_choice("sample", name, SAMPLES)
    return data_path("samples", SAMPLES[name])


def sample_references(name: str = "article") -> list[str]:
    """Model-written summaries of a sample, each with a sentence on every line."""
    check_choice("sample with references", name, ("article", "cluster"))
    paths = sorted(data_path("samples", "references").glob(f"{name}-*.txt"))
    return [path.read_text(encoding="utf-8").strip() for path in paths]


def paper_examples() -> dict[str, dict[str, Any]]:
    """The numbers printed for the examples of ``"wmvc_2014"`` and ``"atesc_2019"``."""
    return json.loads(data_path("paper_examples.json").read_text(encoding="utf-8"))
