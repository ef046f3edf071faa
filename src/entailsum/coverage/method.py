"""Choose the sentences that together entail as much of the text as the cap allows.

The objective follows Gillick and Favre (2009), and the greedy solver Lin and Bilmes (2011).
"""

from dataclasses import replace
from functools import partial
from time import monotonic

import numpy as np

from entailsum.budget import Budget, Ranking, best_first
from entailsum.coverage import TUNING, Tuning
from entailsum.coverage.coherence import find_passage, main_event_first
from entailsum.coverage.draft import Draft
from entailsum.coverage.objective import coverage_problem
from entailsum.coverage.problem import Problem, greedy_coverage
from entailsum.coverage.query import LEAST_ANSWER, add_answers, relevance
from entailsum.coverage.salience import is_raw_meeting
from entailsum.coverage.spread import spread
from entailsum.coverage.subjects import are_reviews, find_subjects, with_share
from entailsum.pool import Pool
from entailsum.support.checks import check_choice, check_number
from entailsum.support.messages import some_of
from entailsum.support.solver import TIME_LIMIT

NO_MATCH = "No word of the query is in the text, so it had no effect."
NO_ROOM_FOR_ANSWER = "The best match for the query does not fit in the cap, so allow more words."
RAW_MEETING = (
    "This looks like a raw transcript, in which no sentence stands out, so the summary may miss "
    "what was decided. Summarize the minutes if there are any, or ask about one topic with a query."
)
TIMED_OUT = "The solver hit its time limit: the summary is not proven the best."


class Solver:
    """The greedy or the exact solver, with one time limit for all the problems that it is given."""

    def __init__(self, name: str, time_limit: float) -> None:
        check_choice("solver", name, ("greedy", "exact"))
        check_number("time_limit", time_limit, "a number of seconds")
        self.is_exact = name == "exact"
        self.deadline = monotonic() + time_limit
        self.notes: list[str] = []

    def solve(self, problem: Problem) -> list[int]:
        """Return the sentences of the best summary that was found."""
        chosen = greedy_coverage(problem)
        if self.is_exact and chosen:
            from entailsum.coverage.exact import exact_coverage

            chosen, proven = exact_coverage(problem, chosen, self.deadline)
            if not proven:
                self.notes = [TIMED_OUT]
        return chosen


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
    """Cover each subject's pieces, or answer ``query`` with the sentences that bear on it.

    ``solver`` is "greedy" or "exact", which stops after ``time_limit`` seconds. With ``coherent``,
    a sentence comes with those that it needs, and the main event comes first.
    """
    if not isinstance(query, str | None) or not isinstance(tuning, Tuning):
        raise ValueError(f"query must be text and tuning a Tuning, not {query!r} and {tuning!r}")
    timed_solver = Solver(solver, time_limit)
    draft = Draft(pool, budget, partial(find_passage, pool=pool, coherent=coherent))
    focus = relevance(query, pool) if query else None
    notes = [NO_MATCH] if query and focus is None else []
    if focus is None:
        ranking = _cover(draft, budget, timed_solver, coherent, tuning)
        if not budget.holds_all(pool) and is_raw_meeting(pool, ranking.scores, tuning):
            notes.append(RAW_MEETING)
    else:
        problem, scores = coverage_problem(pool, budget, focus, coherent, tuning)
        solved = timed_solver.solve(replace(problem, overshoot=budget.overshoot))
        ranking = _answer(draft, solved, focus, scores)
    notes += timed_solver.notes
    rearrange = ranking.rearrange if coherent else None
    return replace(ranking, notes=notes, rearrange=rearrange, passage=draft.passage)


def _answer(draft: Draft, solved: list[int], focus: np.ndarray, scores: np.ndarray) -> Ranking:
    """Summarize for a query: take its best matches, and then the solver's sentences that fit."""
    add_answers(draft, focus, scores)
    for i in sorted(solved, key=lambda i: -scores[i]):
        if focus[i]:
            draft.add(draft.passage(i))
    chosen = sorted(draft.chosen) or best_first(focus)[:1]  # if nothing fits, the best is cut
    has_best_match = focus[chosen].max() >= LEAST_ANSWER
    notes = [] if has_best_match else [NO_ROOM_FOR_ANSWER]
    return Ranking(
        chosen, focus, rearrange=main_event_first, final=True, selective=True, cap_notes=notes
    )


def _cover(draft: Draft, budget: Budget, solver: Solver, coherent: bool, tuning: Tuning) -> Ranking:
    """Summarize without a query: solve each subject's problem, and put the results together."""
    pool = draft.pool
    is_one_text = len(pool.filled) == 1 or are_reviews(pool)
    subjects = [np.arange(len(pool))] if is_one_text else find_subjects(pool)
    scores = np.zeros(len(pool))
    problems = []
    for rows in subjects:
        part = pool.subset(rows) if len(rows) < len(pool) else pool
        problem, scores[rows] = coverage_problem(part, budget, None, coherent, tuning)
        problems.append(problem)
    if budget.holds_all(pool):
        return Ranking([], scores)

    solutions = _solve_in_turn(subjects, problems, budget, solver)
    chosen = [i for own in solutions for i in own]
    notes = []
    if not is_one_text and not budget.overshoot:
        left_out = spread(draft, solutions, scores)
        chosen = sorted(draft.chosen)
        if left_out and chosen:
            names = [pool.documents[d].name or f"Document {d}" for d in left_out]
            notes.append(f"The cap left no room for a sentence from {some_of(names)}.")
    if budget.sentences and len(chosen) < budget.sentences:  # weaker sentences make up the count
        return Ranking([*chosen, *best_first(scores)], scores)
    rearrange = partial(_by_subject, subjects)
    return Ranking(chosen, scores, rearrange=rearrange, final=True, cap_notes=notes)


def _by_subject(subjects: list[np.ndarray], chosen: list[int], pool: Pool) -> list[int]:
    """Order the sentences by subject, and within each subject put the main event first."""
    subject_of = np.zeros(len(pool), int)
    for number, rows in enumerate(subjects):
        subject_of[rows] = number
    return sorted(main_event_first(chosen, pool), key=subject_of.item)


def _solve_in_turn(
    subjects: list[np.ndarray], problems: list[Problem], budget: Budget, solver: Solver
) -> list[list[int]]:
    """Return the sentences chosen for each subject. What one leaves unused goes to the next."""
    solutions = []
    room = int(budget.limit)
    for n, (rows, problem) in enumerate(zip(subjects, problems, strict=True)):
        later = problems[n + 1 :]
        if len(problems) > 1:
            problem = with_share(problem, later, room)
        may_overshoot = budget.overshoot and not later and room > 0
        own = solver.solve(replace(problem, overshoot=may_overshoot))
        solutions.append(rows[own].tolist())
        room -= problem.cost(own)
    return solutions
