"""Integer programs, solved by HiGHS within a time limit."""

from typing import Any

TIME_LIMIT = 20.0  # seconds
MAX_PRESOLVED = 10_000  # constraints; on more, HiGHS's presolve can run far past the time limit


def solve(problem: Any, time_limit: float) -> bool:
    """Solve a ``pulp.LpProblem`` in place, and return whether its solution is proven optimal."""
    import pulp  # here, so that a method that needs no solver does not wait for it

    highs = pulp.HiGHS(
        msg=False,
        timeLimit=max(time_limit, 0),
        gapRel=0,  # the default gap accepts heavier covers, since Z dwarfs the differences
        presolve="off" if problem.numConstraints() > MAX_PRESOLVED else "choose",
        mip_heuristic_run_feasibility_jump=False,  # it doubles the time of small problems
    )
    problem.solve(highs)
    # After a time-out, `status` still reads "Optimal"; `sol_status` is right.
    return problem.sol_status == pulp.LpSolutionOptimal
