"""A PDF page's spans joined into lines, as they would be typed."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from entailsum.prose.layout import MARKER
from entailsum.prose.symbols import SYMBOL_FONT, UNKNOWN, subscript, superscript
from entailsum.readers.pdf.glyphs import RTL, RTL_LETTER, WORD_GAP, Span

ACCENTS = str.maketrans(
    "ı¯¨´ˆ˜ˇ¸˚˘/", "i\u0304\u0308\u0301\u0302\u0303\u030c\u0327\u030a\u0306\u0338"
)
# TeX draws é as two glyphs.
LOOSE_ACCENT = re.compile("[¯¨ˆ˜ˇ¸˚˘][a-zA-Zı]|´[aeiouıAE]|\u0338 ?[=∈≡]|/∈")
LIGATURES = re.compile("[\ufb00-\ufdcf\ufe70-\ufefc\u2e80-\u2fdf]+")  # and radicals, for Han
PLAIN = SYMBOL_FONT | {2: "-", 0xAD: "-", 0xF0A7: "•", 0xF0D8: "•"}  # 2: a hyphen at a line's end
NO_MEANING = re.compile("[\0-\x08\x0e-\x1b\x7f-\x9f\ue000-\uf8ff\ufdd0-\ufdd3]")
UP, DOWN, BACK = "\ufdd0", "\ufdd3", "\ufdd1"  # non-characters round raised or lowered text
RAISED_TEXT, LOWERED_TEXT = re.compile(f"{UP}(.*?){BACK}"), re.compile(f"{DOWN}(.*?){BACK}")
SCRIPT_RUN = re.compile(rf"([{UP}{DOWN}])(?:[^{BACK}]*{BACK} ?\1)+")  # in several spans
LTR_RUN = re.compile(rf"[^\W{RTL}](?:[.,:/-]?[^\W{RTL}]|(?<=[A-Za-z]) [A-Za-z])*")
WORD = re.compile(r"[^\W\d]{4}")
NOTE_MARK = re.compile(r"[\d*∗†‡§\ufffd]+ *")
VOWEL_POINTS = re.compile("[\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")  # their order is lost
LIGATURE_AS_READ = re.compile("^(?:ل[اأإآ]|الله)")  # PDFium gives the others from left to right
RTL_RUN = re.compile(rf"[{RTL}](?:[^\w{RTL}]*[{RTL}])*")


def read_lines(spans: list[Span]) -> list[Span]:
    """The lines of a page. On a right-to-left page they are mirrored, so that they start left."""
    page_share = rtl_share("".join(span.text for span in spans))
    for span in spans if page_share else ():
        span.text = LIGATURE_AS_READ.sub(backwards, VOWEL_POINTS.sub("", span.text))
    phrases = joined(spans, is_second_pass=False)
    label_line_numbers(phrases)
    lines = joined(phrases, is_second_pass=True)
    label_cells(lines)
    for line in lines:
        if page_share and rtl_share(line.text) > (0 if page_share > 0.5 else 0.5):
            line.text = LTR_RUN.sub(backwards, line.text[::-1])
            # Files differ on whether a bracket is stored as it looks or as it is meant.
            line.text = re.sub(r"[()](?=\w)", "(", re.sub(r"[()](?!\w)", ")", line.text))
            line.text = re.sub(f"{BACK}[^{DOWN}]*?{UP}|[{DOWN}{BACK}]", "", line.text)
            line.text = re.sub(r"(?<!\d)%(\d+(?:[.,]\d+)?)", r"\1%", line.text)
        elif page_share:
            line.text = RTL_RUN.sub(backwards, line.text)
        if page_share > 0.5:
            line.left, line.right = -line.right, -line.left
        line.text = typed(line.text)
    return [line for line in lines if line.text]


def rtl_share(text: str) -> float:
    """The share of a text's letters that are read from right to left."""
    count = len(RTL_LETTER.findall(text))
    return count and count / max(sum(map(str.isalpha, text)), count)


def backwards(found: re.Match[str]) -> str:
    """The matched text, from its end to its start."""
    return found[0][::-1]


def joined(spans: list[Span], is_second_pass: bool) -> list[Span]:
    """Spans joined across narrow spaces, and in the second pass across wide ones."""
    rows: dict[int, list[Span]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: span.left):
        row = round(span.base / 8)
        for line in reversed(rows[row + 1] + rows[row - 1] + rows[row]):
            size = line.size if line.size > span.size else span.size
            if abs(line.base - span.base) > size / 2 or not 0.5 <= line.size / span.size <= 2:
                continue
            gap = (span.left - line.right) / size
            is_near = gap < 0.62 or is_second_pass and gap < 6 and is_space(line, span, spans)
            if is_near and line.kind in (span.kind, "reference"):
                extend(line, span)
                break
        else:
            rows[row].append(span)
    return [line for row in rows.values() for line in row]


def is_space(line: Span, span: Span, spans: list[Span]) -> bool:
    """Whether a wide gap is a space in one line, and not between two columns or cells."""
    in_turn = span.first == line.last + 1
    if span.kind == "table" or not (in_turn or RTL_LETTER.search(line.text + span.text)):
        return False
    if span.left - line.right < (1.7 if in_turn else 1) * span.size:
        return True
    across = (other for other in spans if other.left < line.right and other.right > span.left)
    is_marker = MARKER.fullmatch(typed(line.text[:8]) + " ")
    return bool(is_marker) or any(abs(other.base - span.base) < 1.6 * span.size for other in across)


def extend(line: Span, span: Span) -> None:
    """Add a span to the end of a line."""
    gap, rise, text = span.left - line.right, (line.base - span.base) / line.size, span.text
    if -gap > 0.7 * (span.right - span.left) and line.text.rstrip().endswith(text.strip()):
        return  # drawn twice, for bold type or a shadow
    if gap > WORD_GAP * span.size:
        line.text += " "
    is_sign = len(line.text) < 4 and not any(map(str.isalnum, line.text))  # such as a bullet
    is_smaller = span.size < 0.9 * line.size
    is_power = rise > 0.3 and gap < WORD_GAP * span.size and text.strip().isdecimal()
    if gap < -span.size or is_smaller and abs(rise) > 0.1 and gap < -0.4 * span.size:
        text = UNKNOWN * bool(text.strip("¨´ˆˇ_ "))  # one over another, as in a fraction
    elif (is_smaller or is_power) and not -0.05 < rise < 0.2 and not is_sign:
        text = (UP if rise > 0 else DOWN) + text.strip() + BACK + " " * text.endswith(" ")
    elif is_sign or span.size > 1.1 * line.size and (len(line.text) < 5 or abs(rise) < 0.1):
        if rise < -0.25 and span.height > 0.3 and NOTE_MARK.fullmatch(line.text):
            line.text, line.kind = line.text + " ", "reference"  # a footnote
        line.base, line.size = span.base, span.size
    if span.style != line.style and any(map(str.isalpha, text[1:])):
        line.style = "" if any(map(str.isalpha, line.text)) else span.style
    line.text += text
    line.right, line.last = max(line.right, span.right), span.last


def label_line_numbers(phrases: list[Span]) -> None:
    """Label the numbers that count the lines in a margin."""
    columns = defaultdict(list)
    numbers = [span for span in phrases if span.text.strip().isdecimal() and len(span.text) < 7]
    for span in sorted(numbers, key=lambda span: span.base):
        columns["left", round(span.left)].append(span)
        columns["right", round(span.right)].append(span)
    for column in columns.values():
        steps = {int(b.text) - int(a.text) for a, b in pairwise(column)}
        for span in column if len(column) > 3 and steps in ({1}, {5}) else ():
            span.kind = "boilerplate"


def label_cells(lines: list[Span]) -> None:
    """Label the cells of a table without rules: they are drawn row by row, and line up."""
    columns = defaultdict(list)
    for a, b in pairwise(sorted(lines, key=lambda line: line.first)):
        if a.right < b.left and -4 * a.size < b.base - a.base < 1:
            columns[round(b.left)].append((a, b))
    for rows in columns.values():
        labels = [a for a, _ in rows if a.right - a.left < 14 * a.size and WORD.search(a.text)]
        for a, b in rows if len(labels) > max(2, len(rows) / 2) else ():
            a.kind = b.kind = "table"


def typed(text: str) -> str:
    """Text with plain letters for ligatures, loose accents, raised text and Symbol's codes."""
    if not (text.isascii() and text.isprintable()):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = text.translate(PLAIN)
        text = SCRIPT_RUN.sub(lambda found: re.sub(f"{BACK} ?.", "", found[0]), text)
        text = re.sub(f" +(?={UP}[^{BACK}]*{BACK}(?![A-Z]))", "", text)  # but for "of ¹⁴C"
        text = LOWERED_TEXT.sub(lambda found: subscript(text[: found.start()], found[1]), text)
        text = re.sub(f"(?<=[.,;”]){UP}{UNKNOWN}+{BACK}", "", text)  # a mark in an unknown font
        text = RAISED_TEXT.sub(lambda found: superscript(text[: found.start()], found[1]), text)
        text = LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = LOOSE_ACCENT.sub(lambda found: (found[0][-1] + found[0][0]).translate(ACCENTS), text)
        text = unicodedata.normalize("NFC", NO_MEANING.sub(UNKNOWN, text))
    return " ".join(text.split())
