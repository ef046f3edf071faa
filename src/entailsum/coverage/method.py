"""Choose the sentences that together entail as much of the text as the cap allows.

The objective follows Gillick and Favre (2009), and the greedy solver Lin and Bilmes (2011).
"""

from dataclasses import replace
from time import monotonic

import numpy as np

from entailsum.budget import Budget, Ranking, best_first
from entailsum.coverage import TUNING, Tuning
from entailsum.coverage.coherence import conversational, main_event_first
from entailsum.coverage.pieces import find_pieces, row
from entailsum.coverage.problem import Problem, greedy_coverage
from entailsum.coverage.salience import piece_weights, prominence, relevance
from entailsum.coverage.shortlist import shortlist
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

    subjects = find_subjects(pool, tuning) if focus is None else [np.arange(len(pool))]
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


def coverage_problem(
    pool: Pool,
    budget: Budget,
    focus: np.ndarray | None = None,
    coherent: bool = True,
    tuning: Tuning = TUNING,
) -> tuple[Problem, np.ndarray]:
    """The problem that a pool and a cap pose, and each sentence's own value for its cost."""
    pieces, talk = find_pieces(pool.texts, pool.language), conversational(pool)
    votes = prominence(pool, pieces, talk, tuning)
    if focus is not None:  # the reader has named the point, so prominence only breaks near ties
        votes = focus * votes**0.25
    weights = piece_weights(pool, pieces, votes, tuning.topic)
    content = np.diff(pieces.words.indptr)  # "So we could do that" has too few words to say much
    quality = votes * tuning.spoken**talk * content / (content + 1) * (content > 1)
    has_structure = pool.documents[pool.document[0]].title or pool.blocks[-1].section
    if has_structure and talk.mean() < tuning.talk:
        # A report repeats its terms in every detail, and its short sentences lean on their setting.
        weights *= np.minimum(tuning.opening / pieces.pairs.sum(0), 1)
        quality *= content / (content + tuning.opening)
    if budget.sentences:  # every sentence costs 1, which must not make the longest ones best
        quality /= np.sqrt(pool.lengths)
    costs = budget.costs(pool)
    scores = quality * (pieces.pairs @ weights) / costs

    passages, worth = shortlist(pool, pieces, scores, budget, coherent, tuning), {}
    for i in sorted({i for passage in passages for i in passage}):
        own = row(pieces.pairs, i)
        worth[i] = dict(zip(own, (quality[i] * weights[own]).tolist(), strict=True))
    # With more documents or a long summary, gains range more widely, so weaker ones must pass.
    recall = tuning.recall * len(pool.filled) * max(budget.limit / tuning.long, 1) ** 2
    recall = np.inf if budget.sentences or budget.overshoot else recall  # these fill the cap
    return Problem(passages, worth, costs.tolist(), budget.limit, recall, tuning.breadth), scores
