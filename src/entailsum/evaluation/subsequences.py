"""Longest common subsequences (LCS), on which ROUGE-L is built."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence

Tokens = Sequence[str]


def union_lcs(reference: list[list[str]], summary: list[list[str]]) -> list[str]:
    """Return the tokens of each reference sentence that lie on its LCS with any summary sentence.

    >>> union_lcs([["a", "b", "c", "d"]], [["c", "d"], ["b", "a"]])
    ['a', 'c', 'd']
    """
    holders = defaultdict(set)  # for each token, the distinct summary sentences that have it
    for other in map(tuple, summary):
        for token in other:
            holders[token].add(other)

    tokens = []
    for sentence, copies in Counter(map(tuple, reference)).items():
        matched: set[int] = set()
        tried = set()
        for place, token in enumerate(sentence):
            # Only a sentence that has this token can match it, and one that does so is enough.
            for other in holders.get(token, ()):
                if place in matched:
                    break
                if other not in tried:
                    tried.add(other)
                    matched |= lcs_places(sentence, other)
        tokens += [sentence[place] for place in sorted(matched)] * copies
    return tokens


def lcs_places(sentence: Tokens, other: Tokens) -> set[int]:
    """Return the places in ``sentence`` of its longest common subsequence with ``other``.

    Where several are longest, this is the one that ROUGE-1.5.5 and rouge-score take.
    """
    table = lcs_table(sentence, other)
    places = set()
    i = len(sentence)
    j = len(other)
    while table[i][j] > 0:
        if sentence[i - 1] == other[j - 1]:
            places.add(i - 1)
            i -= 1
            j -= 1
        elif table[i][j - 1] > table[i - 1][j]:
            j -= 1
        else:
            i -= 1
    return places


def lcs_table(sentence: Tokens, other: Tokens) -> list[Sequence[int]]:
    """Return the length of the LCS of ``sentence[:i]`` and ``other[:j]``, at ``[i][j]``."""
    shared = set(other)
    above = [0] * (len(other) + 1)
    table: list[Sequence[int]] = [above]
    for token in sentence:
        if token not in shared:  # it lengthens nothing, so its row is the same as the last
            table.append(table[-1])
            continue
        length = 0
        row = [length]
        for j, other_token in enumerate(other):
            if other_token == token:
                length = above[j] + 1
            elif above[j + 1] > length:
                length = above[j + 1]
            row.append(length)
        table.append(array("H", row))  # two bytes for each cell, since a line may be very long
        above = row
    return table
