"""The shortlist: the best passages, no two of them alike."""

from collections import defaultdict

import numpy as np

from entailsum.budget import Budget, best_first
from entailsum.coverage.coherence import find_passage
from entailsum.coverage.pieces import Pieces, row
from entailsum.pool import Pool

CHOICES = 4  # the shortlist has this many times the passages that it takes to pass the cap
RIVALS_PER_WORD = 4  # how many listed sentences with a word are compared, to keep the time linear
TOPIC_WORDS = 2  # two sentences may share this many words just by having one topic


class Listed:
    """The sentences on the shortlist, with an index of their words."""

    def __init__(self, pieces: Pieces, overlap: float) -> None:
        self.pieces = pieces
        self.overlap = overlap
        self.words: dict[int, set[int]] = {}
        self.holders: dict[int, list[int]] = defaultdict(list)

    def add(self, i: int) -> None:
        """Put sentence i on the list."""
        if i not in self.words:
            self.words[i] = set(row(self.pieces.words, i))
            for word in self.words[i]:
                self.holders[word].append(i)

    def is_restated_by(self, i: int) -> bool:
        """Return True if sentence i is not on the list, and restates one that is."""
        if i in self.words:
            return False
        words = set(row(self.pieces.words, i))
        known = self.holders.keys() & words
        rivals = {j for word in known for j in self.holders[word][:RIVALS_PER_WORD]}
        return any(alike(words, self.words[j], self.overlap) for j in rivals)


def shortlist(
    pool: Pool, pieces: Pieces, scores: np.ndarray, budget: Budget, coherent: bool, overlap: float
) -> list[list[int]]:
    """List the best passages that fit the cap, best first.

    A passage is a sentence together with any that it needs.
    """
    costs = budget.costs(pool).tolist()
    usable = budget.candidates(pool) & (scores > 0)
    listed = Listed(pieces, overlap)
    passages: list[list[int]] = []
    spent = 0
    wanted = len(pool)
    for i in best_first(scores):
        if len(passages) >= wanted:
            break
        passage = find_passage(i, pool, coherent) if usable[i] else []
        fits = budget.overshoot or sum(costs[j] for j in passage) <= budget.limit
        if not passage or not fits or any(map(listed.is_restated_by, passage)):
            continue
        passages.append(passage)
        for j in passage:
            listed.add(j)
        spent += costs[i]
        if spent > budget.limit:
            wanted = min(wanted, CHOICES * len(passages))
    return passages


def alike(a: set[int], b: set[int], overlap: float) -> bool:
    """Return True if one of two sentences, as sets of words, adds little to the other."""
    shared = len(a & b)
    fewer, more = sorted([len(a), len(b)])
    return shared > overlap * (fewer if shared > TOPIC_WORDS else more)
