"""The objective: the coverage problem that a pool of sentences and a cap pose."""

import numpy as np

from entailsum.budget import Budget
from entailsum.coverage import TUNING, Tuning
from entailsum.coverage.coherence import conversational
from entailsum.coverage.pieces import find_pieces, row
from entailsum.coverage.problem import Problem
from entailsum.coverage.salience import piece_weights, prominence
from entailsum.coverage.shortlist import shortlist
from entailsum.pool import Pool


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
    quality *= np.where(pool.doubtful, 0.02, 1)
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
