"""A query: which sentences and table rows bear on it, and which of them answer it."""

import re
from dataclasses import replace

import numpy as np

from entailsum.beyond.search import Search
from entailsum.coverage.draft import Draft
from entailsum.documents import Document
from entailsum.pool import Pool
from entailsum.prose.blocks import Block
from entailsum.prose.wordlists import any_word
from entailsum.words import tokenize

LEAST_RELEVANCE = 0.2  # of the best match; a sentence with less of the query is left out
SHARPNESS = 2  # an exponent: half of the query makes a sentence a quarter as relevant
ANSWER_RELEVANCE = 0.6  # of the best match; a sentence with this much may hold the answer
LEAST_ANSWER = ANSWER_RELEVANCE**SHARPNESS  # the same, on the scale of ``relevance``
MOST_ANSWERS = 3  # sentences or rows that are taken for their relevance alone
WITHOUT_NUMBER = 0.6  # multiplies the relevance of a sentence with no number, for "How many ...?"
NOT_OWN_PROSE = 0.5  # multiplies that of a line of the contents, a reference and the like
HEADING_ONLY = 0.5  # multiplies that of a sentence which matches only through its heading


def entry_relevance(query: str, search: Search) -> np.ndarray:
    """Return how much of the query each entry holds, favouring a number if it asks for one."""
    scores = search.scores(query)
    language = search.pool.language.code
    wants_number = re.search(any_word("asking_for_a_number", language=language), query.lower())
    number = _number_or_date(language)
    keywords = set(search.keywords(query))
    for i in np.flatnonzero(scores):
        entry = search.entries[i]
        own_words = tokenize(f"{entry.block.speaker} {entry.text}")
        if keywords.isdisjoint(search.pool.language.stems(own_words)):
            scores[i] *= HEADING_ONLY
        if wants_number and not number.search(entry.text):
            scores[i] *= WITHOUT_NUMBER
        if entry.sentence is not None and not search.pool.own_prose[entry.sentence]:
            scores[i] *= NOT_OWN_PROSE
    return scores


def _number_or_date(language: str | None) -> re.Pattern[str]:
    """Return a pattern that finds "12", "twelve", "Monday" and "May", but not "may"."""
    number_word = any_word("number_words", language=language)
    month = any_word("months", language=language)
    return re.compile(rf"\d | (?i:{number_word}) | (?=[A-Z]) (?i:{month})", re.VERBOSE)


def relevance(query: str, pool: Pool) -> np.ndarray | None:
    """Return each sentence's relevance, from 0 to 1, or None if none has a word of the query."""
    search = Search(pool)
    is_sentence = [entry.sentence is not None for entry in search.entries]
    scores = entry_relevance(query, search)[is_sentence]
    if not scores.any():
        return None
    printable = scores[can_answer(pool)]
    best = printable.max() if printable.any() else scores.max()
    shares = np.minimum(scores / best, 1)
    return np.where(shares >= LEAST_RELEVANCE, shares**SHARPNESS, 0)


def can_answer(pool: Pool) -> np.ndarray:
    """Return N booleans: which sentences can be printed as an answer. A table's row can."""
    is_row = np.array([bool(block.cells) for block in pool.blocks])
    return pool.distinct & (is_row | ~pool.fragment)


def add_answers(draft: Draft, focus: np.ndarray, scores: np.ndarray) -> None:
    """Add the few sentences that match the query best, however little else they have to say.

    Among equal matches, those with higher ``scores`` go first. The best row of a table comes no
    later than second, because a table often holds the figure that the prose only discusses.
    """
    matches = np.flatnonzero(can_answer(draft.pool) & (focus >= LEAST_ANSWER))
    best_first = sorted(matches.tolist(), key=lambda i: (-focus[i], -scores[i]))
    rows = [i for i in best_first if draft.pool.blocks[i].cells]
    answers = list(dict.fromkeys(best_first[:1] + rows[:1] + best_first))
    for i in answers[:MOST_ANSWERS]:
        if not draft.add(draft.passage(i)):
            # An answer without its context is better than none.
            draft.add(draft.pool.with_lead_ins([i]))


def with_matching_rows(query: str, pool: Pool) -> list[Document] | None:
    """Return the documents with the table rows that may answer the query added to their text.

    A summary is otherwise made of prose alone. Return None if no row is among the best matches.
    """
    is_left_out_row = (b.cells and b.start is None for d in pool.documents for b in d.blocks)
    if not any(is_left_out_row):
        return None
    search = Search(pool)
    scores = entry_relevance(query, search)
    if not scores.any():
        return None
    matches = np.flatnonzero(scores >= ANSWER_RELEVANCE * scores.max())
    rows = [i for i in matches if search.entries[i].block.cells]
    rows = [i for i in rows if search.entries[i].sentence is None]
    best_rows = sorted(rows, key=lambda i: -scores[i])[:MOST_ANSWERS]
    documents = list(pool.documents)
    for i in sorted(best_rows):
        entry = search.entries[i]
        documents[entry.document] = _with_row(documents[entry.document], entry.block)
    return documents if best_rows else None


def _with_row(document: Document, row: Block) -> Document:
    """Move a row to the end of the document's text, so that every other offset stays the same."""
    before = f"{document.text}\n\n"
    blocks = [block for block in document.blocks if block is not row]
    blocks.append(replace(row, start=len(before)))
    return replace(document, text=before + row.text, blocks=blocks, _text_of_blocks=None)
