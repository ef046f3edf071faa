"""What a PDF's paragraphs are, by their type and their place on the page."""

import re
from collections import Counter, defaultdict

from entailsum.prose.blocks import Kind
from entailsum.prose.labels import is_caption
from entailsum.readers.pdf.layout import (
    EDGE,
    ITEM_MARKER,
    MARGIN,
    WORD_OR_SYLLABLE,
    Paragraph,
    is_formula,
)

PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.I)
LARGE = 1.15  # a heading's size, against the body's


def label(pages: list[list[Paragraph]]) -> float:
    """Set every paragraph's kind, and return the size of the body text."""
    paragraphs = [p for page in pages for p in page]
    sizes: Counter[float] = Counter()
    for p in paragraphs:
        sizes[round(p.first.size, 1)] += len(p.text) if p.kind == "paragraph" else 0
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    label_running_heads(paragraphs, body_size)
    for page in pages:
        body = [p for p in page if p.first.size > body_size - 0.3 and p.kind == "paragraph"]
        for p in page:
            p.kind = p.kind if p.kind in ("boilerplate", "table") else kind_of(p, body, body_size)
    return body_size


def label_running_heads(paragraphs: list[Paragraph], body_size: float) -> None:
    """Label page numbers, and short paragraphs at a height where most recur on other pages."""
    rows = defaultdict(list)
    for p in paragraphs:
        margin = min(p.first.height, 1 - p.first.height)
        if margin < MARGIN:
            rows[round(p.first.base / 3)].append((re.sub(r"[\d\s]+", "", p.text), p))
            is_small = p.line_count == 1 and p.first.size < body_size - 0.3
            if margin < EDGE and is_small or PAGE_NUMBER.fullmatch(p.text):
                p.kind = "boilerplate"
    for row in rows.values():
        pages = Counter(words for words, _ in {(words, p.page) for words, p in row})
        if 2 * sum(pages[words] > 1 for words, _ in row) > len(row):
            for words, p in row:
                if p.line_count < (4 if pages[words] > 1 else 2):
                    p.kind = "boilerplate"


def kind_of(p: Paragraph, body: list[Paragraph], body_size: float) -> Kind:
    """What a paragraph is, given the body text on its page."""
    size = p.first.size
    if p.style == "code":
        return "code"
    if is_caption(p.text):
        return "caption"
    if p.kind == "reference" or size < body_size - 0.6 and p.first.height > 0.5:
        column = [
            other.last.base for other in body if other.left < p.right and other.right > p.left
        ]
        if column and max(column) < p.first.base:
            return "reference"  # a footnote
    stands_out = size > LARGE * body_size or p.style == "bold" and LARGE * size > body_size
    is_title = p.line_count < 6 and len(p.text) < 200 and (not p.is_closed or p.text[-1] in "?!:")
    if (
        stands_out
        and is_title
        and p.text[0].isalnum()
        and not p.text[0].islower()
        and WORD_OR_SYLLABLE.search(p.text)
    ):
        return "heading"
    if ITEM_MARKER.match(p.text):
        return "list item"
    return "table" if p.line_count < 3 and is_formula(p.text) else "paragraph"
