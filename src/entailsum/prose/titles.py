"""A document's title: from its metadata if its opening agrees, or else from the opening itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.headings import KNOWN_HEADINGS
from entailsum.prose.punctuation import has_end_mark, is_closed
from entailsum.prose.shapes import is_mostly_names
from entailsum.prose.wordlists import word_list
from entailsum.words import count_words, tokenize

SITE_SEPARATOR = re.compile(r" [-|–—·»] | :: ")  # Pier Opens | Harbour News
FIRST_SECTION = re.compile(r"(?:\d\d?|[IA])[.)]? |\d\.\d")  # 1. Scope
OPENING = 4000  # characters: about a page
LEAST_AGREEMENT = 0.8  # of the words of a title in the metadata
MOST_WORDS = 30
OPENING_SENTENCE = 20  # words; the title stands above the first paragraph that is this long


def choose_title(stated: str, blocks: Sequence[Block]) -> str:
    """Return the title of a document whose metadata gives the title ``stated``, or ""."""
    opening = opening_blocks(blocks)
    return (
        confirmed_title(printable(stated), opening)
        or title_field(opening)
        or opening_heading(opening, blocks)
    )


def printable(text: str) -> str:
    """Return the text on one line, with no control characters."""
    spaced = " ".join(text.split())
    return "".join(letter for letter in spaced if letter >= " " and not "\x7f" <= letter <= "\x9f")


def opening_blocks(blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks of about the first page. A web page's menus do not count towards it."""
    opening = []
    seen = 0
    for block in blocks:
        if seen > OPENING:
            break
        opening.append(block)
        seen += len(block.text) if block.kind in (*PROSE, "heading", "table") else 0
    return opening


def is_telling(title: str) -> bool:
    """Return True unless a title is too long, or only a date, a number or a word like "Exhibit"."""
    words = [word for word in tokenize(title) if word.isalpha() and word not in word_list("months")]
    if not any(len(word) > 1 for word in words) or count_words(title) > MOST_WORDS:
        return False
    name = " ".join(word for word in words if len(word) > 1)
    return name not in word_list("section_names") and name not in KNOWN_HEADINGS


def confirmed_title(stated: str, opening: Sequence[Block]) -> str:
    """Return the stated title, or its longest part, if the opening shows nearly all its words."""
    if not stated:
        return ""
    parts = sorted(SITE_SEPARATOR.split(stated), key=len, reverse=True)
    headings = [tokenize(block.text) for block in opening if block.kind == "heading"]
    for title in [stated, *parts]:
        if tokenize(title) in headings and is_telling(title):
            return title
    shown = tokenize(" ".join(block.text[:OPENING] for block in opening))
    pairs = set(pairwise(shown))
    for title in [stated, parts[0]]:
        own = list(pairwise(tokenize(title)))
        if own and sum(pair in pairs for pair in own) >= LEAST_AGREEMENT * len(own):
            return title if is_telling(title) else ""
    return ""


def head_of(opening: Sequence[Block]) -> list[Block]:
    """Return the blocks above the first real paragraph."""
    for i, block in enumerate(opening):
        is_prose = block.kind in PROSE and not block.doubts and has_end_mark(block.text)
        if is_prose and count_words(block.text[:OPENING]) >= OPENING_SENTENCE:
            return list(opening[:i])
    return list(opening)


def title_field(opening: Sequence[Block]) -> str:
    """Return the value of a "Subject:" or "Title:" line at the head of a memo or a proposal."""
    for block in head_of(opening):
        for line in block.text.split("\n"):
            name, _, value = line.partition(":")
            if name.strip().lower() in word_list("title_fields") and is_telling(value):
                return printable(value)
    return ""


def opening_heading(opening: Sequence[Block], blocks: Sequence[Block]) -> str:
    """Return the highest heading at the head of a document, or else a first line like a title."""
    head = [block for block in head_of(opening) if block.kind in (*PROSE, "heading")]
    headings = [block for block in head if block.kind == "heading" and may_be_title(block.text)]
    if headings:
        highest = min(headings, key=lambda block: block.level)
        peers = sum(block.kind == "heading" and block.level <= highest.level for block in blocks)
        has_sentence_above = any(has_end_mark(b.text) for b in head[: head.index(highest)])
        if peers == 1 or not has_sentence_above:
            return printable(highest.text)
    if head and head[0].kind == "paragraph" and len(blocks) > 1:
        line = head[0].text
        if not is_closed(line) and line[-1] != "," and ":" not in line and may_be_title(line):
            return printable(line) if is_mostly_names(line) and " " in line else ""
    return ""


def may_be_title(text: str) -> bool:
    return is_telling(text) and not FIRST_SECTION.match(text) and not text.endswith(":")
