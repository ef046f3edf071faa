"""The final project's table: the class's summarizers and ours, under one cap, on one corpus."""

import re
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from entailsum.classroom.runner import Outcome, run_each, run_steps
from entailsum.classroom.steps import Step, notebook_steps
from entailsum.classroom.submissions import Submission, read_submissions
from entailsum.corpora import load
from entailsum.evaluation import evaluate
from entailsum.evaluation.comparison import interval
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences
from entailsum.support.checks import check_whole
from entailsum.support.files import excel_csv, write_whole
from entailsum.words import count_words

OURS = ("coverage", "atesc", "wmvc", "lexrank", "lead", "random")
NOT_EXTRACTED = "the summary is not made of the source's sentences"
SHORTEST_PART = 4  # words; a summary mostly of shorter parts is a list of phrases
CALL = "def call(my_summarizer): return my_summarizer({!r}, {})"


def rank(
    source: Path, corpus: str, out: Path, words: int, seconds: float, workers: int, **how: Any
) -> None:
    """Print and write a row for each system, best ROUGE-2 F1 first. A failed item scores 0."""
    check_whole("--words", words)
    if out.exists() and not out.read_bytes().startswith("\ufeffrank,".encode()):
        raise ValueError(f"{out} exists and is not a ranking; choose another --out")
    found, data = read_submissions(source, "final_project"), load(corpus, **how)
    data = replace(data, items=[item for item in data if item.documents and item.references])
    methods = [f"{m.rank.__module__}.{m.rank.__name__}" for m in METHODS.values()]
    forbidden = ["entailsum.summarize", *methods, "sumy.summarizers", "summa", "lede"]
    # Only the documents go to the students' processes: the references stay in this one.
    calls = [Step(i.id, CALL.format(i.documents, words), "the corpus", forbidden) for i in data]

    def run(each: Submission) -> dict[tuple, Outcome]:
        if each.problem:
            return {tuple(item.documents): Outcome(each.problem) for item in data}
        outcomes = run_steps(notebook_steps(each.code) + calls, "import entailsum.api", seconds)
        return {tuple(item.documents): outcomes[item.id] for item in data}

    systems: dict[str, object] = {f"entailsum: {method}": method for method in OURS}
    for each, outcomes in zip(found, run_each(run, found, workers), strict=True):
        name = f"{each.student} ({each.file})" if each.student in systems else each.student
        systems[name] = partial(_replay, outcomes)
    with warnings.catch_warnings(action="ignore"):  # about failed items, which the table names
        scores = evaluate(data, systems, words)
    table = pd.DataFrame([_row(name, rows) for name, rows in scores.groupby("method", sort=False)])
    table = table.sort_values("rouge_2_f1", ascending=False, kind="stable")
    table.insert(0, "rank", table["rouge_2_f1"].rank(method="min", ascending=False).astype(int))
    write_whole(out, excel_csv(list(table), table.itertuples(index=False)))
    print(table.drop(columns="failed_items").to_string(index=False, max_colwidth=50))
    print(f"Wrote {out}, which names any failed items. Rank earns no marks.")


def is_extracted(summary: str, documents: list[str]) -> bool:
    """Whether a summary is made of the documents' sentences, or of unbroken parts of them."""
    source = " ".join(" ".join([*documents, *pool_sentences(documents).texts]).casefold().split())
    parts = re.split(r"\n|(?<=[.!?])\s", summary.casefold())
    parts = [" ".join(part.split()).strip(" .…") for part in parts if part.strip()]
    short = [part for part in parts if count_words(part) < SHORTEST_PART]
    return len(short) <= max(2, len(parts) / 2) and all(part in source for part in parts)


def _replay(outcomes: dict[tuple, Outcome], documents: list[str], words: int) -> str:
    """What a student's code returned for these documents."""
    outcome = outcomes[tuple(documents)]
    if outcome.error or not outcome.text.strip():
        raise RuntimeError(outcome.error or "my_summarizer returned no text")
    if not is_extracted(outcome.text, documents):
        raise RuntimeError(NOT_EXTRACTED)
    return outcome.text


def _row(name: str, scores: pd.DataFrame) -> dict[str, object]:
    points = 100 * scores[["rouge_2_f1", "rouge_1_f1", "rouge_l_f1"]].fillna(0)
    low, high = interval(points["rouge_2_f1"].to_numpy())
    failed = scores[scores["error"] != ""]
    reasons = [" ".join(error.removeprefix("RuntimeError: ").split()) for error in failed["error"]]
    row = {"system": name, "rouge_2_f1": 0, "low": round(low, 2), "high": round(high, 2)}
    row |= {**points.mean().round(2), "cut": int(scores["over_cap"].sum())}
    row |= {"failed": len(failed), "not_extracted": reasons.count(NOT_EXTRACTED)}
    return row | {"failed_items": " ".join(failed["item"]), "first_reason": "".join(reasons[:1])}
