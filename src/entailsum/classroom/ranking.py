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
from entailsum.corpora import Item, load
from entailsum.evaluation import evaluate
from entailsum.evaluation.comparison import interval
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences
from entailsum.support.checks import check_whole
from entailsum.support.files import BYTE_ORDER_MARK, excel_csv, write_whole
from entailsum.words import count_words

OURS = ("coverage", "atesc", "wmvc", "lexrank", "lead", "random")
OTHER_SUMMARIZERS = ("sumy.summarizers", "summa", "lede")
SHORTEST_PART = 4  # words; a summary mostly of shorter parts is a list of phrases
SHORT_PARTS_ALLOWED = 2  # in any summary, since "Dr. Roe" is cut in two
CALL = "def call(my_summarizer): return my_summarizer({!r}, {})"
NOT_EXTRACTED = "not extracted"  # a failure, beside those that the worker reports
_BETWEEN_PARTS = re.compile(r"\n|(?<=[.!?])\s")

Attempts = dict[str, Outcome]  # for each item's id, what a student's summarizer made of it


def rank(
    source: Path, corpus: str, out: Path, words: int, seconds: float, workers: int, **how: Any
) -> None:
    """Print and write a row for each system, best ROUGE-2 F1 first. A failed item scores 0."""
    check_whole("--words", words)
    if out.exists() and not out.read_bytes().startswith(f"{BYTE_ORDER_MARK}rank,".encode()):
        raise ValueError(f"{out} exists and is not a ranking; choose another --out")
    submissions = read_submissions(source, "final_project")
    data = load(corpus, **how)
    items = [item for item in data if item.documents and item.references]
    run = partial(_attempt_all, items=items, words=words, seconds=seconds)
    students: dict[str, Attempts] = {}
    for each, attempts in zip(submissions, run_each(run, submissions, workers), strict=True):
        name = f"{each.student} ({each.file})" if each.student in students else each.student
        students[name] = attempts

    systems: dict[str, object] = {f"entailsum: {method}": method for method in OURS}
    for name, attempts in students.items():
        by_documents = {tuple(item.documents): attempts[item.id] for item in items}
        systems[name] = partial(_replay, by_documents)
    with warnings.catch_warnings(action="ignore"):  # about failed items, which the table names
        scores = evaluate(replace(data, items=items), systems, words)
    by_system = scores.groupby("method", sort=False)
    table = pd.DataFrame([_row(name, rows, students.get(name, {})) for name, rows in by_system])
    table = table.sort_values("rouge_2_f1", ascending=False, kind="stable")
    table.insert(0, "rank", table["rouge_2_f1"].rank(method="min", ascending=False).astype(int))
    write_whole(out, excel_csv(list(table), table.itertuples(index=False)))
    print(table.drop(columns="failed_items").to_string(index=False, max_colwidth=50))
    print(f"Wrote {out}, which names any failed items. Rank earns no marks.")


def is_extracted(summary: str, documents: list[str]) -> bool:
    """Return True if a summary is made of the documents' sentences or unbroken parts of them."""
    source = _plain(" ".join([*documents, *pool_sentences(documents).texts]))
    parts = [_plain(part).strip(" .…") for part in _BETWEEN_PARTS.split(summary) if part.strip()]
    short = [part for part in parts if count_words(part) < SHORTEST_PART]
    is_list_of_phrases = len(short) > max(SHORT_PARTS_ALLOWED, len(parts) / 2)
    return not is_list_of_phrases and all(part in source for part in parts)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _attempt_all(submission: Submission, items: list[Item], words: int, seconds: float) -> Attempts:
    """Run a student's summarizer on every item. Its process never gets the references."""
    if submission.problem:
        return {item.id: Outcome(submission.problem) for item in items}
    methods = [f"{method.rank.__module__}.{method.rank.__name__}" for method in METHODS.values()]
    forbidden = ["entailsum.summarize", *methods, *OTHER_SUMMARIZERS]
    calls = [Step(i.id, CALL.format(i.documents, words), "the corpus", forbidden) for i in items]
    outcomes = run_steps(notebook_steps(submission.code) + calls, "import entailsum.api", seconds)
    return {item.id: _by_the_rules(outcomes[item.id], item) for item in items}


def _by_the_rules(outcome: Outcome, item: Item) -> Outcome:
    """Return the outcome, or a failure in its place if its summary is empty or not extracted."""
    if outcome.error:
        return outcome
    if not outcome.text.strip():
        return Outcome("my_summarizer returned no text")
    if not is_extracted(outcome.text, item.documents):
        return Outcome("the summary is not made of the source's sentences", NOT_EXTRACTED)
    return outcome


def _replay(outcomes: dict[tuple, Outcome], documents: list[str], words: int) -> str:
    """Return what a student's code returned for these documents, or fail as it did."""
    outcome = outcomes[tuple(documents)]
    if outcome.error:
        raise RuntimeError(outcome.error)
    return outcome.text


def _row(name: str, scores: pd.DataFrame, attempts: Attempts) -> dict[str, object]:
    """Return a system's row of the table. The package's own methods have no ``attempts``."""
    points = 100 * scores[["rouge_2_f1", "rouge_1_f1", "rouge_l_f1"]].fillna(0)
    means = points.mean().round(2)
    low, high = interval(points["rouge_2_f1"].to_numpy())
    failed = scores[scores["error"] != ""]
    reasons = [each.error for each in attempts.values() if each.error] or list(failed["error"])
    return {
        "system": name,
        "rouge_2_f1": means["rouge_2_f1"],
        "low": round(low, 2),
        "high": round(high, 2),
        "rouge_1_f1": means["rouge_1_f1"],
        "rouge_l_f1": means["rouge_l_f1"],
        "cut": int(scores["over_cap"].sum()),
        "failed": len(failed),
        "not_extracted": sum(each.failure == NOT_EXTRACTED for each in attempts.values()),
        "failed_items": " ".join(failed["item"]),
        "first_reason": " ".join(reasons[0].split()) if reasons else "",
    }
