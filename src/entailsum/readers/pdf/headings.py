"""The headings of a PDF: short paragraphs that stand out, and have text under them."""

from copy import copy

from entailsum.prose.blocks import PROSE
from entailsum.prose.punctuation import breaks_off
from entailsum.prose.wordlists import word_list
from entailsum.readers.pdf.breaks import SAME_SIZE, SECTION_NUMBER, WORD_OR_SYLLABLE
from entailsum.readers.pdf.labels import Body
from entailsum.readers.pdf.paragraphs import Paragraph

LARGE = 1.15  # a heading's size, against the body's
MOST_LINES = 5
MOST_CHARACTERS = 200
MOST_PLAIN_WORDS = 12  # in a heading that is neither large nor bold
MOST_LABEL_WORDS = 4  # in a heading that ends with a full stop or a colon
LOOK_AHEAD = 3  # paragraphs, such as a date or a subtitle, from a heading to its text
PAGE_TOP = 0.2  # of a page's height
OPENING_SIGNS = '§‘“„"¿'


def label_headings(paragraphs: list[Paragraph], body: Body, bookmarks: set[str]) -> None:
    """Label the headings among a document's paragraphs, which are given in reading order."""
    flow = [p for p in paragraphs if p.kind != "boilerplate" and "footnote" not in p.doubts]
    for i in reversed(range(len(flow) - 1)):  # a heading may rest on the heading below it
        paragraph = flow[i]
        if not is_worded_as_heading(paragraph):
            continue
        below = flow[i + 1 : i + 1 + LOOK_AHEAD]
        is_bookmarked = letters_of(paragraph.text) in bookmarks
        if is_strong(paragraph, body):
            opens_page = i == 0 or flow[i - 1].page < paragraph.page
            is_slide_title = opens_page and is_large_at_top(paragraph, body)
            is_numbered = bool(SECTION_NUMBER.match(paragraph.text))
            is_heading = is_bookmarked or is_numbered or is_slide_title
            is_heading = is_heading or heads_text(paragraph, below, body)
        elif is_bookmarked:
            is_heading = is_prose(below[0]) or below[0].kind == "heading"
        else:
            is_heading = differs_from_text(paragraph, below[0], body)
        if is_heading:
            paragraph.kind = "heading"
            paragraph.doubts = frozenset()


def letters_of(text: str) -> str:
    """Return just the letters of a text, in lower case, so that it can be compared."""
    return "".join(filter(str.isalpha, text.casefold()))


def is_worded_as_heading(paragraph: Paragraph) -> bool:
    """Return True if a paragraph is short, starts as a heading does, and is no sentence."""
    text = paragraph.text
    if paragraph.line_count > MOST_LINES or len(text) > MOST_CHARACTERS or paragraph.first.cells:
        return False
    if is_roman_numeral(text):
        return True
    if paragraph.kind not in PROSE or "caption" in paragraph.doubts or breaks_off(text):
        return False
    if text[0].islower() or not (text[0].isalnum() or text[0] in OPENING_SIGNS):
        return False
    if not WORD_OR_SYLLABLE.search(text) or text.lower() in word_list("outcomes"):  # "GRANTED"
        return False
    if paragraph.is_closed and text[-1] not in "?!":
        is_label = paragraph.style == "bold" or text[-1] == ":"
        return is_label and len(text.split()) <= MOST_LABEL_WORDS
    return True


def is_roman_numeral(text: str) -> bool:
    """Return True for "IV" or "IV.", which is all the heading that a part of a judgment has."""
    return text[0] != "." and not text.removesuffix(".").strip("IVX")


def is_strong(paragraph: Paragraph, body: Body) -> bool:
    """Return True if a paragraph is large, or is bold and not small."""
    is_bold = paragraph.style == "bold" and body.style != "bold"
    return paragraph.size > (body.size / LARGE if is_bold else body.size * LARGE)


def is_large_at_top(paragraph: Paragraph, body: Body) -> bool:
    """Return True for large type at the top of a page, where only a chart may follow."""
    return paragraph.size > LARGE * body.size and paragraph.first.height < PAGE_TOP


def heads_text(paragraph: Paragraph, below: list[Paragraph], body: Body) -> bool:
    """Return True if prose, a table or a lesser heading follows. None follows a chart's label."""
    is_large = paragraph.size > LARGE * body.size
    for other in below:
        if other.page == paragraph.page and other.last.base < paragraph.top:
            return False  # the paragraph ends its column
        if other.kind == "heading":
            return rank_of(paragraph) < rank_of(other) or is_first_numbered_part(other, paragraph)
        if is_prose(other):
            return True
        if other.first.cells or other.kind in ("list item", "code"):
            return is_large or other is below[0]
        is_midway = other.text[0].islower() and other.line_count > 1
        if is_midway or (other.size < body.size / LARGE and not is_large):
            return False
    return False


def is_first_numbered_part(lower: Paragraph, upper: Paragraph) -> bool:
    """Return True if a heading in the same font as the one above it has a number."""
    return lower.font == upper.font and bool(SECTION_NUMBER.match(lower.text))


def differs_from_text(paragraph: Paragraph, below: Paragraph, body: Body) -> bool:
    """Return True for a short line in capitals or in another font, straight above prose."""
    if is_roman_numeral(paragraph.text):
        return is_prose(below) or len(below.text) == 1  # "A" may open its first part
    is_short = paragraph.is_lone_line and len(paragraph.text.split()) <= MOST_PLAIN_WORDS
    if not is_short or paragraph.doubts or not is_prose(below):
        return False
    if paragraph.text.isupper():
        return LARGE * paragraph.size > body.size and not below.text.isupper()
    return paragraph.font not in (body.font, below.font) and paragraph.size > body.size - SAME_SIZE


def is_prose(paragraph: Paragraph) -> bool:
    """Return True if a paragraph is running text that starts afresh."""
    if paragraph.kind not in PROSE or paragraph.doubts - {"table"}:
        return False
    if paragraph.kind == "paragraph" and paragraph.text[0].islower():
        return False
    words = paragraph.text.split(maxsplit=MOST_PLAIN_WORDS)
    if paragraph.is_closed:
        return len(words) > MOST_LABEL_WORDS or not paragraph.text.isascii()
    return sum(word.islower() for word in words) > MOST_LABEL_WORDS


def rank_of(heading: Paragraph) -> tuple[int, int, int, bool, bool]:
    """Return a key that sorts headings from the outermost: by size, numbering, then emphasis."""
    size = round(heading.size)
    number = SECTION_NUMBER.match(heading.text)
    depth = number[0].strip(". ").count(".") if number else 0
    is_in_capitals = heading.text.isupper() and not number
    return heading.tier, -size, depth, heading.style != "bold", not is_in_capitals


def split_run_in_heading(paragraph: Paragraph) -> list[Paragraph]:
    """Return a paragraph, with a bold opening such as "Results." before it as a heading."""
    name = " ".join(paragraph.first.bold_start.split()).rstrip(". ")
    if not name or paragraph.kind not in PROSE or paragraph.doubts:
        return [paragraph]
    rest = paragraph.text.removeprefix(name + ".").lstrip()
    is_name = name[0].isalnum() and 0 < len(WORD_OR_SYLLABLE.findall(name)) <= MOST_LABEL_WORDS
    if rest == paragraph.text or not is_name or not rest[:1].isupper():
        return [paragraph]
    heading = copy(paragraph)
    heading.kind = "heading"
    heading.text = name
    heading.tier = 1
    paragraph.kind = "paragraph"
    paragraph.text = rest
    return [heading, paragraph]
