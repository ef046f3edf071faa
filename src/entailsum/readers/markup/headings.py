"""Headings by their looks. Writers type headings in bold, and give clauses a heading's style."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.punctuation import breaks_off, has_end_mark, is_closed
from entailsum.prose.wordlists import word_list
from entailsum.readers.markup.passages import Passage
from entailsum.readers.markup.title import LARGE, LONGEST_HEADING, with_title
from entailsum.sentences import is_abbreviation
from entailsum.words import count_words

LARGE_LEVEL = 5
BOLD_LEVEL = 6
SHORT_HEADING = 14  # words
SHORTEST_SENTENCE = 7  # words, in a heading's style
TIME = re.compile(r"\d:\d\d")  # "Ann Roe 0:15" in bold opens a speaker's turn


def mend_headings(passages: list[Passage]) -> list[Passage]:
    """Return the passages with the kind that their looks and their words show."""
    body_size = usual_size(passages)
    passages = [part for passage in passages for part in split_off_heading(passage)]
    stressed = []
    listed = listed_items(passages)
    for position, passage in enumerate(passages):
        block = passage.block
        below = passages[position + 1] if position + 1 < len(passages) else None
        if block.kind == "heading" and is_clause(block):
            block.kind = "list item" if passage.depth else "paragraph"
            block.level = passage.depth
        elif block.kind in PROSE and not block.doubts and position not in listed:
            level = level_by_looks(passage, body_size)
            if level:
                block.kind = "heading"
                block.level = level
            elif passage.is_stressed and below and is_subheading(block, below.block):
                stressed.append(block)
    if len(stressed) > 1:  # a lone one is a byline or a dedication
        for block in stressed:
            block.kind = "heading"
            block.level = BOLD_LEVEL
    passages = with_title(passages, body_size)
    for passage in passages:
        if passage.block.kind == "heading":
            passage.block.text = " ".join(passage.block.text.split())
    return passages


def usual_size(passages: list[Passage]) -> float:
    """Return the size of type that most of the text is in, or 0 if that is not known."""
    sizes: Counter[float] = Counter()
    for passage in passages:
        sizes[passage.size] += len(passage.block.text)
    return max(sizes, key=lambda size: sizes[size], default=0)


def level_by_looks(passage: Passage, body_size: float) -> int:
    """Return the level of a heading that is only set in large or bold type, or else 0."""
    is_large = body_size > 0 and passage.size >= LARGE * body_size
    is_bold = passage.bold_opening == passage.block.text
    if not (is_large or is_bold) or not may_be_heading(passage.block.text):
        return 0
    return LARGE_LEVEL if is_large else BOLD_LEVEL


def is_subheading(line: Block, below: Block) -> bool:
    """Return True if a line in italics is short, has no end mark, and stands above a paragraph."""
    is_short = count_words(line.text) <= SHORT_HEADING and not is_closed(line.text)
    is_above_prose = below.kind == "paragraph" and is_closed(below.text)
    return is_short and is_above_prose and not line.text[0].islower() and may_be_heading(line.text)


def split_off_heading(passage: Passage) -> list[Passage]:
    """Part a paragraph from a heading in bold that is its first line, or that ends in a stop."""
    block = passage.block
    opening = passage.bold_opening
    if block.kind != "paragraph" or not opening or not block.text.startswith(opening):
        return [passage]
    rest = block.text[len(opening) :]
    runs_in = opening.endswith(".") and rest.startswith(" ") and is_in_title_case(opening)
    stands_apart = rest.startswith("\n") or (runs_in and not is_abbreviated(opening))
    if not stands_apart or rest.lstrip()[0].islower() or not may_be_heading(opening):
        return [passage]
    heading = replace(passage, block=replace(block, text=opening))
    return [heading, replace(passage, block=replace(block, text=rest.strip()), bold_opening="")]


def may_be_heading(text: str) -> bool:
    """Return True if a line in bold or large type is a heading, and not a stressed sentence."""
    if count_words(text) > LONGEST_HEADING or breaks_off(text) or TIME.search(text):
        return False
    if text.startswith("(") or not any(map(str.isalpha, text)):  # "(in millions)", or a number
        return False
    if text.lower().rstrip(".") in word_list("outcomes"):  # such as "Approved" in minutes
        return False
    if text.endswith("?"):
        return count_words(text) <= SHORT_HEADING and ": " not in text
    if text.endswith("."):
        return is_in_title_case(text)
    return not is_closed(text) and not text.endswith(";")


def is_in_title_case(text: str) -> bool:
    """Return True if every long word has a capital, though the text is not all in capitals."""
    long_words = [word for word in text.split() if len(word) > len("with") and word[0].isalpha()]
    return bool(long_words) and all(word[0].isupper() for word in long_words) and not text.isupper()


def is_capitalized(text: str) -> bool:
    """Return True if a text is in capitals or in title case."""
    return text.isupper() or is_in_title_case(text)


def is_abbreviated(text: str) -> bool:
    """Return True if the text may end in an abbreviation, like "Acme Inc." or a dateline."""
    return "," in text or is_abbreviation(text.split()[-1].rstrip("."), "en")


def is_clause(heading: Block) -> bool:
    """Return True if the text in a heading's style is a clause or a paragraph, as in contracts."""
    text = heading.text
    words = count_words(text)
    if text.endswith((";", "; and", "; or", ", and", ", or")):
        return True
    if text.endswith(":"):
        return words > 2 and not is_capitalized(text)
    if heading.level == 1 or text.endswith("?"):
        return has_end_mark(text) and words > LONGEST_HEADING
    if has_end_mark(text):  # such as a news story's standfirst
        return text[0].islower() or (words >= SHORTEST_SENTENCE and not is_capitalized(text))
    return words > LONGEST_HEADING


def listed_items(passages: list[Passage]) -> set[int]:
    """Return the positions of the items of real lists, which bold type only stresses.

    The others are numbered headings: they stand alone, or in a pair, above what they head.
    """
    listed: set[int] = set()
    start = 0
    for (kind, depth), group in groupby(passages, lambda p: (p.block.kind, p.depth)):
        items = list(group)
        end = start + len(items)
        heads_nothing = end == len(passages) or 0 < passages[end].depth < depth
        is_pair = len(items) == 2 and all(item.bold_opening for item in items)
        if kind == "list item" and (heads_nothing or not (len(items) == 1 or is_pair)):
            listed.update(range(start, end))
        start = end
    return listed
