"""Headings by their looks. Writers type headings in bold, and give clauses a heading's style."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.punctuation import breaks_off, has_end_mark, is_closed
from entailsum.prose.wordlists import word_list
from entailsum.readers.markup.passages import Passage
from entailsum.sentences import is_abbreviation
from entailsum.words import count_words

LARGE = 1.15  # times the size of the body's type
LARGE_LEVEL = 5
BOLD_LEVEL = 6
LONGEST_HEADING = 25  # words
SHORT_HEADING = 14  # words; a longer one with a full stop is a sentence
TITLE_LINES = 4
OPENING_PARAGRAPH = 40  # words; the title stands above the first paragraph that is this long
TIME = re.compile(r"\d:\d\d")  # "Ann Roe 0:15" in bold opens a speaker's turn


def mend_headings(passages: list[Passage]) -> list[Passage]:
    """Return the passages with the kind that their looks and their words show."""
    sizes: Counter[float] = Counter()
    for passage in passages:
        sizes[passage.size] += len(passage.block.text)
    body_size = max(sizes, key=lambda size: sizes[size], default=0)
    passages = [part for passage in passages for part in split_off_heading(passage)]
    for passage, below in zip(passages, [*passages[1:], None], strict=False):
        block = passage.block
        if block.kind == "heading" and is_clause(block):
            depth = len(list_items_round(passage))
            block.kind = "list item" if depth else "paragraph"
            block.level = depth
        elif block.kind in PROSE and not block.doubts and not is_in_flat_list(passage, below):
            is_large = body_size > 0 and passage.size >= LARGE * body_size
            if (is_large or passage.bold_opening == block.text) and may_be_heading(block.text):
                block.kind = "heading"
                block.level = LARGE_LEVEL if is_large else BOLD_LEVEL
    passages = with_title(passages, body_size)
    for passage in passages:
        if passage.block.kind == "heading":
            passage.block.text = " ".join(passage.block.text.split())
    return passages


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
    if text.lower().rstrip(".") in word_list("outcomes"):  # such as "Approved" in minutes
        return False
    if text.endswith("?"):
        return count_words(text) <= SHORT_HEADING
    if text.endswith("."):
        return is_in_title_case(text) and count_words(text) <= SHORT_HEADING
    return not is_closed(text) and not text.endswith(";")


def is_in_title_case(text: str) -> bool:
    """Return True if every long word has a capital, though the text is not all in capitals."""
    long_words = [word for word in text.split() if len(word) > len("with") and word[0].isalpha()]
    return bool(long_words) and all(word[0].isupper() for word in long_words) and not text.isupper()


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
        return words > 2 and not is_in_title_case(text) and not text.isupper()
    if has_end_mark(text) and (text[0].islower() or words > SHORT_HEADING):
        return True
    return words > LONGEST_HEADING and heading.level > 1  # such as a news story's standfirst


def list_items_round(passage: Passage) -> list[object]:
    """Return the list items that hold a passage, from the innermost."""
    items: list[object] = []
    item = passage.element.closest("li")
    while item:
        items.append(item)
        item = item.parent.closest("li")
    return items


def is_in_flat_list(passage: Passage, below: Passage | None) -> bool:
    """Return True for a list item with nothing under it, which its bold type only stresses."""
    if passage.block.kind != "list item":
        return False
    if below is None:
        return True
    return below.block.kind == "list item" and below.block.level <= passage.block.level


def with_title(passages: list[Passage], body_size: float) -> list[Passage]:
    """Make one heading of level 1 from the lines in the largest type at a document's head."""
    head = []
    for passage in passages:
        if passage.block.kind in PROSE and count_words(passage.block.text) > OPENING_PARAGRAPH:
            break
        head.append(passage)
    lines = [p for p in head if p.block.kind in (*PROSE, "heading") and has_letters(p.block.text)]
    largest = max((line.size for line in lines), default=0)
    if not body_size or largest < LARGE * body_size:
        return passages
    runs = [list(run) for size, run in groupby(lines, lambda line: line.size) if size == largest]
    is_used_below = any(p.size == largest for p in passages[len(head) :])
    title = runs[0]
    text = " ".join(line.block.text for line in title)
    if is_used_below or len(title) > TITLE_LINES or count_words(text) > LONGEST_HEADING:
        return passages
    title[0].block = Block("heading", text, 1)
    merged = {id(line) for line in title[1:]}
    return [passage for passage in passages if id(passage) not in merged]


def has_letters(text: str) -> bool:
    """Return True if a text has two letters or more, as a check box or a drop capital has not."""
    return sum(map(str.isalpha, text)) > 1
