"""Plain text to blocks: the paragraphs, headings and list items that no sentence runs across.

A blank line always ends a block. A single line break is the hard case: the writer may have
meant it, or an editor may have put it there to keep the line short.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from entailsum.prose.blocks import Span
from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import breaks_off, holds_end_mark, is_closed
from entailsum.prose.speakers import SPEAKER_LABEL
from entailsum.prose.wordlists import word_list
from entailsum.words import has_word

OPENERS = word_list("openers")
PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")  # lines with no blank line between them
LINE_IN_LOWER_CASE = re.compile(r"\n[ \t]*[a-zß-ÿα-ωа-я]")
CASELESS = re.compile(r"[\u0590-\u1cff\u3040-\ud7ff]")  # Hebrew, Arabic, Indic, East Asian
SHORT = 0.65  # of the usual width of a paragraph's lines
FULL = 0.9  # of that width
WIDEST_WRAP = 160  # characters
FEW_LINES = 5  # too few to show whether they are wrapped
SHORTEST_RULE = 3  # dashes or stars


def block_spans(text: str) -> Iterator[Span]:
    """Yield where each block starts and ends, list marker included. Lines end in ``\\n``."""
    may_wrap = bool(LINE_IN_LOWER_CASE.search(text)) or text.count("\n") + 1 < FEW_LINES
    for paragraph in PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        if "\n" in paragraph[0]:
            lines = paragraph[0].split("\n")
            position = start
            for above, is_meant in zip(lines, Lines(lines, may_wrap).breaks(), strict=False):
                position += len(above) + 1
                if is_meant:
                    yield start, position - 1
                    start = position
        yield start, end


def has_one_case(line: str) -> bool:
    """Return True if a line is all in title case, in capitals or in lower case, as headings are."""
    return line.istitle() or line.isupper() or line.islower()


@dataclass
class Lines:
    """The lines of a paragraph, and what is known about them on the way from top to bottom."""

    raw: list[str]
    may_wrap: bool
    in_item: bool = False  # the line above is part of a list item
    block_start: int = 0  # the number of the first line of the block that is being read

    def __post_init__(self) -> None:
        self.lines = [line.strip() for line in self.raw]
        widths = sorted(map(len, self.lines))
        self.width = widths[len(widths) * 4 // 5]  # a few long lines do not count
        self.is_wrapped = self.look_wrapped()
        self.has_marker = [bool(MARKER.match(line)) for line in self.lines]
        self.is_list = sum(self.has_marker) > 1

    def look_wrapped(self) -> bool:
        """Return True if the lines are prose cut to a width, and not one thought to a line."""
        runs_on = any(line[0].islower() for line in self.lines[1:])
        if not any(map(holds_end_mark, reversed(self.lines))):
            return runs_on and min(map(len, self.lines[:-1])) > SHORT * self.width
        if runs_on or self.lines[1].isupper() or CASELESS.search(self.lines[1]):
            return True
        return self.may_wrap and len(self.lines) < FEW_LINES

    def breaks(self) -> Iterator[bool]:
        """For each line break, yield True if it ends a block."""
        self.in_item = self.has_marker[0]
        for i in range(1, len(self.lines)):
            is_meant = self.is_meant(i)
            yield is_meant
            if is_meant:
                self.in_item = self.has_marker[i]
                self.block_start = i

    def opens_sentence(self, i: int) -> bool:
        """Return True if line i is the first of a block or of a sentence."""
        return i == self.block_start or is_closed(self.lines[i - 1])

    def is_meant(self, i: int) -> bool:
        """Return True if the writer meant the break before line i."""
        above = self.lines[i - 1]
        line = self.lines[i]
        has_marker = self.has_marker[i]
        if not (has_word(line) and has_word(above)):
            return len(line) >= SHORTEST_RULE
        if has_marker and self.is_list and (self.in_item or line[0] not in "023456789"):
            return True  # the first or the next item of a list
        if not has_marker and (line[0].islower() or line[0] in ",;"):
            return self.is_meant_before_lower_case(i)
        if (self.is_wrapped or len(self.lines) < FEW_LINES) and breaks_off(above):
            return False
        if has_marker:  # unless a dash or a number fell at the start of a line by chance
            is_unwrapped_list = self.is_list and not self.is_wrapped
            return is_closed(above) or self.follows_short_line(i) or is_unwrapped_list
        if self.in_item:  # whose later lines are indented
            opens = line.partition(" ")[0] in OPENERS and not is_closed(above)
            return opens or self.follows_short_line(i) or not self.raw[i][0].isspace()
        if not self.is_wrapped or self.width > WIDEST_WRAP or self.follows_short_line(i):
            return True
        return self.is_meant_after_full_line(i)

    def follows_short_line(self, i: int) -> bool:
        """Return True if the line above is short, and had room for the first word of line i."""
        used = len(self.lines[i - 1])
        return used < SHORT * self.width and used + self.lines[i].find(" ") < FULL * self.width

    def is_meant_before_lower_case(self, i: int) -> bool:
        """A line in lower case starts a block only under a heading, or if no line is wrapped."""
        above = self.lines[i - 1]
        if self.in_item:
            return False
        may_be_heading = self.follows_short_line(i) and has_one_case(above)
        if self.is_wrapped and not (may_be_heading and self.opens_sentence(i - 1)):
            return False
        return not breaks_off(above)

    def is_meant_after_full_line(self, i: int) -> bool:
        """A capital after a full line may start a new block, or only be a name."""
        above = self.lines[i - 1]
        line = self.lines[i]
        if line.partition(" ")[0] in OPENERS or (line[0] in '"“' and is_closed(above)):
            return True
        is_titled = above.istitle() or (above.isupper() and not line.isupper())
        if is_titled and self.opens_sentence(i - 1) and not is_closed(above):
            return not CASELESS.search(above)
        return bool(SPEAKER_LABEL.match(line) and SPEAKER_LABEL.match(self.lines[0]))
