"""What PDFium finds on a page, as arrays with one row for each glyph or drawing."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfPage, PdfTextPage

STYLES = {  # by a font's name
    "symbol": re.compile(rb"^(?:\w+\+)?(?:Symbol(?:MT)?\b|StandardSym)"),
    "signs": re.compile(rb"Pi(?![a-z])|dings|AdvP4C4E|AdvPSMP"),  # which claim to be letters
    "code": re.compile(rb"mono(?!type)|courier|consol|[mfx]tt|monl|typewriter|zi4", re.I),
    "bold": re.compile(rb"bold|black|heavy|demi|-medi(?!um)|bx", re.I),
}
PICTURE, PALE, WHITE, UNPAINTED = -1, 170, 243, 256  # shades: black is 0 and white 255
LATIN_END = 0x250  # PDFium has letters of its own up to this code, for a font that is not embedded
LAYER = "OC\0".encode("utf-16-le")  # the mark of a layer, which PDF calls optional content
ADDITIONS = {
    getattr(pdfium, f"FPDF_ANNOT_{kind}") for kind in ("WIDGET", "SQUARE", "LINE", "FREETEXT")
}
Table = dict[str, np.ndarray]


@cache
def quick(name: str) -> tuple[Any, np.dtype]:
    """A PDFium function that takes plain addresses and keeps the interpreter's lock, for speed."""
    function = getattr(pdfium, name)
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    types = [kind if kind is ctypes.c_int else ctypes.c_void_p for kind in function.argtypes]
    if types[1:] == [ctypes.c_int] and not name.endswith("SetIsActive"):
        types = []  # a pointer and an index need no conversion, which would double the time
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, *types)), np.dtype(result)


def call(function: Any, *columns: Sequence[Any]) -> np.ndarray:
    """A PDFium function's result for each row of arguments. Objects are given by their address."""
    function, result = quick(function.__name__)
    return np.fromiter(map(function, *columns), result)


def fetch(function: Any, dtype: Any, width: int, *columns: Sequence[Any]) -> np.ndarray:
    """The ``width`` numbers that a PDFium function writes through its last arguments, by row."""
    rows = np.zeros((len(columns[-1]), width), dtype)
    start, step = rows.ctypes.data, rows.itemsize
    outputs = range(len(function.argtypes) - len(columns))
    places = [range(start + i * step, start + rows.nbytes, width * step) for i in outputs]
    call(function, *columns, *places)
    return rows


def style_of(font: int) -> str:
    """What a font's name says: "symbol", "signs", "code", "bold" or nothing."""
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFFont_GetBaseFontName(ctypes.cast(font, pdfium.FPDF_FONT), name, len(name))
    return next((style for style, pattern in STYLES.items() if pattern.search(name.value)), "")


def open_page(document: PdfDocument, index: int) -> PdfPage:
    """A page, with its form fields and the boxes, lines and text added to it made part of it."""
    page = document[index]
    if not ADDITIONS & set(map(pdfium.FPDFAnnot_GetSubtype, annotations(page))):
        return page
    with closing(page):
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return document[index]


def annotations(page: PdfPage) -> Iterator[Any]:
    """A page's annotations, each of which is closed after its turn."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note = pdfium.FPDFPage_GetAnnot(page, index)
        yield note
        pdfium.FPDFPage_CloseAnnot(note)


def read_glyphs(text_page: PdfTextPage, on_page: Table) -> Table:
    """Each glyph but the spaces, in the order of drawing. Points are complex numbers, x + iy."""
    handles = [ctypes.byref(text_page.raw.contents)] * text_page.count_chars()
    address = [ctypes.addressof(text_page.raw.contents)] * len(handles)  # quicker to convert
    units = (ctypes.c_ushort * (2 * len(handles) + 1))()
    is_whole = pdfium.FPDFText_GetText(text_page, 0, len(handles), units) == len(handles) + 1
    codes = np.asarray(units)[: len(handles)].astype(np.uint32)
    unsure = np.flatnonzero((codes == 0xFFFE) | (not is_whole))  # the text omits control codes
    codes[unsure] = call(pdfium.FPDFText_GetUnicode, handles, unsure.tolist())
    places = np.flatnonzero(codes != ord(" "))
    owners = call(pdfium.FPDFText_GetTextObject, handles, places.tolist())
    places, owners = places[owners > 0], owners[owners > 0]  # PDFium's own line ends have none
    objects, firsts, owner = np.unique(owners, return_index=True, return_inverse=True)
    order = np.argsort(on_page["address"])
    shade = on_page["shade"][order[np.searchsorted(on_page["address"], objects, sorter=order)]]
    objects, firsts = objects.tolist(), places[firsts].tolist()
    matrices = fetch(pdfium.FPDFText_GetMatrix, np.float32, 6, address, firsts)
    along, up, origins = matrices.view(np.complex64).astype(complex).T
    sizes = call(pdfium.FPDFText_GetFontSize, handles, firsts)
    directions = np.exp(1j * np.angle(along * sizes))
    modes = call(pdfium.FPDFTextObj_GetTextRenderMode, objects)
    is_painted = modes % 4 != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE  # modes 4 to 7 also clip
    fonts, font = np.unique(call(pdfium.FPDFTextObj_GetFont, objects), return_inverse=True)
    is_embedded = call(pdfium.FPDFFont_GetIsEmbedded, fonts.tolist())[font[owner]] > 0
    return {
        "place": places,
        "code": codes[places],
        "is_drawable": is_embedded | (codes[places] < LATIN_END),
        "unmapped": call(pdfium.FPDFText_HasUnicodeMapError, handles, places.tolist()) > 0,
        "spaced": np.pad(codes, (0, 1))[places + 1] == ord(" "),
        "box": fetch(pdfium.FPDFText_GetLooseCharBox, np.float32, 4, address, places.tolist()),
        "object": owners,  # the text object that draws the glyph, and gives it all the rest
        "origin": origins[owner],
        "direction": directions[owner],
        "size": np.maximum(abs((sizes * up / directions).imag), 1)[owner],
        "shade": np.where(is_painted, shade, UNPAINTED)[owner],
        "font": font[owner],
        "style": np.array(list(map(style_of, fonts.tolist())), object)[font[owner]],
    }


def read_objects(page: PdfPage, forms_have_layers: bool) -> Table:
    """Each text, shape and picture in the order of drawing. A box is left, bottom, right, top."""
    rows = objects_in(page.raw, forms_have_layers)
    addresses, kinds, masked = rows[:, 4:].astype(np.int64).T
    rgba = fetch(pdfium.FPDFPageObj_GetFillColor, np.int32, 4, addresses.tolist())
    shade = 255 - (255 - rgba[:, :3].mean(axis=1)) * rgba[:, 3] / 255  # as it looks on white paper
    is_path = kinds == pdfium.FPDF_PAGEOBJ_PATH
    fills = fetch(pdfium.FPDFPath_GetDrawMode, np.int32, 2, addresses[is_path].tolist())[:, 0]
    shade[is_path] = np.where(fills > 0, shade[is_path], UNPAINTED)
    is_text = kinds == pdfium.FPDF_PAGEOBJ_TEXT
    shade[~is_text & ~is_path] = PICTURE
    columns = addresses, rows[:, :4], shade, is_text, masked > 0
    return dict(zip(("address", "box", "shade", "is_text", "is_masked"), columns, strict=True))


def objects_in(holder: Any, forms_have_layers: bool, is_form: bool = False) -> np.ndarray:
    """The box, address, type and ``is_masked`` of each object on a page or in a form."""
    count = pdfium.FPDFFormObj_CountObjects if is_form else pdfium.FPDFPage_CountObjects
    get = pdfium.FPDFFormObj_GetObject if is_form else pdfium.FPDFPage_GetObject
    total = call(count, [holder])[0]
    objects = call(get, [holder] * total, range(total)).tolist()
    kinds = call(pdfium.FPDFPageObj_GetType, objects)
    boxes = fetch(pdfium.FPDFPageObj_GetBounds, np.float32, 4, objects)
    rows = np.column_stack([boxes, objects, kinds, is_masked(objects)])
    parts, start = [], 0
    for i in np.flatnonzero(kinds == pdfium.FPDF_PAGEOBJ_FORM).tolist():
        inner = objects_in(ctypes.c_void_p(objects[i]), forms_have_layers, is_form=True)
        inner[:, -1] += rows[i, -1] + forms_have_layers
        matrix = fetch(pdfium.FPDFPageObj_GetMatrix, np.float32, 6, [objects[i]]).reshape(3, 2)
        corners = inner[:, :4].reshape(-1, 2, 2) @ matrix[:2] + matrix[2]
        inner[:, :4] = np.sort(corners, axis=1).reshape(-1, 4)
        parts += [rows[start:i], inner]
        start = i + 1
    return np.concatenate([*parts, rows[start:]])


def is_masked(objects: list[int]) -> np.ndarray:
    """Which objects are in a layer or have a clipping path. PDFium drops most that cut nothing."""
    paths = call(pdfium.FPDFPageObj_GetClipPath, objects).tolist()
    found = call(pdfium.FPDFClipPath_CountPaths, paths) > 0
    counts = call(pdfium.FPDFPageObj_CountMarks, objects)
    for depth in range(counts.max(initial=0)):
        marks = call(pdfium.FPDFPageObj_GetMark, objects, [depth] * len(objects)).tolist()
        names = np.zeros((len(marks), len(LAYER)), np.uint8)  # a longer name is not written
        rows = range(names.ctypes.data, names.ctypes.data + names.nbytes, len(LAYER))
        sizes, lengths = [len(LAYER)] * len(marks), [ctypes.byref(ctypes.c_ulong())] * len(marks)
        call(pdfium.FPDFPageObjMark_GetName, marks, rows, sizes, lengths)
        found |= (names == list(LAYER)).all(axis=1)
    return found


def read_drawings(page: PdfPage, objects: Table) -> np.ndarray:
    """The left, bottom, right, top and shade of each shape, picture and strike-out annotation."""
    found = [np.column_stack([objects["box"], objects["shade"]])[~objects["is_text"]]]
    quad = pdfium.FS_QUADPOINTSF()
    for note in annotations(page):
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, line, quad)
                middle = (quad.y1 + quad.y3) / 2
                found.append(np.array([[quad.x1, middle, quad.x2, middle, UNPAINTED]]))
    return np.concatenate(found)
