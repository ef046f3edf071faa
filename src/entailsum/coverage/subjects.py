"""Several documents: which of them share a subject, and how much of the cap each subject gets."""

from dataclasses import replace

import numpy as np

from entailsum.coverage.coherence import conversational
from entailsum.coverage.pieces import by_document, find_pieces
from entailsum.coverage.problem import Problem
from entailsum.pool import Pool

MAX_SUBJECTS = 200  # each costs a pass over the text; any further documents count as one subject
SAME_SUBJECT = 0.4225  # the cosine past which two documents share a subject
REVIEW_TALK = 0.15  # the share of conversational sentences past which short documents are reviews


def find_subjects(pool: Pool) -> list[np.ndarray]:
    """The sentence numbers of each subject: the most central document left, and its like."""
    left = np.array(sorted(pool.filled))
    # Many short documents full of "I" are reviews of one thing, though they share few words.
    many_short = len(left) > len(pool) / len(left)
    if len(left) == 1 or (many_short and conversational(pool).mean() > REVIEW_TALK):
        return [np.arange(len(pool))]
    counts = by_document(pool.document, find_pieces(pool.texts, pool.language).words)
    # A cosine that leaves out each word's match with itself suits short and long documents alike.
    norms = np.sqrt((counts * counts - counts).sum(1) + np.bincount(pool.document).clip(1))
    centrality = counts @ counts.sum(0) / norms
    left = left[np.argsort(-centrality[left], kind="stable")]
    subjects: list[np.ndarray] = []
    while len(left):
        cosines = counts @ counts[[left[0]]].toarray()[0] / norms / norms[left[0]]
        joins = (cosines[left] > SAME_SUBJECT) | (len(subjects) == MAX_SUBJECTS)
        joins[0] = True
        subjects.append(np.flatnonzero(np.isin(pool.document, left[joins]) & pool.distinct))
        left = left[~joins]
    return sorted(filter(len, subjects), key=min) if len(subjects) > 1 else [np.arange(len(pool))]


def with_share(problems: list[Problem], room: int) -> Problem:
    """The first subject's problem, under its share of the room. Its opening passage is required."""
    leading = [sorted(p.passages[: 2 * p.breadth]) for p in problems]  # the best, earliest first
    costs = [list(map(p.cost, own)) or [0] for p, own in zip(problems, leading, strict=True)]
    sizes = [len(p.costs) for p in problems]
    spare = (room - sum(own[0] for own in costs)) * sizes[0] // sum(sizes)
    limit = min(costs[0][0] + spare, room - sum(map(min, costs[1:])))
    limit = min(max(limit, min(costs[0])), room)
    first = next((passage for passage in leading[0] if problems[0].cost(passage) <= limit), [])
    passages = [list(dict.fromkeys(first + passage)) for passage in problems[0].passages]
    return replace(problems[0], passages=passages, limit=limit)
