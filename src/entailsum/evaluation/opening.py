"""The usual baseline in a table of results: the opening of the source, cut exactly at the cap."""

import numpy as np

from entailsum.budget import Budget, cut, word_cap
from entailsum.documents import Sources
from entailsum.languages import Language
from entailsum.pool import pool_sentences


def opening(
    documents: Sources,
    words: int | str | None = 100,
    *,
    sentences: int | None = None,
    language: Language | str | None = None,
) -> str:
    """Return the first ``words`` words, or else the first ``sentences``, a sentence on each line.

    The method ``lead`` stops at the last whole sentence, which suits a reader but leaves part of
    the cap unused. That would flatter the methods that it is compared with. Of several documents,
    this takes the first sentence of each, then the second of each, and so on, as ``lead`` does.

    >>> opening("The ferry runs. The bridge is closed.", words=5).splitlines()
    ['The ferry runs.', 'The bridge']
    """
    pool = pool_sentences(documents, language)
    if sentences is not None or words is None:
        budget = Budget(sentences=sentences)
    else:
        budget = Budget(words=word_cap(words, int(pool.lengths.sum())))
    costs = budget.costs(pool)

    taken = {}
    room = budget.limit
    for i in np.argsort(pool.index, kind="stable"):
        if room <= 0:
            break
        text = pool.printed(i)
        taken[i] = text if costs[i] <= room else cut(text, int(room))
        room -= costs[i]
    return "\n".join(taken[i] for i in sorted(taken))
