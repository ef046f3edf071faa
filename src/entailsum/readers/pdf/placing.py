"""Where each glyph of a PDF page stands once the page is turned so that its text is upright."""

from dataclasses import dataclass

import numpy as np
from pypdfium2 import PdfPage

from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.glyphs import Glyphs
from entailsum.readers.pdf.objects import PALE, UNPAINTED, WHITE, Objects, strike_outs
from entailsum.readers.pdf.shapes import Shapes, has_contrast, struck_out

RIGHTWARD = 1 + 0j
DOWNWARD = -1j
SLANT = 0.1  # radians: text that is turned by more is a watermark or a stamp
WATERMARK_SIZE = 24  # points: pale text that is larger is a watermark
SMALLEST_GLYPH = 2  # points
FEWEST_IN_A_COLUMN = 20  # glyphs, to show that the writing is vertical
HANGING_SIGNS = [ord(sign) for sign in "√∑∏∫" + UNKNOWN]  # TeX places these by their top
# These are in font sizes.
DEEPEST_DESCENDER = 0.55
HANGING_DROP = 0.75
LETTER_MIDDLE = 0.3  # from the baseline up to the middle of a small letter
SUPERSCRIPT_RISE = 0.35
SUPERSCRIPT_SIZE = 0.65


@dataclass
class Places:
    """The position of each glyph in points. ``base`` is its baseline, and grows downward."""

    left: np.ndarray
    right: np.ndarray
    base: np.ndarray
    size: np.ndarray
    is_seen: np.ndarray  # it is on the page, large enough, not white on white and not struck out
    is_watermark: np.ndarray
    page_top: float
    page_height: float

    @property
    def x(self) -> np.ndarray:
        """The middle of each glyph, across the page."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> np.ndarray:
        """The middle of a small letter in each glyph's place, down the page."""
        return self.base - LETTER_MIDDLE * self.size


def place(page: PdfPage, glyphs: Glyphs, objects: Objects) -> tuple[Places, Shapes]:
    """Return the places of a page's glyphs and shapes. A large sign of a formula becomes U+FFFD."""
    direction = commonest_direction(glyphs)
    is_slanted = abs(glyphs.direction - direction) > SLANT
    is_pale = (glyphs.shade > PALE) & (glyphs.shade < WHITE)
    is_watermark = is_slanted | (is_pale & (glyphs.size > WATERMARK_SIZE))
    if direction == RIGHTWARD and is_written_downward(glyphs):
        direction = DOWNWARD
        is_watermark[:] = False

    left, right, top, bottom = upright(glyphs.box, direction)
    base = -(glyphs.origin / direction).imag
    size = glyphs.size.copy()
    hangs = bottom - base > DEEPEST_DESCENDER * size
    hangs[hangs] = np.isin(glyphs.code[hangs], HANGING_SIGNS)
    base[hangs] += HANGING_DROP * size[hangs]
    glyphs.code[hangs] = ord(UNKNOWN)
    base[glyphs.is_raised] -= SUPERSCRIPT_RISE * size[glyphs.is_raised]
    size[glyphs.is_raised] *= SUPERSCRIPT_SIZE

    page_box = np.array([page.get_bbox()])
    page_left, page_right, page_top, page_bottom = upright(page_box, direction)[:, 0].tolist()
    is_seen = bottom - top > SMALLEST_GLYPH
    places = Places(
        left, right, base, size, is_seen, is_watermark, page_top, page_bottom - page_top
    )
    shapes = place_shapes(page, objects, direction)
    x, y = places.x, places.y
    places.is_seen &= (page_left < x) & (x < page_right) & (page_top < y) & (y < page_bottom)
    places.is_seen &= has_contrast(x, y, glyphs.shade, shapes)
    places.is_seen &= ~struck_out(x, y, size, shapes)
    return places, shapes


def place_shapes(page: PdfPage, objects: Objects, direction: complex) -> Shapes:
    """Return the page's shapes, pictures and strike-out annotations, turned as its text is."""
    is_shape = ~objects.is_text
    strikes = strike_outs(page)
    left, right, top, bottom = upright(np.concatenate([objects.box[is_shape], strikes]), direction)
    shade = np.append(objects.shade[is_shape], np.full(len(strikes), UNPAINTED))
    is_frame = np.append(objects.is_frame[is_shape], np.zeros(len(strikes), bool))
    return Shapes(left, right, top, bottom, shade, is_frame)


def commonest_direction(glyphs: Glyphs) -> complex:
    """Return the direction in which most glyphs run, to the nearest quarter turn."""
    quarter_turns = np.rint(np.angle(glyphs.direction, deg=True) / 90).astype(int) % 4
    return 1j ** int(np.bincount(quarter_turns).argmax())


def is_written_downward(glyphs: Glyphs) -> bool:
    """Return True if most glyphs stand under the one before, as in vertical Chinese or Japanese."""
    across = np.diff(glyphs.box[:, 0])
    up = np.diff(glyphs.box[:, 1])
    is_under = -up > 2 * abs(across) + 1
    return len(is_under) > FEWEST_IN_A_COLUMN and bool(is_under.mean() > 0.5)


def upright(boxes: np.ndarray, direction: complex) -> np.ndarray:
    """Return the lefts, rights, tops and bottoms of boxes, as seen by a reader of the text."""
    corners = np.ascontiguousarray(boxes, float).view(complex)
    one, other = (corners / direction).conj().T  # the conjugate makes y grow downward
    left = np.minimum(one.real, other.real)
    right = np.maximum(one.real, other.real)
    top = np.minimum(one.imag, other.imag)
    bottom = np.maximum(one.imag, other.imag)
    return np.array([left, right, top, bottom])
