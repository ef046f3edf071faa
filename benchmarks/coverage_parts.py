"""What coverage's parts do: the exact solver, coherence, and queries.

python benchmarks/coverage_parts.py    # about a minute; rewrites its tables in the manual
"""

from time import monotonic, process_time

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from protocol import CORPORA, items_and_cap, score
from stored import store

from entailsum import summarize
from entailsum.budget import Budget
from entailsum.coverage.coherence import dangles
from entailsum.coverage.exact import exact_coverage
from entailsum.coverage.method import coverage_problem
from entailsum.coverage.problem import greedy_coverage
from entailsum.evaluation.comparison import interval
from entailsum.support.solver import TIME_LIMIT


def both_solvers(name: str, item, cap: int) -> dict:
    row = {"corpus": name}
    for solver in ("greedy", "exact"):
        start = process_time()
        summary = summarize(item.documents, words=cap, solver=solver)
        row[f"{solver} ms"] = 1000 * (process_time() - start)
        row[f"{solver} ROUGE-2"] = score(summary.text, item)
    problem, _ = coverage_problem(summary.pool, Budget(cap))
    greedy = greedy_coverage(problem)
    exact, proven = exact_coverage(problem, greedy, monotonic() + TIME_LIMIT)
    found, best = (problem.score(problem.value(s), problem.cost(s)) for s in (greedy, exact))
    return row | {"gap %": 100 * (1 - found / best) if best else 0, "proven %": 100 * proven}


def solvers() -> pd.DataFrame:
    jobs = [
        delayed(both_solvers)(name, item, cap)
        for name in CORPORA
        for items, cap in [items_and_cap(name)]
        for item in items[::4]
    ]
    means = pd.DataFrame(Parallel(-1)(jobs)).groupby("corpus", sort=False).mean()
    columns = ["gap %", "proven %", "greedy ROUGE-2", "exact ROUGE-2", "greedy ms", "exact ms"]
    return means[columns].reset_index()


def without_context(label: str, **options) -> dict:
    alone, means = [], []
    for items, cap in map(items_and_cap, CORPORA):
        summaries = [summarize(item.documents, words=cap, **options) for item in items]
        means.append(
            np.mean([score(s.text, item) for s, item in zip(summaries, items, strict=True)])
        )
        for summary in summaries:
            later = [
                i for i in summary.chosen if summary.pool.index[i] and i - 1 not in summary.chosen
            ]
            alone.append(any(dangles(summary.pool.texts[i]) for i in later))
    share = "% of summaries with a sentence that lacks its context"
    return {"system": label, share: 100 * np.mean(alone), "ROUGE-2": np.mean(means)}


def coherence() -> pd.DataFrame:
    rows = [without_context(method, method=method) for method in ("lead", "wmvc", "atesc")]
    rows.append(without_context("coverage, coherent=False", coherent=False))
    return pd.DataFrame([*rows, without_context("coverage")])


def queries() -> pd.DataFrame:
    items, cap = items_and_cap("mediqa_mas", 1000)
    others = items[len(items) // 2 :] + items[: len(items) // 2]
    rows = []
    for label, texts in [
        ("the question's own answers", [item.documents for item in items]),
        (
            "mixed with another question's",
            [b.documents + a.documents for a, b in zip(items, others, strict=True)],
        ),
    ]:
        plain, steered = (
            np.array(
                [
                    score(summarize(text, words=cap, query=item.query if ask else None).text, item)
                    for text, item in zip(texts, items, strict=True)
                ]
            )
            for ask in (False, True)
        )
        rows.append((label, plain.mean(), steered.mean(), *interval(steered - plain)))
    return pd.DataFrame(rows, columns=["input", "no query", "query", "difference: low", "high"])


if __name__ == "__main__":
    for measure in (coherence, queries, solvers):
        table = measure()
        store(measure.__name__, table, table.round(1))
