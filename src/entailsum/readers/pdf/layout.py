"""A PDF page's lines gathered into paragraphs, in reading order."""

import re
from bisect import bisect_left, bisect_right
from itertools import groupby, pairwise

from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import breaks_off
from entailsum.readers.pdf.glyphs import Span

MARGIN, EDGE = 0.15, 0.05  # of the page's height: where running heads may be, and usually are
DISPLAY_SIZE = 16  # points: larger type is broken into lines at will
ITEM_MARKER = re.compile(rf"{MARKER.pattern}|(?:[\ufffd▶►➢✓○❖◆∙⁃—]|o|\(?[A-Z]\)) (?=\w)")
LINE_END = re.compile(r"[.!?:…。！？：।؟][\"'”’»)\]」]*$")
WORD_OR_SYLLABLE = re.compile(r"[^\W\d]{3,}|[\u0900-\u1cff\u3001-\ud7ff]")


class Paragraph:
    """Lines that belong together on one page. ``first`` gives their size, ``kind`` their label."""

    def __init__(self, lines: list[Span], page: int) -> None:
        self.page, self.first, self.last, self.line_count = page, lines[0], lines[-1], len(lines)
        self.kind = self.first.kind
        self.style = lines[0].style if len({line.style for line in lines}) == 1 else ""
        self.text = "\n".join([line.text for line in lines])
        self.left = min([line.left for line in lines])
        self.right = max([line.right for line in lines])
        self.width = self.right - self.left
        self.is_closed = bool(LINE_END.search(self.text[-4:]))


def read_paragraphs(lines: list[Span], page: int) -> list[Paragraph]:
    """One page's paragraphs, from its lines."""
    lines = with_drop_caps(sorted(lines, key=lambda line: (round(line.base), line.left)))
    stacks: list[list[Span]] = []  # lines that stand one under another in similar type
    for line in (line for line in lines if line.kind != "boilerplate"):
        for stack in reversed(stacks[-40:]):
            above = stack[-1]
            is_under = line.left < above.right and line.right > above.left
            is_near = is_under and line.base - above.base < 2.9 * line.size
            at_edge = above.height < EDGE or line.height > 1 - EDGE  # it may be a running head
            if is_near and abs(line.size - above.size) < (0.03 if at_edge else 0.2) * line.size:
                stack.append(line)
                break
        else:
            stacks.append([line])
    groups = [group for stack in stacks for group in split(stack)]
    groups += [[line] for line in lines if line.kind == "boilerplate"]
    return [Paragraph(group, page) for group in groups]


def with_drop_caps(lines: list[Span]) -> list[Span]:
    """The lines, with each large initial letter put before the first line beside it."""
    for cap in [line for line in lines if len(line.text) < 3 and line.text[-1].isupper()]:
        for line in lines:
            is_beside = -0.2 * cap.size < line.left - cap.right < 0.4 * cap.size
            if is_beside and cap.size > 2 * line.size and -1 < cap.base - line.base < cap.size:
                rest = f" {line.text.partition(' ')[0]} "  # "A board", but "About"
                is_word = cap.text in "AI" and any(rest in other.text for other in lines)
                line.text, line.left, cap.text = cap.text + " " * is_word + line.text, cap.left, ""
                break
    return [line for line in lines if line.text]


def split(stack: list[Span]) -> list[list[Span]]:
    """Lines that stand one under another, split where a paragraph ends."""
    steps = [max(b.base - a.base, b.size) for a, b in pairwise(stack)]
    groups = [stack[:1]]
    for i, line in enumerate(stack[1:]):
        nearby = slice(max(i - 2, 0), i + 4)
        edge = max([other.right for other in stack[nearby] if abs(other.size - line.size) < 0.3])
        if follows(groups[-1], line, steps[i] / min(steps[nearby]), edge):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def follows(lines: list[Span], line: Span, spacing: float, edge: float) -> bool:
    """Whether a line goes on with ``lines``, at this ratio to the usual line spacing."""
    above, after_gap, initial = lines[-1], spacing > 1.25, line.text[0]
    is_closed = LINE_END.search(above.text[-4:])
    room, indent = (edge - above.right) / line.size, (line.left - above.left) / line.size
    is_full = room < 2 + 0.55 * min(len(line.text.partition(" ")[0]), 10)  # the word did not fit
    is_full |= len(lines) > 1 and not is_closed and room * line.size < (edge - above.left) / 4
    is_full &= above.right - above.left > 9 * line.size
    is_full |= line.size > DISPLAY_SIZE and line.base - above.base < 1.4 * line.size
    if spacing > 1.8 or abs(indent) > 3 and is_formula((line if indent > 0 else above).text):
        return False
    if ITEM_MARKER.match(line.text):  # or else a dash or a number fell here by chance
        is_bullet = not initial.isalnum() and initial not in "(–—-+\ufffd"
        if is_bullet or is_closed or after_gap or not is_full or ";" in above.text[-5:]:
            return False
    if line.kind == "table" != lines[0].kind:
        return False
    if (above.style == "code") != (line.style == "code") and not is_full:
        return False
    if initial.islower() and not after_gap or breaks_off(above.text[-6:]):
        return True
    if is_closed:
        is_new = line.kind == "reference" or line.style == "bold" != above.style
        is_indented = indent > 0.6 and not ITEM_MARKER.match(above.text)
        return is_full and not (is_new or is_indented or after_gap)
    is_heading = len(lines) < 3 and (above.style == "bold" != line.style and room > 1)
    if after_gap or is_heading or above.size > 1.08 * line.size:
        return is_full and initial.isalpha() and not initial.isupper()
    return is_full


def is_formula(text: str) -> bool:
    """Whether this is a formula or a row of numbers: less than a third of it is words."""
    return 3 * len("".join(WORD_OR_SYLLABLE.findall(text[:150]))) < len(text[:150])


def reading_order(paragraphs: list[Paragraph], depth: int = 30) -> list[Paragraph]:
    """One page's paragraphs, column by column. One across the gutter starts the columns afresh."""
    paragraphs = sorted(paragraphs, key=lambda p: round(p.first.base - p.first.size))
    first_end = min((p.right for p in paragraphs), default=0)
    gutters = sorted({p.left - 1 for p in paragraphs if p.left - 1 > first_end})
    if not gutters or not depth:  # only a chart's labels stand in so many columns
        return paragraphs
    lefts = sorted(p.left for p in paragraphs for _ in range(p.line_count))
    rights = sorted(p.right for p in paragraphs for _ in range(p.line_count))
    gutter = min(gutters, key=lambda x: bisect_left(lefts, x) - bisect_right(rights, x))
    ordered = []
    for crosses, group in groupby(paragraphs, lambda p: p.left < gutter < p.right):
        band = list(group)
        first, second = [p for p in band if p.left < gutter], [p for p in band if p.left >= gutter]
        if first and second and second[-1].last.base < first[0].first.base - 1:
            first, second = second, first  # such as a centred heading above a short line
        ordered += (
            band if crosses else reading_order(first, depth - 1) + reading_order(second, depth - 1)
        )
    return ordered
