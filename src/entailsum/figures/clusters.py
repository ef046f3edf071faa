"""Pictures of spectral clustering, and of what ATESC's two steps keep."""

from collections.abc import Mapping, Sequence

import numpy as np
import seaborn as sns
from matplotlib.colors import to_hex
from matplotlib.patches import Patch

from entailsum.figures.style import BLUE, MARKERS, ORANGE, Chart, canvas, style
from entailsum.pool import Pool

MOST_NUMBERED = 40  # sentences; a larger embedding is drawn as plain dots
MOST_DOCUMENTS = 12
MOST_OUTLINED = 80  # sentences in a document's bar; more would be hidden by their outlines
MARKER_ROOM = 0.05  # the share of each axis that a numbered marker takes up
CLUSTER_COLOURS = sns.color_palette("pastel")
STAGES = {
    "dropped in step 1": "#e2e2e2",
    "dropped in step 2": to_hex(BLUE),
    "in the summary": to_hex(ORANGE),
}


@style()
def labelled_points(
    points: np.ndarray, labelings: Mapping[str, np.ndarray], alt: str = ""
) -> Chart:
    """Draw the same points in the plane, coloured by each of two or more clusterings."""
    figure, axes = canvas(3.5, ncols=len(labelings))
    for ax, (name, labels) in zip(axes, labelings.items(), strict=True):
        sns.scatterplot(x=points[:, 0], y=points[:, 1], hue=labels, style=labels, legend="", ax=ax)
        ax.set(title=name, aspect="equal", xticks=[], yticks=[], frame_on=False)
    return Chart(figure, alt or f"{len(points)} points, coloured by {' and by '.join(labelings)}.")


@style()
def embedding(points: np.ndarray, clusters: Sequence[Sequence[int]]) -> Chart:
    """Draw each sentence at its second and third spectral coordinates, marked by its cluster."""
    plane = _with_fixed_signs(points[:, 1:3])
    figure, ax = canvas(5.4)
    is_numbered = len(plane) <= MOST_NUMBERED
    if is_numbered:
        plane = _moved_apart(plane)
        for sentence, (x, y) in enumerate(plane):
            ax.text(x, y, str(sentence), ha="center", va="center_baseline", size=8)
    for number, cluster in enumerate(clusters):
        members = plane[list(cluster)]
        ax.plot(
            members[:, 0],
            members[:, 1],
            linestyle="",
            marker=MARKERS[number % len(MARKERS)],
            markersize=14 if is_numbered else 4,
            markerfacecolor=CLUSTER_COLOURS[number % len(CLUSTER_COLOURS)],
            markeredgecolor="grey",
            markeredgewidth=0.5,
            label=f"cluster {number}" if number < len(CLUSTER_COLOURS) else None,
        )
    ax.set(xlabel="second eigenvector", ylabel="third eigenvector")
    figure.legend(loc="outside right upper")
    return Chart(figure, f"Scatter plot of {len(plane)} sentences, in {len(clusters)} clusters.")


def _with_fixed_signs(vectors: np.ndarray) -> np.ndarray:
    """Flip each column so that its largest entry is positive, since its sign is arbitrary."""
    largest = [column[np.abs(column).argmax()] for column in vectors.T]
    return vectors * np.sign(largest)


def _moved_apart(points: np.ndarray) -> np.ndarray:
    """Return the points, each moved to the right until its marker hides no earlier one."""
    moved = points.copy()
    extent = np.ptp(points, axis=0).clip(min=1e-6)  # not zero, even if all the points coincide
    room = MARKER_ROOM * extent
    for i in range(len(moved)):
        while (np.abs(moved[:i] - moved[i]) < room).all(axis=1).any():
            moved[i, 0] += room[0] / 4
    return moved


@style()
def funnel(pool: Pool, kept: list[int], chosen: list[int]) -> Chart:
    """Draw each document as a bar of its sentences, coloured by the step that dropped each one."""
    colours = np.full(len(pool), STAGES["dropped in step 1"], dtype=object)
    colours[kept] = STAGES["dropped in step 2"]
    colours[chosen] = STAGES["in the summary"]

    documents = np.unique(pool.document)[:MOST_DOCUMENTS]
    figure, ax = canvas(1.3 + 0.42 * len(documents))
    for row, document in enumerate(documents):
        inside = pool.document == document
        lengths = pool.lengths[inside]
        starts = lengths.cumsum() - lengths
        outline = 1 if len(lengths) < MOST_OUTLINED else 0
        fills = colours[inside].tolist()
        ax.barh(row, lengths, left=starts, color=fills, edgecolor="white", linewidth=outline)
    ax.set_yticks(range(len(documents)), [f"document {document}" for document in documents])
    ax.set(xlabel="words from the start", xlim=(0, None), ylim=(len(documents) - 0.5, -0.5))
    ax.grid(False)
    key = [Patch(label=name, color=colour) for name, colour in STAGES.items()]
    figure.legend(handles=key, loc="outside upper center", ncols=3)
    alt = (
        f"A bar for each document, cut into its sentences. Of {len(pool)} sentences, "
        f"{len(kept)} survive step 1 and {len(chosen)} reach the summary."
    )
    return Chart(figure, alt)
