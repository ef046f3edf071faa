"""Hebrew and Arabic: a PDF's glyphs are gathered from left to right, so these must be reversed."""

import re

import numpy as np

from entailsum.readers.pdf.characters import BACK, DOWN, UP

LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc"
FIRST_CODE = 0x590
LETTER = re.compile(f"[{LETTERS}]")
RIGHT_TO_LEFT_RUN = re.compile(rf"[{LETTERS}](?:[^\w{LETTERS}]*[{LETTERS}])*")
LEFT_TO_RIGHT_RUN = re.compile(  # as in "12.5" or "Blue Water"
    rf"""[^\W{LETTERS}]
    (?: [.,:/-]? [^\W{LETTERS}]  # more of the word or number
    | (?<=[A-Za-z])\ [A-Za-z]  # the next Latin word
    )*""",
    re.VERBOSE,
)
VOWEL_POINTS = dict.fromkeys([*range(0x591, 0x5BE), 0x5C1, 0x5C2, *range(0x64B, 0x653)])
LIGATURES_AS_READ = ("لا", "لأ", "لإ", "لآ", "الله")  # PDFium gives the others from left to right
BRACKET = re.compile(r"[()](?=(?P<next_letter>\w)?)")
REVERSED_SCRIPT_MARKS = re.compile(f"{BACK}[^{DOWN}]*?{UP}|[{DOWN}{BACK}]")  # and raised text
PERCENT_BEFORE_NUMBER = re.compile(r"(?<!\d)%(\d+(?:[.,]\d+)?)")  # as in %12.5


def has_right_to_left_code(codes: np.ndarray) -> bool:
    """Return True if any of these code points is a letter that is read from right to left."""
    high_codes = set(codes[codes >= FIRST_CODE].tolist())
    return any(LETTER.match(chr(code)) for code in high_codes)


def right_to_left_share(text: str) -> float:
    """Return the share of a text's letters that are read from right to left."""
    count = 0 if text.isascii() else len(LETTER.findall(text))
    if not count:
        return 0.0
    letters = sum(character.isalpha() for character in text)
    return count / max(letters, count)


def as_drawn(glyph: str) -> str:
    """Return one glyph's letters from left to right, without vowel points, whose order is lost."""
    glyph = glyph.translate(VOWEL_POINTS)
    for ligature in LIGATURES_AS_READ:
        if glyph.startswith(ligature):
            return ligature[::-1] + glyph.removeprefix(ligature)
    return glyph


def in_logical_order(line: str, is_right_to_left_page: bool) -> str:
    """Return a line in the order in which it is read, given it from left to right."""
    least_share = 0 if is_right_to_left_page else 0.5
    if right_to_left_share(line) <= least_share:
        return RIGHT_TO_LEFT_RUN.sub(backwards, line)
    line = LEFT_TO_RIGHT_RUN.sub(backwards, line[::-1])
    # Files differ on whether a bracket is stored as it looks or as it is meant.
    line = BRACKET.sub(lambda found: "(" if found["next_letter"] else ")", line)
    line = REVERSED_SCRIPT_MARKS.sub("", line)
    return PERCENT_BEFORE_NUMBER.sub(r"\1%", line)


def backwards(found: re.Match[str]) -> str:
    """Return the matched text from its end to its start."""
    return found[0][::-1]
