"""Pictures of the coverage method at work, and of stored comparisons."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import seaborn as sns

from entailsum.coverage.problem import Problem
from entailsum.figures.matrices import SHADES
from entailsum.figures.style import BLUE, INK, ORANGE, Chart, canvas, style

MOST_STEPS = 12  # in the picture of gains
MOST_RIVALS = 18  # sentences that it shows beside the picks


@style()
def falling_gains(problem: Problem, chosen: list[int]) -> Chart:
    """Draw what the strongest sentences would gain for their cost, before each greedy pick."""

    def rate(i: int, before: list[int]) -> float:
        return (problem.value([*before, i]) - problem.value(before)) / problem.costs[i]

    picks: list[int] = []
    for _ in chosen[:MOST_STEPS]:
        picks.append(max((i for i in chosen if i not in picks), key=lambda i: rate(i, picks)))
    strongest = sorted(problem.worth, key=lambda i: -rate(i, []))[:MOST_RIVALS]
    shown = picks + [i for i in strongest if i not in picks]
    gains = np.full((len(picks), len(shown)), np.nan)
    for step in range(len(picks)):
        gains[step, step:] = [rate(i, picks[:step]) for i in shown[step:]]

    figure, ax = canvas(1.4 + 0.36 * len(picks))
    if picks:
        best_gain = np.nanmax(gains) or 1
        steps = range(1, len(picks) + 1)
        percent = pd.DataFrame(100 * gains / best_gain, index=steps, columns=shown)
        numbers = {"annot": True, "fmt": ".0f", "annot_kws": {"size": 8}, "xticklabels": True}
        sns.heatmap(percent, cmap=SHADES, vmin=0, cbar=False, linewidths=1, ax=ax, **numbers)
    for step in range(len(picks)):
        square = np.add(step, [[0, 1, 1, 0], [0, 0, 1, 1]])
        ax.fill(*square, fill=False, edgecolor=ORANGE, linewidth=2.5, clip_on=False, zorder=3)
    ax.grid(False)
    ax.tick_params(axis="y", rotation=0)
    ax.set(xlabel="sentence", ylabel="step", title="Gain for its length, the best being 100")
    alt = "Heat map of the strongest sentences' gains, which fall from one step to the next."
    return Chart(figure, f"{alt} The picks are {', '.join(map(str, picks)) or 'none'}.")


@style()
def dot_plot(
    results: pd.DataFrame, label: str, *, marked: Collection[str] = (), zero: bool = False
) -> Chart:
    """Draw a dot and a line for each row of ``results``. Its columns are value, low and high."""
    figure, ax = canvas(0.9 + 0.3 * len(results))
    if zero:
        ax.axvline(0, color=INK, linestyle=":")
    told = []
    for row, (name, value, low, high) in enumerate(results.itertuples()):
        colour = ORANGE if name in marked else BLUE
        marker = "s" if name in marked else "o"
        ax.plot([low, high], [row, row], color=colour, linewidth=2)
        ax.plot(value, row, marker, color=colour)
        ax.annotate(
            f"{value:z.1f}", (high, row), xytext=(7, 0), textcoords="offset points", va="center"
        )
        told.append(f"{name}, {value:z.1f}")
    ax.set_yticks(range(len(results)), results.index)
    ax.set(xlabel=label, ylim=(len(results) - 0.5, -0.5))
    ax.margins(x=0.1)
    ax.grid(False, axis="y")
    return Chart(figure, f"Dot plot of {label}: {'; '.join(told)}.")


@style()
def weight_bars(weights: pd.Series) -> Chart:
    """Draw a bar for each weight: to the right if it helps a sentence, to the left if it hurts."""
    figure, ax = canvas(0.8 + 0.24 * len(weights))
    colours = [BLUE if weight > 0 else ORANGE for weight in weights]
    bars = ax.barh(weights.index, weights, color=colours)
    ax.bar_label(bars, fmt="%+.1f", padding=4)
    ax.axvline(0, color=INK, linewidth=1)
    ax.set(xlabel="weight", xmargin=0.12, ylim=(len(weights) - 0.4, -0.6))
    ax.grid(False, axis="y")
    listed = "; ".join(f"{name}, {weight:+.1f}" for name, weight in weights.items())
    return Chart(figure, f"Bar chart of weights: {listed}.")
