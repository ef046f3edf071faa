"""Text that is covered, clipped or in a hidden layer: the page looks the same without it."""

from contextlib import closing

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage, PdfTextPage

from entailsum.readers.pdf.objects import PICTURE, UNPAINTED, WHITE, Table, call, fetch
from entailsum.readers.pdf.shapes import MAX_SHAPES, THIN

CONTRAST = 8  # the least difference of shade that a reader sees, out of 255
SLIVER = 0.08  # a glyph that shows inks more of its box than this
PIXELS = 1200  # along the longer side of a drawn page
NEARLY_ALL = 0.9  # with this share of its text hidden, a page is a scan on top of its OCR layer


def hidden_glyphs(text: PdfTextPage, glyphs: Table, objects: Table) -> tuple[np.ndarray, ...]:
    """Which glyphs leave no mark on the page, and which of those are under a bar that shows."""
    addresses, is_text = objects["address"], objects["is_text"]
    overlaid = is_overlaid(objects)
    suspects = overlaid | is_text & objects["is_masked"]
    hidden = np.isin(glyphs["object"], addresses[suspects], kind="sort") & glyphs["is_drawable"]
    hidden &= glyphs["shade"] < WHITE - CONTRAST  # white text is judged by what is behind it
    if not hidden.any():  # as on most pages: drawing takes longer than all else
        return hidden, hidden
    left, bottom, right, top = text.page.get_bbox()
    scale = PIXELS / max(right - left, top - bottom, 1)
    needless = ~suspects & (is_text | ~overlaid.any())
    with_text = drawn(text.page, scale, without=addresses[needless].tolist())
    background = drawn(text.page, scale, without=addresses[suspects].tolist())
    places = glyphs["place"][hidden].tolist()
    boxes = fetch(pdfium.FPDFText_GetCharBox, float, 4, [text.raw] * len(places), places)
    boxes = ((boxes - [left, left, top, top]) * [scale, scale, -scale, -scale]).clip(0).astype(int)
    has_ink = np.maximum(with_text, background) - np.minimum(with_text, background) > CONTRAST
    is_barred = hidden & np.isin(glyphs["object"], addresses[overlaid])
    for i, (x0, x1, y1, y0) in zip(np.flatnonzero(hidden), boxes.tolist(), strict=True):
        area = slice(y0, y1 + 1), slice(x0, x1 + 1)
        hidden[i] = has_ink[area].sum() <= SLIVER * has_ink[area].size
        is_barred[i] &= hidden[i] and (background[area] < WHITE).any()
    if hidden.mean() > NEARLY_ALL and PICTURE in objects["shade"]:
        hidden[:] = is_barred[:] = False
    return hidden, is_barred


def is_overlaid(objects: Table) -> np.ndarray:
    """Which texts lie under a shape or picture, or on a shape of their own shade."""
    (left, bottom, right, top), shade = objects["box"].T, objects["shade"]
    is_solid = (np.minimum(right - left, top - bottom) > THIN) & (shade < UNPAINTED)
    shapes = np.flatnonzero(is_solid & ~objects["is_text"])[-MAX_SHAPES:]
    middle, order, found = (bottom + top) / 2, np.arange(len(shade)), np.zeros(len(shade), bool)
    for i in shapes:
        meets = (left < right[i]) & (right > left[i]) & (middle < top[i]) & (middle > bottom[i])
        found |= meets & ((order < i) | (abs(shade - shade[i]) < CONTRAST) & (shade[i] > PICTURE))
    return found & objects["is_text"]


def drawn(page: PdfPage, scale: float, without: list[int]) -> np.ndarray:
    """The shades of the page's pixels, once these objects have been taken off it."""
    call(pdfium.FPDFPageObj_SetIsActive, without, [False] * len(without))
    with closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
        return bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
