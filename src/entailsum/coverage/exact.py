"""The coverage problem as an integer program, to see how much the greedy solver leaves."""

from collections import defaultdict
from time import monotonic

import pulp

from entailsum.coverage.problem import Problem
from entailsum.support.solver import solve


def exact_coverage(problem: Problem, best: list[int], deadline: float) -> tuple[list[int], bool]:
    """Improve on the summary ``best`` until ``deadline``, and say whether none can score more."""
    start = monotonic()
    program = pulp.LpProblem("coverage", pulp.LpMaximize)
    take = {i: program.add_variable(f"take_{i}", cat="Binary") for i in problem.worth}
    cost = pulp.lpSum(problem.costs[i] * take[i] for i in take)
    program += cost <= problem.limit
    take_whole_passages(program, take, problem.passages)

    value = pulp.LpAffineExpression()
    earners = defaultdict(list)
    for i in take:
        for number, (piece, worth) in enumerate(problem.worth[i].items()):
            earns = program.add_variable(f"earns_{i}_{number}", 0, 1)  # 1 if it earns by sentence i
            program += earns <= take[i]
            value += worth * earns
            earners[piece].append(earns)
        # Handing the program to the solver takes about as long as building it, and so does solving.
        building_time = monotonic() - start
        if monotonic() + 2 * building_time > deadline:
            return best, False
    for rivals in earners.values():
        program += pulp.lpSum(rivals) <= 1
    program.setObjective(value - problem.price * cost)

    building_time = monotonic() - start
    proven = solve(program, max(deadline - monotonic() - building_time, 0))
    found = [i for i in take if (take[i].value() or 0) > 0.5] if program.sol_status > 0 else []
    scores = [round(problem.score(problem.value(s), problem.cost(s)), 9) for s in (found, best)]
    return (found if found and scores[0] > scores[1] else best), proven


def take_whole_passages(
    program: pulp.LpProblem, take: dict[int, pulp.LpVariable], passages: list[list[int]]
) -> None:
    """Add the constraints by which a sentence is taken only as part of a whole passage."""
    holders = defaultdict(list)
    for number, passage in enumerate(passages):
        is_whole = program.add_variable(f"passage_{number}", cat="Binary")
        for i in passage:
            program += is_whole <= take[i]
            holders[i].append(is_whole)
    for i in take:
        program += take[i] <= pulp.lpSum(holders[i])
