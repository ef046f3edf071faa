"""How often the default states a document's main point, on documents that it did not learn from.

    python benchmarks/keypoints.py    # about two minutes; needs ENTAILSUM_KEYPOINTS

It also writes the table of features that lesson 9 learns from.
"""

import hashlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from keypoint_labels import entries, matching
from stored import store

from entailsum import summarize
from entailsum.coverage import Tuning
from entailsum.learning.examples import Example, choosable, corpus_examples, document_example
from entailsum.learning.labels import labelled_documents, locate
from entailsum.learning.training import CORPORA, learn, write_weights
from entailsum.samples import data_path

FOLDS = 5
WEIGHTS_FOLDER = TemporaryDirectory()
FEWEST_IN_GENRE = 10


def hashed(source: str) -> int:
    return hashlib.sha256(source.encode()).digest()[0]


def is_set_aside(source: str) -> bool:
    """Return True for the quarter of the sources that had no part in the method's design."""
    return hashed(source) % 4 == 0


@cache
def documents() -> list[Example]:
    return [document_example(labelled) for labelled in labelled_documents()]


@cache
def examples() -> list[Example]:
    return documents() + [example for name in CORPORA for example in corpus_examples(name)]


@cache
def tuning_without(fold: int) -> Tuning:
    kept = [example for example in examples() if hashed(example.source) % FOLDS != fold]
    path = Path(WEIGHTS_FOLDER.name, f"{fold}.csv")
    write_weights(path, learn(kept))
    return Tuning(weights=path)


def cross_validated(source: str) -> Tuning:
    """Return weights that were learned without any text from this source."""
    return tuning_without(hashed(source) % FOLDS)


def judge(entry: dict, example: Example, method: str) -> dict:
    options = {"tuning": cross_validated(entry["repo"])} if method == "coverage" else {}
    summary = summarize(example.pool.documents, method, **options)
    sentences = [sentence.text for sentence in summary.sentences]
    return {
        "system": method,
        "genre": entry["genre"],
        "set aside": is_set_aside(entry["repo"]),
        "main point": 100 * any(matching(sentences, entry["point"])),
        "key sentences": 100 * np.mean(matching(sentences, entry["point"] + entry["good"])),
        "words": len(summary.text.split()),
    }


def results() -> pd.DataFrame:
    pairs = list(zip(entries(), documents(), strict=True))
    judged = pd.DataFrame(judge(*pair, method) for method in ("lead", "coverage") for pair in pairs)
    groups = {"all": judged, "the quarter set aside": judged[judged["set aside"]]}
    for genre, rows in judged.groupby("genre"):
        if len(rows) >= 2 * FEWEST_IN_GENRE:
            groups[genre] = rows
    table = []
    for name, rows in groups.items():
        row = {"documents": name, "number": len(rows) // 2}
        for measure in ("main point", "key sentences", "words"):
            means = rows.groupby("system")[measure].mean()
            row |= {f"{measure}: {system}": means[system] for system in ("lead", "coverage")}
        table.append(row)
    return pd.DataFrame(table)


def write_features() -> None:
    """Store each choosable sentence's features and labels, without any of its words."""
    frames = []
    pairs = zip(labelled_documents(), documents(), strict=True)
    for number, (labelled, example) in enumerate(pairs):
        about = {"document": number, "source": labelled.source, "genre": labelled.genre}
        about |= {"point": locate(labelled.point, example.pool.texts).astype(int)}
        about |= {"target": example.targets.round(3)}
        features = {name: np.round(1.0 * values, 1) for name, values in example.features.items()}
        frames.append(pd.DataFrame(about | features)[choosable(example.pool)])
    compression = {"method": "gzip", "mtime": 0}
    path = data_path("prominence", "sentences.csv.gz")
    table = pd.concat(frames).fillna(0)
    table.to_csv(path, index=False, float_format="%g", compression=compression)


if __name__ == "__main__":
    write_features()
    table = results()
    store("keypoints", table, table.round().convert_dtypes())
