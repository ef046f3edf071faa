"""Pictures of entailment graphs and their covers. Sentences go clockwise from the top."""

from collections.abc import Collection, Mapping
from functools import partial
from math import ceil

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from entailsum.cover import uncovered_edges
from entailsum.figures.style import BLUE, GREY, INK, ORANGE, PALE, RED, Chart, canvas, style
from entailsum.support.messages import plural


def draw_graph(ax: Axes, graph: nx.Graph, chosen: Collection[int] | None = None) -> None:
    """Draw a graph on a circle. Given ``chosen``, mark those vertices and the edges they miss."""
    angles = np.linspace(0, 2 * np.pi, len(graph), endpoint=False)
    place = dict(zip(graph, np.column_stack([np.sin(angles), np.cos(angles)]), strict=True))
    missed = [] if chosen is None else uncovered_edges(graph, chosen)
    t = np.linspace(0, 1, 20)[:, None]
    bend = 0.45 * t * (1 - t) * (len(graph) > 12)  # or a line between neighbours would be hidden
    arcs = {(u, v): (1 - t - bend) * place[u] + (t - bend) * place[v] for u, v in graph.edges}
    dashed = [arcs.pop(edge) for edge in missed]
    look: dict = {"color": BLUE if chosen is None else GREY, "lw": 0.6 if len(arcs) > 60 else 1.3}
    ax.add_collection(LineCollection(list(arcs.values()), label="covered edge", **look))
    ax.add_collection(LineCollection(dashed, color=RED, ls="--", lw=1.8, label="uncovered edge"))

    size, taken = min(22, 500 / len(graph)), list(chosen or ())
    rest = [v for v in graph if v not in taken]
    draw = partial(nx.draw_networkx_nodes, node_size=size**2, edgecolors=INK, linewidths=0.5, ax=ax)
    fills = [PALE if graph[v] else "white" for v in rest]
    draw(graph, place, rest, node_color=fills, label="left out")
    draw(graph, place, taken, node_color=[ORANGE], node_shape="s", label="chosen")
    nx.draw_networkx_labels(graph, place, font_size=min(11, 0.6 * size), ax=ax)
    ax.set(xlim=(-1.18, 1.18), ylim=(-1.18, 1.18), aspect="equal", frame_on=False)
    ax.grid(False)


def _panels(panels: Mapping[str, tuple[nx.Graph, Collection[int] | None]], key: bool) -> Chart:
    """Each (graph, chosen) under its title, two abreast."""
    inches = (
        2.6
        if max(len(graph) for graph, _ in panels.values()) < 7
        else 4.4
        if len(panels) == 1
        else 3.6
    )
    rows, columns = ceil(len(panels) / 2), min(len(panels), 2)
    figure, axes = canvas(rows * inches + key / 2, nrows=rows, ncols=columns, squeeze=False)
    for ax, (title, (graph, chosen)) in zip(axes.flat, panels.items(), strict=False):
        draw_graph(ax, graph, chosen)
        ax.set_title(title, loc="center")
    if len(panels) < axes.size:
        axes[-1, -1].remove()
    if key:
        entries = axes[0, 0].get_legend_handles_labels()
        figure.legend(*entries, loc="outside lower center", ncols=4, markerscale=0.5)
    told = "; ".join(panels).replace("\n", ": ")
    return Chart(figure, f"Sentences on a circle, with a line for each edge. {told}.")


@style()
def graph_panels(graphs: Mapping[str, nx.Graph]) -> Chart:
    """Graphs on the same sentences, each under its title. A sentence with no edge is white."""
    titled = {f"{name}: {plural(g.size(), 'edge')}": (g, None) for name, g in graphs.items()}
    return _panels(titled, key=False)


@style()
def cover_panels(graph: nx.Graph, covers: Mapping[str, Collection[int]]) -> Chart:
    """One graph under each of several choices of sentences."""
    titled = {}
    for name, chosen in covers.items():
        missed = plural(len(uncovered_edges(graph, chosen)), "edge")
        titled[f"{name}\n{len(chosen)} chosen, {missed} uncovered"] = (graph, chosen)
    return _panels(titled, key=True)


@style()
def threshold_search(lengths: pd.Series, cap: int, tried: list[float]) -> Chart:
    """The cover's length at each threshold (the index), and the thresholds ``tried`` in turn."""
    figure, ax = canvas(3.4)
    words = lengths.reset_index(drop=True)
    steps = words[lengths.index.get_indexer(tried)]
    ax.plot(words, ".-", color=BLUE, label="cheapest cover")
    ax.axhline(cap, color=INK, linestyle=":", label=f"cap of {cap} words")
    ax.plot(steps, "o", mfc="white", mec=RED, ms=15, label="binary search, by step")
    for step, point in enumerate(steps.items(), start=1):
        ax.text(*point, str(step), ha="center", va="center_baseline", size=9)
    ax.plot(words[words <= cap].nlargest(1), "s", color=ORANGE, ms=10, label="longest that fits")
    ax.set_xticks(words.index[::5], [f"{threshold:.3f}" for threshold in lengths.index[::5]])
    ax.set(xlabel="each threshold, from the highest down", ylabel="words in the cover")
    ax.legend()
    return Chart(figure, f"The cover's words by threshold. Binary search meets {steps.tolist()}.")
