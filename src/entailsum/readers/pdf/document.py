"""From the paragraphs of a PDF's pages to its blocks and its title."""

import re

from entailsum.prose.blocks import Content
from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.blocks import as_blocks
from entailsum.readers.pdf.headings import label_headings, letters_of, split_run_in_heading
from entailsum.readers.pdf.hyphens import unwrap, vocabulary
from entailsum.readers.pdf.joining import rejoin
from entailsum.readers.pdf.labels import find_body, label_page
from entailsum.readers.pdf.margins import label_running_heads
from entailsum.readers.pdf.order import reading_order
from entailsum.readers.pdf.pages import Page, read_file
from entailsum.readers.pdf.paragraphs import Paragraph
from entailsum.readers.pdf.title import demote_bylines, find_title

NOT_TEXT = re.compile(f"[{UNKNOWN}\u2701-\u27bf]")  # some bitmap fonts come out as dingbats


def read_pdf(data: bytes, name: str) -> Content:
    """Return the blocks of a PDF, its title, and notes on what is lost.

    A file that cannot be read raises a ValueError, which calls it ``name``.
    """
    file = read_file(data, name)
    label_running_heads([page.paragraphs for page in file.pages])
    filled = [page for page in file.pages if has_text(page)]
    texts = [p.text for page in filled for p in page.paragraphs if p.kind != "boilerplate"]
    check_is_readable(texts, name)

    body = find_body([paragraph for page in filled for paragraph in page.paragraphs])
    paragraphs = []
    for page in file.pages:
        label_page(page.paragraphs, body, page.rules)
        paragraphs += in_order(page.paragraphs)
    label_headings(paragraphs, body, {letters_of(bookmark) for bookmark in file.bookmarks})
    title = find_title(file.title, filled[0].paragraphs, body)
    demote_bylines(paragraphs, body)
    paragraphs = [part for paragraph in paragraphs for part in split_run_in_heading(paragraph)]
    words = vocabulary(texts)
    blocks = as_blocks(rejoin(paragraphs), words)

    notes = []
    scanned = sum(page.has_picture and not has_text(page) for page in file.pages)
    if scanned:
        notes.append(
            f"{name} has no text on {scanned} of its {len(file.pages)} pages: "
            "if they are scanned, run it through OCR to include them."
        )
    return Content(blocks, unwrap(title, words), notes)


def has_text(page: Page) -> bool:
    """Return True if a page has any text apart from its running heads."""
    return any(paragraph.kind != "boilerplate" for paragraph in page.paragraphs)


def check_is_readable(texts: list[str], name: str) -> None:
    """Refuse a file that has no text, or more unknown glyphs than letters."""
    text = "".join(texts)
    letters = sum(map(str.isalpha, text))
    if letters <= len(NOT_TEXT.findall(text)):
        raise ValueError(
            f"{name} has no text that can be read, so it is probably a scanned PDF: "
            "run it through OCR (such as ocrmypdf) first"
        )


def in_order(page: list[Paragraph]) -> list[Paragraph]:
    """Return a page's text in reading order, then its footnotes, then its running heads."""
    heads = [p for p in page if p.kind == "boilerplate"]
    others = [p for p in page if p.kind != "boilerplate"]
    footnotes = [p for p in others if "footnote" in p.doubts]
    main = [p for p in others if "footnote" not in p.doubts]
    return reading_order(main) + reading_order(footnotes) + heads
