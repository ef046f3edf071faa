"""A comparison as CSV, Markdown, or the LaTeX table that a paper prints."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from entailsum.support.checks import check_choice
from entailsum.support.files import csv_text, excel_csv, write_whole

SIGNIFICANT = 0.05
LATEX_ESCAPES = str.maketrans(
    {mark: rf"\{mark}" for mark in "&%$#_{}"}
    | {mark: f"${mark}$" for mark in "<>|"}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # at the start of a row, LaTeX reads these as options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
)


def export(table: pd.DataFrame, format: str = "markdown") -> str:
    """A table from ``compare`` as ``"csv"`` (every digit), ``"markdown"`` or ``"latex"``."""
    check_choice("format", format, ("csv", "markdown", "latex"))
    if format == "markdown":
        printed = for_print(table)
        return markdown([list(printed), *printed.to_numpy().tolist()])
    return as_csv(table) if format == "csv" else latex(table)


def save_comparison(
    table: pd.DataFrame, folder: str | os.PathLike[str], inputs: Iterable[str] = ()
) -> None:
    """Write a table from ``compare`` as comparison.csv, .md and .tex, but never over ``inputs``."""
    texts = {"csv": as_csv(table, for_excel=True), "md": export(table), "tex": latex(table)}
    for suffix, text in texts.items():
        write_whole(Path(folder).expanduser() / f"comparison.{suffix}", text, map(Path, inputs))


def as_csv(table: pd.DataFrame, *, for_excel: bool = False) -> str:
    """A table as CSV, with a missing number as an empty cell."""
    rows = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    return excel_csv(list(table), rows) if for_excel else csv_text(list(table), rows)


def markdown(rows: Sequence[Sequence[str]]) -> str:
    """A header and rows as a Markdown table in which every cell stays text."""
    special = re.compile(r"[\\`*$|&~]|<(?!\d)|\](?=\()|(?<![^\W_])_|_(?![^\W_])")
    cells = [[special.sub(r"\\\g<0>", " ".join(cell.split())) for cell in row] for row in rows]
    cells.insert(1, ["---"] * len(rows[0]))
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def for_print(table: pd.DataFrame) -> pd.DataFrame:
    """A table from ``compare`` as text, with ROUGE in percent and each interval by its mean."""

    def spread(row: pd.Series, columns: list[str], sign: str) -> str:
        numbers = [_number(value, row["metric"], sign) for value in row[columns].dropna()]
        return "{} [{}, {}]".format(*numbers) if len(numbers) == 3 else "".join(numbers)

    def chance(p: float) -> str:
        return "" if np.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"

    corpus = ["corpus"] if table["corpus"].nunique() > 1 else []
    gaps = ["difference", "difference_low", "difference_high"]
    printed = table[[*corpus, "metric", "method", "items"]].astype(str)
    printed["mean [95% interval]"] = table.apply(spread, axis=1, args=(["mean", "low", "high"], ""))
    printed[f"against {table['baseline'].iloc[0]}"] = table.apply(spread, axis=1, args=(gaps, "+"))
    printed["p (Holm)"] = table["p_holm"].map(chance)
    return printed.join(table[[c for c in ("failed", "over_cap") if table[c].any()]].astype(str))


def latex(table: pd.DataFrame) -> str:
    """A row for each system and a column for each corpus and metric. It needs booktabs."""
    methods, corpora = list(table["method"].unique()), list(table["corpus"].unique())
    columns = [["System", *map(_escape, methods)]]
    for (corpus, metric), rows in table.groupby(["corpus", "metric"], sort=False):
        by_corpus = len(corpora) > 1 and table["metric"].nunique() == 1
        columns.append([_escape(corpus if by_corpus else _label(metric)), *_cells(rows, methods)])
    lines = [" & ".join(row) + r" \\" for row in zip(*columns, strict=True)]
    lines.insert(1, r"\midrule")
    width = table["metric"].nunique()
    if len(corpora) > 1 and width > 1:
        spans = [rf" & \multicolumn{{{width}}}{{c}}{{{_escape(name)}}}" for name in corpora]
        lines[0] = lines[0].replace("ROUGE-", "R-")  # or the table is wider than a page
        lines.insert(0, "".join(spans) + r" \\")
    start = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{l{'r' * (len(columns) - 1)}}}"]
    end = [r"\end{tabular}", rf"\caption{{{_caption(table)}}}", r"\end{table}"]
    return "\n".join([*start, r"\toprule", *lines, r"\bottomrule", *end, ""])


def _cells(rows: pd.DataFrame, methods: list[str]) -> list[str]:
    """One column. The oracle has seen the references, so it is never marked as the best."""
    metric, rivals = rows["metric"].iloc[0], rows.loc[~rows["oracle"], "mean"]
    best = _number(rivals.min() if metric == "seconds" else rivals.max(), metric)
    cells = dict.fromkeys(methods, "--")
    for row in rows.dropna(subset="mean").itertuples():
        cell = _number(row.mean, metric)
        if cell == best and not row.oracle and metric != "words":
            cell = rf"\textbf{{{cell}}}"
        if row.p_holm < SIGNIFICANT:
            cell += r"\rlap{$^\uparrow$}" if row.difference > 0 else r"\rlap{$^\downarrow$}"
        cells[row.method] = cell
    return list(cells.values())


def _caption(table: pd.DataFrame) -> str:
    run, sizes = table.attrs, table.groupby("corpus", sort=False)["items"].max()
    corpora = ", ".join(f"{name} ({size:,} items)" for name, size in sizes.items())
    what = _label(table["metric"].iloc[0]) if table["metric"].nunique() == 1 else "scores"
    text = f"Mean {what} on {corpora}. "
    if "words" in run:  # a table that was read from a file no longer knows its settings
        cap = f"{run['sentences']} sentences" if run.get("sentences") else f"{run['words']} words"
        cap = cap.replace("% words", "% of the source's words").replace("None words", "none")
        cut = ", at which references are cut too" if run["protocol"] == "duc" else ""
        text += f"Length limit: {cap}{cut}. ROUGE is in percent, "
        text += f"{'with' if run['stem'] else 'without'} stemming, with stop words, "
        text += "summary-level ROUGE-L and references pooled. "
    oracle = ", the oracle aside" if table["oracle"].any() else ""
    return _escape(text) + (
        rf"Bold: the best{oracle}. $\uparrow$ and $\downarrow$: above or below "
        rf"{_escape(table['baseline'].iloc[0])} at $p < {SIGNIFICANT}$ "
        "(paired permutation test, Holm-corrected in each column)."
    )


def _label(metric: str) -> str:
    """``rouge_su4_f1`` as ``ROUGE-SU4 F1``."""
    found = re.fullmatch(r"rouge_(\w+)_(f1|p|r)(?:recision|ecall)?", metric)
    return f"ROUGE-{found[1]} {found[2]}".upper() if found else metric.replace("_", " ")


def _number(value: float, metric: str, sign: str = "") -> str:
    return f"{100 * value:{sign}.1f}" if metric.startswith("rouge") else f"{value:{sign}.3g}"


def _escape(text: object) -> str:
    return str(text).translate(LATEX_ESCAPES)
