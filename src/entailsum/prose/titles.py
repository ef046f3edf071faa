"""A document's title: from its metadata if its opening agrees, or else from the opening itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.headings import KNOWN_HEADINGS
from entailsum.prose.punctuation import COLONS, breaks_off, has_end_mark, holds_end_mark
from entailsum.prose.shapes import is_mostly_names
from entailsum.prose.wordlists import word_list
from entailsum.words import count_words, tokenize

SITE_SEPARATOR = re.compile(r" [-|–—·»] | :: |(?<=[\u4e00-\u9fff])_")  # Pier Opens | Harbour News
SECTION_OR_ADDRESS = re.compile(r"^(?:\d\d?[.)]|[1IA]\.|1) |^\d\.\d| \d{5}\b")  # 1. Scope, DC 20549
TITLE_FIELDS = word_list("title_fields")
OPENING = 4000  # characters: about a page
LONG_LINE = 300  # characters
LEAST_AGREEMENT = 0.8  # of the words of a title in the metadata
MOST_WORDS = 30
OPENING_SENTENCE = 20  # words; the title stands above the first paragraph that is this long


def choose_title(stated: str, blocks: Sequence[Block]) -> str:
    """Return the title of a document whose metadata gives the title ``stated``, or ""."""
    opening = opening_blocks(blocks)
    head = head_of(opening)
    return (
        confirmed_title(printable(stated), opening)
        or title_field(head)
        or opening_heading(head, blocks)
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
    is_section = name in KNOWN_HEADINGS and "licen" not in name  # a licence may be the document
    return not is_section and name not in word_list("section_names")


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
        if is_prose and count_words(block.text[:LONG_LINE]) >= OPENING_SENTENCE:
            return list(opening[:i])
    return list(opening)


def title_field(head: Sequence[Block]) -> str:
    """Return the value of a "Subject:" or "Title:" line at the head of a memo or a proposal."""
    for block in head:
        for line in block.text.split("\n"):
            name, _, value = line.partition(":")
            is_title_field = name[:1].isupper() and name.strip().lower() in TITLE_FIELDS
            if is_title_field and block.kind != "list item" and is_telling(value):
                return printable(value)
    return ""


def opening_heading(head: Sequence[Block], blocks: Sequence[Block]) -> str:
    """Return the one top heading, or else the first line or heading above the first sentence."""
    head = [block for block in head if block.kind in (*PROSE, "heading")]
    if not head:
        return ""
    headings = [block for block in head if block.kind == "heading" and may_be_title(block.text)]
    highest = min(headings, key=lambda block: block.level, default=None)
    top_headings = [block for block in blocks if block.kind == "heading" and block.level == 1]
    if highest and top_headings == [highest]:
        return printable(highest.text)
    has_sentences = any(has_end_mark(block.text) for block in blocks[1:])
    if has_sentences and is_title_line(head[0]):
        return printable(head[0].text)
    if not highest or highest.page != head[0].page:
        return ""
    is_under_sentence = any(has_end_mark(block.text) for block in head[: head.index(highest)])
    return "" if is_under_sentence else printable(highest.text)


def is_title_line(block: Block) -> bool:
    """Return True if a document's first line is like a title, though it is not marked as one."""
    text = block.text
    if block.kind != "paragraph" or block.speaker or holds_end_mark(text) or breaks_off(text):
        return False
    return " " in text and not text[0].islower() and may_be_title(text)


def may_be_title(text: str) -> bool:
    """Return True unless a line is a letterhead, a field or a section's name."""
    words = f" {' '.join(tokenize(text))} "
    issuers = [f" {name} " for name in word_list("issuers")]
    is_letterhead = words.startswith(tuple(issuers)) or words.endswith(tuple(issuers))
    is_field = text.endswith(COLONS) or text.partition(":")[0] in word_list("header_fields")
    if (is_letterhead and is_mostly_names(text)) or is_field:
        return False
    return is_telling(text) and not SECTION_OR_ADDRESS.search(text)
