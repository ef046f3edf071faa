"""The words and numbers of a printed table: its caption, and each metric's name and precision."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from entailsum.methods import METHODS
from entailsum.support.messages import plural

ROUGE_COLUMN = re.compile(r"rouge_(?P<kind>\w+)_(?P<part>f1|precision|recall)")  # rouge_su4_f1
ROUGE_PARTS = {"f1": "F1", "precision": "P", "recall": "R"}
PERCENTAGES = ("novel_bigrams", "supported_share")
SIGNIFICANT_DIGITS = 3  # of the largest number in a column of any other metric
MOST_DECIMALS = 6


def metric_name(metric: str) -> str:
    """Return a metric's name as it is printed.

    >>> metric_name("rouge_su4_f1"), metric_name("idf_share")
    ('ROUGE-SU4 F1', 'idf share')
    """
    if found := ROUGE_COLUMN.fullmatch(metric):
        return f"ROUGE-{found['kind'].upper()} {ROUGE_PARTS[found['part']]}"
    return metric.replace("_", " ")


def number_format(metric: str, values: Iterable[float]) -> Callable[..., str]:
    """Return a function that prints any of a metric's ``values`` with the same decimals.

    >>> list(map(number_format("seconds", [12.5, 0.25]), [12.5, 3]))
    ['12.5', '3.0']
    """
    scale = 100 if ROUGE_COLUMN.fullmatch(metric) or metric in PERCENTAGES else 1
    if scale == 100 or metric == "words":
        decimals = 1
    else:
        largest = max((abs(value) for value in values if math.isfinite(value)), default=0) or 1
        leading_place = math.floor(math.log10(largest))
        decimals = min(max(SIGNIFICANT_DIGITS - 1 - leading_place, 0), MOST_DECIMALS)
    return lambda value, sign="": f"{scale * value:{sign}.{decimals}f}"


def caption(table: pd.DataFrame) -> str:
    """Describe the experiment behind a table from ``compare``, in plain text."""
    run = table.attrs
    sizes = table.groupby("corpus", sort=False)["items"].max()
    corpora = ", ".join(f"{name} ({plural(size, 'item')})" for name, size in sizes.items())
    metrics = list(table["metric"].unique())
    what = metric_name(metrics[0]) if len(metrics) == 1 else "scores"

    sentences = [f"Mean {what} on {corpora}."]
    if table["failed"].any():
        sentences.append("Items on which a system failed are left out.")
    if "words" in run:  # a table that was read from a CSV file no longer knows its settings
        systems = {name: run["methods"].get(name) for name in table["method"].unique()}
        systems = {name: about for name, about in systems.items() if about}
        sentences.append(_length_limits(run, systems))
        sentences += [
            _opening(name, run, about) for name, about in systems.items() if about.get("opening")
        ]
    sentences += _cuts(table)
    if "words" in run and any(map(ROUGE_COLUMN.fullmatch, metrics)):
        stemming = "with" if run["stem"] else "without"
        sentences.append(
            f"ROUGE is in percent, {stemming} stemming, with stop words, "
            "summary-level ROUGE-L and references pooled."
        )
    if run.get("faithfulness") and "faithfulness" in metrics:
        sentences.append(f"Faithfulness is checked by {run['faithfulness']['model']}.")
    if "supported_share" in metrics:
        sentences.append("Supported: percent of claims.")
    if "words" in table:
        sentences.append("Words: length as written.")
    if "novel_bigrams" in table:
        sentences.append("Novel: percent of word pairs that are not in the source.")
    return " ".join(sentences)


def _length_limits(run: dict[str, Any], systems: dict[str, Any]) -> str:
    """Say what the cap was, and which systems wrote to a length of their own."""
    by_length = defaultdict(list)
    for name, about in systems.items():
        by_length[_length(about.get("length", {}))].append(name)
    without_own = by_length.pop("none", [])
    own = [f"{length} for {_listed(names)}" for length, names in by_length.items()]

    cap = _length(run)
    if cap == "none":
        if own and without_own:
            own.append(f"none for {_listed(without_own)}")
        return f"Length limit: {'; '.join(own) or cap}."
    if run["protocol"] == "duc":
        cap += ", at which summaries and references are cut"
    if own:
        return f"Length limit: {cap}. Lengths asked for: {'; '.join(own)}."
    return f"Length limit: {cap}."


def _length(length: dict[str, Any]) -> str:
    words = length.get("words")
    if isinstance(words, str):
        return f"{words.strip()} of the source's words"
    if words:
        return plural(words, "word")
    return plural(length["sentences"], "sentence") if length.get("sentences") else "none"


def _opening(name: str, run: dict[str, Any], about: dict[str, Any]) -> str:
    if (about.get("length") or run).get("sentences"):
        return f"Here {name} is the first sentences."
    return f"Here {name} is the opening, cut exactly at the limit."


def _cuts(table: pd.DataFrame) -> list[str]:
    """Say whose summaries passed the cap. Under DUC's protocol, the package's are meant to."""
    run = table.attrs
    by_corpus = table.groupby(["method", "corpus"], sort=False)[["over_cap", "items"]].max()
    counts = []
    for name, row in by_corpus.groupby("method", sort=False).sum().iterrows():
        is_ours = run.get("methods", {}).get(name, {}).get("source") in METHODS
        if row["over_cap"] and not (is_ours and run["protocol"] == "duc"):
            counts.append(f"{row['over_cap']:,} of {row['items']:,} by {name}")
    return [f"Summaries cut to the limit before scoring: {'; '.join(counts)}."] if counts else []


def _listed(names: list[str]) -> str:
    *others, last = map(str, names)
    return f"{', '.join(others)} and {last}" if others else last
