"""What the shapes on a PDF page do to its text: they hide it, strike it out, list or tabulate it.

``x`` and ``y`` give the middle of each glyph or span, and ``size`` its font size, in points.
A row of ``drawings`` is a shape's left, right, top, bottom and shade.
"""

import numpy as np

from entailsum.readers.pdf.objects import PICTURE, UNPAINTED, WHITE

THIN, CELL = 2.5, 12  # in points: the thickest rule of a table, and its narrowest column
MAX_SHAPES = 1000  # the most rules or bullets that are looked at on a page: more make a chart


def is_legible(
    x: np.ndarray, y: np.ndarray, size: np.ndarray, shade: np.ndarray, drawings: np.ndarray
) -> np.ndarray:
    """Which glyphs are not struck out, and are either dark or on a dark background."""
    shows, struck = shade < WHITE, np.zeros(len(x), bool)
    has_white_text = not shows.all()
    for left, right, top, bottom, fill in drawings.tolist():
        if bottom - top < 2 * THIN and right - left > 2 * (bottom - top):
            crossed = (abs(y - (top + bottom) / 2) < 0.17 * size) & (left < x) & (x < right)
            crossed &= bottom - top < 0.3 * size
            if size[crossed].sum() > 1.2 * (right - left):  # the rule ends where the words do
                struck |= crossed
        elif has_white_text and right - left > THIN and fill < WHITE:
            inside = (left < x) & (x < right) & (top < y) & (y < bottom)
            shows |= inside & ((shade < UNPAINTED) | (fill == PICTURE))  # or a scan's OCR layer
    return shows & ~struck


def bulleted(left: np.ndarray, y: np.ndarray, size: np.ndarray, drawings: np.ndarray) -> set[int]:
    """The spans that follow a small dot or square, which is how browsers draw a bullet."""
    width, height = drawings[:, 1] - drawings[:, 0], drawings[:, 3] - drawings[:, 2]
    is_dot = (abs(width - height) < 0.3) & (width > THIN) & (width < 3 * THIN)
    found = set()
    for _, right, top, bottom, _ in drawings[is_dot][:MAX_SHAPES].tolist():
        distance = np.where(
            (top < y) & (y < bottom) & (left > right), (left - right) / size, np.inf
        )
        if 0.3 < distance.min() < 1.2:
            found.add(int(distance.argmin()))
    return found


def in_ruled_table(x: np.ndarray, y: np.ndarray, drawings: np.ndarray) -> np.ndarray:
    """Whether each point lies between vertical rules that make two columns or more."""
    left, right, top, bottom, _ = drawings.T
    walls = np.flatnonzero((right - left < THIN) & (bottom - top > 3 * THIN))[:MAX_SHAPES]
    heights, row = np.unique(y, return_inverse=True)
    crosses = (top[walls] < heights[:, None]) & (heights[:, None] < bottom[walls])
    first = np.where(crosses, left[walls], np.inf).min(axis=1, initial=np.inf)
    last = np.where(crosses, left[walls], -np.inf).max(axis=1, initial=-np.inf)
    inner = crosses & (first[:, None] + CELL < left[walls]) & (left[walls] < last[:, None] - CELL)
    return inner.any(axis=1)[row] & (first[row] < x) & (x < last[row])
