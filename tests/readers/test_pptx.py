"""PowerPoint files, on invented slides."""

from reader_samples import OLD, ONE, TWO, doubted, outline, prose, rows, zipped

from entailsum.documents import read_document
from entailsum.readers.pptx import read_pptx


def line(text, settings="", look=""):
    return f"<p>{settings}<r><rPr {look}/><t>{text}</t></r></p>"


def shape(lines, role=None, settings=""):
    placeholder = f'<ph type="{role}"/>' if role else ""
    about = f"<nvSpPr><cNvPr {settings}/><nvPr>{placeholder}</nvPr></nvSpPr>"
    return f"<sp>{about}<txBody>{lines}</txBody></sp>"


def slide(*shapes, settings="", tag="sld"):
    return f"<{tag} {settings}><cSld><spTree>{''.join(shapes)}</spTree></cSld></{tag}>"


def deck(*slides, **more):
    """The slides' files are numbered backwards, since only the presentation gives their order."""
    numbers = range(len(slides), 0, -1)
    entries = "".join(f'<sldId id="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="r{n}" Target="slides/{n}.xml"/>' for n in numbers)
    parts = {f"ppt/slides/{n}.xml": xml for n, xml in zip(numbers, slides, strict=True)}
    parts["ppt/presentation.xml"] = f'<p xmlns:r="r"><sldIdLst>{entries}</sldIdLst></p>'
    parts["ppt/_rels/presentation.xml.rels"] = f"<r>{links}</r>"
    return zipped(parts | more)


def test_slides_are_pages_and_a_hidden_one_is_not_read():
    slides = [slide(shape(line(ONE))), slide(shape(line(OLD)), settings='show="0"')]
    document = read_document(deck(*slides, slide(shape(line(TWO)))), "standard input")
    assert [(block.page, block.text) for block in document.blocks] == [(1, ONE), (3, TWO)]


def test_the_title_comes_first_and_the_body_is_a_list():
    body = line("Paint it") + line("Twice", '<pPr lvl="1"/>') + line(ONE, "<pPr><buNone/></pPr>")
    shapes = [shape(body, "body"), shape(line("Pier") + line("report"), "ctrTitle")]
    content = read_pptx(deck(slide(*shapes, shape(line("1"), "sldNum"))), "a.pptx")
    assert content.title == "Pier report"
    assert outline(content) == [
        ("heading", 1, "Pier report"),
        ("list item", 1, "Paint it"),
        ("list item", 2, "Twice"),
        ("paragraph", 0, ONE),
    ]


def test_text_reads_as_it_is_shown():
    runs = '<r><t>It holds 10</t></r><r><rPr baseline="30000"/><t>6</t></r><r><t> l.</t></r>'
    unseen = shape(line(ONE), settings='hidden="1"') + shape(line(TWO, look='strike="sngStrike"'))
    content = read_pptx(deck(slide(shape(f"<p>{runs}</p>"), unseen)), "a.pptx")
    assert prose(content) == ["It holds 10⁶ l."]


def test_a_row_has_its_headers():
    head, row = (f"<tr><tc>{line(a)}</tc><tc>{line(b)}</tc></tr>" for a, b in ("AB", "xy"))
    table = f'<graphicFrame><tbl><tblPr firstRow="1"/>{head}{row}</tbl></graphicFrame>'
    assert rows(read_pptx(deck(slide(table)), "a.pptx")) == ["A: x; B: y"]


def test_the_speakers_notes_are_footnotes():
    more = {
        "ppt/slides/_rels/1.xml.rels": '<r><l Id="n" Type="x/notesSlide" Target="../n.xml"/></r>',
        "ppt/n.xml": slide(shape(line(TWO), "body"), shape(line("1"), "sldNum"), tag="notes"),
    }
    content = read_pptx(deck(slide(shape(line(ONE))), **more), "a.pptx")
    assert (prose(content), doubted(content, "footnote")) == ([ONE], [TWO])
