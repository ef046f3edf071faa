"""The WMVC paper's graph: sentences are vertices, and strong entailments are edges."""

from collections.abc import Iterator
from itertools import groupby

import networkx as nx
import numpy as np

from entailsum.entailment import Matrix, connectivity, resolve_threshold, row_blocks

Z = 100
MAX_PAIRS = 400_000  # scores at or above the threshold; an edge may stand for two


def vertex_weights(scores: np.ndarray) -> np.ndarray:
    """Z minus each sentence's connectivity. Z is raised if a weight would fall below 1."""
    return max(Z, scores.max() + 1) - scores


def entailment_graph(matrix: Matrix, threshold: float | str = "mean") -> nx.Graph:
    """The graph on vertices 0 to N - 1, each with its ``weight``.

    An edge joins two sentences if either entails the other by ``threshold`` or more, and above 0.
    """
    threshold = resolve_threshold(matrix, threshold)
    graph = nx.Graph()
    for i, weight in enumerate(vertex_weights(connectivity(matrix)).tolist()):
        graph.add_node(i, weight=weight)
    n_pairs = 0
    for start, block in row_blocks(matrix):
        pairs = np.argwhere((block >= threshold) & (block > 0))
        pairs[:, 0] += start  # from a row of the block to a row of E
        n_pairs += len(pairs)
        if n_pairs > MAX_PAIRS:
            raise ValueError(
                f"threshold {threshold:.3g} joins more pairs than the limit of {MAX_PAIRS:,}; "
                "raise it, or give words instead to have it searched"
            )
        graph.add_edges_from(pairs.tolist())
    return graph


def strongest_edges(
    matrix: Matrix, among: np.ndarray, most: int
) -> Iterator[tuple[float, list[tuple[int, int]]]]:
    """Yield the ``most`` highest scores of E from the top, each with the pairs that have it.

    ``among`` holds N booleans, and says which sentences count.
    """
    n = len(among)
    cells = np.empty(0, int)  # places in E read row by row: cell i * n + j is the pair (i, j)
    scores = np.empty(0)
    floor = 0.0  # a score this low or lower is not among the highest
    for start, block in row_blocks(matrix):
        rows_among = among[start : start + len(block), None]
        found = np.flatnonzero((block > floor) & rows_among & among)
        cells = np.append(cells, start * n + found)
        scores = np.append(scores, block.take(found))
        if len(scores) > most:
            floor = np.partition(scores, -most - 1)[-most - 1]
            kept = scores > floor
            cells = cells[kept]
            scores = scores[kept]
    order = np.argsort(-scores, kind="stable")
    for score, group in groupby(order, key=scores.item):
        yield score, [divmod(cells.item(k), n) for k in group]
