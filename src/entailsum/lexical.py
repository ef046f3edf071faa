"""Entailment by shared words: ATESC's Eq. 1, kept as sparse factors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.linalg import LinearOperator

from entailsum.words import idf, scaled, word_counts

DECIMALS = 12  # scores are rounded to this many places, so that equal scores compare equal


class LexicalEntailment(LinearOperator):
    """``E[i, j]``: the share of sentence j's idf that comes from words which sentence i has too.

    E is ``holds @ share.T`` with its diagonal set to 0. As a ``LinearOperator`` it gives ``E @ x``
    and ``E.T @ x`` in one pass over the text's words, and never builds an N×N array.

    Attributes:
        holds: (sentences × words), 1 where the sentence has the word.
        share: (sentences × words), the word's part of the sentence's idf. A row sums to 1, or to 0.
    """

    def __init__(self, sentences: Sequence[str]) -> None:
        super().__init__(dtype=float, shape=(len(sentences), len(sentences)))
        counts, _ = word_counts(sentences)
        self.holds = counts.sign()
        weights = idf(self.holds)
        totals = self.holds @ weights
        self.share = scaled(self.holds, rows=1 / np.where(totals > 0, totals, 1), columns=weights)
        self.diagonal = (totals > 0)[:, None]  # of holds @ share.T: a sentence entails itself
        self.holds_t = self.holds.T
        self.share_t = self.share.T.tocsr()

    def _matmat(self, x: np.ndarray) -> np.ndarray:
        return self.holds @ (self.share_t @ x) - self.diagonal * x  # E @ x

    def _rmatmat(self, x: np.ndarray) -> np.ndarray:
        return self.share @ (self.holds_t @ x) - self.diagonal * x  # E.T @ x

    def _rmatvec(self, x: np.ndarray) -> np.ndarray:
        return self._rmatmat(x.reshape(-1, 1))

    def rows(self, start: int, stop: int) -> np.ndarray:
        """``E[start:stop]`` as an array, rounded so that equal scores compare equal."""
        block = (self.holds[start:stop] @ self.share_t).toarray().round(DECIMALS)
        np.fill_diagonal(block[:, start:], 0)
        return block
