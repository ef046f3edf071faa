"""Finding the paragraphs that are one, though a column, a page, a figure or a box divides them."""

from entailsum.prose.blocks import PROSE
from entailsum.prose.punctuation import COLONS, breaks_off
from entailsum.prose.symbols import UNKNOWN
from entailsum.prose.wordlists import word_list
from entailsum.readers.pdf.breaks import SECTION_NUMBER
from entailsum.readers.pdf.paragraphs import Paragraph
from entailsum.sentences import is_abbreviation

FARTHEST = 2  # pages between the two halves of a paragraph
NARROWEST_PROSE = 12  # font sizes: a narrower paragraph with no end mark is a label
RAGGED_MARGIN = 6  # font sizes by which a full line may fall short
LONE_LINE_WIDTH = 0.8  # against the paragraph that it goes on with
SIZE_CHANGE = 0.7  # points between the two halves

Group = list[Paragraph]


def rejoin(paragraphs: list[Paragraph]) -> list[Group]:
    """Group each paragraph that stops in mid-sentence with the paragraphs that finish it."""
    groups: list[Group] = []
    waiting: list[Group] = []  # those that may yet go on, from the oldest
    for paragraph in paragraphs:
        group = group_continued(paragraph, waiting)
        if group:
            add_to_group(paragraph, group, groups)
        else:
            group = [paragraph]
            groups.append(group)
        if paragraph.kind == "heading" and SECTION_NUMBER.match(paragraph.text):
            waiting = []
        elif paragraph.kind == "heading":
            for other in waiting:
                other[-1].is_above_heading = True
        elif is_running_text(paragraph):
            waiting = [g for g in waiting if g is not group and not replaces(paragraph, g[-1])]
            waiting.append(group)
    return groups


def add_to_group(paragraph: Paragraph, group: Group, groups: list[Group]) -> None:
    """Add the rest of a paragraph to its group, which is one of ``groups``."""
    is_interrupted = groups[-1] is not group
    if is_interrupted and is_displayed(group[-1], groups[-1][0], paragraph):
        group[-1].text += " " + UNKNOWN
    paragraph.doubts = group[0].doubts
    group.append(paragraph)
    if is_interrupted and paragraph.text.endswith(COLONS):  # it must stand next to its list
        position = next(i for i in reversed(range(len(groups))) if groups[i] is group)
        groups.append(groups.pop(position))


def has_same_type(one: Paragraph, other: Paragraph) -> bool:
    """Return True if two paragraphs are set alike, as a box or a footnote between them is not."""
    is_same_size = abs(one.size - other.size) < SIZE_CHANGE
    return is_same_size and one.font == other.font and one.doubts == other.doubts


def is_running_text(paragraph: Paragraph) -> bool:
    """Return True if a paragraph is prose, and not a label or a cell."""
    if paragraph.kind not in PROSE or "table" in paragraph.doubts:
        return False
    return paragraph.is_closed or paragraph.width > NARROWEST_PROSE * paragraph.size


def replaces(later: Paragraph, earlier: Paragraph) -> bool:
    """Return True if nothing after the later paragraph can go on with the earlier one."""
    if later.page > earlier.page + FARTHEST:
        return True
    if later.is_lone_line and not earlier.is_lone_line:
        return earlier.is_closed  # the line may belong to a figure or a table
    return has_same_type(later, earlier)


def group_continued(paragraph: Paragraph, waiting: list[Group]) -> Group | None:
    """Return the earlier group whose last sentence goes on in this paragraph, if there is one."""
    if paragraph.kind != "paragraph" or paragraph.first.has_note_mark:
        return None
    if not is_running_text(paragraph):
        return None
    latest_first = waiting[::-1]
    if "caption" in paragraph.doubts:  # it may be the end of "... are listed in / Table 2."
        naming = [group for group in latest_first if group[-1].text.endswith((" in", " see"))]
        name = " ".join(paragraph.text.split()[:2])
        return naming[0] if naming and name.endswith(".") else None
    alike = [group for group in latest_first if has_same_type(group[-1], paragraph)]
    # The text of a column goes on in the next. Otherwise only the latest paragraph can go on.
    candidates = [group for group in alike if fills_column(group[-1], paragraph)] + alike[:1]
    if paragraph.text[0].islower() and not paragraph.is_lone_line:
        candidates += [group for group in latest_first if is_similar(group[-1], paragraph)]
    return next((group for group in candidates if continues(group[-1], paragraph)), None)


def is_similar(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if two paragraphs may be one, although a title in italics changes the font."""
    is_same_size = abs(earlier.size - later.size) < SIZE_CHANGE
    return is_same_size and later.doubts <= earlier.doubts


def is_full(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if the earlier paragraph's last line reaches the margin that the two share."""
    margin = earlier.left + max(earlier.width, later.width)
    return earlier.last.right > margin - RAGGED_MARGIN * later.size


def fills_column(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if the earlier paragraph ends in a full line, and the later starts a column."""
    is_new_column = later.page > earlier.page or later.first.base < earlier.last.base
    return is_new_column and is_full(earlier, later)


def continues(earlier: Paragraph, later: Paragraph) -> bool:
    """Return True if the last sentence of the earlier paragraph goes on in the later one."""
    if later.page > earlier.page + FARTHEST:
        return False
    if later.is_lone_line and later.width < LONE_LINE_WIDTH * earlier.width:
        return False  # it is a label
    starts_midway = later.text[0].islower()
    if earlier.is_above_heading:  # unless it is a chart's, a heading ends all that is above it
        return starts_midway and is_full(earlier, later) and not earlier.is_closed
    if earlier.is_closed:
        goes_on_after_colon = starts_midway and earlier.text.endswith(COLONS)
        if not fills_column(earlier, later):
            return False
        if not goes_on_after_colon and not ends_in_abbreviation(earlier):
            return False
    if starts_midway or breaks_off(earlier.last.text):
        return True
    opens_sentence = later.text.split(maxsplit=1)[0] in word_list("openers")
    return fills_column(earlier, later) and not opens_sentence


def ends_in_abbreviation(paragraph: Paragraph) -> bool:
    """Return True if the full stop at a paragraph's end may belong to its last word."""
    last_word = paragraph.last.text.rpartition(" ")[2]
    return last_word.endswith(".") and is_abbreviation(last_word.removesuffix("."), "en")


def is_displayed(above: Paragraph, between: Paragraph, below: Paragraph) -> bool:
    """Return True if the text between two halves of a sentence is a part of it, like a formula."""
    is_lower = below.page == above.page and below.first.base > above.last.base
    is_in_column = below.left < above.right
    return is_lower and is_in_column and not between.doubts & {"caption", "sidebar"}
