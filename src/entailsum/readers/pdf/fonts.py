"""What a font's name says about its style, and what its glyphs mean where it does not say."""

import ctypes
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pypdfium2.raw as pdfium

from entailsum.prose.symbols import PRIVATE_START, UNKNOWN

Style = Literal["", "symbol", "signs", "code", "bold", "italic"]

STYLE_IN_NAME: dict[Style, re.Pattern[str]] = {  # the first that matches counts
    "symbol": re.compile(r"^(?:Symbol(?:MT)?\b|StandardSym)"),
    "signs": re.compile(r"Pi(?![a-z])|dings|AdvP4C4E|AdvPSMP"),  # their signs claim to be letters
    "code": re.compile(r"(?i)mono(?!type)|courier|consol|[mfx]tt|monl|typewriter|zi4"),
    "bold": re.compile(r"(?i)bold|black|heavy|demi|-medi(?!um)|bx"),
    "italic": re.compile(r"Ital|Obli|-It$|TI\d"),
}
LONGEST_NAME = 128  # bytes
LAST_BYTE = 0xFF
DASHES_AND_QUOTES = range(0x2010, 0x2027)
COMMON_LETTERS = b"aeot"
COMMON_LETTER_SHARE = 0.2  # real words have more of those letters than this
# What TeX's text fonts have at each code, in the old encoding (OT1) and the new one (T1).
TEX_CHARACTERS = {
    **{code: chr(code) for code in [*range(0x21, 0x7F), *range(0xC0, 0xFF)]},
    **dict(zip(range(0x0B, 0x10), "ﬀﬁﬂﬃﬄ", strict=True)),
    **dict(zip(range(0x1B, 0x20), "ﬀﬁﬂﬃﬄ", strict=True)),
    **dict(zip(b"\x10\x11\x15\x16\\{|\xff", "“”–—“–—ß", strict=True)),
}


@dataclass(frozen=True)
class Font:
    """A font's name, and the style that the name shows."""

    name: str
    style: Style


def read_font(address: int) -> Font:
    """Describe the font that PDFium keeps at this address."""
    name = ctypes.create_string_buffer(LONGEST_NAME)
    pdfium.FPDFFont_GetBaseFontName(ctypes.cast(address, pdfium.FPDF_FONT), name, len(name))
    return font_named(name.value.decode("latin-1"))


@lru_cache
def font_named(full_name: str) -> Font:
    """Describe a font from its name, which may have a prefix as in "ABCDEF+Times-Bold"."""
    name = full_name.rpartition("+")[2]
    for style, pattern in STYLE_IN_NAME.items():
        if pattern.search(name):
            return Font(name, style)
    return Font(name, "")


def known_codes(
    font: Font, codes: np.ndarray, is_unmapped: np.ndarray, is_unpainted: np.ndarray
) -> np.ndarray:
    """Return the code point of each glyph in one font, with U+FFFD where the meaning is unknown.

    A glyph is unmapped if the font gives it no meaning. PDFium then reports the font's own code.
    """
    known = np.where(codes == 0, ord(UNKNOWN), codes)
    if is_unmapped.any():
        is_ocr_layer = bool(is_unpainted[is_unmapped].any())
        known[is_unmapped] = recover_codes(codes[is_unmapped].tolist(), len(codes), is_ocr_layer)
    if font.style == "symbol":  # it has no Latin letters, whatever the file says
        is_letter = (codes >= ord("A")) & (codes <= ord("z"))
        known[is_letter] = codes[is_letter] + PRIVATE_START
    if font.style == "signs":
        known[known <= LAST_BYTE] = ord(UNKNOWN)
    return known


def recover_codes(unmapped: list[int], glyph_count: int, is_ocr_layer: bool) -> list[int]:
    """Return code points for the unmapped glyphs of a font that has ``glyph_count`` on the page."""
    has_punctuation = any(code in DASHES_AND_QUOTES for code in unmapped)
    is_text = has_punctuation or is_ocr_layer or len(unmapped) > glyph_count / 3
    if is_text and min(unmapped) > LAST_BYTE and len(unmapped) < glyph_count:
        return unmapped  # the font maps each code to itself, which PDFium follows only up to 0xFF
    common_letters = sum(unmapped.count(letter) for letter in COMMON_LETTERS)
    if ord("e") in unmapped and common_letters > COMMON_LETTER_SHARE * len(unmapped):
        return [ord(TEX_CHARACTERS.get(code, UNKNOWN)) for code in unmapped]  # an old TeX file
    return [ord(UNKNOWN)] * len(unmapped)
