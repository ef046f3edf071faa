"""``evaluate``: every system on every item of a corpus, under one protocol."""

import hashlib
import json
import os
import platform
import warnings
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from entailsum.budget import DEFAULT_WORDS, Budget, word_cap
from entailsum.corpora import Corpus, Item, load
from entailsum.evaluation.comparison import failures
from entailsum.evaluation.entrants import Entrants
from entailsum.evaluation.faithfulness import Faithfulness
from entailsum.evaluation.runs import FORMAT_VERSION
from entailsum.evaluation.saving import check_output, save_run
from entailsum.evaluation.scoring import Protocol, as_metrics, as_table, score_item
from entailsum.evaluation.systems import Outputs, System
from entailsum.languages import Language
from entailsum.support.checks import check_choice, check_seed, check_whole

LIBRARIES = ["entailsum", "numpy", "scipy", "scikit-learn", "networkx", "pulp", "highspy"]
LIBRARIES += ["pystemmer", "sentencex", "stopwordsiso", "regex", "aclsum"]


def evaluate(
    corpus: Any = "aclsum",
    methods: Any = ("lead", "coverage"),
    words: int | str | None = "default",
    *,
    sentences: int | None = None,
    protocol: str = "cap",
    stem: bool = True,
    metrics: Any = (),
    faithfulness: Any = False,
    language: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    output: str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """Summarize and score a corpus, and return a table with a row for each item and method.

    An item that fails has its ``error`` and no scores, and a warning names it. The table's
    ``attrs`` hold the settings of the run.

    Args:
        corpus: anything that ``entailsum.corpora.load`` takes, or a list or dict of several.
        methods: a list, or a dict that names them. Each is a method's name, ``"oracle"``, a grid
            such as ``{"method": "atesc", "clusters": [3, 4]}``, a function
            ``f(documents, words) -> str`` or its ``"module:name"``, or a system's summaries in a
            file, a list, a dict or a DataFrame. ``"lead"`` is the opening, cut exactly at the cap.
        words: the cap, by default 100. ``"10%"`` is a share of each item. A longer summary is
            flagged in ``over_cap``, and its start is scored. With ``None``, summaries are scored
            whole, and the package's methods write 100 words unless they are given a length.
        sentences: a cap on sentences, instead.
        protocol: ``"duc"`` fills past the cap, and lets ROUGE cut summary and references.
        stem: whether ROUGE stems the words.
        metrics: your own functions ``f(summary, references) -> float``, in a list or a dict.
        faithfulness: ``True`` checks each summary with ``verify``; or give its ``entailment``.
        language: an ISO 639-1 code, if it is not the corpus's.
        encoding: the encoding of your files, if it is not UTF-8.
        seed: the seed of the methods that have one.
        workers: joblib's ``n_jobs``; -1 is every core.
        progress: whether to show a bar in a terminal or a notebook.
        output: a folder for scores.csv, summaries.jsonl and run.json. An earlier run there with
            other settings or results is moved into its subfolder ``earlier``.
    """
    if words == "default":
        words = DEFAULT_WORDS if sentences is None else None
    _check_settings(words, sentences, protocol, seed, workers)
    corpora = _as_corpora(corpus, language, encoding)
    has_cap = words is not None or sentences is not None
    systems = {c.name: Entrants(c, seed, encoding, has_cap).systems(methods) for c in corpora}
    inputs = _input_files(corpora, systems)
    folder = None if output is None else Path(output).expanduser()
    if folder:
        check_output(folder, inputs)
    checker = Faithfulness(faithfulness) if faithfulness else None
    own_metrics = as_metrics(metrics, has_checker=checker is not None)
    rules = Protocol(words, sentences, protocol == "duc", stem, own_metrics, checker)

    scores = _score(corpora, systems, rules, workers, progress)
    scores.attrs = {
        "format": FORMAT_VERSION,
        "corpora": [_about(corpus) for corpus in corpora],
        "words": words,
        "sentences": sentences,
        "protocol": protocol,
        "stem": stem,
        "seed": seed,
        "metrics": rules.added_scores,
        "faithfulness": checker.record() if checker else None,
        "methods": {s.name: s.about() for group in systems.values() for s in group},
        "versions": {"python": platform.python_version()} | {n: version(n) for n in LIBRARIES},
        "inputs": [str(path) for path in inputs],
    }
    if folder:
        scores.attrs["notes"] = save_run(scores, folder)
    for message in [*scores.attrs.get("notes", []), failures(scores)]:
        if message:
            warnings.warn(message, stacklevel=2)
    return scores


def _check_settings(
    words: int | str | None, sentences: int | None, protocol: str, seed: int, workers: int | None
) -> None:
    cap = None if words is None else word_cap(words, total=1)
    Budget(cap, sentences)  # which refuses a bad number, or both at once
    check_seed(seed)
    check_choice("protocol", protocol, ("cap", "duc"))
    if protocol == "duc" and words is None:
        raise ValueError("protocol='duc' cuts at a number of words, so give words")
    if workers not in (None, -1):
        check_whole("workers", workers)


def _score(
    corpora: list[Corpus],
    systems: dict[str, list[System]],
    rules: Protocol,
    workers: int | None,
    progress: bool,
) -> pd.DataFrame:
    jobs = [
        delayed(score_item)(item, corpus.name, corpus.language, systems[corpus.name], rules)
        for corpus in corpora
        for item in corpus
    ]
    done = Parallel(n_jobs=workers, return_as="generator")(jobs)
    hidden = None if progress else True  # None hides the bar unless someone is watching
    bar = tqdm(done, ", ".join(systems), len(jobs), unit="item", disable=hidden)
    return as_table([row for rows in bar for row in rows], rules)


def _as_corpora(given: Any, language: str | None, encoding: str | None) -> list[Corpus]:
    corpora = []
    for name, part in _named_corpora(given):
        if not isinstance(part, Corpus):
            part = load(part, language=language, encoding=encoding)
        if len({item.id for item in part}) < len(part):
            raise ValueError(f"two items of {part.name} have one id; give each its own")
        code = Language(language or part.language).code
        corpora.append(replace(part, name=str(name or part.name), language=code))
    names = {corpus.name for corpus in corpora}
    if not corpora or not all(corpora) or len(names) < len(corpora):
        raise ValueError("each corpus needs an item and a name of its own: give {name: corpus}")
    return corpora


def _named_corpora(given: Any) -> list[tuple[Any, Any]]:
    """Return (name, corpus) pairs. A list of items or records is one corpus, and not several."""
    if isinstance(given, Mapping):
        return list(given.items())
    is_list = isinstance(given, list | tuple) and len(given) > 0
    if is_list and not any(isinstance(part, Item | Mapping) for part in given):
        return [(None, part) for part in given]
    return [(None, given)]


def _input_files(corpora: list[Corpus], systems: dict[str, list[System]]) -> list[Path]:
    paths = [corpus.path for corpus in corpora]
    paths += [s.path for group in systems.values() for s in group if isinstance(s, Outputs)]
    return [path for path in dict.fromkeys(paths) if path]


def _about(corpus: Corpus) -> dict[str, Any]:
    texts = json.dumps([(item.id, item.documents, item.references, item.query) for item in corpus])
    checksum = hashlib.sha256(texts.encode()).hexdigest()
    about = {"name": corpus.name, "items": len(corpus), "language": corpus.language}
    return about | {"sha256": checksum}
