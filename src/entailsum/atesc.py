"""ATESC (2019): cluster the sentences, then take the best of each cluster in turn."""

from itertools import zip_longest

import numpy as np

from entailsum.budget import TIE_DECIMALS, Budget, Ranking, best_first, choose
from entailsum.entailment import Scorer, connectivity, entailment_operator
from entailsum.pool import Pool
from entailsum.support.checks import check_seed, check_whole

MAX_CLUSTERS = 200


def ranked_clusters(labels: np.ndarray, scores: np.ndarray) -> list[list[int]]:
    """List each cluster's sentences, best first, and order the clusters by mean score (Eq. 5)."""
    members: dict[int, list[int]] = {}
    for i in best_first(scores):
        members.setdefault(labels.item(i), []).append(i)
    return sorted(members.values(), key=lambda cluster: -scores[cluster].mean().round(TIE_DECIMALS))


def round_robin(clusters: list[list[int]]) -> list[int]:
    """Every cluster's first sentence, then every cluster's second, and so on.

    >>> round_robin([[4, 0, 1], [2], [3, 5]])
    [4, 2, 3, 0, 5, 1]
    """
    return [i for turn in zip_longest(*clusters) for i in turn if i is not None]


def atesc(
    pool: Pool, budget: Budget, *, entailment: Scorer = "lexical", clusters: int = 5, seed: int = 0
) -> Ranking:
    """ATESC on one document, or the paper's 1-step method on several."""
    from entailsum.clusters import spectral_clusters  # scikit-learn takes a second to import

    check_whole("clusters", clusters)
    check_seed(seed)
    if min(clusters, len(pool)) > MAX_CLUSTERS:
        raise ValueError(f"clusters={clusters} is past the limit of {MAX_CLUSTERS}; 5 is usual")
    matrix = entailment_operator(pool.texts, entailment)
    scores = connectivity(matrix)
    labels = spectral_clusters(matrix, clusters, seed=seed)
    return Ranking(round_robin(ranked_clusters(labels, scores)), scores)


def atesc_2step(
    pool: Pool,
    budget: Budget,
    *,
    entailment: Scorer = "lexical",
    clusters: int = 5,
    intermediate_words: int = 500,
    seed: int = 0,
) -> Ranking:
    """Summarize each document to ``intermediate_words``, then summarize those summaries."""
    check_whole("intermediate_words", intermediate_words)

    def rank(part: Pool) -> Ranking:
        return atesc(part, budget, entailment=entailment, clusters=clusters, seed=seed)

    intermediate = Budget(words=intermediate_words)
    kept = []
    document_starts = np.flatnonzero(np.diff(pool.document)) + 1
    for rows in np.split(np.arange(len(pool)), document_starts):
        document = pool.subset(rows)
        if intermediate.holds_all(document):  # then there is nothing to cluster
            kept.append(rows[document.with_lead_ins(np.flatnonzero(document.distinct).tolist())])
        else:
            chosen = choose(rank(document), document, intermediate)
            kept.append(rows[sorted(chosen)])

    rows = np.concatenate(kept)
    summaries = pool.subset(rows)
    final = rank(summaries)
    order = [rows.item(i) for i in final.order]
    scores = np.zeros(len(pool))
    scores[rows] = final.scores
    if len(rows) < pool.distinct.sum() and budget.holds_all(summaries):
        note = "The intermediate summaries fit the cap, so the 1-step method filled the rest."
        return Ranking([*order, *rank(pool).order], scores, cap_notes=[note])
    return Ranking(order, scores)
