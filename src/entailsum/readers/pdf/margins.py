"""What stands in the margins of a PDF: running heads, page numbers and line numbers."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from entailsum.prose.punctuation import has_end_mark
from entailsum.readers.pdf.paragraphs import Paragraph
from entailsum.readers.pdf.spans import Span

PAGE_NUMBER = re.compile(  # as in "- 7 -", "iv" and "Page 2 of 9"
    r"\W* (?:[Pp]age\ |PAGE\ )? (?:\d{1,4}|[ivx]+) (?:\ ?(?:of|/)\ ?\d+)? \W*", re.VERBOSE
)
NUMBERS_AND_SPACES = dict.fromkeys(map(ord, "0123456789 \n"))
# These are shares of a page's height.
MARGIN = 0.15
WIDE_MARGIN = 0.25  # here, only the outermost text may be a running head
SAME_HEIGHT = 0.02
SAME_ROW = 0.004
TALLEST_HEAD = 3  # lines
LONGEST_LINE_NUMBER = 5  # digits
FEWEST_LINE_NUMBERS = 4
LINE_NUMBER_STEPS = ({1}, {5})


def with_line_numbers_apart(phrases: list[Span]) -> list[Span]:
    """Replace each column of numbers that counts the lines with one span of boilerplate."""
    columns = defaultdict(list)
    numbers = [phrase for phrase in phrases if is_line_number(phrase)]
    for number in sorted(numbers, key=lambda number: number.base):
        columns["left", round(number.left)].append(number)
        columns["right", round(number.right)].append(number)
    counting = {}
    for column in columns.values():
        steps = {int(below.text) - int(above.text) for above, below in pairwise(column)}
        if len(column) >= FEWEST_LINE_NUMBERS and steps in LINE_NUMBER_STEPS:
            counting.update({id(number): number for number in column})
    if not counting:
        return phrases
    found = sorted(counting.values(), key=lambda number: number.base)
    text = " ".join(number.text for number in found)
    others = [phrase for phrase in phrases if id(phrase) not in counting]
    return [*others, replace(found[0], text=text, role="boilerplate")]


def is_line_number(phrase: Span) -> bool:
    """Return True if a phrase is just a short whole number."""
    digits = phrase.text.strip()
    return len(digits) <= LONGEST_LINE_NUMBER and digits.isdecimal() and phrase.role == "text"


def label_running_heads(pages: list[list[Paragraph]]) -> None:
    """Label as boilerplate the page numbers, and the short lines that recur at the same height.

    A line that does not recur is labelled too if most lines of its size and height do, since it
    is then the running head of a short chapter.
    """
    candidates = [paragraph for page in pages for paragraph in in_margins(page)]
    pages_with = defaultdict(set)
    rows = defaultdict(list)
    for paragraph in candidates:
        pages_with[signature(paragraph)].add(paragraph.page)
        rows[round(paragraph.first.height / SAME_ROW), round(paragraph.size)].append(paragraph)
    for row in rows.values():
        recurs = [len(pages_with[signature(paragraph)]) > 1 for paragraph in row]
        is_row_of_heads = sum(recurs) > len(row) / 2
        for paragraph, is_repeated in zip(row, recurs, strict=True):
            may_be_head = is_repeated or (paragraph.line_count == 1 and not paragraph.is_closed)
            if (is_row_of_heads and may_be_head) or PAGE_NUMBER.fullmatch(paragraph.text):
                paragraph.kind = "boilerplate"


def in_margins(page: list[Paragraph]) -> list[Paragraph]:
    """Return the short paragraphs at the top and the bottom of a page."""
    texts = [paragraph for paragraph in page if paragraph.kind != "boilerplate"]
    highest = min((paragraph.first.height for paragraph in texts), default=0)
    lowest = max((paragraph.last.height for paragraph in texts), default=1)
    top = max(MARGIN, min(highest + SAME_HEIGHT * 2, WIDE_MARGIN))
    bottom = min(1 - MARGIN, max(lowest - SAME_ROW, 1 - WIDE_MARGIN))
    short = [p for p in texts if p.line_count <= TALLEST_HEAD and not has_headers(p)]
    return [p for p in short if p.first.height < top or p.last.height > bottom]


def has_headers(paragraph: Paragraph) -> bool:
    """Return True for a row of a real table."""
    return any(header for header, _ in paragraph.first.cells)


def signature(paragraph: Paragraph) -> tuple[str, int, int]:
    """Return what is the same in each copy of a running head. Only a sentence's numbers count."""
    is_sentence = has_end_mark(paragraph.text) and len(paragraph.text.split()) > 2
    words = paragraph.text if is_sentence else paragraph.text.translate(NUMBERS_AND_SPACES)
    return words, round(paragraph.first.height / SAME_HEIGHT), round(paragraph.size)
