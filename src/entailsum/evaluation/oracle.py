"""The oracle: how well whole sentences can score when the references are known."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from entailsum.budget import TIE_DECIMALS, Budget, cut, word_cap
from entailsum.documents import Sources
from entailsum.evaluation.metrics import bigrams, token_lines, unigrams
from entailsum.languages import Language
from entailsum.pool import Pool, pool_sentences


def oracle(
    documents: Sources,
    references: Sequence[str],
    words: int | str | None = 100,
    *,
    sentences: int | None = None,
    stem: bool = True,
    language: Language | str | None = None,
) -> str:
    """Return the extract with the best ROUGE-1 F1 plus ROUGE-2 F1 that a local search can find.

    It has at most ``sentences`` sentences if that is given, and otherwise ``words`` words.
    Sentences are added or swapped while that helps, so the true ceiling may be a little higher.
    """
    pool = pool_sentences(documents, language)
    if sentences or words is None:
        budget = Budget(sentences=sentences)
    else:
        budget = Budget(words=word_cap(words, int(pool.lengths.sum())))
    texts, costs = _candidates(pool, budget)

    def tokens(text: str) -> list[str]:
        return list(chain.from_iterable(token_lines(text, stem, language)))

    if isinstance(references, str):
        references = [references]
    ours = [tokens(text) for text in texts]
    theirs = [tokens(text) for text in references]
    overlaps = [
        Overlap([units(text) for text in ours], [units(text) for text in theirs])
        for units in (unigrams, bigrams)
    ]
    chosen = _search(overlaps, costs, budget.limit)
    return "\n".join(texts[i] for i in sorted(chosen))


class Overlap:
    """The units (words, or pairs of words) that each sentence shares with the references."""

    def __init__(self, sentences: list[Counter[Any]], references: list[Counter[Any]]) -> None:
        units = dict.fromkeys(chain.from_iterable(references))
        number = {unit: n for n, unit in enumerate(units)}
        self.wanted = np.array([[reference[unit] for unit in units] for reference in references])
        self.sizes = np.array([sentence.total() for sentence in sentences])
        # Entry k says that sentence[k] has unit[k], count[k] times.
        entries = [
            (i, number[unit], count)
            for i, sentence in enumerate(sentences)
            for unit, count in sentence.items()
            if unit in number
        ]
        self.sentence, self.unit, self.count = np.array(entries, int).reshape(-1, 3).T

    def f1_with_each(self, kept: list[int]) -> np.ndarray:
        """Return for each sentence the F1 of an extract made of it and the sentences ``kept``."""
        n_references, n_units = self.wanted.shape
        kept_counts = self.count * np.isin(self.sentence, kept)
        have = np.bincount(self.unit, weights=kept_counts, minlength=n_units)
        missing = np.maximum(self.wanted - have, 0)  # references × units

        entry_gains = np.minimum(missing[:, self.unit], self.count).sum(axis=0)
        gains = np.bincount(self.sentence, weights=entry_gains, minlength=len(self.sizes))
        hits = self.wanted.sum() - missing.sum() + gains
        extract_sizes = self.sizes[kept].sum() + self.sizes
        both_sides = extract_sizes * n_references + self.wanted.sum()
        return 2 * hits / np.maximum(both_sides, 1)


def _candidates(pool: Pool, budget: Budget) -> tuple[list[str], np.ndarray]:
    """Return the distinct sentences that fit the cap, and their costs. If none fits, cut them."""
    costs = budget.costs(pool)
    rows = np.flatnonzero(pool.distinct & (costs <= budget.limit))
    if len(rows):
        return [pool.printed(i) for i in rows.tolist()], costs[rows]
    texts = [cut(pool.printed(i), int(budget.limit)) for i in range(len(pool))]
    return texts, np.full(len(texts), budget.limit)


def _search(overlaps: list[Overlap], costs: np.ndarray, limit: float) -> list[int]:
    """Keep making the best addition or swap of one sentence, until none raises the score."""
    chosen: list[int] = []
    best = -np.inf
    while True:
        swaps = [[i for i in chosen if i != dropped] for dropped in chosen]
        moves = [_best_addition(kept, overlaps, costs, limit) for kept in [chosen, *swaps]]
        score, extract = max(moves, key=lambda move: move[0])
        if score <= best:
            return chosen
        best = score
        chosen = extract


def _best_addition(
    kept: list[int], overlaps: list[Overlap], costs: np.ndarray, limit: float
) -> tuple[float, list[int]]:
    """Return the best score of ``kept`` with one more sentence, and that extract."""
    scores = np.sum([overlap.f1_with_each(kept) for overlap in overlaps], axis=0)
    is_allowed = costs <= limit - costs[kept].sum()
    is_allowed[kept] = False
    scores = np.where(is_allowed, scores.round(TIE_DECIMALS), -np.inf)
    return scores.max(), [*kept, int(scores.argmax())]
