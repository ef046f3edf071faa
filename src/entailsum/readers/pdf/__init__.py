"""PDF to blocks: paragraphs are joined across columns, pages, figures and footnotes."""

import re
import threading
from contextlib import closing
from itertools import islice, pairwise

from pypdfium2 import PdfDocument, PdfiumError, PdfPage
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from entailsum.prose.blocks import PROSE, Block, Content
from entailsum.prose.layout import OPENERS
from entailsum.prose.punctuation import breaks_off
from entailsum.prose.symbols import UNKNOWN
from entailsum.readers.pdf.glyphs import read_spans
from entailsum.readers.pdf.labels import LARGE, label
from entailsum.readers.pdf.layout import ITEM_MARKER, Paragraph, read_paragraphs, reading_order
from entailsum.readers.pdf.lines import read_lines
from entailsum.readers.pdf.objects import open_page

MAX_PAGES = 2000
PAGES_AT_ONCE = 50  # PDFium keeps all that it has parsed until the document is closed
NOT_TEXT = re.compile("[\ufffd\u2701-\u27bf]")  # some bitmap fonts come out as dingbats
STAMPS, MANY_SHAPES = 8, 100  # the most paragraphs, such as running heads, on a scanned page
FORM_LAYER = re.compile(rb"/OC\s*[\d<]")  # PDFium does not tell it, but it is never compressed
SECTION_NUMBER = re.compile(r"1\.? ")
SAMPLE = 100  # paragraphs: enough to tell whether a file can be read
PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even for separate documents
BROKEN_ADDRESS = re.compile(
    r"((?:https?:|www\.|@)\S{0,200}(?<=[./:_-]))\n(?=[a-z\d/]\S*[./]\w|(?<=\.\n)[a-z])"
)
TIGHT_BREAK = re.compile(r"\n(?:(?<=[\u3001-\u9fff\uff01-\uff60]\n)|(?<=\S[—–]\n)|(?=—\S))")
ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{,3}|[a-z]|al|vs|cf|pp)\.\Z")
COMPOUND_HEADS = {"third", "well", "self", "non", "long", "short", "high", "low", "full", "half"}
SUFFIXES = {"fully", "less", "able", "ally", "ship", "age", "one", "thing", "self", "out", "ever"}
NEW_PAGE = "\ufdd2"  # a non-character, which marks where a block turns the page


def read_pdf(data: bytes, name: str) -> Content:
    """The blocks of a PDF, its title, and notes on what is lost. ``name`` is for messages."""
    pages, pictured = read_pages(data, name)
    body_size = label(pages)
    bodies = [reading_order([p for p in page if p.kind != "boilerplate"]) for page in pages]
    texts = [p.text for body in bodies for p in body]
    sample = "".join(texts[:SAMPLE])
    if len(NOT_TEXT.findall(sample)) >= sum(map(str.isalpha, sample)):
        raise ValueError(
            f"{name} has no text that can be read, so it is probably a scanned PDF: "
            "run it through OCR (such as ocrmypdf) first"
        )
    for body, page in zip(bodies, pages, strict=True):
        page[:] = body + [p for p in page if p.kind == "boilerplate"]
    blocks = as_blocks(rejoined([p for page in pages for p in page]), vocabulary(texts))
    notes = []
    if blank := sum(not bodies[index] for index in pictured):
        notes.append(
            f"{name} has no text on {blank} of its {len(pages)} pages: "
            "if they are scanned, run it through OCR to include them."
        )
    titles = [p for p in pages[0] if p.kind == "heading" and p.first.size > LARGE * body_size]
    title = " ".join(min(titles, key=rank_of).text.split()) if titles else ""
    return Content(blocks, title="" if SECTION_NUMBER.match(title) else title, notes=notes)


def read_pages(data: bytes, name: str) -> tuple[list[list[Paragraph]], list[int]]:
    """Each page's paragraphs, in no particular order, and which pages may be only pictures."""
    pages: list[list[Paragraph]] = []
    pictured, count = [], 1
    forms_have_layers = bool(FORM_LAYER.search(data))
    try:
        while len(pages) < count:
            with PDFIUM_LOCK, closing(PdfDocument(data)) as document:
                count = len(document)
                if count > MAX_PAGES:
                    raise ValueError(f"{name} is over the limit of {MAX_PAGES:,} pages: split it")
                for index in range(count)[len(pages) :][:PAGES_AT_ONCE]:
                    with closing(open_page(document, index)) as page:
                        lines = read_lines(read_spans(page, forms_have_layers))
                        pages.append(read_paragraphs(lines, index + 1))
                        pictured += [index] * (len(pages[-1]) <= STAMPS and has_picture(page))
    except PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise ValueError(f"{name} is a locked PDF: save a copy without the password") from None
        raise ValueError(f"{name} is damaged or is not a PDF: export it again") from error
    return pages, pictured


def has_picture(page: PdfPage) -> bool:
    """Whether a page has a picture, or as many shapes as lettering in outlines would need."""
    types = [each.type for each in islice(page.get_objects(), MANY_SHAPES)]
    return FPDF_PAGEOBJ_IMAGE in types or len(types) == MANY_SHAPES


def rejoined(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """Groups of paragraphs: each that stops in mid-sentence, with those that finish it."""
    groups: list[list[Paragraph]] = []
    waiting: dict[int, list[Paragraph]] = {}  # by size: smaller text may stand between the halves
    for p in paragraphs:
        size = round(p.first.size)
        group = waiting.get(size, [])
        narrowest = 0.8 * group[-1].width if group and p.line_count == 1 else 12 * size
        is_prose = p.kind in PROSE and (p.is_closed or p.width > narrowest)  # not a cell or a label
        if p.kind == "caption" and group and re.match(r"\S+ \w+\. ", p.text):
            is_prose = group[-1].text.endswith((" in", " see"))  # as in "... listed in / Table 2."
        if is_prose and group and continues(group[-1], p):
            if groups[-1] is not group and is_displayed(group[-1], groups[-1][0], p):
                group[-1].text += " " + UNKNOWN
            group.append(p)
        else:
            group = [p]
            groups.append(group)
        if is_prose or p.kind == "heading":  # a bold label of the same size may be a figure's
            smallest = size + 1 if is_prose else size
            waiting = {other: waiting[other] for other in waiting if other >= smallest}
        if is_prose:
            waiting[size] = group
    return groups


def continues(earlier: Paragraph, p: Paragraph) -> bool:
    """Whether the last sentence of an earlier paragraph goes on in ``p``."""
    end, width = earlier.text[-6:], max(earlier.width, p.width)
    is_full = earlier.last.right - earlier.left > width - 6 * p.first.size
    is_new_column = p.page > earlier.page or p.first.base < earlier.last.base
    if p.page > earlier.page + 2 or p.kind == "list item":
        return False
    if earlier.is_closed and not (is_new_column and is_full and ABBREVIATION.search(end)):
        return False
    if p.text[0].islower() or breaks_off(end) or p.kind == "caption":
        return True
    return is_new_column and is_full and p.text.split(maxsplit=1)[0] not in OPENERS


def is_displayed(above: Paragraph, between: Paragraph, below: Paragraph) -> bool:
    """Whether what parts the halves of a sentence is a piece of it, such as a formula."""
    is_lower = below.page == above.page and below.first.base > above.last.base
    return is_lower and below.left < above.right and between.kind != "caption"


def as_blocks(groups: list[list[Paragraph]], words: set[str]) -> list[Block]:
    """Groups of paragraphs as blocks, given all the document's words."""
    ranks = sorted({rank_of(group[0]) for group in groups if group[0].kind == "heading"})
    blocks: list[Block] = []
    indents: list[float] = []  # of the open lists
    for group in groups:
        p, level = group[0], 0
        if p.kind == "heading":
            level = 1 + ranks.index(rank_of(p))
        elif p.kind == "list item":
            p.text = ITEM_MARKER.sub("", p.text, count=1)
            indents = [x for x in indents if p.left - 100 < x < p.left - 6] + [p.left]
            level = len(indents)
        turns = (NEW_PAGE * (b.page - a.page) + b.text for a, b in pairwise(group))
        parts = unwrapped("\n".join([p.text, *turns]), words).split(NEW_PAGE)
        breaks = tuple(len("".join(parts[:i])) for i in range(1, len(parts)))
        blocks.append(Block(p.kind, "".join(parts), level, p.page, breaks))
    return blocks


def rank_of(heading: Paragraph) -> tuple[int, int]:
    """A key that sorts headings from the outermost: by their size, then by their numbering."""
    return -round(heading.first.size), heading.text.partition(" ")[0].rstrip(".").count(".")


def vocabulary(texts: list[str]) -> set[str]:
    """A document's words and compounds, in lower case, leaving out the halves of broken ones."""
    tokens = {token for text in texts for token in text.replace("-\n", "_").lower().split()}
    words = set(re.findall(r"\w+(?:-\w+)?", " ".join(tokens)))
    broken = {word for word in words if "_" in word}
    are_few = 30 * len(broken) < sum(text.count("\n") for text in texts)
    if are_few and 3 * sum(word.replace("_", "") in words for word in broken) < len(broken):
        words |= {word.replace("_", "-") for word in broken}  # this typesetter breaks no words
    return words


def unwrapped(text: str, words: set[str]) -> str:
    """Lines joined, keeping a hyphen at a line's end only where the word has one of its own."""
    lines = BROKEN_ADDRESS.sub(r"\1", text).split("\n")
    for i, (line, below) in enumerate(pairwise(lines)):
        head, tail = line.rpartition(" ")[2], below.lstrip(NEW_PAGE).partition(" ")[0]
        if len(head) > 1 and head[-1] in "-‐" and tail not in ("and", "or", "und", "oder"):
            lines[i] = line if keeps_hyphen(head[:-1], tail, words) else line[:-1]
        else:
            lines[i] += "\n"
    return TIGHT_BREAK.sub("", "".join(lines)).replace("\n", " ")


def keeps_hyphen(head: str, tail: str, words: set[str]) -> bool:
    """Whether the hyphen between two halves of a word belongs to it."""
    before, after = re.split(r"\W", head)[-1], re.split(r"\W", tail)[0]
    start, end = before.lower(), after.lower()
    if not (start.isalpha() and end.isalpha()):
        return True
    if start + end in words:
        return False
    is_name = not (before[-1] + after).islower() and not (before + after).isupper()
    is_phrase = "-" in head + tail  # as in "state-of-the-art"
    are_words = {start, end} <= words and min(len(start), len(end)) > 2 and end not in SUFFIXES
    return is_name or is_phrase or are_words or start in COMPOUND_HEADS or f"{start}-{end}" in words
