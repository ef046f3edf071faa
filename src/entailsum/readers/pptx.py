"""PowerPoint files. Each slide is a page, and its speaker's notes follow it as footnotes."""

from html import escape

from entailsum.prose.blocks import Block, Content
from entailsum.prose.symbols import PICTURE_MARK, in_font
from entailsum.readers.archive import Archive, Xml, attribute, opened
from entailsum.readers.markup.pages import Page

OFF = ("0", "false")
ON = ("1", "true")
TITLES = ("ctrTitle", "title")  # types of placeholder
TITLE_SIZE = 3200  # hundredths of a point
LONGEST_TITLE = 100  # characters
DEEPEST_LEVEL = 8
MARGINS = ("sldNum", "dt", "ftr", "hdr", "sldImg")  # slide numbers, dates, footers and the like
HTML_FORMS = {"tr": "<tr>{}</tr>", "br": "<br>", "oMath": PICTURE_MARK, "Fallback": ""}


def read_pptx(data: bytes, name: str) -> Content:
    """Return the blocks of the slides that are not hidden. ``name`` is for messages."""
    with opened(data, name, "a PowerPoint file") as archive:
        path = archive.links("").get("officeDocument", "ppt/presentation.xml")
        links = archive.links(path)
        entries = archive.xml(path).findall("sldIdLst")[0]
        paths = [links[attribute(entry, "id")] for entry in entries]
        slides = [slide_html(archive, path, is_first=path == paths[0]) for path in paths]
        title = archive.office_title()
    blocks: list[Block] = []
    for number, html in enumerate(slides, 1):
        page = Page(html)
        title = page.styled_title() or title
        for block in page.blocks():
            block.page = number
            blocks.append(block)
    return Content(blocks, title)


def slide_html(archive: Archive, path: str, is_first: bool) -> str:
    """Return a slide as HTML: its title, its other shapes, its diagram and its notes."""
    slide = archive.xml(path)
    if slide.get("show") in OFF:
        return ""
    links = archive.links(path)
    shapes = slide.findall("cSld/spTree")[0]
    title = title_shape(shapes)
    parts = [as_html(shape) for shape in shapes if shape is not title]
    if title is not None and not is_unseen(title):
        lines = ["".join(map(as_html, paragraph)) for paragraph in title.iter("p")]
        tag = "h1 class=title" if is_first else "h2"
        parts.insert(0, f"<div><{tag}>{' '.join(lines)}</div>")
    for diagram in slide.iter("relIds"):  # SmartArt keeps its text in a part of its own
        paragraphs = archive.xml(links.get(attribute(diagram, "dm"), "")).iter("p")
        parts += [as_html(paragraph, is_list=True) for paragraph in paragraphs]
    notes = archive.xml(links.get("notesSlide", ""))
    return "".join(parts) + f"<div class=footnote>{as_html(notes)}</div>"


def title_shape(shapes: Xml) -> Xml:
    """Return the shape that is a slide's title, by its placeholder or its large type, or None."""
    for shape in shapes:
        if role(shape) in TITLES:
            return shape
    sizes = {shape: shape.xpath("sum((txBody//r/rPr/@sz)[1])") for shape in shapes}
    largest = max(sizes, key=lambda shape: sizes[shape], default=None)
    if largest is None or sizes[largest] < TITLE_SIZE:
        return None
    text = " ".join(largest.xpath(".//t/text()"))
    return largest if len(text) <= LONGEST_TITLE and not text.rstrip().endswith(".") else None


def is_unseen(shape: Xml) -> bool:
    """Return True for a shape that is hidden, or that only repeats on every slide."""
    return role(shape) in MARGINS or shape.xpath("string(*/cNvPr/@hidden)") in ON


def role(shape: Xml) -> str:
    """Return the type of the placeholder that a shape fills, or "" for a free shape."""
    placeholder = shape.find("*/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "obj")


def as_html(element: Xml, is_list: bool = False) -> str:
    """Return an element as HTML. With ``is_list``, its paragraphs have bullets by default."""
    tag = element.tag
    if tag in ("r", "fld"):
        return run_html(element)
    if tag in ("sp", "grpSp", "graphicFrame"):
        if is_unseen(element):
            return ""
        is_on_slide = element.getroottree().getroot().tag == "sld"
        is_list = is_on_slide and role(element) in ("body", "obj")
    html = "".join(as_html(child, is_list) for child in element)
    if tag == "p":
        has_bullet = is_list or bool(element.xpath("pPr/buChar | pPr/buAutoNum"))
        is_item = has_bullet and element.find("pPr/buNone") is None
        depth = min(int(element.xpath("sum(pPr/@lvl)")), DEEPEST_LEVEL) + 1 if is_item else 0
        return f"<div>{'<ul><li>' * depth}{html}</div>"
    if tag == "tbl":
        has_header = element.xpath("string(tblPr/@firstRow)") in ON
        html = html.replace("</tr>", "</tr></thead>", 1) if has_header else html
        return f"<table>{'<thead>' if has_header else ''}{html}</table>"
    if tag == "tc":
        if element.get("hMerge") in ON or element.get("vMerge") in ON:
            return ""
        spans = (
            f"colspan={int(element.get('gridSpan', 1))} rowspan={int(element.get('rowSpan', 1))}"
        )
        return f"<td {spans}>{html}</td>"
    return HTML_FORMS.get(tag, "{}").format(html)


def run_html(run: Xml) -> str:
    """Return a run of text as HTML, or nothing if it is struck out."""
    look = dict(run.find("rPr").attrib) if run.find("rPr") is not None else {}
    if look.get("strike", "noStrike") != "noStrike":
        return ""
    html = escape(in_font(run.findtext("t", ""), run.xpath("string(rPr/latin/@typeface)")))
    baseline = look.get("baseline", "0")
    if baseline.startswith("0"):
        return html
    return f"<sub>{html}</sub>" if baseline.startswith("-") else f"<sup>{html}</sup>"
