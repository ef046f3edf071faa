"""Finding the paragraphs that are one, though a column, a page, a figure or a box divides them."""

from entailsum.prose.blocks import PROSE
from entailsum.prose.punctuation import breaks_off
from entailsum.prose.symbols import UNKNOWN
from entailsum.prose.wordlists import word_list
from entailsum.readers.pdf.paragraphs import SECTION_NUMBER, Paragraph
from entailsum.sentences import is_abbreviation

FARTHEST = 2  # pages between the two halves of a paragraph
NARROWEST_PROSE = 12  # font sizes: a narrower paragraph with no end mark is a label
RAGGED_MARGIN = 6  # font sizes by which a full line may fall short
SIZE_CHANGE = 0.7  # points between the two halves

Group = list[Paragraph]


def rejoin(paragraphs: list[Paragraph]) -> list[Group]:
    """Group each paragraph that stops in mid-sentence with the paragraphs that finish it."""
    groups: list[Group] = []
    waiting: dict[tuple, Group] = {}  # the latest group in each kind of type, from the oldest
    for paragraph in paragraphs:
        group = group_continued(paragraph, waiting)
        if group:
            if groups[-1] is not group and is_displayed(group[-1], groups[-1][0], paragraph):
                group[-1].text += " " + UNKNOWN
            group.append(paragraph)
            paragraph.doubts = group[0].doubts
        else:
            group = [paragraph]
            groups.append(group)
        if paragraph.kind == "heading" and SECTION_NUMBER.match(paragraph.text):
            waiting.clear()
        elif paragraph.kind == "heading":
            for other in waiting.values():
                other[-1].is_above_heading = True
        elif len(group) > 1 or is_running_text(paragraph):
            waiting = {key: other for key, other in waiting.items() if other is not group}
            waiting.pop(type_of(paragraph), None)
            waiting[type_of(paragraph)] = group
    return groups


def type_of(paragraph: Paragraph) -> tuple[int, str, frozenset[str]]:
    """Return what the parts of one paragraph share, and a box or a footnote between them lacks."""
    return round(paragraph.size), paragraph.font, paragraph.doubts


def is_running_text(paragraph: Paragraph) -> bool:
    """Return True if a paragraph is prose, and not a label or a cell."""
    if paragraph.kind not in PROSE or "table" in paragraph.doubts:
        return False
    return paragraph.is_closed or paragraph.width > NARROWEST_PROSE * paragraph.size


def group_continued(paragraph: Paragraph, waiting: dict[tuple, Group]) -> Group | None:
    """Return the earlier group whose last sentence goes on in this paragraph, if there is one."""
    if paragraph.kind != "paragraph" or paragraph.first.has_note_mark:
        return None
    if not is_running_text(paragraph):
        return None
    if "caption" in paragraph.doubts:  # it may be the end of "... are listed in / Table 2."
        group = waiting.get((round(paragraph.size), paragraph.font, frozenset()))
        is_named = group is not None and group[-1].text.endswith((" in", " see"))
        return group if is_named and paragraph.text.split()[1].endswith(".") else None
    group = waiting.get(type_of(paragraph))
    if group and continues(group[-1], paragraph):
        return group
    if paragraph.text[0].islower():  # it must finish something, though the font may differ
        for group in reversed(waiting.values()):
            earlier = group[-1]
            is_alike = abs(earlier.size - paragraph.size) < SIZE_CHANGE
            is_alike &= not paragraph.doubts or paragraph.doubts == earlier.doubts
            if is_alike and continues(earlier, paragraph):
                return group
    return None


def continues(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if the last sentence of the earlier paragraph goes on in the later one."""
    if later.page > earlier.page + FARTHEST:
        return False
    width = max(earlier.width, later.width)
    is_full = earlier.last.right > earlier.left + width - RAGGED_MARGIN * later.size
    is_new_column = later.page > earlier.page or later.first.base < earlier.last.base
    starts_midway = later.text[0].islower()
    if earlier.is_above_heading:  # unless it is a chart's, a heading ends all that is above it
        return is_full and starts_midway and not earlier.is_closed
    if earlier.is_closed and not (is_new_column and is_full and ends_in_abbreviation(earlier)):
        return False
    if starts_midway or breaks_off(earlier.last.text):
        return True
    opens_sentence = later.text.split(maxsplit=1)[0] in word_list("openers")
    is_long = later.is_closed or later.line_count > 1 or later.width > 0.8 * earlier.width
    return is_new_column and is_full and is_long and not opens_sentence


def ends_in_abbreviation(paragraph: Paragraph) -> bool:
    """Return True if the full stop at a paragraph's end may belong to its last word."""
    last_word = paragraph.last.text.rpartition(" ")[2]
    return last_word.endswith(".") and is_abbreviation(last_word.removesuffix("."), "en")


def is_displayed(above: Paragraph, between: Paragraph, below: Paragraph) -> bool:
    """Return True if the text between two halves of a sentence is a part of it, like a formula."""
    is_lower = below.page == above.page and below.first.base > above.last.base
    is_in_column = below.left < above.right and between.shares_column(above)
    return is_lower and is_in_column and not between.doubts & {"caption", "sidebar"}
