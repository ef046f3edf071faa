"""From a row for each item to a row for each method: means, intervals and paired tests."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from entailsum.support.checks import check_choice

RESAMPLES = 9999
HEADLINE = ("rouge_1_f1", "rouge_2_f1", "rouge_l_f1", "rouge_su4_f1")


def interval(values: np.ndarray, seed: int = 0) -> tuple[float, float]:
    """The percentile bootstrap's 95% interval for the mean. One value has none."""
    if len(values) < 2:
        return np.nan, np.nan
    rng = np.random.default_rng(seed)
    found = stats.bootstrap(
        (values,), np.mean, n_resamples=RESAMPLES, batch=500, method="percentile", random_state=rng
    )
    return tuple(found.confidence_interval)


def paired_p(differences: np.ndarray, seed: int = 0) -> float:
    """The two-sided p of a mean difference, from swapping the two systems within items."""
    if len(differences) < 2:
        return np.nan
    return stats.permutation_test(
        (differences,),
        np.mean,
        permutation_type="samples",
        n_resamples=RESAMPLES,
        batch=500,
        random_state=np.random.default_rng(seed),
    ).pvalue


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's correction of a family of p-values. A NaN is no member of the family."""
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * (np.isfinite(p).sum() - np.arange(len(p))))
    return np.minimum(adjusted, 1)


def compare(
    scores: pd.DataFrame,
    baseline: str | None = None,
    metrics: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
) -> pd.DataFrame:
    """Each method's mean on each metric, and its difference from ``baseline`` (the first method).

    ``metrics`` are columns of ``scores``: by default the four ROUGE F1 scores and any that you
    added. Each corpus is compared apart. All its means are over the same items: one that any
    method failed on is left out for all, and a warning names it. ``p_holm`` allows for the number
    of methods compared on a metric.
    """
    methods = list(scores["method"].unique())
    baseline = methods[0] if baseline is None else baseline
    check_choice("baseline", baseline, methods)
    if metrics is None:
        metrics = [*HEADLINE, *scores.attrs.get("metrics", [])]
    metrics = [metrics] if isinstance(metrics, str) else metrics
    run = scores.attrs
    scores = pd.DataFrame(scores if "corpus" in scores else scores.assign(corpus="the corpus"))
    tables = []
    for corpus, rows in scores.groupby("corpus", sort=False):
        tables.append(_compare_one_corpus(rows, baseline, metrics, seed).assign(corpus=corpus))
    table = pd.concat(tables, ignore_index=True).assign(baseline=baseline)
    oracles = [
        name for name, about in run.get("methods", {}).items() if about["source"] == "oracle"
    ]
    table["oracle"] = table["method"].isin(["oracle", *oracles])
    table.attrs = run
    return table


def failures(scores: pd.DataFrame) -> str:
    """The items that failed, by method and cause; empty if none did."""
    failed = scores[_has_error(scores)]
    causes = failed.groupby(["method", "error"], sort=False)["item"]
    return "\n".join(
        f"{method} failed on {', '.join(map(str, items))} ({error})"
        for (method, error), items in causes
    )


def _has_error(scores: pd.DataFrame) -> pd.Series:
    return scores["error"].notna() & (scores["error"] != "")  # read from CSV, no error is NaN


def _compare_one_corpus(
    scores: pd.DataFrame, baseline: str, metrics: Sequence[str], seed: int
) -> pd.DataFrame:
    failed = _has_error(scores)
    scored = scores[~failed].pivot(index="item", columns="method", values="words").dropna()
    if baseline not in scored or scored.empty:
        raise ValueError(f"no item was scored by the baseline and all the rest\n{failures(scores)}")
    if left_out := [str(item) for item in scores["item"].unique() if item not in scored.index]:
        message = f"every mean leaves out {', '.join(left_out)}\n{failures(scores)}"
        warnings.warn(message, stacklevel=3)
    elif failed.any():
        warnings.warn(failures(scores), stacklevel=3)

    tables = []
    for metric in metrics:
        check_choice("metric", metric, list(scores.select_dtypes("number")))
        wide = scores.pivot(index="item", columns="method", values=metric).loc[scored.index]
        rows = []
        for method in scores["method"].unique():
            values, gaps = wide[method].dropna(), (wide[method] - wide[baseline]).dropna()
            row = {"method": method, "metric": metric, "items": len(values), "mean": values.mean()}
            row["low"], row["high"] = interval(values.to_numpy(), seed)
            gaps = gaps[:0] if method == baseline else gaps
            row["difference"] = gaps.mean()
            row["difference_low"], row["difference_high"] = interval(gaps.to_numpy(), seed)
            rows.append(row | {"p": paired_p(gaps.to_numpy(), seed)})
        tables.append(pd.DataFrame(rows).assign(p_holm=lambda table: holm(table["p"].to_numpy())))
    counts = scores.assign(failed=failed).groupby("method")[["failed", "over_cap"]].sum()
    return pd.concat(tables, ignore_index=True).join(counts, on="method")
