"""``evaluate``: every system on every item of a corpus, under one protocol, and its saved run."""

import hashlib
import json
import os
import platform
import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from entailsum.api import DEFAULT_WORDS
from entailsum.budget import Budget, word_cap
from entailsum.corpora import Corpus, Item, load
from entailsum.evaluation.comparison import failures
from entailsum.evaluation.scoring import Protocol, as_metrics, as_table, score_item
from entailsum.evaluation.systems import as_systems
from entailsum.evaluation.tables import as_csv
from entailsum.languages import Language
from entailsum.support.checks import check_choice, check_seed, check_whole
from entailsum.support.files import check_not_input, write_whole

FILES = ("scores.csv", "summaries.jsonl", "run.json")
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
    """Summarize and score a corpus: a table with a row for each item and method.

    An item that fails has its ``error`` and no scores, and a warning names it.

    Args:
        corpus: anything that ``entailsum.corpora.load`` takes, or a list or dict of several.
        methods: a list, or a dict that names them. Each is a method's name, ``"oracle"``,
            a grid such as ``{"method": "atesc", "clusters": [3, 4]}``, a function
            ``f(documents, words) -> str`` or its ``"module:name"``, or a file of summaries.
        words: the cap, by default 100; ``"10%"`` is a share of each item, and ``None`` no cap.
            A longer summary is flagged in ``over_cap``, and its start is scored.
        sentences: a cap on sentences, instead.
        protocol: ``"duc"`` fills past the cap, and lets ROUGE cut summary and references.
        metrics: your own functions ``f(summary, references) -> float``, in a list or a dict.
        faithfulness: ``True`` adds ``verify``'s score; or give ``verify``'s ``entailment``.
        workers: joblib's ``n_jobs``; -1 is every core.
        output: a folder for scores.csv, summaries.jsonl and run.json.
    """
    if words == "default":
        words = DEFAULT_WORDS if sentences is None else None
    Budget(None if words is None else word_cap(words, total=1), sentences)  # checks the two
    check_seed(seed)
    check_choice("protocol", protocol, ("cap", "duc"))
    if protocol == "duc" and words is None:
        raise ValueError("protocol='duc' cuts at a number of words, so give words")
    if workers not in (None, -1):
        check_whole("workers", workers)
    corpora = _as_corpora(corpus, language, encoding)
    systems = {corpus.name: as_systems(methods, corpus, seed, encoding) for corpus in corpora}
    first_systems = systems[corpora[0].name]
    paths = [corpus.path for corpus in corpora] + [system.path for system in first_systems]
    inputs = [path for path in paths if path]
    if output is not None:
        _check_output(Path(output).expanduser(), inputs)

    rules = Protocol(words, sentences, protocol == "duc", stem, as_metrics(metrics, faithfulness))
    jobs = [
        delayed(score_item)(item, corpus.name, corpus.language, systems[corpus.name], rules)
        for corpus in corpora
        for item in corpus
    ]
    done = Parallel(n_jobs=workers, return_as="generator")(jobs)
    bar = tqdm(done, ", ".join(systems), len(jobs), unit="item", disable=None if progress else True)
    scores = as_table([row for rows in bar for row in rows], rules)
    scores.attrs = {
        "corpus": _about(corpora[0]),
        "corpora": [_about(corpus) for corpus in corpora],
        "words": words,
        "sentences": sentences,
        "protocol": protocol,
        "stem": stem,
        "seed": seed,
        "metrics": list(rules.metrics),
        "methods": {system.name: system.about() for system in first_systems},
        "versions": {"python": platform.python_version()} | {n: version(n) for n in LIBRARIES},
        "inputs": [str(path) for path in inputs],
    }
    if output is not None:
        _save(scores, Path(output).expanduser())
    if failed := failures(scores):
        warnings.warn(failed, stacklevel=2)
    return scores


def _as_corpora(given: Any, language: str | None, encoding: str | None) -> list[Corpus]:
    is_list = isinstance(given, list | tuple) and len(given) > 0
    if isinstance(given, Mapping):
        named = list(given.items())
    elif is_list and not any(isinstance(part, Item | Mapping) for part in given):
        named = [(None, part) for part in given]
    else:
        named = [(None, given)]
    corpora = []
    for name, part in named:
        if not isinstance(part, Corpus):
            part = load(part, language=language, encoding=encoding)
        if len({item.id for item in part}) < len(part):
            raise ValueError(f"two items of {part.name} have one id; give each its own")
        code = Language(language or part.language).code
        corpora.append(replace(part, name=str(name or part.name), language=code))
    if not all(corpora) or len({corpus.name for corpus in corpora}) < max(len(corpora), 1):
        raise ValueError("each corpus needs an item and a name of its own: give {name: corpus}")
    return corpora


def _about(corpus: Corpus) -> dict[str, Any]:
    texts = json.dumps([(item.id, item.documents, item.references, item.query) for item in corpus])
    about = {"name": corpus.name, "items": len(corpus), "language": corpus.language}
    return about | {"sha256": hashlib.sha256(texts.encode()).hexdigest()}


def _check_output(folder: Path, inputs: list[Path]) -> None:
    """Find out before a long run that its results could not be saved."""
    for name in FILES:
        check_not_input(folder / name, inputs)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for path in filter(Path.exists, (folder / name for name in FILES)):
            path.open("ab").close()  # fails on a folder, or on a file that Excel has locked
    except OSError as error:
        raise OSError(f"output={str(folder)!r} cannot be written ({error})") from error


def _save(scores: pd.DataFrame, folder: Path) -> None:
    summaries = scores[["item", "method", "corpus", "summary"]].to_dict("records")
    run = scores.attrs | {"inputs": [Path(path).name for path in scores.attrs["inputs"]]}
    texts = (
        as_csv(scores.drop(columns="summary"), for_excel=True),
        "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in summaries),
        json.dumps(run, indent=2, ensure_ascii=False, default=int) + "\n",
    )
    for name, text in zip(FILES, texts, strict=True):
        write_whole(folder / name, text)
