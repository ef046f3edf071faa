"""What a PDF's paragraphs are, judged by their type and their place on the page.

Apart from code and scraps with no word, a label here is a doubt, which excludes nothing.
"""

from collections import Counter
from typing import NamedTuple

from entailsum.prose.labels import is_caption
from entailsum.prose.punctuation import has_end_mark, holds_end_mark
from entailsum.readers.pdf.breaks import ITEM_MARKER, SAME_SIZE, WORD_OR_SYLLABLE, is_formula
from entailsum.readers.pdf.paragraphs import EDGE, Paragraph
from entailsum.readers.pdf.shapes import Rule

SMALLER = 0.6  # points by which a footnote's type is smaller than the text's
SIDEBAR_WIDTH = 0.6  # against the text beside it
LONGEST_FORMULA = 2  # lines
FOOTNOTE_RULE_LENGTHS = (50, 200)  # points
FOOTNOTE_RULE_REACH = 2.5  # font sizes between the rule and the top of the footnote
FOOTNOTE_INDENT = 4  # font sizes
FOOTNOTE_HEIGHT = 0.5  # with no rule above them, footnotes start below this share of the page


class Body(NamedTuple):
    """The type in which most of a document's text is set."""

    size: float
    font: str
    style: str


def find_body(paragraphs: list[Paragraph]) -> Body:
    """Return the commonest size of a document's text, and the commonest font at that size."""
    sizes: Counter[float] = Counter()
    types: Counter[Body] = Counter()
    for paragraph in paragraphs:
        if paragraph.kind == "paragraph" and not paragraph.doubts:
            size = round(paragraph.size, 1)
            sizes[size] += len(paragraph.text)
            types[Body(size, paragraph.font, paragraph.style)] += len(paragraph.text)
    return max(types, key=lambda body: (sizes[body.size], types[body]), default=Body(0, "", ""))


def label_page(page: list[Paragraph], body: Body, rules: list[Rule]) -> None:
    """Label the list items, code, captions, footnotes and sidebars of a page."""
    for paragraph in page:
        if paragraph.kind == "paragraph":
            label_by_text(paragraph, body)
    texts = [p for p in page if p.kind in ("paragraph", "list item")]
    label_footnotes(sorted(texts, key=lambda paragraph: paragraph.top), body, rules)
    main = [p for p in texts if p.line_count > 1 and is_in_body_type(p, body)]
    for paragraph in texts:
        if not paragraph.doubts and is_sidebar(paragraph, main, body):
            paragraph.doubts = frozenset({"sidebar"})


def label_by_text(paragraph: Paragraph, body: Body) -> None:
    """Label a paragraph by its own words and font."""
    text = paragraph.text
    if paragraph.style == "code" and body.style != "code" and not has_end_mark(text):
        paragraph.kind = "code"
    elif is_caption(text):
        paragraph.doubts = frozenset({"caption"})
    elif not WORD_OR_SYLLABLE.search(text) and not has_end_mark(text):
        paragraph.kind = "table"  # a figure in a chart, or a piece of a formula
    elif ITEM_MARKER.match(text):
        paragraph.kind = "list item"
    elif paragraph.line_count <= LONGEST_FORMULA and not paragraph.is_closed and is_formula(text):
        paragraph.doubts = frozenset({"table"})


def is_in_body_type(paragraph: Paragraph, body: Body) -> bool:
    """Return True if a paragraph has the size and the font of most of the text."""
    return abs(paragraph.size - body.size) < SAME_SIZE and paragraph.font == body.font


def label_footnotes(texts: list[Paragraph], body: Body, rules: list[Rule]) -> None:
    """Doubt the footnotes among a page's paragraphs, which are given from top to bottom."""
    for i, paragraph in enumerate(texts):
        if "caption" in paragraph.doubts:
            continue
        above = next((p for p in reversed(texts[:i]) if p.shares_column(paragraph)), None)
        if above is None or not may_be_footnote(paragraph, above, body, rules):
            continue
        below = (p for p in texts[i + 1 :] if p.shares_column(paragraph) and p.line_count > 1)
        if not any(p.size > paragraph.size + SMALLER for p in below):
            paragraph.kind = "paragraph"
            paragraph.doubts = frozenset({"footnote"})


def may_be_footnote(paragraph: Paragraph, above: Paragraph, body: Body, rules: list[Rule]) -> bool:
    """Return True if a paragraph has a footnote's mark, type or rule, or follows a footnote."""
    if "footnote" in above.doubts:
        return paragraph.first.has_note_mark or paragraph.size < above.size + SAME_SIZE
    is_under_prose = above.line_count > 1 or above.is_closed or above.width > paragraph.width / 2
    if is_under_prose and any(is_footnote_rule(rule, above, paragraph) for rule in rules):
        return not is_formula(paragraph.first.text) or paragraph.first.has_note_mark
    if paragraph.first.height < FOOTNOTE_HEIGHT:
        return False
    is_smaller = paragraph.size < min(above.size, body.size) - SMALLER
    is_marked = paragraph.first.has_note_mark and paragraph.size < body.size - SAME_SIZE
    return is_marked or (is_smaller and is_under_prose)


def is_footnote_rule(rule: Rule, above: Paragraph, below: Paragraph) -> bool:
    """Return True for a short rule at the left margin, in the space between two paragraphs."""
    shortest, longest = FOOTNOTE_RULE_LENGTHS
    if not shortest < rule.end - rule.start < longest:
        return False
    is_clear_of_text = above.last.base + above.size / 2 < rule.position < below.top + 1
    is_near = below.top - rule.position < FOOTNOTE_RULE_REACH * below.size
    most_indent = FOOTNOTE_INDENT if below.first.has_note_mark else 1
    is_at_margin = -1 < (below.left - rule.start) / below.size < most_indent
    is_wider = below.line_count > 1 and below.right > rule.end + FOOTNOTE_INDENT * below.size
    is_note = below.first.has_note_mark or is_wider
    return is_clear_of_text and is_near and is_at_margin and is_note


def is_sidebar(paragraph: Paragraph, main: list[Paragraph], body: Body) -> bool:
    """Return True for small type at a page's edge, or in a narrow column beside the main text."""
    if paragraph.size > body.size - SMALLER:
        return False
    if min(paragraph.first.height, 1 - paragraph.first.height) < EDGE:
        return not (paragraph.line_count > 1 and holds_end_mark(paragraph.text))
    return any(
        paragraph.width < SIDEBAR_WIDTH * other.width
        and not paragraph.shares_column(other)
        and other.top < paragraph.last.base
        and paragraph.top < other.last.base
        for other in main
    )
