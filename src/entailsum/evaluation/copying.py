"""How much of a summary is not copied from its source.

An extract is faithful by construction, so a score for faithfulness needs this one beside it.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import nan

from entailsum.words import tokenize

Pair = tuple[str, str]


def word_pairs(texts: Iterable[str]) -> list[Pair]:
    """Return each word with the next one in the same text, in lower case and unstemmed."""
    return [pair for text in texts for pair in pairwise(tokenize(text))]


def novel_share(summary: str, source: set[Pair]) -> float:
    """Return the share of the summary's word pairs that the source lacks, or NaN if it has none.

    No pair crosses from one line to the next, so an extract scores 0.

    >>> novel_share("The ferry stops.", set(word_pairs(["The ferry runs."])))
    0.5
    """
    pairs = word_pairs(summary.splitlines())
    if not pairs:
        return nan
    return sum(pair not in source for pair in pairs) / len(pairs)
