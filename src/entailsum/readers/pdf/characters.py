"""A PDF line's characters as they would be typed: ligatures, accents, raised and lowered text."""

import re
import unicodedata

from entailsum.prose.symbols import SYMBOL_FONT, UNKNOWN, subscript, superscript

# Non-characters that enclose raised or lowered text until its line is complete.
UP = "\ufdd0"
DOWN = "\ufdd3"
BACK = "\ufdd1"
SCRIPT = re.compile(f"(?P<shift>[{UP}{DOWN}])(?P<text>[^{BACK}]*){BACK}")
FRACTION = re.compile(rf"{UP}(\d+){BACK} ?⁄{DOWN}?(\d+){BACK}?")  # a raised 3, a slash and a 4

COMBINING_ACCENTS = dict(
    zip("¯¨´ˆ˜ˇ¸˚˘", "\u0304\u0308\u0301\u0302\u0303\u030c\u0327\u030a\u0306", strict=True)
)
OVERLAYS = str.maketrans(COMBINING_ACCENTS | {"/": "\u0338", "ı": "i"})
ACCENT_BEFORE_LETTER = re.compile(  # TeX draws ö as ¨ and then o, and ≠ as a slash and then =
    r"""[¯¨ˆ˜ˇ¸˚˘][a-zA-Zı]
    | ´[aeiouıAE]  # before other letters it is a typist's apostrophe
    | \u0338\ ?[=∈≡] | /∈""",
    re.VERBOSE,
)
LIGATURES = re.compile("[\ufb00-\ufdcf\ufe70-\ufefc\u2e80-\u2fdf]+")  # and radicals, for Han
PLAIN_CHARACTERS = SYMBOL_FONT | {
    0x02: "-",  # PDFium's code for a hyphen at the end of a line
    0xAD: "-",  # a soft hyphen, which is only drawn where it shows
    0xF0A7: "•",  # Word's square and arrow bullets
    0xF0D8: "•",
}
NO_MEANING = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\ue000-\uf8ff\ufdd0-\ufdd3]")


def typed(text: str) -> str:
    """Return a line with plain characters and single spaces.

    >>> typed("The  ﬁrst caf´e")
    'The first café'
    """
    if not (text.isascii() and text.isprintable()):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins pairs
        text = text.translate(PLAIN_CHARACTERS)
        if BACK in text:
            text = with_scripts_on_the_line(text)
        text = LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = ACCENT_BEFORE_LETTER.sub(accented, text)
        text = NO_MEANING.sub(UNKNOWN, text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def accented(found: re.Match[str]) -> str:
    """Return the letter of the match, followed by its accent in combining form."""
    accent = found[0][0]
    letter = found[0][-1]
    return (letter + accent).translate(OVERLAYS)


def with_script(line: str, script: str, shift: str) -> str:
    """Return the line with raised or lowered text added, as part of any such text at its end."""
    ended = line.rstrip(" ")
    last_start = max(ended.rfind(UP), ended.rfind(DOWN))
    if ended.endswith(BACK) and ended[last_start] == shift:
        return ended.removesuffix(BACK) + script + BACK
    return line + shift + script + BACK


def with_scripts_on_the_line(text: str) -> str:
    """Write out raised and lowered text: a power stays raised, and a footnote mark is dropped."""
    text = FRACTION.sub(r" \1/\2", text)
    line = ""
    position = 0
    for script in SCRIPT.finditer(text):
        line += text[position : script.start()]
        position = script.end()
        if script["shift"] == DOWN:
            line += subscript(line, script["text"])
            continue
        belongs_to_next_word = text[position : position + 1].isupper()  # as in "of ¹⁴C"
        if not belongs_to_next_word:
            line = line.rstrip(" ")
        is_unreadable_mark = not script["text"].strip(UNKNOWN) and line.endswith(tuple(".,;”"))
        if not is_unreadable_mark:
            line += superscript(line, script["text"])
    return line + text[position:]
