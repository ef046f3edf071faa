"""Characters that a file stores in one way and a reader sees in another."""

import re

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
PRIVATE_CODE = re.compile("[\uf020-\uf0ff]")
SUPERSCRIPTS = str.maketrans("0123456789+−–-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
UNITS = tuple("inch inches foot feet mile miles meter meters metre metres".split())  # noqa: SIM905
# A word, an acronym, a year or punctuation; not a unit, another number or a variable.
BEFORE_A_MARK = re.compile(r"(?:[^\W\d]{4}|[A-Z]{3}|[^\W\d]{3}\)|(?:19|20)\d\d|[.,;:!?\"”’。，])$")


def in_font(text: str, font: str) -> str:
    """The signs that text shows in a font. Private codes with no font are most often Symbol's."""
    if font.lower() in ("symbol", "wingdings"):
        text = text.translate(PRIVATE_CODES)
    table = {"": SYMBOL_FONT, "symbol": SYMBOL_FONT, "wingdings": WINGDINGS}.get(font.lower(), {})
    return text if text.isascii() else PRIVATE_CODE.sub(PICTURE_MARK, text.translate(table))


def superscript(before: str, text: str) -> str:
    """Raised text on the line: 10⁶ is not 106, and a citation mark after a word is dropped."""
    mark = r"\d[\d\s,–-]*(?<![–-])|[a-h](?:, ?[a-h])*(?<!e) ?"  # not an ion's 2+, or XVIIIe
    may_be_mark = re.fullmatch(mark, text.lstrip()) and BEFORE_A_MARK.search(before[-4:])
    is_power = text.strip() in ("2", "3") and before.endswith(UNITS)
    if may_be_mark and not is_power or re.fullmatch(r"\s*\[.*\]\s*|[*†‡]+", text):
        return " " * text.endswith(" ")
    if re.fullmatch(r"[\d\s,+−–-]+", text):
        return text.translate(SUPERSCRIPTS)
    is_exponent = re.fullmatch(r"[ijkmnptxN]|\S*[\d+−/]\S*", text)  # but not the "th" of "4th"
    return f"^({text})" if is_exponent else text


def subscript(before: str, text: str) -> str:
    """Lowered text on the line: CO2 as it is typed, but log₂8 is not log28."""
    if text.isdecimal() and re.search(r"(?:[\d/⁄]|log)$", before[-3:]):
        return text.translate(SUBSCRIPTS)
    return f"_({text})" if re.search(r"\w ?[+−=] ?\w", text) else text
