"""The bands of text between a PDF page's horizontal rules, and the cells in each."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from entailsum.readers.pdf.shapes import Rule
from entailsum.readers.pdf.spans import Span

# These are in points.
SHORTEST_RULE = 100
SAME_EDGE = 6  # rules whose ends differ by less belong to one table
COLUMN_GAP = 7  # where there are no vertical rules
SAME_LINE = 3


@dataclass
class Cell:
    """The phrases that stand between two edges of a band."""

    left: float
    right: float
    phrases: list[Span]


@dataclass
class Band:
    """The text between two horizontal rules of the same length. It usually is one row."""

    top: Rule
    bottom: Rule
    cells: list[Cell]  # those that hold text
    is_boxed: bool  # vertical rules part its cells

    @property
    def phrases(self) -> list[Span]:
        """All the text of the band."""
        return [phrase for cell in self.cells for phrase in cell.phrases]


def stacks_of(horizontal: list[Rule]) -> list[list[Rule]]:
    """Group the long rules by where they start and end. The groups with most rules come first."""
    stacks: list[list[Rule]] = []
    for rule in horizontal:
        if rule.end - rule.start < SHORTEST_RULE:
            continue
        for stack in stacks:
            if max(abs(stack[0].start - rule.start), abs(stack[0].end - rule.end)) < SAME_EDGE:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return sorted(stacks, key=len, reverse=True)


def read_band(top: Rule, bottom: Rule, phrases: list[Span], vertical: list[Rule]) -> Band:
    """Sort the phrases between two rules into cells. The phrases are given from top to bottom."""
    first = bisect_right(phrases, top.position, key=lambda phrase: phrase.base)
    stop = bisect_left(phrases, bottom.position + 1, key=lambda phrase: phrase.base)
    inside = [p for p in phrases[first:stop] if top.start < (p.left + p.right) / 2 < top.end]
    inside = [phrase for phrase in inside if phrase.text.strip()]
    walls = [
        rule.position
        for rule in (vertical if inside else ())
        if top.start + SAME_EDGE < rule.position < top.end - SAME_EDGE
        and rule.start < top.position + SAME_EDGE
        and rule.end > bottom.position - SAME_EDGE
    ]
    if not walls:
        return Band(top, bottom, cells_between_gaps(inside), is_boxed=False)
    edges = [top.start, *walls, top.end]
    cells = [Cell(left, right, []) for left, right in pairwise(edges)]
    for phrase in inside:
        cells[bisect_left(walls, (phrase.left + phrase.right) / 2)].phrases.append(phrase)
    return Band(top, bottom, [cell for cell in cells if cell.phrases], is_boxed=True)


def cells_between_gaps(phrases: list[Span]) -> list[Cell]:
    """Sort phrases into cells that white space parts from the top of the band to its bottom."""
    cells: list[Cell] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        if not cells or phrase.left > cells[-1].right + COLUMN_GAP:
            cells.append(Cell(phrase.left, phrase.right, []))
        cells[-1].phrases.append(phrase)
        cells[-1].right = max(cells[-1].right, phrase.right)
    return cells


def baselines(phrases: list[Span]) -> list[float]:
    """Return the heights of the lines that these phrases stand on, from top to bottom."""
    found: list[float] = []
    for base in sorted(phrase.base for phrase in phrases):
        if not found or base - found[-1] > SAME_LINE:
            found.append(base)
    return found
