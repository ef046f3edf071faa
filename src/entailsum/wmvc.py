"""WMVC (Gupta et al., 2014): the summary is the lightest vertex cover of the entailment graph."""

from collections.abc import Iterator
from time import monotonic

import networkx as nx
import numpy as np

from entailsum.budget import Budget, Ranking, best_first, fill
from entailsum.cover import Cover, minimum_cover
from entailsum.entailment import (
    Matrix,
    Scorer,
    connectivity,
    entailment_operator,
    resolve_threshold,
)
from entailsum.graph import entailment_graph, strongest_edges, vertex_weights
from entailsum.pool import Pool
from entailsum.support.checks import check_number
from entailsum.support.solver import TIME_LIMIT

# Dense graphs are slow to solve, and their covers are too long. These constants avoid them.
MAX_EXCESS = 1  # stop once consecutive covers have passed the cap by this many caps in total
GROWTH = 1.01  # solve a graph again only once it has this many times the edges
PAIRS = 10_000  # how many of the highest scores may become edges
PAIRS_PER_SENTENCE = 5  # how many more may, for each sentence


def falling_covers(
    matrix: Matrix, among: np.ndarray, time_limit: float = TIME_LIMIT
) -> Iterator[tuple[float, Cover]]:
    """Lower the threshold from the top, and yield (threshold, cover) when the cover changes.

    ``among`` holds N booleans, and says which sentences are vertices. A cover that also touches
    the new edges is still the lightest, so most thresholds need no solver.
    """
    deadline = monotonic() + time_limit
    weights = vertex_weights(connectivity(matrix))
    most_pairs = PAIRS + PAIRS_PER_SENTENCE * len(among)
    graph = nx.Graph()
    cover = Cover(frozenset())
    is_cover = True
    n_pairs = 0
    n_pairs_solved = 0
    for threshold, edges in strongest_edges(matrix, among, most_pairs):
        graph.add_nodes_from((v, {"weight": weights.item(v)}) for edge in edges for v in edge)
        graph.add_edges_from(edges)
        n_pairs += len(edges)
        is_cover = is_cover and all(u in cover.vertices or v in cover.vertices for u, v in edges)
        if not is_cover and n_pairs >= GROWTH * n_pairs_solved:
            cover = minimum_cover(graph, deadline - monotonic())
            is_cover = True
            n_pairs_solved = n_pairs
            yield threshold, cover
            if not cover.proven:
                return


def fitting_cover(
    matrix: Matrix,
    costs: np.ndarray,
    limit: float,
    among: np.ndarray,
    time_limit: float = TIME_LIMIT,
) -> Cover:
    """Return the one of the ``falling_covers`` that costs the most without passing ``limit``.

    A lower threshold can give a shorter cover, so the paper's binary search can miss this one.
    """
    best: frozenset[int] = frozenset()
    best_cost = 0
    excess = 0.0
    proven = True
    for _, cover in falling_covers(matrix, among, time_limit):
        proven = cover.proven
        cost = sum(costs.item(v) for v in cover.vertices)
        if cost > limit:
            excess += (cost - limit) / limit
        else:
            excess = 0
            if cost >= best_cost:
                best = cover.vertices
                best_cost = cost
        if excess > MAX_EXCESS:
            break
    return Cover(best, proven)


def wmvc(
    pool: Pool,
    budget: Budget,
    *,
    entailment: Scorer = "lexical",
    threshold: float | str | None = None,
    time_limit: float = TIME_LIMIT,
) -> Ranking:
    """Rank by the cover at ``threshold``, or without one, by the cover that best fits the cap.

    The cover's sentences rank first, and the others follow by connectivity.
    """
    check_number("time_limit", time_limit, "a number of seconds")
    deadline = monotonic() + time_limit
    matrix = entailment_operator(pool.texts, entailment)
    scores = connectivity(matrix)
    if threshold is not None:
        threshold = resolve_threshold(matrix, threshold)
    if budget.holds_all(pool):
        return Ranking([], scores)
    if threshold is not None:
        graph = entailment_graph(matrix, threshold)
        graph.remove_nodes_from(np.flatnonzero(~pool.distinct).tolist())
        cover = minimum_cover(graph, deadline - monotonic())
    else:
        costs = budget.costs(pool)
        among = budget.candidates(pool) & pool.preferred
        cover = fitting_cover(matrix, costs, budget.limit, among, deadline - monotonic())

    order = sorted(best_first(scores), key=lambda i: i not in cover.vertices)
    if budget.limit == np.inf:  # the summary is the cover, or one sentence if the cover is empty
        order = order[: max(len(cover.vertices), 1)]
    chosen = set(fill(order, pool, budget))
    notes = []
    if not cover.proven:
        notes.append(
            f"The solver hit its time limit ({time_limit:g} s): the cover is not proven minimal."
        )
    cap_notes = []
    if not cover.vertices and threshold is None:
        cap_notes.append("No threshold gives a cover within the cap.")
    elif not cover.vertices:
        notes.append("The graph has no edge, so no cover.")
    left_out = cover.vertices - chosen
    if left_out:
        places = _places(left_out, pool)
        cap_notes.append(f"Left out of the cover to keep within the cap: {places}.")
    added = chosen - cover.vertices
    if added:
        cap_notes.append(f"Added outside the cover, by connectivity: {_places(added, pool)}.")
    return Ranking(order, scores, notes, cap_notes=cap_notes)


def _places(sentences: set[int] | frozenset[int], pool: Pool) -> str:
    """Say where the sentences stand, for a note."""
    places = []
    for i in sorted(sentences):
        document = f"document {pool.document[i]} " if len(pool.documents) > 1 else ""
        places.append(f"{document}sentence {pool.index[i]}")
    return ", ".join(places)
