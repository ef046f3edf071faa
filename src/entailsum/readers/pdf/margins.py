"""What stands in the margins of a PDF: running heads, page numbers and line numbers."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.shapes import is_mostly_names
from entailsum.readers.pdf.paragraphs import Paragraph
from entailsum.readers.pdf.spans import Span

PAGE_NUMBER = re.compile(  # as in "- 7 -", "iv" and "Page 2 of 9"
    r"\W* (?:[Pp]age\ |PAGE\ )? (?:\d{1,4}|[ivx]+) (?:\ ?(?:of|/)\ ?\d+)? \W*", re.VERBOSE
)
NUMBER = re.compile(r"\d{1,9}")
NEARBY = 4  # pages: left and right pages may differ, and a chapter may open with no head
# These are shares of a page's height.
MARGIN = 0.15
WIDE_MARGIN = 0.25  # here, only the outermost text may be a running head
HEAD_DEPTH = 0.04  # from the first line of a running head to its last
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
    repeated = find_repeated(candidates)
    rows = defaultdict(list)
    for paragraph in candidates:
        rows[round(paragraph.first.height / SAME_ROW), round(paragraph.size)].append(paragraph)
    for row in rows.values():
        is_row_of_heads = sum(paragraph in repeated for paragraph in row) > len(row) / 2
        for paragraph in row:
            is_head = is_row_of_heads and (paragraph in repeated or paragraph.is_lone_line)
            if is_head or PAGE_NUMBER.fullmatch(paragraph.text):
                paragraph.kind = "boilerplate"
    keep_first_copies([paragraph for paragraph in candidates if paragraph in repeated])


def keep_first_copies(repeated: list[Paragraph]) -> None:
    """Keep one copy, as a footnote, of each sentence that stands at the foot of many pages."""
    seen = set()
    for paragraph in repeated:
        words = without_numbers(paragraph.text)
        is_sentence = has_end_mark(paragraph.text) and not is_mostly_names(paragraph.text)
        if paragraph.kind == "boilerplate" and is_sentence and words not in seen:
            seen.add(words)
            paragraph.kind = "paragraph"
            paragraph.doubts = frozenset({"footnote"})


def without_numbers(text: str) -> str:
    """Return a text without its numbers and spaces."""
    return "".join(NUMBER.sub("", text).split())


def find_repeated(candidates: list[Paragraph]) -> set[Paragraph]:
    """Return the paragraphs that a nearby page has in the same place, but for the page's number."""
    copies = defaultdict(list)
    for paragraph in candidates:
        words = without_numbers(paragraph.text)
        height = round(paragraph.first.height / SAME_HEIGHT)
        copies[words, height, round(paragraph.size)].append(paragraph)
    repeated = set()
    for group in copies.values():
        for earlier, later in pairwise(group):
            if numbers_count_pages(earlier, later):
                repeated |= {earlier, later}
    return repeated


def numbers_count_pages(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if two paragraphs are on nearby pages, and only page numbers change in them."""
    distance = later.page - earlier.page
    allowed = (0, distance, 2 * distance)  # a sheet may hold two pages
    numbers = zip(NUMBER.findall(earlier.text), NUMBER.findall(later.text), strict=False)
    return 0 < distance <= NEARBY and all(int(new) - int(old) in allowed for old, new in numbers)


def in_margins(page: list[Paragraph]) -> list[Paragraph]:
    """Return the short paragraphs at the top and the bottom of a page."""
    texts = [paragraph for paragraph in page if paragraph.kind != "boilerplate"]
    highest = min((paragraph.first.height for paragraph in texts), default=0)
    lowest = max((paragraph.last.height for paragraph in texts), default=1)
    top = max(MARGIN, min(highest + HEAD_DEPTH, WIDE_MARGIN))
    bottom = min(1 - MARGIN, max(lowest - SAME_ROW, 1 - WIDE_MARGIN))
    short = [p for p in texts if p.line_count <= TALLEST_HEAD and not has_headers(p)]
    return [p for p in short if p.first.height < top or p.last.height > bottom]


def has_headers(paragraph: Paragraph) -> bool:
    """Return True for a row of a real table."""
    return any(header for header, _ in paragraph.first.cells)
