"""The title of a document that has no style for it: the lines in the largest type at its head."""

from itertools import groupby

from entailsum.prose.blocks import PROSE, Block
from entailsum.readers.markup.passages import Passage
from entailsum.words import count_words

LARGE = 1.15  # times the size of the body's type
LONGEST_HEADING = 25  # words
TITLE_LINES = 4
OPENING_PARAGRAPH = 40  # words; the title stands above the first paragraph that is this long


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
