"""The order in which the paragraphs of a PDF page are read."""

from bisect import bisect_left, bisect_right
from itertools import groupby

from entailsum.prose.punctuation import has_end_mark
from entailsum.readers.pdf.paragraphs import Paragraph

DEEPEST = 30  # columns within columns: only a chart's labels stand in more
MARGIN_WIDTH = 0.6  # a column of headings is narrower than this share of the column beside it


def reading_order(paragraphs: list[Paragraph], depth: int = 0) -> list[Paragraph]:
    """Order paragraphs column by column. One that crosses the gutter starts the columns afresh."""
    paragraphs = sorted(paragraphs, key=lambda paragraph: round(paragraph.top))
    gutter = find_gutter(paragraphs)
    if gutter is None or depth == DEEPEST:
        return paragraphs
    ordered: list[Paragraph] = []
    for crosses, group in groupby(paragraphs, lambda p: p.left < gutter < p.right):
        band = list(group)
        if crosses:
            ordered += band
            continue
        left = reading_order([p for p in band if p.left < gutter], depth + 1)
        right = reading_order([p for p in band if p.left >= gutter], depth + 1)
        ordered += side_by_side(left, right)
    return ordered


def find_gutter(paragraphs: list[Paragraph]) -> float | None:
    """Return the x that has paragraphs on both sides and crosses the fewest lines, if any has."""
    first_end = min((p.right for p in paragraphs), default=0)
    gutters = sorted({p.left - 1 for p in paragraphs if p.left - 1 > first_end})
    if not gutters:
        return None
    line_starts = sorted(p.left for p in paragraphs for _ in range(p.line_count))
    line_ends = sorted(p.right for p in paragraphs for _ in range(p.line_count))
    return min(gutters, key=lambda x: bisect_left(line_starts, x) - bisect_right(line_ends, x))


def side_by_side(left: list[Paragraph], right: list[Paragraph]) -> list[Paragraph]:
    """Return two columns in order. Each heading in a margin goes before the text beside it."""
    if not left or not right:
        return left + right
    if max(p.last.base for p in right) < min(p.first.base for p in left) - 1:
        return right + left  # such as a centred heading above a short line
    is_narrow = max(p.width for p in left) < MARGIN_WIDTH * max(p.width for p in right)
    if not is_narrow or any(has_end_mark(p.text) and p.style != "bold" for p in left):
        return left + right
    headings = sorted(left, key=lambda heading: heading.top, reverse=True)
    merged = []
    for paragraph in right:
        while headings and headings[-1].top < paragraph.last.base:
            merged.append(headings.pop())
        merged.append(paragraph)
    return merged + headings[::-1]
