"""Doubts: guesses that a sentence would make a poor part of a summary.

A doubt never removes a sentence from the pool. The default method has learned a weight for each
name, and the other methods take a doubtful sentence only after all the others. ``DOUBTS`` lists the
names. The readers and ``labels`` doubt whole blocks, and this module doubts single sentences.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from entailsum.prose.blocks import Block
from entailsum.prose.labels import is_like_notice
from entailsum.prose.lists import FORWARD_POINTER
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.scanning import Texts
from entailsum.prose.shapes import TITLE_WORDS, has_verb, is_mostly_names, starts_in_lower_case
from entailsum.prose.wordlists import any_of, word_list

DOUBTS = {
    "caption": "a caption or a picture's credit",
    "contents": "a line of a table of contents, or of a menu",
    "label": "a line at the head or the foot, such as an address, a date or a byline",
    "notice": "a copyright notice, a legal footer or a word of thanks",
    "quoted": "an earlier message that an e-mail quotes",
    "reference": "an entry in a list of references",
    "signature": "the signature of an e-mail",
    "footnote": "a footnote or an endnote",
    "sidebar": "a box, a pull quote or a note in the margin",
    "front": "what stands before a paper's abstract",
    "table": "a row of a table, in a document that has other prose",
    "unfinished": "half a sentence, or one with a blank to fill in",
    "names": "a sentence that is nearly all names and numbers",
    "aside": "a sentence in brackets, a bare citation or a speech tag",
    "pointer": "a sentence that sends the reader to a link, a source or a list",
}
# These say that the text is not the document's own prose, so it is not printed even if all fits.
NOT_PROSE = frozenset(
    {"caption", "contents", "label", "notice", "quoted", "reference", "signature"}
)

OPENING = re.compile(  # each group is named for the doubt about a sentence that opens so
    rf"""(?P<aside> [(\[] (?: .*[)\]]\.?$ | [^)\]]*$ )                 # (Roe, 2019).
        | (?:[A-Z][\w.]*+\ ){{1,3}} {any_of("speech_verbs")} \.$ )     # Ann Roe said.
    | (?P<notice> {any_of("notices")} )                                # Copyright 2020
    | (?P<pointer> {any_of("pointers")} | See\ (?:[A-Z]|.*\d) )        # See Roe v. Tarn.
    | (?P<unfinished> {any_of("lone_clauses")} \ [^,]{{,70}}\.$        # Whether it sails.
        | [,;:)] | \.[a-z] | \d\d?,\  )""",
    re.VERBOSE,
)
SHORT_SENTENCE = 12  # words
USUAL = 0.9  # a fault in this share of a document's words is that document's style


def sentence_doubts(
    texts: list[str],
    lengths: np.ndarray,
    document: np.ndarray,
    blocks: Sequence[Block],
    is_item: np.ndarray,
) -> list[frozenset[str]]:
    """Return the doubts about each sentence: those about its block, and its own.

    ``is_item`` marks the sentences that have a lead-in.
    """
    doubts = [block.doubts for block in blocks]
    is_row = np.array([block.kind == "table" for block in blocks])
    found = [
        *doubts_by_opening(texts),
        *doubts_by_phrase(texts, lengths),
        *doubts_by_style(texts, lengths * ~is_row, document, blocks, is_item),
    ]
    for i, name in found:
        doubts[i] = doubts[i] | {name}
    if any(name == "notice" for _, name in found):
        continue_notices(texts, blocks, doubts)
    return doubts


def doubts_by_opening(texts: list[str]) -> Iterator[tuple[int, str]]:
    for i, opening in enumerate(map(OPENING.match, texts)):
        if opening and opening.lastgroup:
            yield i, opening.lastgroup


def doubts_by_phrase(texts: list[str], lengths: np.ndarray) -> Iterator[tuple[int, str]]:
    """Find the blanks, links and ends of citations, and the sentences that announce a list."""
    searchable = Texts(texts)
    for i in searchable.holding(["___"]):
        yield i, "unfinished"
    for i in searchable.holding(word_list("forward_pointers", "en")):
        if FORWARD_POINTER.search(texts[i]):
            yield i, "pointer"
    for i in np.flatnonzero(lengths <= SHORT_SENTENCE).tolist():
        text = texts[i]
        if "://" in text or "@" in text:
            yield i, "pointer"
        elif text.endswith(").") and "(" not in text:
            yield i, "aside"


def continue_notices(
    texts: list[str], blocks: Sequence[Block], doubts: list[frozenset[str]]
) -> None:
    """Let each notice run on through its block, for as long as the sentences look like one."""
    for i in range(1, len(texts)):
        if "notice" in doubts[i - 1] and blocks[i] is blocks[i - 1] and is_like_notice(texts[i]):
            doubts[i] = doubts[i] | {"notice"}


def doubts_by_style(
    texts: list[str],
    lengths: np.ndarray,
    document: np.ndarray,
    blocks: Sequence[Block],
    is_item: np.ndarray,
) -> Iterator[tuple[int, str]]:
    """Find half sentences and runs of names, unless nearly all of the document is written so."""
    words = np.bincount(document, lengths)

    def unusual(is_faulty: Iterable[bool]) -> list[int]:
        faulty_words = lengths * np.fromiter(is_faulty, bool, len(texts))
        is_style = np.bincount(document, faulty_words) >= USUAL * words
        return np.flatnonzero((faulty_words > 0) & ~is_style[document]).tolist()

    for i in unusual(map(is_mostly_names, texts)):
        if lengths[i] > 1 or not is_item[i]:  # the first word of an item has a capital anyway
            yield i, "names"
    for i in unusual([text[0].islower() for text in texts]):
        if not is_item[i] and starts_in_lower_case(texts[i]):
            yield i, "unfinished"
    for i in unusual([text[-1] != "." and not has_end_mark(text) for text in texts]):
        if not is_item[i] and not needs_no_end_mark(texts[i], blocks[i]):
            yield i, "unfinished"


def needs_no_end_mark(text: str, block: Block) -> bool:
    """Return True for a whole clause in a list or a chat, where people leave out the full stop."""
    if text[-1] in ",;" or text.rpartition(" ")[2] in TITLE_WORDS:
        return False
    return bool(block.speaker) or (block.kind == "list item" and has_verb(text))
