"""Figures of evaluation: what ROUGE matches, and how sure a mean is."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
import pandas as pd

from entailsum.figures.style import BLUE, INK, ORANGE, Chart, canvas, style


@style()
def match_grid(summary: Sequence[str], reference: Sequence[str]) -> Chart:
    """Draw a dot where two words are equal, and link the two dots of each shared bigram."""
    figure, ax = canvas(3.8, 6)
    same = np.equal.outer(np.array(reference, object), np.array(summary, object))
    rows, columns = np.nonzero(same)
    ax.scatter(columns, rows, s=130, color=BLUE, zorder=3, label="the same word")
    next_is_same = same[1:, 1:]
    bigrams = np.argwhere(same[:-1, :-1] & next_is_same)
    for number, (row, column) in enumerate(bigrams):
        label = "the same bigram" if number == 0 else None  # one entry in the legend
        ax.plot([column, column + 1], [row, row + 1], color=ORANGE, linewidth=5, label=label)
    ax.set_xticks(range(len(summary)), summary)
    ax.set_yticks(range(len(reference)), reference)
    ax.set(xlabel="summary", ylabel="reference")
    ax.set(xlim=(-0.5, len(summary) - 0.5), ylim=(len(reference) - 0.5, -0.5))
    figure.legend(loc="outside upper right", ncols=2)
    found = f"{len(rows)} dots mark equal words, and {len(bigrams)} diagonal links shared bigrams"
    return Chart(figure, f"Grid of the summary's words against the reference's: {found}.")


@style()
def intervals(comparison: pd.DataFrame) -> Chart:
    """Draw each mean and its difference from the baseline, from ``compare``'s rows for a metric."""
    rows = comparison.dropna(subset="mean").sort_values("mean")
    baseline = rows["baseline"].iloc[0]
    metric = rows["metric"].iloc[0]
    places = range(len(rows))
    colours = [ORANGE if method == baseline else BLUE for method in rows["method"]]
    figure, (left, right) = canvas(1.2 + 0.34 * len(rows), ncols=2, sharey=True)

    left.hlines(places, rows["low"], rows["high"], colours, linewidth=2)
    left.scatter(rows["mean"], places, color=colours, zorder=3)
    left.set_yticks(places, [fill(name, width=28) for name in rows["method"]])
    left.set(title="Mean, with 95% interval", xlabel=metric)

    right.hlines(places, rows["difference_low"], rows["difference_high"], colours, linewidth=2)
    right.scatter(rows["difference"].fillna(0), places, color=colours, zorder=3)
    right.axvline(0, color=INK, linestyle=":")
    right.set(title=fill(f"Difference from {baseline}", width=30), xlabel=metric)

    listed = "; ".join(f"{row.method}, {row.mean:.3f}" for row in rows[::-1].itertuples())
    return Chart(figure, f"Means of {metric} with intervals, and paired differences: {listed}.")
