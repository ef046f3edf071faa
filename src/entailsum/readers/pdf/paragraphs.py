"""Gathering the lines of a PDF page into paragraphs."""

import re
from itertools import pairwise

from entailsum.prose.blocks import Kind
from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import breaks_off, is_closed
from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.spans import Span

ITEM_MARKER = re.compile(
    rf"""{MARKER.pattern}
    | (?: [{UNKNOWN}▶►➢✓○❖◆❏∙⁃—] | o | \(?[A-Z]\) ) \ (?=\w)  # more bullets, and (A)""",
    re.VERBOSE,
)
SECTION_NUMBER = re.compile(r"(?:\d\d?|[A-Z](?=\.)|[IVX]+(?=\.))(?:\.\d\d?)*\.?\s")  # 2.1 or IV.
WORD_OR_SYLLABLE = re.compile(r"[^\W\d]{3,}|[\u0900-\u1cff\u3001-\ud7ff]")
EDGE = 0.05  # the share of a page's height in which running heads usually stand
DISPLAY_SIZE = 16  # points: larger type is broken into lines at will
SAME_SIZE = 0.3  # points
WIDER_SPACING = 1.25  # against the usual line spacing
DOUBLE_SPACING = 1.8
# These are in font sizes.
FARTHEST_LINE = 2.9
SIZE_CHANGE = 0.2  # between the lines of a stack
SIZE_CHANGE_AT_EDGE = 0.03
HEADING_SIZE_CHANGE = 0.08
DISPLAY_SPACING = 1.4
NARROWEST_COLUMN = 9
LETTER_WIDTH = 0.55
RAGGED_MARGIN = 2
LONGEST_WORD = 5.5
INDENT = 0.6
FORMULA_INDENT = 3


class Paragraph:
    """Lines that belong together on one page."""

    def __init__(self, lines: list[Span], page: int) -> None:
        self.page = page
        self.first = lines[0]
        self.last = lines[-1]
        self.line_count = len(lines)
        self.text = "\n".join([line.text for line in lines])
        self.is_closed = is_closed(self.last.text)
        self.left = min([line.left for line in lines])
        self.right = max([line.right for line in lines])
        self.width = self.right - self.left
        self.size = self.first.size
        self.top = self.first.base - self.size
        fonts = [line.font for line in lines]
        self.font = max(dict.fromkeys(fonts), key=fonts.count)
        is_uniform = all(line.style == self.first.style for line in lines)
        self.style = self.first.style if is_uniform else ""
        self.kind: Kind = "paragraph"
        self.doubts: frozenset[str] = frozenset()
        self.tier = 0  # for a heading: -1 if it is the title, and 1 if it runs into its text
        self.is_above_heading = False  # a heading has come since
        if self.first.role == "boilerplate":
            self.kind = "boilerplate"
        elif self.first.role == "row":
            self.kind = "table"
        elif self.first.role == "cell":
            self.doubts = frozenset({"table"})

    def shares_column(self, other: "Paragraph") -> bool:
        """Return True if one of the two paragraphs is straight above the other."""
        return other.left < self.right and other.right > self.left


def read_paragraphs(lines: list[Span], page: int) -> list[Paragraph]:
    """Return the paragraphs of one page. A row, or a line of boilerplate, stands alone."""
    lines = with_drop_caps(sorted(lines, key=lambda line: (round(line.base), line.left)))
    texts = [line for line in lines if line.role in ("text", "cell")]
    groups = [group for stack in stacks_of(texts) for group in split(stack)]
    groups += [[line] for line in lines if line.role not in ("text", "cell")]
    return [Paragraph(group, page) for group in groups]


def with_drop_caps(lines: list[Span]) -> list[Span]:
    """Return the lines, with each large initial letter put before the first line beside it."""
    for cap in [line for line in lines if len(line.text) <= 2 and line.text[-1].isupper()]:
        line = next((line for line in lines if is_drop_cap(cap, line)), None)
        if line is None:
            continue
        first_word = line.text.partition(" ")[0]
        is_whole_word = any(f" {first_word} " in other.text for other in lines)
        space = " " if cap.text in ("A", "I") and is_whole_word else ""  # "A board", but "About"
        line.text = cap.text + space + line.text
        line.left = cap.left
        cap.text = ""
    return [line for line in lines if line.text]


def is_drop_cap(cap: Span, line: Span) -> bool:
    """Return True if a capital is over twice a line's size, and stands close to its left."""
    is_close = -0.2 < (line.left - cap.right) / cap.size < 0.4
    is_level = cap.base - cap.size < line.base < cap.base + 1
    return is_close and is_level and cap.size > 2 * line.size


def stacks_of(lines: list[Span]) -> list[list[Span]]:
    """Group the lines, given from top to bottom, that stand one under another in similar type."""
    stacks: list[list[Span]] = []
    within_reach: list[list[Span]] = []
    for line in lines:
        for stack in reversed(within_reach):
            if stands_under(line, stack[-1]):
                stack.append(line)
                break
        else:
            reach = FARTHEST_LINE / (1 - SIZE_CHANGE)
            within_reach = [s for s in within_reach if line.base - s[-1].base < reach * s[-1].size]
            stacks.append([line])
            within_reach.append(stacks[-1])
    return stacks


def stands_under(line: Span, above: Span) -> bool:
    """Return True if a line is close under another, in type of about the same size."""
    if line.left >= above.right or line.right <= above.left:
        return False
    may_be_running_head = above.height < EDGE or line.height > 1 - EDGE
    size_change = SIZE_CHANGE_AT_EDGE if may_be_running_head else SIZE_CHANGE
    is_near = line.base - above.base < FARTHEST_LINE * line.size
    return is_near and abs(line.size - above.size) < size_change * line.size


def split(stack: list[Span]) -> list[list[Span]]:
    """Split a stack of lines wherever a paragraph ends."""
    steps = [max(line.base - above.base, line.size) for above, line in pairwise(stack)]
    widest = max([line.right for line in stack])
    groups = [stack[:1]]
    for i, line in enumerate(stack[1:]):
        nearby = slice(max(i - 2, 0), i + 4)
        spacing = steps[i] / min(steps[nearby])
        if follows(groups[-1], line, spacing, right_margin(stack[nearby], line, widest)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def right_margin(nearby: list[Span], line: Span, widest: float) -> float:
    """Return the right margin here: where two nearby lines end, or else where the widest does."""
    rights = sorted([other.right for other in nearby if abs(other.size - line.size) < SAME_SIZE])
    is_agreed = len(rights) > 1 and rights[-1] - rights[-2] < LONGEST_WORD * line.size
    return rights[-1] if is_agreed else widest


def follows(lines: list[Span], line: Span, spacing: float, margin: float) -> bool:
    """Return True if a line goes on with the paragraph ``lines``.

    ``spacing`` is its distance from the line above, as a ratio to the usual distance.
    """
    above = lines[-1]
    initial = line.text[0]
    is_after_gap = spacing > WIDER_SPACING
    indent = (line.left - above.left) / line.size
    if spacing > DOUBLE_SPACING or line.role == "cell":
        return False
    if abs(indent) > FORMULA_INDENT and is_formula(line.text if indent > 0 else above.text):
        return False
    is_above_closed = is_closed(above.text)
    is_full = is_wrapped(lines, line, margin, is_above_closed)
    if line.has_note_mark and (is_above_closed or lines[0].has_note_mark or not is_full):
        return False
    if ITEM_MARKER.match(line.text):
        is_bullet = not initial.isalnum() and initial not in "(–—-+" + UNKNOWN
        ends_item = is_above_closed or above.text.endswith((";", "; and", "; or"))
        if is_bullet or ends_item or is_after_gap or not is_full:
            return False  # otherwise a dash or a number has fallen here by chance
    is_bold = line.style == above.style == "bold"
    if is_bold and SECTION_NUMBER.match(line.text) and SECTION_NUMBER.match(lines[0].text):
        return False  # a heading straight under a heading
    if (above.style == "code") != (line.style == "code") and not is_full:
        return False
    if (initial.islower() and not is_after_gap) or breaks_off(above.text):
        return True
    if above.text.endswith(" v."):  # the name of a case
        return True
    turns_bold = line.style == "bold" and above.style != "bold"
    if is_above_closed:
        is_indented = indent > INDENT and not ITEM_MARKER.match(above.text)
        return is_full and not (turns_bold or is_indented or is_after_gap)
    if is_after_gap or is_heading_above(lines, line, margin):
        return is_full and initial.isalpha() and not initial.isupper()
    return is_full


def is_wrapped(lines: list[Span], line: Span, margin: float, is_above_closed: bool) -> bool:
    """Return True if the last of ``lines`` seems to end only because ``line`` would not fit."""
    above = lines[-1]
    if line.size > DISPLAY_SIZE and line.base - above.base < DISPLAY_SPACING * line.size:
        return True
    if above.right - above.left <= NARROWEST_COLUMN * line.size:
        return False
    room = margin - above.right
    next_word = min(LETTER_WIDTH * len(line.text.partition(" ")[0]), LONGEST_WORD)
    if room < (RAGGED_MARGIN + next_word) * line.size:
        return True
    is_midway = len(lines) > 1 and not is_above_closed
    return is_midway and room < (margin - above.left) / 4


def is_heading_above(lines: list[Span], line: Span, margin: float) -> bool:
    """Return True if ``lines`` are set as a heading is, and ``line`` is not."""
    above = lines[-1]
    if above.size > (1 + HEADING_SIZE_CHANGE) * line.size:
        return True
    loses_bold = lines[0].style == above.style == "bold" and line.style != "bold"
    is_short = margin - above.right > line.size
    return loses_bold and (is_short or abs(above.size - line.size) > SAME_SIZE)


def is_formula(text: str) -> bool:
    """Return True if less than a third of a text is words, as in a formula or a row of numbers."""
    letters = sum(len(word) for word in WORD_OR_SYLLABLE.findall(text))
    return letters < len(text) / 3
