"""Several documents: state their event once, and give each a sentence while there is room."""

from collections import defaultdict

import numpy as np

from entailsum.budget import Budget, best_first
from entailsum.coverage.draft import Draft

OFFERS = 5  # how many of a document's best passages may stand for it


def spread(draft: Draft, solutions: list[list[int]], scores: np.ndarray) -> list[int]:
    """Fill an empty draft from the solver's sentences for each subject, with a fair spread.

    Each subject's main passage comes first. If every document can then have a passage, each gets
    one before any gets a second. Return the documents for which there was no room.
    """
    for own in solutions:
        if own:
            draft.add(draft.passage(max(own, key=scores.item)))
    solved = sorted((i for own in solutions for i in own), key=lambda i: -scores[i])
    offers = best_passages(draft, solved, scores)

    reserves = {document: min(map(draft.cost, own)) for document, own in offers.items()}
    reserve = sum(reserves.values())
    if reserve <= draft.room:
        for document, passages in offers.items():
            reserve -= reserves[document]
            add_first(draft, passages, reserve)
    for i in solved:
        draft.add(draft.passage(i))
    for document, passages in offers.items():
        if document not in draft.quoted:
            add_first(draft, passages)

    unquoted = sorted(offers.keys() - draft.quoted)
    return [d for d in unquoted if not all(map(draft.repeats, offers[d]))]


def best_passages(
    draft: Draft, solved: list[int], scores: np.ndarray
) -> dict[int, list[list[int]]]:
    """Return a few passages that say something new, for each document that has no sentence yet.

    The solver's choices come first, and then the others by their scores.
    """
    usable = Budget().candidates(draft.pool) & draft.pool.preferred
    offers: dict[int, list[list[int]]] = defaultdict(list)
    for i in dict.fromkeys([*solved, *best_first(scores)]):
        document = draft.pool.document.item(i)
        if usable[i] and document not in draft.quoted and len(offers[document]) < OFFERS:
            passage = draft.passage(i)
            if passage and not draft.repeats(passage):
                offers[document].append(passage)
    return {document: own for document, own in offers.items() if own}


def add_first(draft: Draft, passages: list[list[int]], reserve: int = 0) -> None:
    """Add the first of the passages that can be added."""
    for passage in passages:
        if draft.add(passage, reserve):
            return
