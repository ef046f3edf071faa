"""Choose the sentences that together entail as much of the text as the cap allows.

The objective follows Gillick and Favre (2009), and the greedy solver Lin and Bilmes (2011).
"""

from dataclasses import replace
from time import monotonic

import numpy as np

from entailsum.budget import Budget, Ranking, best_first
from entailsum.coverage import TUNING, Tuning
from entailsum.coverage.coherence import main_event_first
from entailsum.coverage.objective import coverage_problem
from entailsum.coverage.problem import greedy_coverage
from entailsum.coverage.query import relevance
from entailsum.coverage.subjects import find_subjects, with_share
from entailsum.pool import Pool
from entailsum.support.checks import check_choice, check_number
from entailsum.support.solver import TIME_LIMIT

NO_MATCH = "No word of the query is in the text, so it had no effect."
TIMED_OUT = "The solver hit its time limit: the summary is not proven the best."


def coverage(
    pool: Pool,
    budget: Budget,
    *,
    query: str | None = None,
    solver: str = "greedy",
    time_limit: float = TIME_LIMIT,
    coherent: bool = True,
    tuning: Tuning = TUNING,
) -> Ranking:
    """Cover each subject's pieces, or those of the sentences that hold a word of ``query``.

    ``solver`` is "greedy" or "exact", which stops after ``time_limit`` seconds. With ``coherent``,
    a sentence comes with those that it needs, and the main event comes first.
    """
    check_choice("solver", solver, ("greedy", "exact"))
    check_number("time_limit", time_limit, "a number of seconds")
    if not isinstance(query, str | None) or not isinstance(tuning, Tuning):
        raise ValueError(f"query must be text and tuning a Tuning, not {query!r} and {tuning!r}")
    deadline = monotonic() + time_limit
    focus = relevance(query, pool) if query else None
    notes = [NO_MATCH] if query and focus is None else []

    subjects = find_subjects(pool) if focus is None else [np.arange(len(pool))]
    scores, problems = np.zeros(len(pool)), []
    for rows in subjects:
        part = pool.subset(rows) if len(rows) < len(pool) else pool
        problem, scores[rows] = coverage_problem(part, budget, focus, coherent, tuning)
        problems.append(problem)
    if budget.holds_all(pool) and focus is None:
        return Ranking([], scores, notes)

    chosen: list[int] = []
    left_out: list[int] = []
    room = int(budget.limit)
    for n, rows in enumerate(subjects):
        problem = with_share(problems[n:], room) if len(subjects) > 1 else problems[0]
        problem = replace(problem, overshoot=budget.overshoot and rows is subjects[-1] and room > 0)
        own = greedy_coverage(problem)
        if solver == "exact" and own:
            from entailsum.coverage.exact import exact_coverage

            own, proven = exact_coverage(problem, own, deadline)
            notes = notes if proven or TIMED_OUT in notes else [*notes, TIMED_OUT]
        if not own:
            left_out += np.unique(pool.document[rows]).tolist()
        chosen += main_event_first(rows[own].tolist(), pool)
        room -= problem.cost(own)

    if budget.sentences and room and focus is None:  # only near repeats are left to make the count
        return Ranking([*chosen, *best_first(scores)], scores, notes)
    if not chosen:  # no passage fits, so the best sentence stands alone, or is cut
        return Ranking([] if focus is None else best_first(focus)[:1], scores, notes, final=True)
    if names := [pool.documents[d].name or f"Document {d}" for d in sorted(left_out)]:
        notes.append(f"The cap left no room for a sentence from {', '.join(names)}.")
    return Ranking(chosen, scores, notes, (lambda *_: chosen) if coherent else None, final=True)
