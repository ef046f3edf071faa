"""Turning the groups of a PDF's paragraphs into blocks."""

from itertools import accumulate, pairwise

from entailsum.prose.blocks import Block, table_row
from entailsum.prose.punctuation import RAISED_DIGITS
from entailsum.readers.pdf.breaks import ITEM_MARKER
from entailsum.readers.pdf.headings import rank_of
from entailsum.readers.pdf.hyphens import NEW_PAGE, unwrap
from entailsum.readers.pdf.joining import Group
from entailsum.readers.pdf.lines import NOTE_MARK_CHARACTERS
from entailsum.readers.pdf.paragraphs import Paragraph

LEAST_INDENT = 6  # points from a list to the list inside it
MOST_INDENT = 100  # points: a list that starts farther left is in another column


def as_blocks(groups: list[Group], words: set[str]) -> list[Block]:
    """Return one block for each group of paragraphs. ``words`` are those of the whole document."""
    ranks = sorted({rank_of(group[0]) for group in groups if group[0].kind == "heading"})
    blocks = []
    indents: list[float] = []  # of the lists that are open
    for group in groups:
        first = group[0]
        if first.first.cells and first.kind == "table":
            cells = [(unwrap(name, words), unwrap(text, words)) for name, text in first.first.cells]
            blocks.append(table_row(cells, first.page))
            continue
        level = 0
        if first.kind == "heading":
            level = 1 + ranks.index(rank_of(first))
        elif first.kind == "list item":
            outer = [left for left in indents if LEAST_INDENT < first.left - left < MOST_INDENT]
            indents = [*outer, first.left]
            level = len(indents)
        text, page_breaks = text_of(group, words)
        blocks.append(Block(first.kind, text, level, first.page, page_breaks, doubts=first.doubts))
    return blocks


def text_of(group: Group, words: set[str]) -> tuple[str, tuple[int, ...]]:
    """Return a group's text on one line, and the offsets at which it turns the page."""
    texts = [without_marker(group[0])]
    for before, paragraph in pairwise(group):
        texts.append(NEW_PAGE * (paragraph.page - before.page) + paragraph.text)
    by_page = unwrap("\n".join(texts), words).split(NEW_PAGE)
    return "".join(by_page), tuple(accumulate(map(len, by_page[:-1])))


def without_marker(paragraph: Paragraph) -> str:
    """Return a paragraph's text without its bullet, its number or its footnote mark."""
    if paragraph.kind == "list item":
        return ITEM_MARKER.sub("", paragraph.text, count=1)
    if "footnote" in paragraph.doubts and paragraph.first.has_note_mark:
        signs = NOTE_MARK_CHARACTERS.lstrip("0123456789")
        return paragraph.text.lstrip(RAISED_DIGITS + signs).lstrip()
    return paragraph.text
