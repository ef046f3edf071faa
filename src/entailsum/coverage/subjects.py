"""Several documents: which of them share a subject, and how much of the cap each subject gets."""

from dataclasses import replace

import numpy as np

from entailsum.coverage.coherence import conversational
from entailsum.coverage.pieces import by_document, find_pieces
from entailsum.coverage.problem import Problem
from entailsum.pool import Pool

MAX_SUBJECTS = 200  # each costs a pass over the text; any further documents count as one subject
SAME_SUBJECT = 0.42  # the cosine past which two documents share a subject
LONG_DOCUMENT = 100  # sentences; a longer document has a point of its own, so it joins no group
REVIEW_TALK = 0.15  # the share of conversational sentences past which short documents are reviews
LEADING_PASSAGES = 8  # a subject is sure of room for the shortest of this many best passages


def are_reviews(pool: Pool) -> bool:
    """Return True for many short documents full of "I": they review one thing in many words."""
    sentences_per_document = len(pool) / len(pool.filled)
    return len(pool.filled) > sentences_per_document and conversational(pool).mean() > REVIEW_TALK


def find_subjects(pool: Pool) -> list[np.ndarray]:
    """Group the documents by subject, and return the sentence numbers of each group.

    The document that has most in common with all the others starts a group, and those that are
    similar to it join. This is repeated with the documents that remain. A long document stays
    alone, because scoring it together with others would bury its own main point.
    """
    counts = by_document(pool.document, find_pieces(pool.texts, pool.language).words)
    # A cosine that leaves out each word's match with itself suits short and long documents alike.
    repeats = (counts * counts - counts).sum(axis=1)
    sizes = np.bincount(pool.document)
    norms = np.sqrt(repeats + sizes.clip(min=1))
    is_short = sizes <= LONG_DOCUMENT
    centrality = counts @ counts.sum(axis=0) / norms
    remaining = np.array(sorted(pool.filled, key=lambda d: (-centrality[d], d)))
    subjects: list[np.ndarray] = []
    while len(remaining):
        centre = remaining[0]
        cosines = counts @ counts[[centre]].toarray()[0] / norms / norms[centre]
        is_last_group = len(subjects) == MAX_SUBJECTS
        is_similar = (cosines > SAME_SUBJECT) & is_short & is_short[centre]
        joins = is_similar[remaining] | (remaining == centre) | is_last_group
        subjects.append(np.flatnonzero(np.isin(pool.document, remaining[joins]) & pool.distinct))
        remaining = remaining[~joins]
    if len(subjects) == 1:
        return [np.arange(len(pool))]
    return sorted((rows for rows in subjects if len(rows)), key=np.min)


def with_share(problem: Problem, later: list[Problem], room: int) -> Problem:
    """Return a subject's problem under its share of the room, when ``later`` subjects follow.

    The share is the cost of its best passage, and an equal part of what is left when every
    subject has had its best. If room is short, each is left enough for a shorter passage. If even
    that is impossible, the first subjects get their best passages.
    """
    own = _leading_costs(problem)
    others = [_leading_costs(other) for other in later]
    spare = room - own[0] - sum(costs[0] for costs in others)
    wanted = own[0] + max(spare, 0) // (1 + len(later))
    available = room - sum(min(costs) for costs in others)
    share = min(wanted, available) if available >= min(own) else own[0]
    return replace(problem, limit=min(share, room))


def _leading_costs(problem: Problem) -> list[int]:
    """Return the costs of a subject's best passages, best first; or [0] if it has no passage."""
    return [problem.cost(passage) for passage in problem.passages[:LEADING_PASSAGES]] or [0]
