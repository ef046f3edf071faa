"""Pictures of entailment graphs and their covers. Sentences go clockwise from the top."""

from collections.abc import Collection, Mapping
from math import ceil

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from entailsum.cover import uncovered_edges
from entailsum.figures.style import BLUE, GREY, INK, ORANGE, PALE, RED, Chart, canvas, style
from entailsum.support.messages import plural

MOST_STRAIGHT = 12  # vertices; with more, a straight line between neighbours would be hidden
BEND = 0.45  # how strongly an edge is pulled towards the centre
MANY_EDGES = 60  # more than these are drawn thinner
FEW_VERTICES = 6  # a graph of up to these needs only a small panel
REACH = 1.18  # of the axes, round a circle of radius 1

Places = dict[int, np.ndarray]
Panel = tuple[nx.Graph, Collection[int] | None]  # a graph, and any vertices that are chosen


def draw_graph(ax: Axes, graph: nx.Graph, chosen: Collection[int] | None = None) -> None:
    """Draw a graph on a circle. Given ``chosen``, mark those vertices and the edges they miss."""
    angles = np.linspace(0, 2 * np.pi, len(graph), endpoint=False)
    points = np.column_stack([np.sin(angles), np.cos(angles)])
    places = dict(zip(graph, points, strict=True))
    _draw_edges(ax, graph, places, chosen)
    _draw_vertices(ax, graph, places, list(chosen or ()))
    ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect="equal", frame_on=False)
    ax.grid(False)


def _draw_edges(ax: Axes, graph: nx.Graph, places: Places, chosen: Collection[int] | None) -> None:
    bend = BEND if len(graph) > MOST_STRAIGHT else 0
    arcs = {(u, v): _arc(places[u], places[v], bend) for u, v in graph.edges}
    missed = [] if chosen is None else uncovered_edges(graph, chosen)
    dashed = [arcs.pop(edge) for edge in missed]
    solid = list(arcs.values())
    colour = BLUE if chosen is None else GREY
    width = 0.6 if len(solid) > MANY_EDGES else 1.3
    ax.add_collection(LineCollection(solid, color=colour, lw=width, label="covered edge"))
    ax.add_collection(LineCollection(dashed, color=RED, ls="--", lw=1.8, label="uncovered edge"))


def _arc(start: np.ndarray, end: np.ndarray, bend: float) -> np.ndarray:
    """Return points along a curve from ``start`` to ``end`` that sags towards the centre."""
    along = np.linspace(0, 1, 20)[:, None]
    straight = (1 - along) * start + along * end
    sag = bend * along * (1 - along)
    return straight - sag * (start + end)


def _draw_vertices(ax: Axes, graph: nx.Graph, places: Places, chosen: list[int]) -> None:
    diameter = min(22, 500 / len(graph))  # in points: smaller when the circle is crowded
    look = {"node_size": diameter**2, "edgecolors": INK, "linewidths": 0.5, "ax": ax}
    others = [vertex for vertex in graph if vertex not in chosen]
    fills = [PALE if graph.degree[vertex] else "white" for vertex in others]
    nx.draw_networkx_nodes(graph, places, others, node_color=fills, label="left out", **look)
    nx.draw_networkx_nodes(
        graph, places, chosen, node_color=[ORANGE], node_shape="s", label="chosen", **look
    )
    nx.draw_networkx_labels(graph, places, font_size=min(11, 0.6 * diameter), ax=ax)


def _panel_inches(panels: Collection[Panel]) -> float:
    """Return the height of one panel."""
    if all(len(graph) <= FEW_VERTICES for graph, _ in panels):
        return 2.6
    return 4.4 if len(panels) == 1 else 3.6


def _panels(panels: Mapping[str, Panel], *, has_key: bool) -> Chart:
    """Draw each panel under its title, two in a row."""
    rows = ceil(len(panels) / 2)
    columns = min(len(panels), 2)
    key_inches = 0.5 if has_key else 0
    height = rows * _panel_inches(panels.values()) + key_inches
    figure, axes = canvas(height, nrows=rows, ncols=columns, squeeze=False)
    for ax, (title, (graph, chosen)) in zip(axes.flat, panels.items(), strict=False):
        draw_graph(ax, graph, chosen)
        ax.set_title(title, loc="center")
    if len(panels) < axes.size:
        axes[-1, -1].remove()
    if has_key:
        handles, labels = axes[0, 0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside lower center", ncols=4, markerscale=0.5)
    titles = "; ".join(panels).replace("\n", ": ")
    return Chart(figure, f"Sentences on a circle, with a line for each edge. {titles}.")


@style()
def graph_panels(graphs: Mapping[str, nx.Graph]) -> Chart:
    """Draw graphs of the same sentences, under their titles. A lone sentence is white."""
    panels = {}
    for name, graph in graphs.items():
        panels[f"{name}: {plural(graph.size(), 'edge')}"] = (graph, None)
    return _panels(panels, has_key=False)


@style()
def cover_panels(graph: nx.Graph, covers: Mapping[str, Collection[int]]) -> Chart:
    """Draw one graph several times, with a different choice of sentences marked on each."""
    panels = {}
    for name, chosen in covers.items():
        missed = plural(len(uncovered_edges(graph, chosen)), "edge")
        panels[f"{name}\n{len(chosen)} chosen, {missed} uncovered"] = (graph, chosen)
    return _panels(panels, has_key=True)


@style()
def threshold_search(lengths: pd.Series, cap: int, tried: list[float]) -> Chart:
    """Draw the cover's length at each threshold, and number the thresholds that were ``tried``.

    The index of ``lengths`` holds the thresholds, from the highest down.
    """
    figure, ax = canvas(3.4)
    words = lengths.reset_index(drop=True)
    steps = words[lengths.index.get_indexer(tried)]
    ax.plot(words, ".-", color=BLUE, label="cheapest cover")
    ax.axhline(cap, color=INK, linestyle=":", label=f"cap of {cap} words")
    ax.plot(steps, "o", mfc="white", mec=RED, ms=15, label="binary search, by step")
    for step, (place, length) in enumerate(steps.items(), start=1):
        ax.text(place, length, str(step), ha="center", va="center_baseline", size=9)
    best = words[words <= cap].nlargest(1)
    ax.plot(best, "s", color=ORANGE, ms=10, label="longest that fits")
    ax.set_xticks(words.index[::5], [f"{threshold:.3f}" for threshold in lengths.index[::5]])
    ax.set(xlabel="each threshold, from the highest down", ylabel="words in the cover")
    ax.legend()
    return Chart(figure, f"The cover's words by threshold. Binary search meets {steps.tolist()}.")
