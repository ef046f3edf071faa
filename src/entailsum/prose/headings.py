"""Headings that a document does not mark as such, and the headings that each block stands under."""

import re

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.punctuation import COLONS, breaks_off, has_end_mark, is_closed, is_in_brackets
from entailsum.prose.shapes import is_decision, is_mostly_names
from entailsum.prose.wordlists import word_list

SIGNS_OF_NO_HEADING = (": ", "   ", *"<>{}=_")  # a label and its value, columns, or code
SECTION_NUMBER = re.compile(  # 2   2.1   A.3   Chapter
    r"(?:[A-Z]|\d+)(?P<deeper>(?:\.\d+)+)\b|\d|Chapter|CHAPTER|Part |Appendix"
)
RUN_IN_HEADING = re.compile(r"(?P<name>Abstract|ABSTRACT|SUMMARY) ?[.:—–]\s*(?=[A-Z\d])")
SPECIAL_HEADINGS = ("reference_headings", "footnote_headings", "contents_headings")
KNOWN_HEADINGS = frozenset().union(*map(word_list, [*SPECIAL_HEADINGS, "notice_headings"]))
MOST_CHARACTERS = 120
MOST_WORDS = 12
UNNUMBERED_LEVEL = 2


def heading_words(text: str) -> str:
    """Return a heading in lower case, without its number.

    >>> heading_words("7.1  Further Reading:"), heading_words("Appendix A. MIT License")
    ('further reading', 'mit license')
    """
    words = text.lower().strip("0123456789.:： \n").split()
    return " ".join(words[2:] if words[:1] == ["appendix"] and words[2:] else words)


def find_headings(blocks: list[Block]) -> None:
    """Make a heading of each line that looks like one, and give every heading a level."""
    is_unmarked = sum(block.kind == "heading" for block in blocks) <= 1  # one may be the title
    if any(has_end_mark(block.text) and not block.text.isupper() for block in blocks):
        for i, block in enumerate(blocks[:-1]):
            is_short_line = block.kind in PROSE and len(block.text) <= MOST_CHARACTERS
            if is_short_line and is_heading(blocks, i, is_unmarked):
                block.kind = "heading"
    for block in blocks:
        if block.kind == "heading":
            number = SECTION_NUMBER.match(block.text)
            depth = (number["deeper"] or "").count(".") + 1 if number else 0
            block.level = max(block.level, depth) or UNNUMBERED_LEVEL


def is_heading(blocks: list[Block], i: int, is_unmarked: bool) -> bool:
    """Return True if block i is a heading. Where others are marked, it needs a name or a number."""
    block = blocks[i]
    text = block.text
    below = blocks[i + 1]
    if block.doubts or block.speaker:
        return False
    is_numbered_title = block.kind == "list item" and text[-1] == "." and is_mostly_names(text)
    if has_end_mark(text) and not is_numbered_title:  # as in "4. Basic Permissions."
        return False
    if heading_words(text) in KNOWN_HEADINGS:
        return True
    if block.kind == below.kind == "paragraph" and is_section_name(text):
        return True
    if not is_unmarked and not SECTION_NUMBER.match(text):
        return False
    above = blocks[i - 1]
    ends_list = i > 0 and above.kind == block.kind == "list item" and above.level >= block.level
    is_above_prose = below.kind == "paragraph" and is_closed(below.text)
    return is_above_prose and not below.text[0].islower() and not ends_list and may_be_heading(text)


def is_section_name(text: str) -> bool:
    """Return True if the text is a usual name for a part of a document, such as "Background:"."""
    return text[0].isupper() and text.lower().rstrip(":") in word_list("section_names")


def may_be_heading(text: str) -> bool:
    """Return True if a line is short and complete, and is no decision such as "GRANTED"."""
    if not text[0].isalnum() or text[0].islower() or is_decision(text):
        return False
    if len(text.split()) > MOST_WORDS or "\n" in text:
        return False
    goes_on = breaks_off(text) or text.endswith((";", *COLONS)) or is_in_brackets(text)
    return not goes_on and not any(sign in text for sign in SIGNS_OF_NO_HEADING)


def place_under_headings(blocks: list[Block]) -> None:
    """Give each block the headings that it stands under, and its own if it opens with one."""
    by_level: dict[int, str] = {}
    headings: tuple[str, ...] = ()
    for block in blocks:
        if block.kind == "heading":
            by_level = {level: text for level, text in by_level.items() if level < block.level}
            block.headings = tuple(by_level.values())
            by_level[block.level] = " ".join(block.text.split())
            headings = tuple(by_level.values())
        else:
            run_in = RUN_IN_HEADING.match(block.text)
            block.headings = (*headings, run_in["name"]) if run_in else headings
