"""A query: how relevant each sentence is to it."""

import numpy as np

from entailsum.pool import Pool
from entailsum.samples import data_path
from entailsum.words import tokenize, word_counts

SHORTEST_KEYWORD = 4  # letters; a shorter word on a borrowed stop list is a function word


def relevance(query: str, pool: Pool) -> np.ndarray | None:
    """How much of the query each sentence and its heading entail; None if none has a word of it."""
    words, stops = tokenize(query), pool.language.stops()
    if not data_path("stop_words", f"{pool.language.code}.txt").exists():
        stops = frozenset(word for word in stops if len(word) < SHORTEST_KEYWORD)
    asked = pool.language.stems([word for word in words if word not in stops] or words)
    counts, vocabulary = word_counts([f"{pool.section(i)} {t}" for i, t in enumerate(pool.texts)])
    stems, share = np.array(pool.language.stems(vocabulary), object), np.zeros(len(pool))
    for stem in sorted(set(asked).intersection(stems)):
        holds = counts @ (stems == stem) > 0
        share += holds * np.log(1 + len(pool) / holds.sum())
    return share / share.max() if share.any() else None
