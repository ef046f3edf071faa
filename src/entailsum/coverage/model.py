"""The learned weights of the prominence, and the three kinds of text that they are for."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from entailsum.coverage.cues import Terms
from entailsum.coverage.features import real_titles
from entailsum.pool import Pool
from entailsum.samples import data_path

# A document has a title or sections. Bare text has neither. Talk is a meeting, fiction or reviews.
KINDS = ("document", "bare text", "talk")
TERM_PREFIX = "word: "  # in the file of weights, this marks a word or a pair of words
WEIGHTS = data_path("prominence", "weights.csv")
FEWEST_SECTIONS = 3
SHARPNESS = 4  # an exponent: how quickly a text turns from writing into talk

Weights = dict[str, np.ndarray]  # for each feature or term, a weight for each kind of text


@dataclass(frozen=True)
class Model:
    """Features and terms, each with an array that has a row for each and a column for each kind."""

    features: list[str]
    feature_weights: np.ndarray
    terms: Terms
    term_weights: np.ndarray


def read_weights(path: Path = WEIGHTS) -> Weights:
    """Read a CSV file that has a row for each feature, and a column for each kind of text."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        if rows.fieldnames != ["feature", *KINDS]:
            raise ValueError(f"{path} must have the columns feature, {', '.join(KINDS)}")
        return {row["feature"]: np.array([row[kind] for kind in KINDS], float) for row in rows}


@cache
def load_model(path: Path) -> Model:
    """Read a file of weights, and prepare its terms to be looked for."""
    weights = read_weights(path)
    names = [name for name in weights if name.startswith(TERM_PREFIX)]
    terms = Terms([name.removeprefix(TERM_PREFIX) for name in names])
    term_weights = np.array([weights.pop(name) for name in names]).reshape(-1, len(KINDS))
    feature_weights = np.array(list(weights.values())).reshape(-1, len(KINDS))
    return Model(list(weights), feature_weights, terms, term_weights)


def kind_of_text(pool: Pool, talk: np.ndarray, half: float) -> np.ndarray:
    """Say how far a text is each of the ``KINDS``, as three shares that add up to 1.

    Bare text is half talk where the share ``half`` of its sentences is conversational. A document
    needs twice that share, since a speech or an essay says "I" and still makes a point.
    """
    sections = {block.headings for block in pool.blocks}
    if real_titles(pool) or len(sections) >= FEWEST_SECTIONS:
        degree = degree_of_talk(talk, 2 * half)
        return np.array([1 - degree, 0, degree])
    degree = degree_of_talk(talk, half)
    return np.array([0, 1 - degree, degree])


def degree_of_talk(talk: np.ndarray, half: float) -> float:
    """Rate a text from 0 to 1 by its share of conversational sentences, which ``talk`` marks.

    >>> degree_of_talk(np.arange(100) < 1, 0.2), degree_of_talk(np.arange(100) < 25, 0.2)
    (0.0, 0.5)
    """
    count = int(talk.sum())
    share = (count - count**0.5) / len(talk)  # a few such sentences prove little
    return 1 / (1 + (half / share) ** SHARPNESS) if share else 0.0
