"""The coverage problem as an integer program, to see how much the greedy solver leaves."""

from collections import defaultdict
from itertools import pairwise
from time import monotonic

import pulp

from entailsum.coverage.problem import Problem
from entailsum.support.solver import solve


def exact_coverage(problem: Problem, best: list[int], deadline: float) -> tuple[list[int], bool]:
    """Improve on the summary ``best`` until ``deadline``, and say whether none can score more."""
    ilp, start = pulp.LpProblem("coverage", pulp.LpMaximize), monotonic()
    take = {i: ilp.add_variable(f"take_{i}", cat="Binary") for i in problem.worth}
    cost = pulp.lpSum(problem.costs[i] * take[i] for i in take)
    ilp += cost <= problem.limit
    for before, after in (pair for passage in problem.passages for pair in pairwise(passage)):
        ilp += take[after] <= take[before]
    value, earners = pulp.LpAffineExpression(), defaultdict(list)
    for i in take:
        for p, worth in problem.worth[i].items():
            earns = ilp.add_variable(f"earns_{i}_{p}", 0, 1)  # 1 if piece p earns by sentence i
            ilp += earns <= take[i]
            value += worth * earns
            earners[p].append(earns)
        if monotonic() + 2 * (monotonic() - start) > deadline:  # handing it over takes longer
            return best, False
    for rivals in earners.values():
        ilp += pulp.lpSum(rivals) <= 1
    handover = monotonic() - start

    # Dinkelbach's method for a ratio: charge for words by the best score so far, and solve again.
    while monotonic() + handover < deadline:
        score = problem.score(problem.value(best), problem.cost(best))
        ilp.setObjective(value - score / (problem.recall * problem.limit) * cost)
        proven = solve(ilp, deadline - monotonic() - handover)
        found = [i for i in take if (take[i].value() or 0) > 0.5] if ilp.sol_status > 0 else best
        if round(problem.score(problem.value(found), problem.cost(found)) - score, 9) <= 0:
            return best, proven
        best = found
    return best, False
