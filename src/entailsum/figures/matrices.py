"""Pictures of the entailment matrix, and of the words that it is made from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from entailsum.figures.style import BLUE, GREY, ORANGE, Chart, canvas, style
from entailsum.words import tokenize

SHADES = sns.color_palette("Blues", as_cmap=True).with_extremes(under="white")
ROLES = {"ylabel": "text: this sentence...", "xlabel": "hypothesis: ...entails this one"}
MOST_NUMBERED = 12  # rows; up to here every cell shows its number
MOST_DRAWN = 800  # rows, about one for each pixel; of a larger matrix, only some are drawn
MOST_LABELLED = 30  # rows; up to here every row has a label
MOST_EXACT = 100  # rows; up to here the darkest shade is kept for the highest score
FEW_ROWS = 6  # a matrix of up to these is drawn small, with large numbers
ABOVE_ZERO = 1e-9  # a score below this is left white


def draw_matrix(ax: Axes, matrix: Any, blocks: Sequence[int] = (), *, cbar: bool = False) -> None:
    """Shade a square array or table, and outline ``blocks`` of these sizes on its diagonal."""
    size = len(matrix)
    step = 1 + size // MOST_DRAWN
    shown = pd.DataFrame(matrix).iloc[::step, ::step]
    label_every = 1 if size <= MOST_LABELLED else len(shown) // 10
    sns.heatmap(
        shown,
        cmap=SHADES,
        vmin=ABOVE_ZERO,
        vmax=_darkest_score(shown.to_numpy()),
        cbar=cbar,
        annot=size <= MOST_NUMBERED,
        fmt=".2f",
        annot_kws={"size": 10 if size <= FEW_ROWS else 8},
        xticklabels=label_every,
        yticklabels=label_every,
        ax=ax,
    )
    ax.tick_params(labelsize=10 if size <= MOST_NUMBERED else 7, length=0)
    ax.tick_params(axis="y", rotation=0)
    ax.spines[:].set_visible(True)

    corner = 0.0
    for block in blocks:
        side = block / step
        outline = Rectangle((corner, corner), side, side, fill=False, edgecolor=ORANGE, linewidth=2)
        outline.set(clip_on=False, zorder=3)
        ax.add_patch(outline)
        corner += side


def _darkest_score(scores: np.ndarray) -> float:
    """Return the score that gets the darkest shade.

    In a large matrix the top 1% share that shade, or all the rest would be nearly white.
    """
    if len(scores) > MOST_EXACT and np.quantile(scores, 0.99) > 0:
        return np.quantile(scores, 0.99)
    return scores.max() or 1


@style()
def word_grid(sentences: Sequence[str], weights: dict[str, float]) -> Chart:
    """Draw which sentence holds which word, with each word's weight in its cells."""
    holds = np.array([[word in tokenize(sentence) for word in weights] for sentence in sentences])
    figure, ax = canvas(0.9 + 0.4 * len(sentences))
    values = holds * list(weights.values())
    notes = np.where(holds, np.char.mod("%g", values), "")
    sns.heatmap(holds, annot=notes, fmt="", cmap=["#f3f3f3", BLUE], cbar=False, linewidths=2, ax=ax)
    ax.set_xticklabels(list(weights), rotation=0)
    ax.tick_params(axis="y", rotation=0)
    ax.set(ylabel="sentence", title="The words of each sentence, and their weights")
    totals = ", ".join(f"{total:g}" for total in values.sum(axis=1))
    return Chart(figure, f"A grid of sentences by words. The rows' weights add up to {totals}.")


@style()
def heat_map(matrix: Any, *, title: str = "", blocks: Any = (), roles: bool = True) -> Chart:
    """Draw a matrix of scores. With ``roles``, its rows are texts and its columns hypotheses."""
    size = len(matrix)
    figure, ax = canvas(3.2, 4.4) if size <= FEW_ROWS else canvas(4.8, 6)
    draw_matrix(ax, matrix, blocks, cbar=size > MOST_NUMBERED)
    labels = ROLES if roles else {"xlabel": "sentence", "ylabel": "sentence"}
    ax.set(title=title, **labels)
    highest = np.asarray(matrix).max()
    alt = f"Heat map of the scores between {size} sentences, up to {highest:.2f}."
    return Chart(figure, f"{alt} {title}".strip())


@style()
def row_sums(matrix: np.ndarray, chosen: list[int]) -> Chart:
    """Draw the matrix beside its row sums, with the ``chosen`` sentences marked."""
    figure, (left, right) = canvas(5.2, ncols=2, width_ratios=(3, 1))
    draw_matrix(left, matrix)
    figure.colorbar(left.collections[0], location="top", label="entailment", aspect=35)
    left.set(**ROLES)
    rows = np.arange(len(matrix)) + 0.5  # the middle of each row of cells
    sums = matrix.sum(axis=1)
    right.hlines(rows, 0, sums, color=GREY, linewidth=min(8, 200 / len(matrix)))
    right.plot(sums[chosen], rows[chosen], "D", color=ORANGE, label="chosen", clip_on=False)
    right.set(xlabel="connectivity", xlim=(0, None), ylim=(len(matrix), 0), yticks=[])
    right.legend(loc="lower left", bbox_to_anchor=(0, 1))
    return Chart(figure, f"Heat map of entailment, and each row's sum. Chosen: {chosen}.")


@style()
def reordered(links: np.ndarray, clusters: Sequence[Sequence[int]]) -> Chart:
    """Draw a symmetric matrix in document order, and again with each cluster kept together."""
    order = [i for cluster in clusters for i in sorted(cluster)]
    sizes = [len(cluster) for cluster in clusters]
    figure, (left, right) = canvas(3.9, ncols=2)
    draw_matrix(left, links)
    draw_matrix(right, pd.DataFrame(links).iloc[order, order], sizes)
    left.set(title="In document order", ylabel="sentence")
    right.set(title="Sorted by cluster")
    return Chart(figure, f"Affinities in document order, and sorted into clusters of {sizes}.")
