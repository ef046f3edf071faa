"""Gathering the lines of a PDF page into paragraphs."""

from entailsum.prose.blocks import Kind
from entailsum.prose.punctuation import is_closed
from entailsum.readers.pdf.breaks import SAME_SIZE, split_stack
from entailsum.readers.pdf.spans import Span

EDGE = 0.05  # the share of a page's height in which running heads usually stand
SHORTEST_TYPED_RULE = 4  # dashes, as above a footnote
# These are in font sizes.
FARTHEST_LINE = 2.9
SIZE_CHANGE = 0.2  # between the lines of a stack
SIZE_CHANGE_AT_EDGE = 0.03
DROP_CAP_OVERLAP = 0.2  # in the drop cap's size
DROP_CAP_GAP = 0.4


class Paragraph:
    """Lines that belong together on one page."""

    def __init__(self, lines: list[Span], page: int) -> None:
        self.page = page
        self.first = lines[0]
        self.last = lines[-1]
        self.line_count = len(lines)
        self.text = "\n".join([line.text for line in lines])
        self.is_closed = is_closed(self.last.text)
        self.is_lone_line = len(lines) == 1 and not self.is_closed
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
    for line in lines:
        if len(line.text) >= SHORTEST_TYPED_RULE and not line.text.strip("-—–_ "):
            line.role = "boilerplate"
    texts = [line for line in lines if line.role in ("text", "cell")]
    groups = [group for stack in stacks_of(texts) for group in split_stack(stack)]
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
    is_close = -DROP_CAP_OVERLAP < (line.left - cap.right) / cap.size < DROP_CAP_GAP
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
    is_other_type = line.font != above.font and abs(line.size - above.size) > SAME_SIZE
    if is_other_type and line.first != above.last + 1:
        return False  # it is drawn at another time, like a quotation that is set into the column
    may_be_running_head = above.height < EDGE or line.height > 1 - EDGE
    size_change = SIZE_CHANGE_AT_EDGE if may_be_running_head else SIZE_CHANGE
    is_near = line.base - above.base < FARTHEST_LINE * line.size
    return is_near and abs(line.size - above.size) < size_change * line.size
