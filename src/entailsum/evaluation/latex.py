"""What goes into the LaTeX table of a comparison: its rows, columns, marks and caption."""

import re

import pandas as pd

from entailsum.evaluation.captions import ROUGE_COLUMN, caption, metric_name, number_format
from entailsum.evaluation.typesetting import Cell, Column, Row, escape_breakable, typeset

SIGNIFICANT = 0.05
UP = r"\rlap{$^\uparrow$}"
DOWN = r"\rlap{$^\downarrow$}"
TRAITS = {"words": "Words", "novel_bigrams": "Novel"}  # for these, no value is the best
HEADINGS = TRAITS | {"faithfulness": "Faithful", "supported_share": "Supported"}
LABEL = re.compile(r"[\w:.+/-]+")  # tab:main-results


def latex(table: pd.DataFrame, label: str | None = None) -> str:
    """Return a table with a row for each system. It needs the package booktabs.

    The columns are the metrics, and with several corpora each has a group of rows. If there is
    only one metric, the corpora are the columns instead.
    """
    if label is None:
        label = _default_label(table)
    elif not LABEL.fullmatch(label):
        raise ValueError(
            f"label must be letters, digits and :.+/-_, such as 'tab:a', not {label!r}"
        )
    metrics = list(table["metric"].unique())
    has_corpora = table["corpus"].nunique() > 1
    has_groups = has_corpora and len(metrics) > 1
    text = caption(table)
    groups = table["corpus"] if has_groups else [""] * len(table)
    rows = [Row(str(group), str(name)) for group, name in zip(groups, table["method"], strict=True)]
    table = pd.DataFrame(table).assign(row=rows)

    if has_corpora and not has_groups:
        parts = table.groupby("corpus", sort=False)
        columns = [Column(str(corpus), _scores(part, table)) for corpus, part in parts]
    else:
        parts = table.groupby("metric", sort=False)
        columns = [Column(_heading(name, metrics), _scores(part, part)) for name, part in parts]
    columns += [_trait(table, name) for name in TRAITS if name in table and name not in metrics]
    legend = f"{escape_breakable(text)} {_legend(table, metrics)}"
    return typeset(list(dict.fromkeys(rows)), columns, legend, label)


def _scores(part: pd.DataFrame, alike: pd.DataFrame) -> dict[Row, Cell]:
    """Return one column's cells, with as many decimals as the means of ``alike`` need.

    The best on each corpus is bold. The oracle has seen the references, so it never counts.
    """
    metric = part["metric"].iloc[0]
    number = number_format(metric, alike["mean"])
    cells = {}
    for _, scores in part.dropna(subset="mean").groupby("corpus"):
        rivals = scores.loc[~scores["oracle"], "mean"]
        best = number(rivals.min() if metric == "seconds" else rivals.max())
        for score in scores.itertuples():
            text = number(score.mean)
            is_best = text == best and not score.oracle and metric not in TRAITS
            mark = ""
            if score.p_holm < SIGNIFICANT:
                mark = UP if score.difference > 0 else DOWN
            cells[score.row] = Cell(text, is_best, mark)
    return cells


def _trait(table: pd.DataFrame, trait: str) -> Column:
    """Return each system's length or novelty. Where corpora share a row, it is over all items."""
    known = table.dropna(subset=trait)
    totals = (known[trait] * known["items"]).groupby(known["row"], sort=False).sum()
    means = totals / known["items"].groupby(known["row"], sort=False).sum()
    number = number_format(trait, means)
    return Column(TRAITS[trait], {row: Cell(number(mean)) for row, mean in means.dropna().items()})


def _heading(metric: str, metrics: list[str]) -> str:
    if metric in HEADINGS:
        return HEADINGS[metric]
    if ROUGE_COLUMN.fullmatch(metric) and len(metrics) > 1:
        return metric_name(metric).replace("ROUGE", "R").removesuffix(" F1")
    return metric_name(metric)


def _legend(table: pd.DataFrame, metrics: list[str]) -> str:
    """Return the part of the caption that explains the short headings and the marks, as LaTeX."""
    sentences = []
    parts = {found["part"] for found in map(ROUGE_COLUMN.fullmatch, metrics) if found}
    if parts and len(metrics) > 1:
        unless = "" if parts == {"f1"} else ", or with P or R after it, precision or recall"
        sentences.append(f"R stands for ROUGE F1{unless}.")
    oracle = ", the oracle aside" if table["oracle"].any() else ""
    baseline = escape_breakable(str(table["baseline"].iloc[0]))
    sentences.append(
        rf"Bold: the best{oracle}. $\uparrow$ and $\downarrow$: above or below {baseline} "
        rf"at $p < {SIGNIFICANT}$ (paired permutation test, Holm-corrected over the systems)."
    )
    return " ".join(sentences)


def _default_label(table: pd.DataFrame) -> str:
    """Return a label such as tab:aclsum, or tab:aclsum-rouge-2-f1 for a table of one metric."""
    names = list(table["corpus"].unique())
    if table["metric"].nunique() == 1:
        names.append(table["metric"].iloc[0])
    words = re.findall(r"[a-z0-9]+", " ".join(map(str, names)).lower())
    return "tab:" + ("-".join(words) or "results")
