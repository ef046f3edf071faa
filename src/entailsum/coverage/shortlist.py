"""The shortlist: the best passages, no two of them alike."""

from collections import defaultdict

import numpy as np

from entailsum.budget import Budget, best_first
from entailsum.coverage import Tuning
from entailsum.coverage.coherence import points_away, with_context
from entailsum.coverage.pieces import Pieces, row
from entailsum.pool import Pool


def shortlist(
    pool: Pool, pieces: Pieces, scores: np.ndarray, budget: Budget, coherent: bool, tuning: Tuning
) -> list[list[int]]:
    """Passages, best first, ``breadth`` times as many as it takes to pass the cap.

    A passage is a sentence, after any that it needs.
    """
    costs, usable = budget.costs(pool).tolist(), budget.candidates(pool)
    listed: dict[int, set[int]] = {}  # each listed sentence's words
    holders: dict[int, list[int]] = defaultdict(list)  # each word's first few listed sentences

    def is_new(i: int) -> bool:
        if not usable[i] or points_away(pool.texts[i]):
            return False
        words = set(row(pieces.words, i))
        rivals = {j for word in holders.keys() & words for j in holders[word][: tuning.breadth]}
        return not any(alike(words, listed[j], tuning.overlap) for j in rivals)

    passages: list[list[int]] = []
    spent, wanted = 0, len(pool)
    for i in best_first(scores):
        if len(passages) >= wanted or scores[i] == 0:
            break
        if not usable[i]:
            continue
        passage = with_context(i, pool, tuning.breadth) if coherent else [*pool.lead_ins_of(i), i]
        fits = budget.overshoot or sum(costs[j] for j in passage) <= budget.limit
        lead_ins = {pool.lead_in.item(j) for j in passage}
        if passage and fits and all(j in listed or j in lead_ins or is_new(j) for j in passage):
            passages.append(passage)
            for j in set(passage).difference(listed):
                listed[j] = set(row(pieces.words, j))
                for word in listed[j]:
                    holders[word].append(j)
            spent += costs[i]
            if spent > budget.limit:
                wanted = min(wanted, tuning.breadth * len(passages))
    return passages


def alike(a: set[int], b: set[int], overlap: float) -> bool:
    """Whether one of two sentences, as sets of words, says little that the other does not."""
    shared, fewer, more = len(a & b), min(len(a), len(b)), max(len(a), len(b))
    return shared > overlap * (fewer if shared > 2 else more)  # two words may be just the topic
