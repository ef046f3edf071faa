"""Bar charts, line charts, scatter plots and histograms."""

from collections.abc import Mapping, Sequence
from textwrap import fill

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from entailsum.figures.style import BLUE, GREY, INK, ORANGE, Chart, canvas, style

MOST_DOTTED = 19  # points on a curve; with more, it is a plain line
MANY_POINTS = 200  # a scatter plot of more has smaller dots


@style()
def bars(
    values: Mapping[str, float],
    label: str,
    *,
    marked: Sequence[str] = (),
    legend: tuple[str, str] | None = None,
    digits: int = 2,
) -> Chart:
    """Draw a bar for each name, and make the ``marked`` ones stand out.

    ``legend`` says what the marked bars are, and then what the others are.
    """
    legend_inches = 0.3 if legend else 0
    figure, ax = canvas(0.9 + 0.36 * len(values) + legend_inches)
    marked_label, other_label = legend or (None, None)
    rows = list(enumerate(values.items()))
    marked_rows = {row: value for row, (name, value) in rows if name in marked}
    other_rows = {row: value for row, (name, value) in rows if name not in marked}
    draw_bars(ax, marked_rows, is_marked=True, label=marked_label, digits=digits)
    draw_bars(ax, other_rows, is_marked=False, label=other_label, digits=digits)
    ax.set_yticks(range(len(values)), [fill(name, width=34) for name in values])
    ax.set(xlabel=label, xmargin=0.1, xlim=(0, None), ylim=(len(values) - 0.4, -0.6))
    if legend:
        figure.legend(loc="outside upper right", ncols=2)
    listed = "; ".join(f"{name}, {value:.{digits}f}" for name, value in values.items())
    return Chart(figure, f"Bar chart of {label}: {listed}.")


def draw_bars(
    ax: Axes, values: Mapping[int, float], *, is_marked: bool, label: str | None, digits: int
) -> None:
    """Draw horizontal bars of one colour, each in the row that is its key, with their values."""
    colour = ORANGE if is_marked else BLUE
    hatch = "//" if is_marked else None
    drawn = ax.barh(list(values), list(values.values()), color=colour, hatch=hatch, label=label)
    ax.bar_label(drawn, fmt=f"%.{digits}f", padding=5)
    for row, value in values.items():
        if value == 0:  # a bar of no length gets a stroke, to show its colour
            ax.plot(0, row, "|", color=colour, markersize=18, markeredgewidth=4, clip_on=False)
    ax.grid(False, axis="y")


@style()
def curves(data: pd.DataFrame, *, mark: tuple[float, str] | None = None) -> Chart:
    """Draw each column against the index. ``mark`` is a place on the index, and its name."""
    figure, axes = canvas(2.8, ncols=data.shape[1], squeeze=False)
    marker = "o" if len(data) <= MOST_DOTTED else None
    for ax, name in zip(axes[0], data, strict=True):
        ax.plot(data[name], marker=marker, clip_on=False)
        top = 1.1 * data[name].max() or 1
        ax.set(title=name, xlabel=data.index.name, ylim=(0, top))
        ax.locator_params("x", integer=True)
        ax.locator_params("y", integer=pd.api.types.is_integer_dtype(data[name]))
        if mark:
            place, mark_name = mark
            ax.axvline(place, color=INK, linestyle=":", label=mark_name)
    if mark:
        axes[0, 0].legend(handlelength=1)
    courses = "; ".join(f"{name} {_course(column)}" for name, column in data.items())
    return Chart(figure, f"Line charts against {data.index.name}: {courses}.")


def _course(values: pd.Series) -> str:
    """Say where a curve starts and ends, and how high it gets if that is between the two."""
    first = values.iloc[0]
    last = values.iloc[-1]
    course = f"goes from {first:z.2f} to {last:z.2f}"
    if values.max() > max(first, last):
        course += f", with a peak of {values.max():.2f}"
    return course


@style()
def growth(seconds: pd.DataFrame) -> Chart:
    """Draw each column's times against the index, on log axes, where a power is a slope."""
    figure, ax = canvas(4.2)
    sns.lineplot(seconds, markers=True, markersize=7, ax=ax)
    ax.set(xscale="log", yscale="log", ylabel="seconds", xticks=seconds.index)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    sns.move_legend(ax, "lower left", bbox_to_anchor=(0, 1), ncols=2)
    return Chart(figure, f"Log-log chart of seconds, for: {'; '.join(seconds.columns)}.")


@style()
def length_scatter(lengths: np.ndarray, scores: np.ndarray, chosen: list[int]) -> Chart:
    """Draw each sentence's connectivity against its length."""
    figure, ax = canvas(3.4)
    ax.scatter(lengths, scores, color=BLUE, alpha=0.7, s=8 if len(scores) > MANY_POINTS else 36)
    ax.plot(lengths[chosen], scores[chosen], "D", color=ORANGE, ms=8, label="in the summary")
    ax.set(xlabel="words in the sentence", ylabel="connectivity")
    ax.legend()
    ax.locator_params("x", integer=True)
    return Chart(figure, f"Scatter plot of connectivity against length, {len(scores)} sentences.")


@style()
def histogram(values: np.ndarray, label: str, mark: tuple[float, str]) -> Chart:
    """Draw how often the values occur. ``mark`` is a value to draw a line at, and its name."""
    place, name = mark
    figure, ax = canvas(2.9)
    sns.histplot(values, bins=40, color=GREY, alpha=1, ax=ax)
    ax.axvline(place, color=ORANGE, linewidth=3, label=f"{name}: {place:.3f}")
    ax.set(xlabel=label, ylabel="count")
    ax.legend()
    ax.locator_params("y", integer=True)
    return Chart(figure, f"Histogram of {label}, with {name} marked at {place:.3f}.")
