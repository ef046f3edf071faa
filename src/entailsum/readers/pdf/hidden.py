"""Finding text that is covered, clipped or in a hidden layer.

The page is drawn with and without the text in question. A glyph is hidden if it changes nothing.
"""

from contextlib import closing

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage, PdfTextPage

from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.calls import call
from entailsum.readers.pdf.glyphs import Glyphs, ink_boxes
from entailsum.readers.pdf.objects import PICTURE, UNPAINTED, WHITE, Objects
from entailsum.readers.pdf.shapes import MANY_SHAPES, THIN

CONTRAST = 8  # the least difference of shade that a reader sees, out of 255
SLIVER = 0.08  # a glyph that shows inks more of its box than this
PIXELS = 1200  # along the longer side of a drawn page
NARROW = 2  # pixels: a narrower glyph, such as "l", may be drawn just beside its box
NEARLY_ALL = 0.9  # with this share of its text hidden, a page is a scan on top of its OCR layer


def without_hidden(text_page: PdfTextPage, glyphs: Glyphs, objects: Objects) -> Glyphs:
    """Return the glyphs that show. One under a visible bar, as in a redaction, becomes U+FFFD."""
    is_overlaid = overlaid_texts(objects)
    is_suspect = is_overlaid | (objects.is_text & objects.is_masked)
    if not is_suspect.any():
        return glyphs
    is_tested = np.isin(glyphs.owner, objects.address[is_suspect], kind="sort")
    is_tested &= glyphs.is_drawable
    is_tested &= glyphs.shade < WHITE - CONTRAST  # white text is judged by what is behind it
    if not is_tested.any():
        return glyphs

    page = text_page.page
    left, bottom, right, top = page.get_bbox()
    scale = PIXELS / max(right - left, top - bottom, 1)
    is_needed = is_suspect | (~objects.is_text & is_overlaid.any())
    with_text = draw(page, scale, without=objects.address[~is_needed])
    background = draw(page, scale, without=objects.address[is_suspect])
    has_ink = np.maximum(with_text, background) - np.minimum(with_text, background) > CONTRAST

    boxes = ink_boxes(text_page, glyphs.index[is_tested])
    pixels = (boxes - [left, left, top, top]) * [scale, scale, -scale, -scale]
    is_narrow = pixels[:, 1] - pixels[:, 0] < NARROW
    pixels[is_narrow] += [-1, 1, 0, 0]
    pixels = pixels.clip(0).astype(int)
    is_hidden = np.zeros(len(glyphs), bool)
    is_barred = np.zeros(len(glyphs), bool)
    for i, (x0, x1, y1, y0) in zip(np.flatnonzero(is_tested), pixels.tolist(), strict=True):
        ink = has_ink[y0 : y1 + 1, x0 : x1 + 1]
        if np.count_nonzero(ink) <= SLIVER * ink.size:
            is_hidden[i] = True
            is_barred[i] = (background[y0 : y1 + 1, x0 : x1 + 1] < WHITE).any()
    if is_hidden.mean() > NEARLY_ALL and PICTURE in objects.shade:
        return glyphs
    is_barred &= np.isin(glyphs.owner, objects.address[is_overlaid])
    glyphs.code[is_barred] = ord(UNKNOWN)
    return glyphs.subset(is_barred | ~is_hidden)


def overlaid_texts(objects: Objects) -> np.ndarray:
    """Return which objects are texts under a shape or picture, or on a shape of their own shade."""
    left, bottom, right, top = objects.box.T
    is_thick = np.minimum(right - left, top - bottom) > THIN
    solids = np.flatnonzero(is_thick & (objects.shade < UNPAINTED) & ~objects.is_text)
    if len(solids) > MANY_SHAPES:
        return objects.is_text  # drawing the page will tell sooner than comparing every pair
    texts = np.flatnonzero(objects.is_text)[:, None]  # a row for each text, a column for each solid
    middle = (bottom[texts] + top[texts]) / 2
    meets = (left[texts] < right[solids]) & (right[texts] > left[solids])
    meets &= (bottom[solids] < middle) & (middle < top[solids])
    is_drawn_before = texts < solids
    has_same_shade = abs(objects.shade[texts] - objects.shade[solids]) < CONTRAST
    has_same_shade &= objects.shade[solids] != PICTURE
    is_overlaid = np.zeros(len(left), bool)
    is_overlaid[objects.is_text] = (meets & (is_drawn_before | has_same_shade)).any(axis=1)
    return is_overlaid


def draw(page: PdfPage, scale: float, without: np.ndarray) -> np.ndarray:
    """Take the objects at these addresses off the page, and return the shades of its pixels."""
    call(pdfium.FPDFPageObj_SetIsActive, without.tolist(), [False] * len(without))
    with closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
        return bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
