"""From a row for each item to a row for each method: means, intervals and paired tests."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from entailsum.evaluation.runs import as_one_run, current_settings
from entailsum.support.checks import check_choice

RESAMPLES = 9999
BATCH = 500  # resamples that are held in memory at once
HEADLINE = ("rouge_1_f1", "rouge_2_f1", "rouge_l_f1", "rouge_su4_f1")
TRAITS = ("words", "novel_bigrams")  # shown beside every score, since both can explain one


def interval(values: np.ndarray, seed: int = 0) -> tuple[float, float]:
    """Return the percentile bootstrap's 95% interval for the mean, or NaNs for a single value."""
    if len(values) < 2:
        return np.nan, np.nan
    found = stats.bootstrap(
        (values,),
        np.mean,
        n_resamples=RESAMPLES,
        batch=BATCH,
        method="percentile",
        random_state=np.random.default_rng(seed),
    )
    return tuple(found.confidence_interval)


def paired_p(differences: np.ndarray, seed: int = 0) -> float:
    """Return the two-sided p of a mean difference, by swapping the two systems within items."""
    if len(differences) < 2:
        return np.nan
    return stats.permutation_test(
        (differences,),
        np.mean,
        permutation_type="samples",
        n_resamples=RESAMPLES,
        batch=BATCH,
        random_state=np.random.default_rng(seed),
    ).pvalue


def holm(p: np.ndarray) -> np.ndarray:
    """Apply Holm's correction to a family of p-values. A NaN is not counted in the family."""
    order = np.argsort(p)  # NaNs come last
    tests_left = np.isfinite(p).sum() - np.arange(len(p))
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * tests_left)
    return np.minimum(adjusted, 1)


def compare(
    scores: pd.DataFrame,
    baseline: str | None = None,
    metrics: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
) -> pd.DataFrame:
    """Return each method's mean on each metric, and its difference from a baseline.

    Each corpus is compared apart. All its means are over the same items: one that any method
    failed on is left out for all, and a warning names it. Each row also has its method's mean
    length, ``words``, and mean share of novel word pairs, ``novel_bigrams``.

    Args:
        scores: a table from ``evaluate`` or ``read_runs``.
        baseline: the method that the others are compared with; by default, the first.
        metrics: columns of ``scores``; by default, the four ROUGE F1 scores and any that you added.
        seed: the seed of the bootstrap and the permutation test.
    """
    run = current_settings(scores.attrs)
    scores = as_one_run(pd.DataFrame(scores))  # without attrs, which every operation would copy
    methods = list(scores["method"].unique())
    baseline = methods[0] if baseline is None else baseline
    check_choice("baseline", baseline, methods)
    if metrics is None:
        metrics = [*HEADLINE, *run["metrics"]]
    elif isinstance(metrics, str):
        metrics = [metrics]
    for metric in metrics:
        check_choice("metric", metric, list(scores.select_dtypes("number")))

    tables = []
    for corpus, rows in scores.groupby("corpus", sort=False):
        shared = _shared_items(rows, baseline)
        table = pd.concat(_compare_on(metric, rows, shared, baseline, seed) for metric in metrics)
        tables.append(table.join(_totals(rows, shared), on="method").assign(corpus=corpus))
    table = pd.concat(tables, ignore_index=True).assign(baseline=baseline)
    oracles = [name for name, about in run["methods"].items() if about["source"] == "oracle"]
    table["oracle"] = table["method"].isin(["oracle", *oracles])
    traits = [name for name in TRAITS if name in table]
    table = table[[*table.columns.drop(traits), *traits]]  # last, as later columns of a CSV file go
    table.attrs = run
    return table


def failures(scores: pd.DataFrame) -> str:
    """Return a line for each method and cause that names the items that failed, or else ""."""
    failed = scores[_has_error(scores)]
    causes = failed.groupby(["method", "error"], sort=False)["item"]
    return "\n".join(
        f"{method} failed on {', '.join(map(str, items))} ({error})"
        for (method, error), items in causes
    )


def _has_error(scores: pd.DataFrame) -> pd.Series:
    return scores["error"].notna() & (scores["error"] != "")  # read from CSV, no error is NaN


def _shared_items(scores: pd.DataFrame, baseline: str) -> pd.Index:
    """Return the items that every method scored, apart from a method that scored none."""
    lengths = scores[~_has_error(scores)].pivot(index="item", columns="method", values="words")
    shared = lengths.dropna().index
    if baseline not in lengths or shared.empty:
        raise ValueError(f"no item was scored by the baseline and all the rest\n{failures(scores)}")
    left_out = [item for item in scores["item"].unique() if item not in shared]
    lines = [f"every mean leaves out {', '.join(left_out)}" if left_out else "", failures(scores)]
    if any(lines):
        warnings.warn("\n".join(filter(None, lines)), stacklevel=3)
    return shared


def _compare_on(
    metric: str, scores: pd.DataFrame, items: pd.Index, baseline: str, seed: int
) -> pd.DataFrame:
    """Return a row for each method on one corpus and one metric."""
    wide = scores.pivot(index="item", columns="method", values=metric).loc[items]
    rows = []
    for method in scores["method"].unique():
        values = wide[method].dropna()
        row = {"method": method, "metric": metric, "items": len(values), "mean": values.mean()}
        row["low"], row["high"] = interval(values.to_numpy(), seed)

        gaps = (wide[method] - wide[baseline]).dropna()
        if method == baseline:
            gaps = gaps.iloc[:0]  # it is not compared with itself
        row["difference"] = gaps.mean()
        row["difference_low"], row["difference_high"] = interval(gaps.to_numpy(), seed)
        row["p"] = paired_p(gaps.to_numpy(), seed)
        rows.append(row)
    table = pd.DataFrame(rows)
    return table.assign(p_holm=holm(table["p"].to_numpy()))


def _totals(scores: pd.DataFrame, items: pd.Index) -> pd.DataFrame:
    """For each method, count its failures and its cut summaries, and average its traits."""
    compared = scores[scores["item"].isin(items)].groupby("method")
    totals = _has_error(scores).groupby(scores["method"]).sum().to_frame("failed")
    totals["over_cap"] = compared["over_cap"].sum().reindex(totals.index, fill_value=0).astype(int)
    return totals.join(compared[[name for name in TRAITS if name in scores]].mean())
