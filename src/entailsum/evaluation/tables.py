"""A comparison as CSV, Markdown, or the LaTeX table that a paper prints."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from entailsum.evaluation.captions import caption, number_format
from entailsum.evaluation.latex import latex
from entailsum.support.checks import check_choice
from entailsum.support.files import check_not_input, csv_text, excel_csv
from entailsum.support.outputs import locked_folder

COMPARISON_FILES = ("comparison.csv", "comparison.md", "comparison.tex")
TRAIT_HEADINGS = {"words": "words", "novel_bigrams": "novel pairs"}
SMALLEST_P = 0.001
MARKDOWN_MARK = re.compile(
    r"""[\\`*$|&~]
    | <(?!\d)                     # a tag, but not <0.001
    | \](?=\()                    # a link, but not [1.0, 2.0]
    | (?<![^\W_])_ | _(?![^\W_])  # emphasis, but not the underscores of rouge_2_f1""",
    re.VERBOSE,
)


def export(table: pd.DataFrame, format: str = "markdown", *, label: str | None = None) -> str:
    """Return a table from ``compare`` as ``"markdown"``, ``"latex"`` or ``"csv"``.

    The first two have a caption, and CSV has every digit. ``label`` is the LaTeX table's, which is
    otherwise made from the names of the corpora.
    """
    check_choice("format", format, ("csv", "markdown", "latex"))
    if format == "csv":
        return as_csv(table)
    if format == "latex":
        return latex(table, label)
    printed = for_print(table)
    rows = [list(printed), *printed.to_numpy().tolist()]
    return f"{markdown(rows)}\n{_as_markdown(caption(table))}\n"


def save_comparison(
    table: pd.DataFrame, folder: str | os.PathLike[str], inputs: Iterable[str] = ()
) -> None:
    """Write a table from ``compare`` as comparison.csv, comparison.md and comparison.tex.

    A file that was edited, or that the package did not write, is kept, with a warning. One that is
    among ``inputs`` is an error.
    """
    path = Path(folder).expanduser()
    files = [Path(name) for name in inputs]
    for name in COMPARISON_FILES:
        check_not_input(path / name, files)
    texts = (as_csv(table, for_excel=True), export(table, "markdown"), export(table, "latex"))
    notes: list[str] = []
    with locked_folder(path, files, notes) as output:
        output.write(dict(zip(COMPARISON_FILES, texts, strict=True)))
    for note in notes:
        warnings.warn(note, stacklevel=2)


def as_csv(table: pd.DataFrame, *, for_excel: bool = False) -> str:
    """Return a table as CSV, with a missing number as an empty cell."""
    rows = table.astype(object).where(table.notna(), "").to_numpy().tolist()
    return excel_csv(list(table), rows) if for_excel else csv_text(list(table), rows)


def markdown(rows: Sequence[Sequence[str]]) -> str:
    """Return a header and rows as a Markdown table in which every cell stays text."""
    cells = [[_as_markdown(cell) for cell in row] for row in rows]
    cells.insert(1, ["---"] * len(rows[0]))
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def for_print(table: pd.DataFrame) -> pd.DataFrame:
    """Return a table from ``compare`` as text, with ROUGE in percent and each mean's interval."""
    corpus = ["corpus"] if table["corpus"].nunique() > 1 else []
    printed = table[[*corpus, "metric", "method", "items"]].astype(str)
    printed["mean [95% interval]"] = _with_intervals(table, ["mean", "low", "high"], sign="")
    gaps = ["difference", "difference_low", "difference_high"]
    printed[f"against {table['baseline'].iloc[0]}"] = _with_intervals(table, gaps, sign="+")
    printed["p (Holm)"] = table["p_holm"].map(_printed_p)
    for count in ("failed", "over_cap"):
        if table[count].any():
            printed[count] = table[count].astype(str)
    for trait, heading in TRAIT_HEADINGS.items():
        if trait in table:
            number = number_format(trait, table[trait])
            printed[heading] = ["" if pd.isna(value) else number(value) for value in table[trait]]
    return printed


def _with_intervals(table: pd.DataFrame, columns: list[str], sign: str) -> list[str]:
    """Print a value and its interval, from three columns, as in "28.5 [27.1, 29.9]"."""
    formats = {name: number_format(name, means) for name, means in table.groupby("metric")["mean"]}
    cells = []
    for metric, value, low, high in table[["metric", *columns]].itertuples(index=False):
        number = formats[metric]
        cell = "" if pd.isna(value) else number(value, sign)
        if not pd.isna(low):
            cell += f" [{number(low, sign)}, {number(high, sign)}]"
        cells.append(cell)
    return cells


def _printed_p(p: float) -> str:
    if pd.isna(p):
        return ""
    return f"<{SMALLEST_P}" if p < SMALLEST_P else f"{p:.3f}"


def _as_markdown(text: str) -> str:
    return MARKDOWN_MARK.sub(r"\\\g<0>", " ".join(text.split()))
