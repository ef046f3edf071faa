"""The objective: the coverage problem that a pool of sentences and a cap pose."""

import numpy as np

from entailsum.budget import Budget
from entailsum.coverage import TUNING, Tuning
from entailsum.coverage.coherence import conversational
from entailsum.coverage.model import kind_of_text
from entailsum.coverage.pieces import find_pieces, piece_weights, row
from entailsum.coverage.problem import Problem
from entailsum.coverage.salience import prominence
from entailsum.coverage.shortlist import shortlist
from entailsum.pool import Pool

FEWEST_CONTENT_WORDS = 2  # "So we could do that" has fewer, and says nothing
# The labelled documents hold too little quoted mail and the like to teach how unwelcome it is.
NOT_OWN_PROSE = 0.01
USUAL_CAP = 200  # words; whoever asks for a longer summary wants weaker sentences too
PROMINENCE_IN_QUERY = 0.1  # an exponent: the reader has named the point, so it only breaks ties


def coverage_problem(
    pool: Pool,
    budget: Budget,
    focus: np.ndarray | None = None,
    coherent: bool = True,
    tuning: Tuning = TUNING,
) -> tuple[Problem, np.ndarray]:
    """Pose the problem for a pool and a cap. Also return each sentence's score.

    A sentence is worth its prominence for each unit of the cap that it uses. That worth is shared
    among its pieces by their weights, so it loses the share that another sentence has stated.
    ``focus`` is each sentence's relevance to a query.
    """
    pieces = find_pieces(pool.texts, pool.language)
    talk = conversational(pool)
    scores = prominence(pool, pieces, talk, tuning)
    if focus is not None:
        scores = focus * scores**PROMINENCE_IN_QUERY
    scores = np.where(pool.own_prose, scores, scores * NOT_OWN_PROSE)
    says_something = np.diff(pieces.words.indptr) >= FEWEST_CONTENT_WORDS
    scores = scores * (says_something | (pool.lead_in >= 0))

    passages = shortlist(pool, pieces, scores, budget, coherent, tuning.overlap)
    offered = sorted({i for passage in passages for i in passage})
    rates = scores * ~pool.fragment
    for i in offered:  # a lead-in is worth as much as its best item
        for lead_in in pool.lead_ins_of(i):
            rates[lead_in] = max(rates[lead_in], rates[i])
    costs = budget.costs(pool)
    weights = piece_weights(pool, pieces, tuning.topic)
    worth = {}
    for i in offered:
        own = row(pieces.pairs, i)
        shares = weights[own] / weights[own].sum()
        worth[i] = dict(zip(own, (shares * rates[i] * costs[i]).tolist(), strict=True))
    recall = stopping_recall(pool, budget, talk, tuning)
    return Problem(passages, worth, costs.tolist(), budget.limit, recall, tuning.breadth), scores


def stopping_recall(pool: Pool, budget: Budget, talk: np.ndarray, tuning: Tuning) -> float:
    """Adapt ``tuning.recall`` to the job, to let weaker sentences in where they are wanted.

    It grows with the number of documents and with a long cap. It doubles for bare text and talk,
    whose sentences the model tells apart less surely than those of a document.
    """
    if budget.sentences or budget.overshoot:  # these ask for the cap to be filled
        return np.inf
    as_document, _, _ = kind_of_text(pool, talk, tuning.talk)
    for_length = max(budget.limit / USUAL_CAP, 1) ** 2
    return tuning.recall * (2 - as_document) * len(pool.filled) * for_length
