"""The simpler methods that the papers compare themselves with."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from entailsum.atesc import ranked_clusters, round_robin
from entailsum.budget import Budget, Ranking, best_first, fill
from entailsum.entailment import (
    Scorer,
    connectivity,
    entailment_operator,
    resolve_threshold,
    row_blocks,
)
from entailsum.languages import Language, as_language
from entailsum.pool import Pool
from entailsum.support.checks import check_seed
from entailsum.words import idf as inverse_frequency
from entailsum.words import scaled, word_counts

DAMPING = 0.85  # LexRank's chance of following a link, and not jumping at random
MAX_STEPS = 200  # of LexRank's iteration, whose error shrinks by DAMPING or better at each step
TOLERANCE = 1e-9  # LexRank stops when no score changes by this much


def by_score(scores: np.ndarray) -> Ranking:
    """The ranking that takes the highest scores first."""
    return Ranking(best_first(scores), scores)


def lead(pool: Pool, budget: Budget) -> Ranking:
    """Take the opening, and stop at the first sentence that does not fit.

    Of several documents, take each one's first sentence, then each one's second, and so on.
    """
    scores = 1 / (1 + pool.index)
    order = best_first(scores)
    taken = {pool.first_copy[i] for i in fill(order, pool, budget)}
    for place, i in enumerate(order):
        if pool.first_copy[i] not in taken and pool.preferred[i]:
            if not pool.preferred[order[:place]].any():  # not even the first fits, so it is cut
                return Ranking([i], scores, final=True)
            return Ranking(order[:place], scores)
    return Ranking(order, scores)


def random(pool: Pool, budget: Budget, *, seed: int = 0) -> Ranking:
    """The sentences in random order."""
    check_seed(seed)
    return by_score(np.random.default_rng(seed).random(len(pool)))


def corpus_idf(texts: Sequence[str], language: Language | str | None = None) -> dict[str, float]:
    """The idf of each word over ``texts``, stop words left out."""
    counts, vocabulary = word_counts(texts)
    stops = as_language(language).stops()
    values = zip(vocabulary, inverse_frequency(counts).tolist(), strict=True)
    return {word: value for word, value in values if word not in stops}


def tfidf(pool: Pool, budget: Budget, *, idf: Mapping[str, float] | None = None) -> Ranking:
    """Sum tf·idf over a sentence's words, except stop words; tf counts in the whole input.

    ``idf`` comes from ``corpus_idf``; without it, each sentence stands for a document.
    """
    if not isinstance(idf, Mapping | None):
        raise ValueError(f"idf must map words to numbers, as corpus_idf does, not {idf!r}")
    counts, vocabulary = word_counts(pool.texts)
    weights = inverse_frequency(counts)
    if idf is not None:
        rarest = max(idf.values(), default=1)
        weights = np.array([idf.get(word, rarest) for word in vocabulary])
    stops = pool.language.stops()
    counted = np.array([word not in stops for word in vocabulary])
    tf = counts.sum(axis=0)
    return by_score(counts.sign() @ (tf * weights * counted))


def tfidf_vectors(sentences: Sequence[str]) -> csr_array:
    """V, (sentences × words): tf-idf vectors of length 1, so that ``V @ V.T`` holds the cosines."""
    counts, _ = word_counts(sentences)
    weights = inverse_frequency(counts)
    norms = np.sqrt(counts.power(2) @ weights**2)
    return scaled(counts, rows=1 / np.where(norms > 0, norms, 1), columns=weights)


def lexrank(pool: Pool, budget: Budget) -> Ranking:
    """Continuous LexRank (Erkan and Radev, 2004): PageRank on the cosines between sentences."""
    n = len(pool)
    vectors = tfidf_vectors(pool.texts)
    transposed = vectors.T
    degrees = vectors @ (transposed @ np.ones(n))
    per_link = np.divide(DAMPING, degrees, out=np.zeros(n), where=degrees > 0)
    rank = np.ones(n)
    for _ in range(MAX_STEPS):
        walked = vectors @ (transposed @ (rank * per_link))
        previous = rank
        rank = walked + 1 - walked.mean()  # what did not follow a link is shared equally
        if np.abs(rank - previous).max() < TOLERANCE:
            break
    return Ranking(best_first(rank), rank / n)


def greedy(pool: Pool, budget: Budget, *, entailment: Scorer = "lexical") -> Ranking:
    """The sentences with the highest connectivity, even if they repeat each other."""
    return by_score(connectivity(entailment_operator(pool.texts, entailment)))


def ltt(
    pool: Pool, budget: Budget, *, entailment: Scorer = "lexical", threshold: float | str = "mean"
) -> Ranking:
    """Logic Text Tiling, as we reconstruct it from the two papers' accounts.

    A sentence scores the number of sentences that it entails, yes or no. A segment ends where the
    score dips, and the segments give their best sentences in turn.
    """
    matrix = entailment_operator(pool.texts, entailment)
    threshold = resolve_threshold(matrix, threshold)
    entailed = [((rows >= threshold) & (rows > 0)).sum(axis=1) for _, rows in row_blocks(matrix)]
    scores = np.concatenate(entailed).astype(float)
    starts_segment = np.diff(pool.document, prepend=-1) > 0
    inner = scores[1:-1]
    is_dip = (inner < scores[:-2]) & (inner <= scores[2:])
    starts_segment[2:] |= is_dip  # the sentence after a dip starts a segment
    segments = ranked_clusters(np.cumsum(starts_segment), scores)
    return Ranking(round_robin(segments), scores)
