"""Finding text that is covered, clipped or in a hidden layer.

The page is drawn with and without the text in question. A glyph is hidden if it changes nothing.
"""

import math
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfBitmap, PdfPage, PdfTextPage

from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.calls import call
from entailsum.readers.pdf.glyphs import Glyphs, ink_boxes
from entailsum.readers.pdf.objects import PICTURE, UNPAINTED, WHITE, Objects
from entailsum.readers.pdf.shapes import MANY_SHAPES, THIN

PAPER = 255
CONTRAST = 8  # the least difference of shade that a reader sees, out of 255
SLIVER = 0.08  # a glyph that shows inks more of its box than this
PIXELS = 1200  # along the longer side of a drawn page
FIRST_IDEOGRAPH = 0x2E80  # from this code on, each glyph counts as a word
NEARLY_ALL = 0.9  # with this share of its text hidden, a page is a scan on top of its OCR layer


class Area(NamedTuple):
    """The part of a page that is drawn, in pixels, and the number of pixels to a point."""

    scale: float
    left: int
    top: int
    right: int
    bottom: int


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
    scale = PIXELS / max(*page.get_size(), 1)
    boxes = pixel_boxes(page, scale, ink_boxes(text_page, glyphs.index[is_tested]))
    area = Area(scale, *boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
    is_needed = is_suspect | (~objects.is_text & is_overlaid.any())
    with_text = draw(page, area, without=objects.address[~is_needed])
    background = np.full_like(with_text, PAPER)
    if is_overlaid.any():
        background = draw(page, area, without=objects.address[is_suspect])
    has_ink = np.maximum(with_text, background) - np.minimum(with_text, background) > CONTRAST

    boxes -= [area.left, area.top, area.left, area.top]
    is_hidden = np.zeros(len(glyphs), bool)
    is_barred = np.zeros(len(glyphs), bool)
    for i, (left, top, right, bottom) in zip(
        np.flatnonzero(is_tested), boxes.tolist(), strict=True
    ):
        ink = has_ink[top:bottom, left:right]
        if np.count_nonzero(ink) <= SLIVER * ink.size:
            is_hidden[i] = True
            is_barred[i] = (background[top:bottom, left:right] < WHITE).any()
    if is_hidden.mean() > NEARLY_ALL and PICTURE in objects.shade:
        return glyphs
    is_barred &= np.isin(glyphs.owner, objects.address[is_overlaid])
    glyphs.code[is_barred] = ord(UNKNOWN)
    return glyphs.subset(is_barred | ~in_hidden_word(glyphs, is_hidden))


def in_hidden_word(glyphs: Glyphs, is_hidden: np.ndarray) -> np.ndarray:
    """Return which glyphs are in a mostly hidden word. One thin letter may just be too faint."""
    ends_word = glyphs.is_spaced | (glyphs.code >= FIRST_IDEOGRAPH)
    ends_word[:-1] |= np.diff(glyphs.index) > 1  # a line end was dropped between them
    word = np.cumsum(np.roll(ends_word, 1))
    return (np.bincount(word, is_hidden) > np.bincount(word) / 2)[word]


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


def pixel_boxes(page: PdfPage, scale: float, boxes: np.ndarray) -> np.ndarray:
    """Convert the boxes of glyphs' ink to the left, top, right and bottom of their pixels."""
    page_left, _, _, page_top = page.get_bbox()
    left, right, bottom, top = boxes.T
    sides = np.column_stack(
        [left - page_left, page_top - top, right - page_left, page_top - bottom]
    )
    past_the_end = [0, 0, 1, 1]
    return (scale * sides + past_the_end).clip(0, PIXELS).astype(int)


def draw(page: PdfPage, area: Area, without: np.ndarray) -> np.ndarray:
    """Take the objects at these addresses off the page, and return the shades of an area of it."""
    call(pdfium.FPDFPageObj_SetIsActive, without.tolist(), [False] * len(without))
    width = max(area.right - area.left, 1)
    height = max(area.bottom - area.top, 1)
    page_width, page_height = (math.ceil(length * area.scale) for length in page.get_size())
    with closing(PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_Gray)) as bitmap:
        pixels = bitmap.to_numpy().reshape(height, width)
        pixels[:] = PAPER
        place = (-area.left, -area.top, page_width, page_height)
        pdfium.FPDF_RenderPageBitmap(bitmap, page, *place, 0, pdfium.FPDF_GRAYSCALE)
        return pixels.copy()
