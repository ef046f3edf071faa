"""The text that a reader sees on a PDF page, as spans of glyphs in one style."""

import re
from dataclasses import dataclass

import numpy as np
from pypdfium2 import PdfPage

from entailsum.prose.blocks import Kind
from entailsum.prose.symbols import PRIVATE_START, UNKNOWN
from entailsum.readers.pdf import objects as pdf_objects
from entailsum.readers.pdf.hidden import hidden_glyphs
from entailsum.readers.pdf.objects import PALE, UNPAINTED, WHITE, Table
from entailsum.readers.pdf.shapes import bulleted, in_ruled_table, is_legible

RTL = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc"  # read right to left
RTL_LETTER = re.compile(f"[{RTL}]")
HANGING = [ord(sign) for sign in "√∑∏∫" + UNKNOWN]  # TeX places these by their top
TEX_CODES = {code: chr(code) for code in [*range(33, 127), *range(0xC0, 0xFF)]}
TEX_CODES |= zip(b"\v\f\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ" * 2, strict=True)
TEX_CODES |= zip(b"\x10\x11\x15\x16\\{|\xff", "“”–—“–—ß", strict=True)
WORD_GAP = 0.15  # in font sizes: the narrowest space


@dataclass(slots=True)
class Span:
    """Text on one line. Lengths are in points, and ``base``, the baseline, grows downward."""

    text: str
    left: float
    right: float
    base: float
    size: float
    style: str  # what its font's name says, such as "bold" or "code"
    kind: Kind
    first: int  # the places of its first and last glyphs in the order of drawing
    last: int
    height: float  # how far down the page it is, from 0 to 1


def read_spans(page: PdfPage, forms_have_layers: bool) -> list[Span]:
    """The spans of a page, turned so that most are upright. Unseen glyphs become spaces."""
    page.set_rotation(0)
    glyphs, drawings = read_page(page, forms_have_layers)
    if not len(glyphs["code"]):
        return []
    direction, is_watermark = reading_direction(glyphs)
    left, right, top, bottom = upright(glyphs["box"], direction)
    drawings[:, :4] = upright(drawings[:, :4], direction).T
    page_left, page_right, page_top, page_bottom = upright(np.array([page.get_bbox()]), direction)
    codes, size, base = glyphs["code"], glyphs["size"], -(glyphs["origin"] / direction).imag
    hangs = np.isin(codes, HANGING) & (bottom - base > 0.55 * size)
    base[hangs] += 0.75 * size[hangs]
    codes[hangs] = ord(UNKNOWN)
    x, y = (left + right) / 2, base - 0.3 * size  # the middle of a small letter
    seen = (page_left < x) & (x < page_right) & (page_top < y) & (y < page_bottom)
    seen &= is_legible(x, y, size, glyphs["shade"], drawings) & (bottom - top > 2)

    gap = np.append(left[1:] - right[:-1], 0) / size
    phrase = np.cumsum(np.roll((abs(gap) > 0.7) | changes(base.round()), 1))
    is_apart = np.bincount(phrase, seen)[phrase] == 0  # unseen, and in no line that is seen
    base[is_apart] = 2 * page_top - page_bottom  # off the page, where it parts no words
    cuts = changes(glyphs["font"]) | changes(seen) | changes(base.round()) | changes(size.round())
    cuts |= (abs(gap) > 0.7) & changes(left) & ~is_watermark
    has_rtl = RTL_LETTER.search("".join(map(chr, set(codes[codes > 0x500].tolist()))))
    loose = changes(left) if has_rtl else holes(x, base, cuts)  # PDFium's order or space is wrong
    spaced_apart = (gap > WORD_GAP) | (glyphs["spaced"] & ((gap > 0.03) | (codes == ord("f"))))
    spaced = np.where(changes(glyphs["object"]), spaced_apart, glyphs["spaced"]) & ~loose
    pairs = np.column_stack([np.where(seen, codes, ord(" ")), spaced * ord(" ")])
    text = pairs.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")  # two for a glyph
    ends = np.flatnonzero(cuts | loose)
    starts = np.append(0, ends[:-1] + 1)
    texts = [text[2 * a : 2 * b + 2].replace("\0", "") for a, b in zip(starts, ends, strict=True)]
    for i in bulleted(left[starts], y[starts], size[starts], drawings):
        texts[i] = "• " + texts[i]
    kinds = np.where(in_ruled_table(x[starts], y[starts], drawings), "table", "paragraph")
    columns = (
        np.minimum.reduceat(left, starts),
        np.maximum.reduceat(right, starts),
        *(base[starts], size[starts], glyphs["style"][starts]),
        np.where(is_watermark[starts], "boilerplate", kinds),
        *(starts, ends, (base[starts] - page_top) / (page_bottom - page_top)),
    )
    return list(map(Span, texts, *(column.tolist() for column in columns)))


def read_page(page: PdfPage, forms_have_layers: bool) -> tuple[Table, np.ndarray]:
    """A page's glyphs, less those that something hides, and its drawings."""
    text_page = page.get_textpage()
    objects = pdf_objects.read_objects(page, forms_have_layers)
    glyphs = pdf_objects.read_glyphs(text_page, objects)
    hidden, is_barred = hidden_glyphs(text_page, glyphs, objects)
    glyphs["code"] = np.where(is_barred, ord(UNKNOWN), known_codes(glyphs))
    if hidden.any():
        glyphs = {key: column[is_barred | ~hidden] for key, column in glyphs.items()}
    return glyphs, pdf_objects.read_drawings(page, objects)


def reading_direction(glyphs: Table) -> tuple[complex, np.ndarray]:
    """The direction in which most glyphs run, and which are slanted, or large and pale."""
    across, up = np.diff(glyphs["box"][:, :2], axis=0).T
    quarter_turns = np.rint(np.angle(glyphs["direction"], deg=True) / 90).astype(int) % 4
    direction = 1j ** int(np.bincount(quarter_turns).argmax())
    is_pale = (glyphs["shade"] > PALE) & (glyphs["shade"] < WHITE)
    is_watermark = (abs(glyphs["direction"] - direction) > 0.1) | (is_pale & (glyphs["size"] > 24))
    if direction == 1 and 2 * np.sum(-up > 2 * abs(across) + 1) > len(up) > 20:
        return -1j, np.zeros_like(is_watermark)  # vertical writing: one glyph under another
    return direction, is_watermark


def changes(values: np.ndarray) -> np.ndarray:
    """Whether each value is the last of a run of equal values."""
    return np.append(values[1:] != values[:-1], True)


def holes(x: np.ndarray, base: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """Whether text that is drawn at another time stands between each glyph and the next."""
    places = base.round() * 1e5 + x  # these sort by line, then along it
    shifted = np.add.outer(places[np.roll(cuts, 1)], np.arange(-2, 6) * 1e5)  # raised or lowered
    others = np.sort(np.append(places, shifted))
    following = others[np.minimum(np.searchsorted(others, places, "right"), len(others) - 1)]
    return (following < np.roll(places, -1)) & ~cuts


def upright(boxes: np.ndarray, direction: complex) -> np.ndarray:
    """The lefts, rights, tops and bottoms of boxes, seen along the direction of the text."""
    a, b = (np.ascontiguousarray(boxes, float).view(complex) / direction).conj().T
    x, y = (a.real, b.real), (a.imag, b.imag)
    return np.array([np.minimum(*x), np.maximum(*x), np.minimum(*y), np.maximum(*y)])


def known_codes(glyphs: Table) -> np.ndarray:
    """Each glyph's code point. A font that names none may use TeX's codes, as old ones do."""
    codes = np.where(glyphs["unmapped"] | (glyphs["code"] == 0), ord(UNKNOWN), glyphs["code"])
    for font in set(glyphs["font"][glyphs["unmapped"]].tolist()):
        chosen = glyphs["unmapped"] & (glyphs["font"] == font)
        raw = glyphs["code"][chosen].tolist()
        in_font = glyphs["font"] == font
        has_marks = any(0x2010 <= code <= 0x2026 for code in raw)  # dashes and quotation marks
        is_text = has_marks or 3 * len(raw) > in_font.sum() or UNPAINTED in glyphs["shade"][chosen]
        if min(raw) > 0xFF and is_text and len(raw) < in_font.sum():
            codes[chosen] = raw  # PDFium applies a table of each code to itself only up to 0xFF
        elif ord("e") in raw and sum(map(raw.count, b"aeot")) > len(raw) / 5:  # as in real words
            codes[chosen] = [ord(TEX_CODES.get(code, UNKNOWN)) for code in raw]
    is_letter = (glyphs["code"] > ord("@")) & (glyphs["code"] <= ord("z"))  # which Symbol lacks
    codes = np.where(
        is_letter & (glyphs["style"] == "symbol"), glyphs["code"] + PRIVATE_START, codes
    )
    return np.where((codes < 0x100) & (glyphs["style"] == "signs"), ord(UNKNOWN), codes)
