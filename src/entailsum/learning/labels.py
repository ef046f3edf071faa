"""Real documents with their key sentences, kept as addresses and hashes, without their text."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pooch

from entailsum.corpora.download import cache_folder
from entailsum.samples import data_path
from entailsum.words import tokenize

LABELS = data_path("prominence", "labels.jsonl")
ANCHOR_WORDS = 8  # a run of this many words from its middle locates a sentence


@dataclass(frozen=True)
class Labelled:
    """A document, and the anchors of its key sentences.

    Attributes:
        file: its name in a local copy of the documents.
        source: the repository that it is from. Documents of one source often share a template.
        url: where to download it, or the Debian package that holds it.
        point: anchors of the sentences that state its main point.
        good: anchors of other sentences that would be welcome in a summary.
    """

    file: str
    source: str
    genre: str
    url: str
    sha256: str
    point: list[str]
    good: list[str]

    def path(self) -> Path:
        """Find the file in ENTAILSUM_KEYPOINTS if that is set, or else download it to the cache."""
        if local := os.environ.get("ENTAILSUM_KEYPOINTS"):
            return Path(local).expanduser() / self.file
        folder = cache_folder() / "keypoints"
        name = Path(self.file).name
        return Path(pooch.retrieve(self.url, f"sha256:{self.sha256}", name, folder))


def labelled_documents() -> list[Labelled]:
    """Read the labels that come with the package."""
    lines = LABELS.read_text(encoding="utf-8").splitlines()
    return [Labelled(**json.loads(line)) for line in lines]


def hashes_of_runs(sentence: str) -> list[str]:
    """Hash each run of ``ANCHOR_WORDS`` words in a sentence, or all of a shorter sentence."""
    words = tokenize(sentence)
    starts = range(max(len(words) - ANCHOR_WORDS, 0) + 1)
    runs = [" ".join(words[start : start + ANCHOR_WORDS]) for start in starts]
    return [hashlib.sha256(run.encode()).hexdigest()[:10] for run in runs]


def anchor(sentence: str) -> str:
    """Hash the middle of a sentence, which still finds it if a reader mends its start or end."""
    hashes = hashes_of_runs(sentence)
    return hashes[len(hashes) // 2]


def locate(anchors: list[str], sentences: list[str]) -> np.ndarray:
    """Mark the sentences that hold one of the anchors.

    >>> key = "The board agreed to close the north pier to lorries until the spring."
    >>> locate([anchor(key)], ["The pier is old.", f"Item 4: {key}"]).tolist()
    [False, True]
    """
    wanted = set(anchors)
    return np.array([not wanted.isdisjoint(hashes_of_runs(sentence)) for sentence in sentences])
