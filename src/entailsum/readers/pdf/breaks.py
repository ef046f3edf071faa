"""Where one paragraph of a PDF ends and the next starts, in lines that stand one under another."""

import re
from itertools import pairwise

from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import breaks_off, is_closed
from entailsum.prose.speakers import SPEAKER_LABEL
from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.spans import Span

ITEM_MARKER = re.compile(
    rf"""{MARKER.pattern}
    | (?: [{UNKNOWN}\u25a0-\u25ff\u2700-\u27bf∙⁃—] | o | \(?[A-Z]\) ) \ (?=\w)  # □  ➢  o  (A)""",
    re.VERBOSE,
)
SECTION_NUMBER = re.compile(r"(?:\d\d?|[A-Z](?=\.)|[IVX]+(?=\.))(?:\.\d\d?)*\.?\s")  # 2.1 or IV.
WORD_OR_SYLLABLE = re.compile(r"[^\W\d]{3,}|[\u0900-\u1cff\u3001-\ud7ff]")
DISPLAY_SIZE = 16  # points: larger type is broken into lines at will
BOLD_DISPLAY_SIZE = 13
SAME_SIZE = 0.3  # points
WIDER_SPACING = 1.25  # against the usual line spacing
DOUBLE_SPACING = 1.8
# These are in font sizes.
HEADING_SIZE_CHANGE = 0.08
DISPLAY_SPACING = 1.4
NARROWEST_COLUMN = 9
LETTER_WIDTH = 0.55
RAGGED_MARGIN = 2
LONGEST_WORD = 5.5
INDENT = 0.6
FORMULA_INDENT = 3


def split_stack(stack: list[Span]) -> list[list[Span]]:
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
    indent = (line.left - above.left) / line.size
    if spacing > DOUBLE_SPACING or line.role == "cell":
        return False
    if abs(indent) > FORMULA_INDENT and is_formula(line.text if indent > 0 else above.text):
        return False
    is_after_gap = spacing > WIDER_SPACING
    is_above_closed = is_closed(above.text)
    is_full = is_wrapped(lines, line, margin, is_above_closed)
    is_after_break = is_above_closed or is_after_gap or not is_full
    if starts_item(lines, line, is_after_break):
        return False
    if (above.style == "code") != (line.style == "code") and not is_full:
        return False
    initial = line.text[0]
    if initial.islower() and not is_after_gap:
        return True
    if breaks_off(above.text) or above.text.endswith(" v."):  # as in the name of a case
        return True
    if is_next_in_series(lines[0], line):
        return False
    if is_above_closed:
        turns_bold = line.style == "bold" and above.style != "bold"
        is_indented = indent > INDENT and not ITEM_MARKER.match(above.text)
        return is_full and not (turns_bold or is_indented or is_after_gap)
    if is_after_gap or is_heading_above(lines, line, margin):
        return is_full and initial.isalpha() and not initial.isupper()
    return is_full


def starts_item(lines: list[Span], line: Span, is_after_break: bool) -> bool:
    """Return True if a line starts a list item or a footnote.

    A dash or a number may fall at the start of a line by chance, so it needs a break before it.
    """
    if line.has_note_mark:
        return is_after_break or lines[0].has_note_mark
    if not ITEM_MARKER.match(line.text):
        return False
    initial = line.text[0]
    is_bullet = not initial.isalnum() and initial not in "(–—-+" + UNKNOWN
    return is_bullet or is_after_break or lines[-1].text.endswith((";", "; and", "; or"))


def is_next_in_series(first: Span, line: Span) -> bool:
    """Return True if a line opens as a paragraph's first did: with a number or a label, in line."""
    if abs(line.left - first.left) > line.size:
        return False
    if SECTION_NUMBER.match(first.text):
        is_marked = line.style == "bold" or bool(ITEM_MARKER.match(line.text))
        return is_marked and bool(SECTION_NUMBER.match(line.text))
    return ":" in line.text and all(SPEAKER_LABEL.match(each.text) for each in (first, line))


def is_wrapped(lines: list[Span], line: Span, margin: float, is_above_closed: bool) -> bool:
    """Return True if the last of ``lines`` seems to end only because ``line`` would not fit."""
    above = lines[-1]
    is_bold = line.style == above.style == "bold"
    display_size = BOLD_DISPLAY_SIZE if is_bold else DISPLAY_SIZE
    if line.size > display_size and line.base - above.base < DISPLAY_SPACING * line.size:
        return True
    if above.right - above.left <= NARROWEST_COLUMN * line.size:
        return False
    room = margin - above.right
    next_word = min(LETTER_WIDTH * len(line.text.partition(" ")[0]), LONGEST_WORD)
    if room < (RAGGED_MARGIN + next_word) * line.size:
        return True
    is_midway = len(lines) > 1 and not is_above_closed
    if not is_midway:
        return False
    offset = min(abs(other.right - above.right) for other in (lines[-2], line))
    is_narrowed = offset < RAGGED_MARGIN * line.size  # the text runs round a picture or a box
    return is_narrowed or room < (margin - above.left) / 4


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
