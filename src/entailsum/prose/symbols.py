"""Characters that a file stores in one way and a reader sees in another."""

import re

from entailsum.prose.wordlists import word_list

UNKNOWN = "\ufffd"  # stands for text that cannot be recovered
PRIVATE_START = 0xF000  # the fonts of symbols have their 256 codes from here on
SYMBOL_FONT = str.maketrans(  # Adobe's table, at the private codes that Word and PDF files use
    "".join(map(chr, [*range(0xF020, 0xF07F), *range(0xF0A1, 0xF0E0)])),
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ"
    "{|}∼ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
)
WINGDINGS = str.maketrans("\uf0e0\uf0df\uf0fc\uf04a", "→←✓☺")
PICTURE_MARK = "\ufffc"  # stands for a picture or an unknown sign, which a sentence may need
PRIVATE_CODES = {code: PRIVATE_START + code for code in range(0x21, 0x100)}  # either may be stored
UNKNOWN_SIGNS = dict.fromkeys(range(PRIVATE_START + 0x20, PRIVATE_START + 0x100), PICTURE_MARK)
SUPERSCRIPTS = str.maketrans("0123456789+−–-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
UNITS = tuple(word_list("lengths"))  # after which a raised 2 or 3 is a power
BEFORE_A_MARK = re.compile(  # not a unit, another number or a variable
    r"""(?: [^\W\d]{4} | [A-Z]{3}                      # a word or an acronym
    | [^\W\d]{3}\) | (?:19|20)\d\d | [.,;:!?"”’。，]   # a bracket, a year or punctuation
    )$""",
    re.VERBOSE,
)
NOTE_MARK = re.compile(  # 12    3, 5-7    a, b    but not an ion's 2+, or the e of XVIIIe
    r"\d[\d\s,–-]*(?<![–-]) | [a-h](?:,\ ?[a-h])*(?<!e)\ ?", re.VERBOSE
)
EXPONENT = re.compile(r"[ijkmnptxN]|\S*[\d+−/]\S*")  # n, or 2k+1, but not the "th" of "4th"


def in_font(text: str, font: str) -> str:
    """Return the signs that a text shows in a font. Private codes with no font are Symbol's."""
    font = font.lower()
    if font in ("symbol", "wingdings"):
        text = text.translate(PRIVATE_CODES)
    if text.isascii():
        return text
    if font in ("symbol", ""):
        text = text.translate(SYMBOL_FONT)
    elif font == "wingdings":
        text = text.translate(WINGDINGS)
    return text.translate(UNKNOWN_SIGNS)


def superscript(before: str, text: str) -> str:
    """Put raised text on the line, so that 10⁶ is not 106. A note's mark is dropped."""
    if is_note_mark(before, text):
        return " " if text.endswith(" ") else ""
    if text and all(sign.isdecimal() or sign.isspace() or sign in ",+−–-" for sign in text):
        return text.translate(SUPERSCRIPTS)
    return f"^({text})" if EXPONENT.fullmatch(text) else text


def is_note_mark(before: str, text: str) -> bool:
    """Return True if raised text points to a note or a source, given the text before it."""
    mark = text.strip()
    if (mark.startswith("[") and mark.endswith("]")) or (text and not text.strip("*†‡")):
        return True
    if mark in ("2", "3") and before.endswith(UNITS):
        return False
    return bool(NOTE_MARK.fullmatch(text.lstrip()) and BEFORE_A_MARK.search(before[-4:]))


def subscript(before: str, text: str) -> str:
    """Put lowered text on the line: CO2 as it is typed, but log₂8 and not log28."""
    follows_number = before[-1:].isdecimal() or before.endswith(("/", "⁄", "log"))
    if text.isdecimal() and follows_number:
        return text.translate(SUBSCRIPTS)
    is_formula = any(sign in text[1:-1] for sign in "+−=")  # i+1
    return f"_({text})" if is_formula else text
