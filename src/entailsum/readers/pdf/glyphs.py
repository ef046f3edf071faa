"""The glyphs of a PDF page as PDFium finds them, as arrays with one row for each."""

import ctypes
from dataclasses import dataclass

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

from entailsum.readers.pdf.calls import call, fetch
from entailsum.readers.pdf.fonts import Font, known_codes, read_font
from entailsum.readers.pdf.objects import UNPAINTED, Objects

LATIN_END = 0x250  # up to this code, PDFium can draw the letters of a font that is not embedded
CONTROL_CODE = 0xFFFE  # what PDFium's text of a whole page has in place of a control code
RENDER_MODES = 4  # modes 4 to 7 paint as modes 0 to 3 do, and also clip
RAISED_DIGIT_FOOT = 0.2  # font sizes above the baseline: where a superscript's ink starts
RAISED_DIGIT_HEIGHT = 0.55  # font sizes: the most that a superscript's ink measures


@dataclass
class Glyphs:
    """A page's glyphs without its spaces, in the order of drawing. A point is complex: x + iy."""

    index: np.ndarray  # PDFium's number for the glyph
    code: np.ndarray  # its code point
    is_drawable: np.ndarray  # PDFium has a shape for it
    is_spaced: np.ndarray  # PDFium puts a space after it
    is_raised: np.ndarray  # it is a digit that its font draws as a superscript
    box: np.ndarray  # two opposite corners
    owner: np.ndarray  # the address of the text object that draws it, and sets all that follows
    origin: np.ndarray  # a point on its baseline
    direction: np.ndarray  # the way that its line runs, as a complex number of length 1
    size: np.ndarray
    shade: np.ndarray
    font: np.ndarray  # an index into the page's fonts

    def __len__(self) -> int:
        return len(self.code)

    def subset(self, chosen: np.ndarray) -> "Glyphs":
        """Return just the chosen glyphs."""
        return Glyphs(**{name: column[chosen] for name, column in vars(self).items()})


def read_glyphs(text_page: PdfTextPage, objects: Objects) -> tuple[Glyphs, list[Font]]:
    """Read the glyphs of a page, and the fonts that they use."""
    count = text_page.count_chars()
    handles = [ctypes.byref(text_page.raw.contents)] * count
    addresses = [ctypes.addressof(text_page.raw.contents)] * count
    codes = read_codes(text_page, handles)
    indexes = np.flatnonzero(codes != ord(" "))
    owners = call(pdfium.FPDFText_GetTextObject, handles, indexes.tolist())
    indexes = indexes[owners > 0]  # the line ends that PDFium adds have no owner
    owners = owners[owners > 0]

    # Most properties belong to a text object, so they are read from its first glyph alone.
    texts, first_glyphs, text_of = np.unique(owners, return_index=True, return_inverse=True)
    firsts = indexes[first_glyphs].tolist()
    matrices = fetch(pdfium.FPDFText_GetMatrix, np.float32, 6, addresses, firsts)
    along, up, origins = matrices.view(np.complex64).astype(complex).T
    nominal_sizes = call(pdfium.FPDFText_GetFontSize, handles, firsts)
    directions = np.exp(1j * np.angle(along * nominal_sizes))
    sizes = np.maximum(abs((nominal_sizes * up / directions).imag), 1)
    text_fonts = call(pdfium.FPDFTextObj_GetFont, texts.tolist())
    font_addresses, font_of = np.unique(text_fonts, return_inverse=True)
    is_embedded = call(pdfium.FPDFFont_GetIsEmbedded, font_addresses.tolist()) > 0

    glyphs = Glyphs(
        index=indexes,
        code=codes[indexes],
        is_drawable=is_embedded[font_of][text_of] | (codes[indexes] < LATIN_END),
        is_spaced=np.append(codes, 0)[indexes + 1] == ord(" "),
        is_raised=np.zeros(len(indexes), bool),
        box=fetch(pdfium.FPDFText_GetLooseCharBox, np.float32, 4, addresses, indexes.tolist()),
        owner=owners,
        origin=origins[text_of],
        direction=directions[text_of],
        size=sizes[text_of],
        shade=text_shades(texts, objects)[text_of],
        font=font_of[text_of],
    )
    fonts = [read_font(address) for address in font_addresses.tolist()]
    is_unmapped = call(pdfium.FPDFText_HasUnicodeMapError, handles, indexes.tolist()) > 0
    correct_codes(glyphs, fonts, is_unmapped)
    mark_raised_digits(glyphs, text_page)
    return glyphs, fonts


def read_codes(text_page: PdfTextPage, handles: list) -> np.ndarray:
    """Return the code of each of a page's characters, spaces included."""
    count = len(handles)
    units = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(text_page, 0, count, units)
    codes = np.asarray(units)[:count].astype(np.uint32)
    has_one_unit_each = written == count + 1  # the text ends with a NUL
    unsure = np.flatnonzero(codes == CONTROL_CODE) if has_one_unit_each else np.arange(count)
    codes[unsure] = call(pdfium.FPDFText_GetUnicode, handles, unsure.tolist())
    return codes


def text_shades(texts: np.ndarray, objects: Objects) -> np.ndarray:
    """Return the shade of the text objects at these addresses."""
    by_address = np.argsort(objects.address)
    rows = by_address[np.searchsorted(objects.address, texts, sorter=by_address)]
    modes = call(pdfium.FPDFTextObj_GetTextRenderMode, texts.tolist())
    is_invisible = modes % RENDER_MODES == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    return np.where(is_invisible, UNPAINTED, objects.shade[rows])


def correct_codes(glyphs: Glyphs, fonts: list[Font], is_unmapped: np.ndarray) -> None:
    """Replace the codes that a font leaves without a meaning, or gives a wrong one."""
    is_doubtful = is_unmapped | (glyphs.code == 0)
    doubtful_fonts = set(glyphs.font[is_doubtful].tolist())
    for number, font in enumerate(fonts):
        if number in doubtful_fonts or font.style in ("symbol", "signs"):
            chosen = glyphs.font == number
            is_unpainted = glyphs.shade[chosen] == UNPAINTED
            codes = known_codes(font, glyphs.code[chosen], is_unmapped[chosen], is_unpainted)
            glyphs.code[chosen] = codes


def mark_raised_digits(glyphs: Glyphs, text_page: PdfTextPage) -> None:
    """Find the digits whose ink is small and high, although their size and baseline are normal.

    Fonts with superscripts of their own draw footnote marks in this way.
    """
    digits = np.flatnonzero((glyphs.code >= ord("0")) & (glyphs.code <= ord("9")))
    left, right, bottom, top = ink_boxes(text_page, glyphs.index[digits]).T
    corners = np.array([left + 1j * bottom, right + 1j * top])
    from_origin = (corners - glyphs.origin[digits]) / glyphs.direction[digits]
    foot, head = np.sort(from_origin.imag / glyphs.size[digits], axis=0)
    is_small = (head > foot) & (head - foot < RAISED_DIGIT_HEIGHT)
    glyphs.is_raised[digits] = is_small & (foot > RAISED_DIGIT_FOOT) & (head < 1)


def ink_boxes(text_page: PdfTextPage, indexes: np.ndarray) -> np.ndarray:
    """Return the left, right, bottom and top of the ink of each of these glyphs."""
    addresses = [ctypes.addressof(text_page.raw.contents)] * len(indexes)
    return fetch(pdfium.FPDFText_GetCharBox, float, 4, addresses, indexes.tolist())
