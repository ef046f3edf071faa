"""What the shapes on a PDF page do to its text: they strike it out, list it or divide it.

``x`` and ``y`` give the middle of each glyph or span, and ``size`` its font size, in points.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entailsum.readers.pdf.objects import PICTURE, UNPAINTED, WHITE

THIN = 2.5  # points: the thickest line that is a rule and not a bar
THICKEST_RULE = 2 * THIN  # the box of a stroked line has a margin of the line's width
MANY_SHAPES = 1000  # more bars or dots than this on one page make a chart
LARGEST_BULLET = 7.5  # points
ROUNDNESS = 0.3  # points by which a bullet's width and height may differ
# These are in font sizes.
STRIKE_OFFSET = 0.17  # how far from the middle of a small letter a strike-out may run
THICKEST_STRIKE = 0.3
WIDEST_GLYPH = 0.83  # on average: a longer rule does not end where the words do
NEAREST_BULLET = 0.3
FARTHEST_BULLET = 1.2


@dataclass
class Shapes:
    """The boxes of a page's shapes and pictures, turned as its text is. y grows downward."""

    left: np.ndarray
    right: np.ndarray
    top: np.ndarray
    bottom: np.ndarray
    shade: np.ndarray
    is_frame: np.ndarray  # the outline of a rectangle

    @property
    def is_horizontal_rule(self) -> np.ndarray:
        """Which shapes are thin and level."""
        height = self.bottom - self.top
        return (height < THICKEST_RULE) & (self.right - self.left > 2 * height)

    @property
    def is_vertical_rule(self) -> np.ndarray:
        """Which shapes are thin and upright."""
        return (self.right - self.left < THICKEST_RULE) & (self.bottom - self.top > LARGEST_BULLET)


class Rule(NamedTuple):
    """A straight line. A horizontal one has its y as ``position``, and a vertical one its x."""

    position: float
    start: float
    end: float


class Rules(NamedTuple):
    """A page's horizontal rules from top to bottom, and its vertical ones from left to right."""

    horizontal: list[Rule]
    vertical: list[Rule]


def struck_out(x: np.ndarray, y: np.ndarray, size: np.ndarray, shapes: Shapes) -> np.ndarray:
    """Return which glyphs have a rule through their middle that ends where the words do."""
    is_struck = np.zeros(len(x), bool)
    middles = (shapes.top + shapes.bottom) / 2
    rules = np.flatnonzero(shapes.is_horizontal_rule)
    for i in rules[is_at_a_glyph(middles[rules], y, STRIKE_OFFSET * size)].tolist():
        is_crossed = abs(y - middles[i]) < STRIKE_OFFSET * size
        is_crossed &= (shapes.left[i] < x) & (x < shapes.right[i])
        is_crossed &= shapes.bottom[i] - shapes.top[i] < THICKEST_STRIKE * size
        if shapes.right[i] - shapes.left[i] < WIDEST_GLYPH * size[is_crossed].sum():
            is_struck |= is_crossed
    return is_struck


def is_at_a_glyph(heights: np.ndarray, y: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Return which heights are within reach of the middle of some glyph."""
    if not len(heights):
        return np.zeros(0, bool)
    started = np.searchsorted(np.sort(y - reach), heights)
    ended = np.searchsorted(np.sort(y + reach), heights)
    return started > ended


def has_contrast(x: np.ndarray, y: np.ndarray, shade: np.ndarray, shapes: Shapes) -> np.ndarray:
    """Return which glyphs are dark, or white on a dark shape, or the OCR layer of a picture."""
    shows = shade < WHITE
    if shows.all():
        return shows
    is_wide = shapes.right - shapes.left > THIN
    is_ground = is_wide & (shapes.shade < WHITE) & ~shapes.is_horizontal_rule
    for i in np.flatnonzero(is_ground).tolist():
        is_inside = (shapes.left[i] < x) & (x < shapes.right[i])
        is_inside &= (shapes.top[i] < y) & (y < shapes.bottom[i])
        if shapes.shade[i] != PICTURE:
            is_inside &= shade < UNPAINTED
        shows |= is_inside
    return shows


def bulleted(left: np.ndarray, y: np.ndarray, size: np.ndarray, shapes: Shapes) -> set[int]:
    """Return the spans that follow a small dot or square, which is how browsers draw a bullet."""
    width = shapes.right - shapes.left
    is_round = abs(width - (shapes.bottom - shapes.top)) < ROUNDNESS
    dots = np.flatnonzero(is_round & (width > THIN) & (width < LARGEST_BULLET))
    if len(dots) > MANY_SHAPES:
        return set()
    found = set()
    for i in dots.tolist():
        is_beside = (shapes.top[i] < y) & (y < shapes.bottom[i]) & (left > shapes.right[i])
        distance = np.where(is_beside, (left - shapes.right[i]) / size, np.inf)
        if NEAREST_BULLET < distance.min() < FARTHEST_BULLET:
            found.add(int(distance.argmin()))
    return found


def find_rules(shapes: Shapes) -> Rules:
    """Return the page's rules, including the sides of its frames."""
    across = np.column_stack([shapes.top, shapes.bottom, shapes.left, shapes.right])
    down = np.column_stack([shapes.left, shapes.right, shapes.top, shapes.bottom])
    horizontal = rules_of(across[shapes.is_horizontal_rule], across[shapes.is_frame])
    vertical = rules_of(down[shapes.is_vertical_rule], down[shapes.is_frame])
    return Rules(horizontal, vertical)


def rules_of(lines: np.ndarray, frames: np.ndarray) -> list[Rule]:
    """Return the rules that run one way, with the pieces of each joined.

    A row of either array holds a shape's two sides, then its start and its end.
    """
    pieces = [Rule((near + far) / 2, start, end) for near, far, start, end in lines.tolist()]
    for near, far, start, end in frames.tolist():
        pieces += [Rule(near, start, end), Rule(far, start, end)]
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if not levels or piece.position - levels[-1][0].position > THIN:
            levels.append([])
        levels[-1].append(piece)
    rules = []
    for level in levels:
        level.sort(key=lambda piece: piece.start)
        rules.append(level[0])
        for piece in level[1:]:
            if piece.start < rules[-1].end + THIN:
                rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
            else:
                rules.append(piece)
    return rules
