"""Joining spans across narrow spaces into phrases, and then across wide ones into lines."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter

from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import COLONS
from entailsum.prose.symbols import SUPERSCRIPTS, UNKNOWN
from entailsum.readers.pdf.characters import DOWN, UP, typed, with_script
from entailsum.readers.pdf.right_to_left import as_drawn, in_logical_order, right_to_left_share
from entailsum.readers.pdf.spans import WORD_GAP, Span

BASELINE = attrgetter("base")
STRIP_HEIGHT = 8  # points: a span is compared with those in its own strip and the two beside it
NOTE_MARK_CHARACTERS = "0123456789*∗†‡§" + UNKNOWN
LONGEST_MARKER = 8  # characters, as in "(viii) "
LONGEST_LABEL = 32  # characters, as in "Accident Number:"
LONGEST_SIGN = 3  # characters, as in a bullet and its space
SMALLER = 0.9  # ratios of one font size to another
LARGER = 1.1
OVERPRINT = 0.7  # the share of a span that must lie on the same text to be a second copy of it
# These are in font sizes.
NARROW_SPACE = 0.62
SURE_SPACE = 1.7  # a gap up to this is a space, if the text on both sides is drawn in turn
WIDEST_SPACE = 6
WIDEST_TAB = 16
NEXT_LINE = 1.6  # the farthest that the line above or below may be
STACKED_OVERLAP = 0.4
OFF_THE_LINE = 0.1
SUBSCRIPT_DROP = 0.05
SUPERSCRIPT_RISE = 0.2
FULL_SIZE_POWER_RISE = 0.3


def read_phrases(spans: list[Span]) -> list[Span]:
    """Join the spans of a page across spaces that are too narrow to part columns or cells."""
    if right_to_left_share("".join(span.text for span in spans)):
        for span in spans:
            span.text = as_drawn(span.text)
    return join(spans, is_space=lambda line, span: False)


def read_lines(phrases: list[Span]) -> list[Span]:
    """Join phrases into finished lines. A right-to-left page is mirrored, so they start left."""
    share = right_to_left_share("".join(phrase.text for phrase in phrases))
    is_right_to_left = share > 0.5
    by_height = sorted(phrases, key=BASELINE)
    lines = join(phrases, is_space=lambda line, span: is_wide_space(line, span, by_height))
    for line in lines:
        if is_right_to_left:
            line.left, line.right = -line.right, -line.left
        if share and line.role != "row":  # a row's cells are finished already
            line.text = in_logical_order(line.text, is_right_to_left)
        line.text = typed(line.text)
    return [line for line in lines if line.text]


def join(spans: list[Span], is_space: Callable[[Span, Span], bool]) -> list[Span]:
    """Join spans that stand side by side. ``is_space`` decides where the gap is wide."""
    strips: dict[int, list[Span]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: span.left):
        strip = round(span.base / STRIP_HEIGHT)
        for line in reversed(strips[strip + 1] + strips[strip - 1] + strips[strip]):
            size = line.size if line.size > span.size else span.size
            gap = span.left - line.right
            if gap > WIDEST_TAB * size or abs(line.base - span.base) > size / 2:
                continue
            if line.role != span.role or line.role == "row":
                continue
            smaller_size = min(line.size, span.size)
            if smaller_size < size / 2:
                continue
            space_size = size if span.first == line.last + 1 else smaller_size
            if gap < NARROW_SPACE * space_size or is_space(line, span):
                extend(line, span)
                break
        else:
            strips[strip].append(span)
    return [line for lines in strips.values() for line in lines]


def is_wide_space(line: Span, phrase: Span, by_height: list[Span]) -> bool:
    """Return True if the wide gap before a phrase is a space, and does not part two columns.

    ``by_height`` has all the phrases of the page, from top to bottom.
    """
    is_drawn_in_turn = line.first < phrase.first <= line.last + 1  # a mark may be drawn late
    if not is_drawn_in_turn and not right_to_left_share(line.text + phrase.text):
        return False
    sure_space = SURE_SPACE if is_drawn_in_turn else 1
    gap = (phrase.left - line.right) / phrase.size
    is_label = len(line.text) <= LONGEST_LABEL and line.text.rstrip().endswith(COLONS)
    if gap < sure_space or is_label:  # a form's label is read with its value
        return True
    if gap > WIDEST_SPACE:
        return False
    if len(line.text) <= LONGEST_MARKER and MARKER.fullmatch(typed(line.text) + " "):
        return True
    # No column starts here if the line above or below runs straight through.
    reach = NEXT_LINE * phrase.size
    start = bisect_left(by_height, phrase.base - reach, key=BASELINE)
    stop = bisect_left(by_height, phrase.base + reach, key=BASELINE)
    before = phrase.left - phrase.size
    return any(other.left < before and other.right > phrase.left for other in by_height[start:stop])


def extend(line: Span, span: Span) -> None:
    """Add a span to the end of a line."""
    gap = span.left - line.right
    is_on_top = -gap > OVERPRINT * (span.right - span.left)
    if is_on_top and line.text.rstrip().endswith(span.text.strip()):
        return  # it is drawn twice, for bold type or a shadow
    rise = (line.base - span.base) / line.size
    is_after_sign = len(line.text) <= LONGEST_SIGN and not any(map(str.isalnum, line.text))
    is_smaller = span.size < SMALLER * line.size
    is_spaced = gap > WORD_GAP * span.size
    is_power = rise > FULL_SIZE_POWER_RISE and not is_spaced and span.text.strip().isdecimal()
    is_shifted = rise >= SUPERSCRIPT_RISE or rise <= -SUBSCRIPT_DROP
    is_over_or_under = (
        is_smaller and abs(rise) > OFF_THE_LINE and -gap > STACKED_OVERLAP * span.size
    )
    if is_spaced:
        line.text += " "
    if span.font != line.font or span.style != line.style:
        update_style(line, span)

    if -gap > span.size or is_over_or_under:  # one over another, as in a fraction
        if span.text.strip("¨´ˆˇ_ "):
            line.text += UNKNOWN
        if span.right - line.right > WIDEST_SPACE * span.size:  # most of it is in the clear
            line.text += span.text
    elif (is_smaller or is_power) and is_shifted and not is_after_sign:
        line.text = with_script(line.text, span.text.strip(), UP if rise > 0 else DOWN)
        if span.text.endswith(" "):
            line.text += " "
    else:
        if is_after_sign or span.size > LARGER * line.size:
            take_main_type(line, span, rise)
        line.text += span.text
    line.right = max(line.right, span.right)
    line.first = min(line.first, span.first)
    line.last = max(line.last, span.last)


def take_main_type(line: Span, span: Span, rise: float) -> None:
    """Give the line this span's size and baseline, if only a bullet or a mark came before."""
    mark = line.text.strip()
    is_sign = not any(map(str.isalnum, span.text))  # such as a large quotation mark
    if len(mark) > LONGEST_SIGN and (is_sign or abs(rise) >= OFF_THE_LINE):
        return
    if rise < -SUPERSCRIPT_RISE and mark and not mark.strip(NOTE_MARK_CHARACTERS):
        line.has_note_mark = True
        line.text = line.text.translate(SUPERSCRIPTS)
    line.base = span.base
    line.size = span.size


def update_style(line: Span, span: Span) -> None:
    """Record what a span that is about to be added does to a line's font and style."""
    if len(span.text) > len(line.text):
        line.font = span.font
    if span.style == line.style or not any(map(str.isalpha, span.text[1:])):
        return
    if not any(map(str.isalpha, line.text)):
        line.style = span.style
        return
    if line.style == "bold":
        line.bold_start = line.text
    line.style = ""
