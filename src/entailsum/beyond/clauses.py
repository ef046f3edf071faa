"""Smaller units: English sentences without their asides, and cut between two plain statements.

With no parser, any sign of a negation, a condition or an attribution keeps a phrase in place.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from entailsum.beyond import grammar
from entailsum.pool import Pool
from entailsum.words import tokenize

SHORTEST_PART = 6  # words
LONGEST_SENTENCE = 1000  # characters; a longer sentence is more likely a list or a table
TIDY_CHARACTER = re.compile(r"\s+|\S")  # what becomes one character when spaces are tidied

CanSpare = Callable[[str], bool]


@dataclass(frozen=True)
class Part:
    """A part of the pool's sentence ``row``, which spans ``start:end`` in its document's text."""

    row: int
    start: int
    end: int
    text: str


def clause_pool(pool: Pool) -> Pool:
    """Return the pool with each sentence replaced by its parts, which keep its ``index``."""
    counts = Counter(tokenize(" ".join(pool.texts)))
    stops = pool.language.stops()

    def can_spare(aside: str) -> bool:
        """Return True if an aside is safe to drop, and at most half of its words recur."""
        recurs = [counts[word] > 1 for word in tokenize(aside) if word not in stops]
        return sum(recurs) <= len(recurs) / 2 and not grammar.QUALIFICATION.search(aside)

    parts = [part for i in range(len(pool)) for part in _parts(i, pool, can_spare)]
    wholes = pool.subset(np.array([part.row for part in parts]))
    words_dropped = [pool.texts[part.row].count(" ") - part.text.count(" ") for part in parts]
    return replace(
        wholes,
        texts=[part.text for part in parts],
        start=np.array([part.start for part in parts]),
        end=np.array([part.end for part in parts]),
        lengths=wholes.lengths - words_dropped,
    )


def clause_spans(sentence: str, can_spare: CanSpare) -> list[tuple[int, int]]:
    """Return where the parts of a sentence start and end: past a connective, before an aside."""
    start = 0
    opening = grammar.OPENING.match(sentence)
    if opening and (not opening["names_itself"] or can_spare(opening[0])):
        start = opening.end()

    joint = grammar.JOINT.search(sentence, start)
    if joint and not grammar.GOVERNING_WORD.search(sentence):
        halves = [(start, joint.start()), (joint.end(), len(sentence))]
        if all(grammar.STATEMENT.fullmatch(sentence[a:b]) for a, b in halves):
            return halves

    end = len(sentence)
    aside = grammar.CLOSING_ASIDE.search(sentence, start)
    if aside and can_spare(aside[0]):
        before_aside = sentence[start : aside.start()]
        if not grammar.NEEDS_WHAT_FOLLOWS.search(before_aside):
            end = aside.start()
    if len(sentence[start:end].split()) < SHORTEST_PART:
        return [(0, len(sentence))]
    return [(start, end)]


def _parts(i: int, pool: Pool, can_spare: CanSpare) -> list[Part]:
    """Return the parts of sentence i, or the sentence itself if it must stay whole."""
    text = pool.texts[i]
    start = pool.start.item(i)
    end = pool.end.item(i)
    source = pool.documents[pool.document[i]].text[start:end]
    is_as_written = text == " ".join(source.split())
    is_ordinary = is_as_written and len(text) <= LONGEST_SENTENCE and not pool.fragment[i]
    if pool.language.code != "en" or not is_ordinary or grammar.QUOTATION_OR_QUESTION.search(text):
        return [Part(i, start, end, text)]

    offsets = [start + found.start() for found in TIDY_CHARACTER.finditer(source)] + [end]
    parts = []
    for first, last in clause_spans(text, can_spare):
        part = _without_brackets(text[first:last], can_spare)
        if first > 0 and part.split()[0].islower():  # a name such as "eBay" keeps its case
            part = part[0].upper() + part[1:]
        if last < len(text):
            part += "."
        parts.append(Part(i, offsets[first], offsets[last], part))
    return parts


def _without_brackets(text: str, can_spare: CanSpare) -> str:
    return grammar.BRACKETS.sub(lambda found: "" if can_spare(found[0]) else found[0], text)
