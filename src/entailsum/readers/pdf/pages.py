"""Opening a PDF, and reading each of its pages into paragraphs."""

import re
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field

from pypdfium2 import PdfDocument, PdfiumError, PdfPage
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from entailsum.readers.pdf.bands import Band
from entailsum.readers.pdf.cells import mark_cells, with_rows_of_figures
from entailsum.readers.pdf.lines import read_lines, read_phrases
from entailsum.readers.pdf.margins import with_line_numbers_apart
from entailsum.readers.pdf.objects import PICTURE, open_page, read_objects
from entailsum.readers.pdf.paragraphs import Paragraph, read_paragraphs
from entailsum.readers.pdf.shapes import Rule
from entailsum.readers.pdf.spans import read_spans
from entailsum.readers.pdf.tables import with_ruled_rows

MAX_PAGES = 2000
PAGES_AT_ONCE = 50  # PDFium keeps all that it has parsed until the document is closed
PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even for separate documents
LETTERING = 100  # shapes: enough to be text that is drawn in outlines
# PDFium does not say whether a form object is in a layer. The key that says so, as in "/OC 7 0 R",
# stands in the dictionary of a stream, and that is never compressed.
FORM_LAYER = re.compile(rb"/OC\s*[\d<]")


@dataclass
class Page:
    """The paragraphs of a page, and what is needed to label them."""

    paragraphs: list[Paragraph]
    rules: list[Rule]  # the horizontal ones
    has_picture: bool
    table_header: Band | None  # of its last table, which may go on on the next page


@dataclass
class File:
    """The pages of a PDF, and what its metadata say."""

    pages: list[Page] = field(default_factory=list)
    title: str = ""
    bookmarks: list[str] = field(default_factory=list)


def read_file(data: bytes, name: str) -> File:
    """Read a PDF's pages, or raise a ValueError that calls it ``name`` and says what is wrong."""
    file = File()
    forms_have_layers = bool(FORM_LAYER.search(data))
    try:
        is_finished = False
        while not is_finished:
            with PDFIUM_LOCK, closing(PdfDocument(data)) as document:
                if len(document) > MAX_PAGES:
                    raise ValueError(f"{name} is over the limit of {MAX_PAGES:,} pages: split it")
                if not file.pages:
                    read_metadata(document, file)
                read_more_pages(document, file.pages, forms_have_layers)
                is_finished = len(file.pages) == len(document)
    except PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise ValueError(f"{name} is a locked PDF: save a copy without the password") from None
        raise ValueError(f"{name} is damaged or is not a PDF: export it again") from error
    return file


def read_metadata(document: PdfDocument, file: File) -> None:
    """Record a document's title and bookmarks. They are only hints, so broken ones are ignored."""
    with suppress(UnicodeDecodeError):
        file.title = document.get_metadata_value("Title")
    with suppress(UnicodeDecodeError):
        file.bookmarks = [bookmark.get_title() for bookmark in document.get_toc()]


def read_more_pages(document: PdfDocument, pages: list[Page], forms_have_layers: bool) -> None:
    """Add the next few pages of a document to those that have been read."""
    stop = min(len(pages) + PAGES_AT_ONCE, len(document))
    for index in range(len(pages), stop):
        header = pages[-1].table_header if pages else None
        with closing(open_page(document, index)) as page:
            pages.append(read_page(page, index + 1, header, forms_have_layers))


def read_page(page: PdfPage, number: int, header: Band | None, forms_have_layers: bool) -> Page:
    """Read one page. ``header`` is that of the last table on the page before."""
    page.set_rotation(0)
    objects = read_objects(page, forms_have_layers)
    spans, rules = read_spans(page, objects)
    phrases = read_phrases(spans)
    phrases, header = with_ruled_rows(phrases, rules, header)
    phrases = with_rows_of_figures(phrases)
    phrases = with_line_numbers_apart(phrases)
    lines = read_lines(phrases)
    mark_cells(lines)
    has_picture = PICTURE in objects.shade or (~objects.is_text).sum() >= LETTERING
    return Page(read_paragraphs(lines, number), rules.horizontal, bool(has_picture), header)
