"""The texts, shapes and pictures that a PDF page draws, as arrays with one row for each."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfPage

from entailsum.readers.pdf.calls import call, fetch

# Shades run from 0 for black to 255 for white. Two more values mark what has no one shade.
PICTURE = -1
PALE = 170
WHITE = 243
UNPAINTED = 256
RECTANGLE_POINTS = (4, 5)  # the first corner may be repeated at the end
LAYER_MARK = "OC\0".encode("utf-16-le")  # PDF calls a layer "optional content"
VISIBLE_ANNOTATIONS = {
    pdfium.FPDF_ANNOT_WIDGET,  # a form's field
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_LINE,
    pdfium.FPDF_ANNOT_FREETEXT,
}
# The columns of the array that `list_objects` returns.
BOX = slice(0, 4)
ADDRESS = 4
TYPE = 5
MASKS = 6


@dataclass
class Objects:
    """What a page draws, in the order of drawing."""

    address: np.ndarray
    box: np.ndarray  # left, bottom, right and top
    shade: np.ndarray
    is_text: np.ndarray
    is_frame: np.ndarray  # the outline of a rectangle
    is_masked: np.ndarray  # clipped or in a layer, so it may not show


def open_page(document: PdfDocument, index: int) -> PdfPage:
    """Open a page, with its form fields and the boxes, lines and text added to it as part of it."""
    page = document[index]
    kinds = {pdfium.FPDFAnnot_GetSubtype(annotation) for annotation in annotations(page)}
    if not kinds & VISIBLE_ANNOTATIONS:
        return page
    with closing(page):
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return document[index]


def annotations(page: PdfPage) -> Iterator[Any]:
    """Yield a page's annotations, closing each one after its turn."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        yield annotation
        pdfium.FPDFPage_CloseAnnot(annotation)


def strike_outs(page: PdfPage) -> np.ndarray:
    """Return a box of no height for each line that a strike-out annotation draws."""
    boxes = []
    corners = pdfium.FS_QUADPOINTSF()
    for annotation in annotations(page):
        if pdfium.FPDFAnnot_GetSubtype(annotation) != pdfium.FPDF_ANNOT_STRIKEOUT:
            continue
        for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
            pdfium.FPDFAnnot_GetAttachmentPoints(annotation, line, corners)
            middle = (corners.y1 + corners.y3) / 2
            boxes.append([corners.x1, middle, corners.x2, middle])
    return np.array(boxes).reshape(-1, 4)


def read_objects(page: PdfPage, forms_have_layers: bool) -> Objects:
    """Read everything that a page draws, including what is inside its form objects."""
    rows = list_objects(page.raw, forms_have_layers)
    addresses = rows[:, ADDRESS].astype(np.int64)
    is_text = rows[:, TYPE] == pdfium.FPDF_PAGEOBJ_TEXT
    is_path = rows[:, TYPE] == pdfium.FPDF_PAGEOBJ_PATH

    colours = fetch(pdfium.FPDFPageObj_GetFillColor, np.int32, 4, addresses.tolist())
    darkness = 255 - colours[:, :3].mean(axis=1)
    opacity = colours[:, 3] / 255
    shade = 255 - darkness * opacity  # as it looks on white paper
    shade[~is_text & ~is_path] = PICTURE

    fill_modes = fetch(pdfium.FPDFPath_GetDrawMode, np.int32, 2, addresses[is_path].tolist())[:, 0]
    outlines = np.flatnonzero(is_path)[fill_modes == pdfium.FPDF_FILLMODE_NONE]
    shade[outlines] = UNPAINTED
    point_counts = call(pdfium.FPDFPath_CountSegments, addresses[outlines].tolist())
    is_frame = np.zeros(len(rows), bool)
    is_frame[outlines] = np.isin(point_counts, RECTANGLE_POINTS)
    return Objects(addresses, rows[:, BOX], shade, is_text, is_frame, rows[:, MASKS] > 0)


def list_objects(holder: Any, forms_have_layers: bool, is_form: bool = False) -> np.ndarray:
    """Return the box, address, type and number of masks of each object on a page or in a form.

    A form is a group of objects with coordinates of its own. It is replaced by what it holds.
    """
    count_objects = pdfium.FPDFFormObj_CountObjects if is_form else pdfium.FPDFPage_CountObjects
    get_object = pdfium.FPDFFormObj_GetObject if is_form else pdfium.FPDFPage_GetObject
    count = call(count_objects, [holder])[0]
    addresses = call(get_object, [holder] * count, range(count)).tolist()
    types = call(pdfium.FPDFPageObj_GetType, addresses)
    boxes = fetch(pdfium.FPDFPageObj_GetBounds, np.float32, 4, addresses)
    rows = np.column_stack([boxes, addresses, types, are_masked(addresses)])

    parts = []
    start = 0
    for i in np.flatnonzero(types == pdfium.FPDF_PAGEOBJ_FORM).tolist():
        inner = list_objects(ctypes.c_void_p(addresses[i]), forms_have_layers, is_form=True)
        inner[:, MASKS] += rows[i, MASKS] + forms_have_layers
        inner[:, BOX] = outside_form(inner[:, BOX], addresses[i])
        parts += [rows[start:i], inner]
        start = i + 1
    return np.concatenate([*parts, rows[start:]])


def outside_form(boxes: np.ndarray, form: int) -> np.ndarray:
    """Convert boxes from a form's coordinates to those of the page or form that holds it."""
    matrix = fetch(pdfium.FPDFPageObj_GetMatrix, np.float32, 6, [form]).reshape(3, 2)
    corners = boxes.reshape(-1, 2, 2) @ matrix[:2] + matrix[2]
    return np.sort(corners, axis=1).reshape(-1, 4)


def are_masked(addresses: list[int]) -> np.ndarray:
    """Return which objects have a clipping path or are marked as part of a layer."""
    clips = call(pdfium.FPDFPageObj_GetClipPath, addresses).tolist()
    masked = call(pdfium.FPDFClipPath_CountPaths, clips) > 0
    count = len(addresses)
    most_marks = call(pdfium.FPDFPageObj_CountMarks, addresses).max(initial=0)
    for depth in range(most_marks):
        marks = call(pdfium.FPDFPageObj_GetMark, addresses, [depth] * count).tolist()
        size = len(LAYER_MARK)
        names = np.zeros((count, size), np.uint8)  # PDFium does not write a longer name
        buffers = range(names.ctypes.data, names.ctypes.data + names.nbytes, size)
        unused_length = ctypes.byref(ctypes.c_ulong())
        call(
            pdfium.FPDFPageObjMark_GetName, marks, buffers, [size] * count, [unused_length] * count
        )
        masked |= (names == list(LAYER_MARK)).all(axis=1)
    return masked
