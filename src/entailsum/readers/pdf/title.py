"""The title of a PDF: from its metadata if the first page agrees, or else from that page."""

from collections import Counter
from itertools import pairwise

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.symbols import UNKNOWN
from entailsum.prose.titles import confirmed_title, is_telling, printable, title_field
from entailsum.prose.wordlists import word_list
from entailsum.readers.pdf.breaks import SECTION_NUMBER
from entailsum.readers.pdf.headings import LARGE, is_prose, is_strong, letters_of
from entailsum.readers.pdf.labels import Body
from entailsum.readers.pdf.paragraphs import Paragraph
from entailsum.words import tokenize

FIRST_PARAGRAPH_LINES = 3  # the title stands above the first paragraph that is this long
LEAST_OVERLAP = 0.6  # of the words of a title in the metadata and of the line that shows it
SMALL_PRINT = 0.8  # against the body's size, as in a notice above the title
MOSTLY = 0.5
LONGEST_ACRONYM = 4  # letters, as in a logo


def find_title(stated: str, page: list[Paragraph], body: Body) -> str:
    """Return a document's title, given the one in its metadata and its first page of text.

    The paragraph that shows the title becomes a heading.
    """
    texts = sorted((p for p in page if p.kind in (*PROSE, "heading")), key=lambda p: p.top)
    blocks = [Block(paragraph.kind, paragraph.text) for paragraph in texts]
    title = confirmed_title(printable(stated), blocks)
    subject = title_field(blocks)
    if title:
        shown = [paragraph for paragraph in texts if is_most_of(paragraph.text, title)]
    elif subject:
        return subject
    else:
        shown = [
            paragraph for paragraph in above_text(texts, body) if may_be_title(paragraph, body)
        ]
    if not shown:
        return title
    chosen = max(shown, key=prominence)
    chosen.kind = "heading"
    chosen.tier = -1
    chosen.doubts = frozenset()
    if title and UNKNOWN in chosen.text:
        return title
    return chosen.text.rstrip("∗*†")  # without a footnote's mark


def is_most_of(line: str, title: str) -> bool:
    """Return True if a line is a title, apart from an addition such as a reference number."""
    in_line = set(tokenize(line))
    in_title = set(tokenize(title))
    return len(in_line & in_title) > LEAST_OVERLAP * len(in_line | in_title)


def above_text(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Return the paragraphs of a page, given from top to bottom, above its first long one."""
    for i, paragraph in enumerate(paragraphs):
        is_long = paragraph.line_count >= FIRST_PARAGRAPH_LINES and paragraph.kind != "heading"
        is_small_print = paragraph.size < SMALL_PRINT * body.size
        if is_long and is_prose(paragraph) and not is_in_capitals(paragraph) and not is_small_print:
            return paragraphs[:i]
    return paragraphs


def is_in_capitals(paragraph: Paragraph) -> bool:
    """Return True if a paragraph has no small letter but the "v." in the name of a case."""
    return paragraph.text.replace("v.", "").isupper()


def may_be_title(paragraph: Paragraph, body: Body) -> bool:
    """Return True if a paragraph stands out, and names more than a section or an institution."""
    text = paragraph.text
    is_capitalized = is_in_capitals(paragraph) and LARGE * paragraph.size > body.size
    if not is_capitalized and not is_strong(paragraph, body):
        return False
    if "caption" in paragraph.doubts:
        return False
    if SECTION_NUMBER.match(text) or text.endswith((":", ",")) or not is_telling(text):
        return False
    return letterhead_share(text) < MOSTLY


def letterhead_share(text: str) -> float:
    """Return the share of a line's longer words that name an institution or a kind of form."""
    words = [word for word in tokenize(text) if word.isalpha() and len(word) > len("the")]
    return sum(word in word_list("letterheads") for word in words) / max(len(words), 1)


def prominence(paragraph: Paragraph) -> tuple[bool, int, bool, bool]:
    """Return a key that is greatest for the likeliest title."""
    is_logo = len(letters_of(paragraph.text)) <= LONGEST_ACRONYM
    is_letterhead = letterhead_share(paragraph.text) > 0
    return not is_logo, round(paragraph.size), paragraph.style == "bold", not is_letterhead


def demote_bylines(paragraphs: list[Paragraph], body: Body) -> None:
    """Unlabel the lines round a title, such as authors and dates, that were taken for headings.

    A real heading above the first paragraph has its text straight under it, and is a usual name
    for a section or shares its type with another heading.
    """
    texts = [paragraph for paragraph in paragraphs if paragraph.kind != "boilerplate"]
    page = sorted((p for p in texts if p.page == texts[0].page), key=lambda p: p.top)
    head = above_text(page, body)
    lower_types = Counter(
        (round(p.size), p.font) for p in texts if p.kind == "heading" and p not in head
    )
    for paragraph, below in pairwise(texts):
        if paragraph.kind != "heading" or paragraph not in head or paragraph.tier:
            continue
        is_named = not is_telling(paragraph.text) and paragraph.text.rstrip(":").isalpha()
        has_peers = lower_types[round(paragraph.size), paragraph.font] > 0
        has_text = is_prose(below) or below.kind == "list item"
        if not (SECTION_NUMBER.match(paragraph.text) or is_named or (has_peers and has_text)):
            paragraph.kind = "paragraph"
