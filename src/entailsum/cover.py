"""Vertex covers: sets of vertices that touch every edge. Vertices carry a ``weight``."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic

import networkx as nx
import pulp
from networkx.algorithms.approximation import min_weighted_vertex_cover

from entailsum.support.solver import TIME_LIMIT, solve

MAX_REDUCED_DEGREE = 10  # a vertex with more neighbours is left to the solver


@dataclass(frozen=True)
class Cover:
    """A cover, and whether it is proven to be the lightest."""

    vertices: frozenset[int]
    proven: bool = True


def ilp_cover(graph: nx.Graph, time_limit: float = TIME_LIMIT) -> Cover:
    """Find the lightest cover by integer programming, or the best in ``time_limit`` seconds."""
    if graph.number_of_edges() == 0:
        return Cover(frozenset())
    start = monotonic()
    problem = pulp.LpProblem("cover", pulp.LpMinimize)
    take = {v: problem.add_variable(f"x{v}", cat="Binary") for v in graph if graph.degree(v)}
    problem += pulp.lpSum(graph.nodes[v]["weight"] * take[v] for v in take)
    for u, v in graph.edges:
        problem += take[u] + take[v] >= 1
        # Passing the problem to the solver and back takes about as long as building it.
        time_left = time_limit - 2 * (monotonic() - start)
        if time_left <= 0:
            return Cover(frozenset(approximate_cover(graph)), proven=False)
    proven = solve(problem, time_left)
    # The solver's values are floats near 0 or 1, and None if it ran out of time with no solution.
    found = {v for v in take if round(take[v].value() or 0) == 1}
    if not proven:
        covers = [c for c in (found, approximate_cover(graph)) if not uncovered_edges(graph, c)]
        found = min(covers, key=lambda cover: total_weight(graph, cover))
    return Cover(frozenset(found), proven)


def minimum_cover(graph: nx.Graph, time_limit: float = TIME_LIMIT) -> Cover:
    """The same as ``ilp_cover``, but faster: ``reduce_graph`` decides the easy vertices first."""
    deadline = monotonic() + time_limit
    remaining, taken, leaves = reduce_graph(graph)
    rest = ilp_cover(remaining, deadline - monotonic())
    taken |= rest.vertices
    for leaf, neighbour in reversed(leaves):
        if neighbour not in taken:
            taken.add(leaf)
    return Cover(frozenset(taken), rest.proven)


def reduce_graph(graph: nx.Graph) -> tuple[nx.Graph, set[int], list[tuple[int, int]]]:
    """Remove vertices by two rules that keep the lightest cover.

    1. If u, a neighbour of v, weighs no more and touches all of v's other neighbours, take u.
    2. A leaf is needed only if its neighbour is not taken. So remove the leaf, and subtract its
       weight from the neighbour's.

    Returns:
        The graph that remains, the vertices taken, and each removed leaf with its neighbour.
    """
    weight = dict(graph.nodes(data="weight"))
    neighbours = {v: set(others) for v, others in graph.adjacency()}
    taken = set()
    leaves = []
    queue = list(graph)

    def remove(vertex: int) -> None:
        for other in neighbours[vertex]:
            neighbours[other].remove(vertex)
            queue.append(other)  # a rule may apply to it now
        neighbours[vertex] = set()

    for v in queue:
        near = neighbours[v]
        if not 0 < len(near) <= MAX_REDUCED_DEGREE:
            continue
        better = [u for u in near if weight[u] <= weight[v] and near - neighbours[u] == {u}]
        if better:
            taken.add(better[0])
            remove(better[0])
        elif len(near) == 1:
            [neighbour] = near
            leaves.append((v, neighbour))
            weight[neighbour] -= weight[v]
            remove(v)
    remaining = nx.Graph()
    remaining.add_nodes_from((v, {"weight": weight[v]}) for v in graph if neighbours[v])
    remaining.add_edges_from((v, u) for v in list(remaining) for u in sorted(neighbours[v]))
    return remaining, taken, leaves


def approximate_cover(graph: nx.Graph) -> set[int]:
    """A cover at most twice as heavy as the lightest, found in linear time."""
    return min_weighted_vertex_cover(graph, weight="weight")


def uncovered_edges(graph: nx.Graph, vertices: Iterable[int]) -> list[tuple[int, int]]:
    """The edges that ``vertices`` do not touch: none, for a cover."""
    inside = set(vertices)
    return [(u, v) for u, v in graph.edges if u not in inside and v not in inside]


def total_weight(graph: nx.Graph, vertices: Iterable[int]) -> float:
    """The sum of the weights of ``vertices``."""
    return sum(graph.nodes[v]["weight"] for v in vertices)
