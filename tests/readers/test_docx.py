"""Word documents, on invented files."""

import pytest
from reader_samples import ONE, TWO, doubted, outline, prose, rows, zipped

from entailsum.readers.docx import read_docx

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
WHITE = '<w:color w:val="FFFFFF"/>'
STYLES = {  # as a German Word saves them: translated identifiers, and English names
    "Titel": '<w:name w:val="Title"/>',
    "berschrift1": '<w:name w:val="heading 1"/>',
    "Beschriftung": '<w:name w:val="caption"/>',
    "Verzeichnis1": '<w:name w:val="toc 1"/>',
    "Kapitel": '<w:name w:val="Kapitel"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr>',
    "Anhang": '<w:name w:val="Anhang"/><w:basedOn w:val="Kapitel"/>',
    "Liste": '<w:name w:val="Liste"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>',
    "Raster": '<w:name w:val="Light Grid"/><w:tblStylePr w:type="firstRow"/>',
    "Notiz": '<w:name w:val="Notiz"/><w:basedOn w:val="Notiz"/><w:rPr><w:vanish/></w:rPr>',
}


def word(*body, notes=""):
    styles = "".join(f'<w:style w:styleId="{key}">{xml}</w:style>' for key, xml in STYLES.items())
    styles = f"<!-- saved by another program -->{styles}<?note here?>"
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", "styles": styles, "footnotes": notes}
    files = {
        f"word/{key}.xml": f"<w:{key} {NAMESPACES}>{xml}</w:{key}>" for key, xml in parts.items()
    }
    return read_docx(zipped(files), "a.docx")


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, style=None, settings=""):
    settings += f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{settings}</w:pPr>{text if '<' in text else run(text)}</w:p>"


def table(*cells):
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{paragraph(c)}</w:tc>' for c in cells)}</w:tr></w:tbl>"


def test_word_blocks_are_labelled():
    content = word(
        paragraph("Pier report", "Titel"),
        paragraph("Repairs 2", "Verzeichnis1"),
        paragraph("Repairs", "berschrift1"),
        paragraph(run(ONE) + '<w:r><w:footnoteReference w:id="1"/></w:r>'),
        paragraph("Costs", "Anhang"),
        table("Roof", "9"),
        paragraph("What the repairs cost.", "Beschriftung"),
        paragraph(run("Next steps", "<w:b/>")),
        paragraph("Paint it", "Liste"),
        paragraph("Twice", "Liste", '<w:numPr><w:ilvl w:val="1"/></w:numPr>'),
        paragraph("(b) sweep it."),
        paragraph(f"{ONE} {TWO}", "berschrift1"),
        paragraph("Ask for less.", "Notiz"),
        notes=f'<w:footnote w:id="1">{paragraph("It closed in October.")}</w:footnote>',
    )
    assert content.title == "Pier report"
    assert outline(content) == [
        ("heading", 1, "Pier report"),
        ("contents", 0, "Repairs 2"),
        ("heading", 1, "Repairs"),
        ("paragraph", 0, ONE),
        ("paragraph", 0, "It closed in October."),
        ("heading", 2, "Costs"),
        ("table", 0, "Roof; 9"),
        ("caption", 0, "What the repairs cost."),
        ("heading", 6, "Next steps"),
        ("list item", 1, "Paint it"),
        ("list item", 2, "Twice"),
        ("list item", 1, "sweep it."),
        ("paragraph", 0, f"{ONE} {TWO}"),
    ]


def math(tag, **parts):
    inner = "".join(
        f"<m:{key}><m:r><m:t>{text}</m:t></m:r></m:{key}>" for key, text in parts.items()
    )
    return f"<m:oMath><m:{tag}><m:{tag}Pr/>{inner}</m:{tag}></m:oMath>"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (f"<w:del><w:r><w:delText>6</w:delText></w:r></w:del><w:ins>{run('9')}</w:ins>", "9"),
        (f"<w:moveFrom>{run('6')}</w:moveFrom><w:moveTo>{run('9')}</w:moveTo>", "9"),
        (
            run("6", "<w:strike/>") + run("7", "<w:dstrike/>") + run("9", '<w:strike w:val="0"/>'),
            "9",
        ),
        (run("6", "<w:vanish/>") + run("7", '<w:rStyle w:val="Notiz"/>') + run("9"), "9"),
        (run("9", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "9"),
        (f'<w:fldSimple w:instr="DATE">{run("4 May")}</w:fldSimple>', "4 May"),
        (f"<w:r><w:instrText>DATE</w:instrText></w:r>{run('4 May')}", "4 May"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('4 May')}</w:sdtContent></w:sdt>", "4 May"),
        (
            f"<w:ruby><w:rt>{run('みなと')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby>",
            "港",
        ),
        (run("two") + "<w:r><w:cr/></w:r>" + run("days"), "two days"),
        (run("A") + "<w:r><w:noBreakHyphen/></w:r>" + run("&lt;b&gt;"), "A-<b>"),
        (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "µg"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>' + run("5"), "≤5"),
        (run("10") + "".join(run(c, '<w:vertAlign w:val="superscript"/>') for c in "-12"), "10⁻¹²"),
        (run("≥•", '<w:rFonts w:ascii="Symbol"/>'), "≥•"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "→"),
        (run("\uf06d") + run("g"), "µg"),
        ('<w:r><w:instrText>SYMBOL 109 \\f "Symbol"</w:instrText></w:r>' + run("g"), "µg"),
        ('<w:r><w:sym w:font="WP MathA" w:char="F023"/></w:r>' + run("5"), "\ufffd5"),
        ("<w:r><w:object/></w:r>", "\ufffd"),
        (run("6", '<w:color w:val="FFFFFF"/>') + run("9"), "9"),
        (run("6", '<w:color w:val="ffffff"/>') + run("9"), "9"),
        (run("6", f'{WHITE}<w:shd w:val="clear" w:color="auto" w:fill="auto"/>') + run("9"), "9"),
        (run("6", f'{WHITE}<w:shd w:val="clear" w:fill="FFFFFF"/>') + run("9"), "9"),
        (run("6", f'{WHITE}<w:highlight w:val="none"/>') + run("9"), "9"),
        (run("9", f'{WHITE}<w:shd w:fill="000000"/>'), "9"),
        (run("9", f'{WHITE}<w:shd w:val="solid" w:color="auto" w:fill="auto"/>'), "9"),
        (run("9", f'{WHITE}<w:highlight w:val="blue"/>'), "9"),
        (f'<w:sdt><w:sdtPr><w:showingPlcHdr w:val="0"/></w:sdtPr>{run("9")}</w:sdt>', "9"),
        ("<w:r><w:rPr><w:strike/></w:rPr><w:noBreakHyphen/></w:r>" + run("9"), "9"),
        (run("10") + run("6", '<w:position w:val="8"/>'), "10⁶"),
        (run("days,") + run("6 ", '<w:position w:val="8"/>') + run("all told"), "days, all told"),
        (run("101") + run("2", '<w:vertAlign w:val="subscript"/>'), "101₂"),
        (
            '<w:r><w:ddList><w:result w:val="1"/><w:listEntry w:val="6"/><w:listEntry w:val="9"/>'
            "</w:ddList></w:r>",
            "9",
        ),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click here.')}</w:sdt>", "___"),
        (math("rad", deg="3", e="8"), "8^(1/3)"),
        (math("f", num="1", den="x+1"), "1/(x+1)"),
        (math("sSup", e="10", sup="3"), "10^3"),
        (math("d", e="a+b"), "(a+b)"),
        (math("rad", deg="", e="2"), "√2"),
        (math("nary", sub="0", sup="1", e="x"), "∫_0^1 x"),
    ],
)
def test_a_sentence_reads_as_word_shows_it(xml, text):
    content = word(paragraph(run("The work takes ") + xml + run(" in all.")))
    assert [" ".join(each.split()) for each in prose(content)] == [f"The work takes {text} in all."]


def test_a_deleted_paragraph_end_joins_two_paragraphs():
    deleted = "<w:rPr><w:del/></w:rPr>"
    content = word(
        paragraph("<w:del/>", settings=deleted),
        paragraph("Repairs", "berschrift1"),
        paragraph(ONE[:20], settings=deleted),
        paragraph(ONE[20:]),
    )
    assert outline(content) == [("heading", 1, "Repairs"), ("paragraph", 0, ONE)]


def test_numbered_clauses_in_a_heading_style_are_list_items():
    clauses = [
        (1, "Duties"),
        (2, "The tenant shall not:"),
        (3, "keep dogs; or"),
        (3, "light fires."),
    ]
    numbered = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
    content = word(*(paragraph(t, f"Heading{n}", numbered.format(n - 1)) for n, t in clauses))
    assert outline(content) == [("list item" if n > 1 else "heading", n, t) for n, t in clauses]


def test_a_text_box_is_read_once_and_cuts_no_sentence():
    box = f"<w:txbxContent>{paragraph(TWO)}</w:txbxContent>"
    drawing = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    content = word(paragraph(run(ONE[:20]) + drawing + run(ONE[20:])))
    assert (prose(content), doubted(content, "sidebar")) == ([ONE], [TWO])


def test_a_document_laid_out_in_a_table_is_prose():
    assert prose(word(table("Repairs", ONE), table("Ferries", TWO))) == [ONE, TWO]


def test_a_deleted_row_is_not_read():
    row = table(TWO).replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>")
    assert outline(word(paragraph(ONE), row)) == [("paragraph", 0, ONE)]


def test_an_embedded_file_is_noted():
    assert "not read" in word(paragraph(ONE), "<w:altChunk/>").notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Only text.", "not a Word document"),
        (zipped({"a.txt": "Only text."}), "not a Word document"),
        (zipped({"word/document.xml": "<unclosed>"}), "damaged"),
        (zipped({"word/document.xml": ONE * 50})[20:], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "locked"),
    ],
)
def test_an_unreadable_word_file_gets_one_line_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=rf"^a.docx .*{cause}.*\Z"):
        read_docx(data, "a.docx")


@pytest.mark.slow
def test_a_word_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="a.docx unpacks to 31.0 MB"):
        word(" " * 31 * 10**6)


@pytest.mark.parametrize(("fill", "shows"), [("000080", True), ("auto", False), ("FFFFFF", False)])
def test_white_text_shows_only_in_a_coloured_cell(fill, shows):
    cell = table(run(TWO, WHITE)).replace(
        "<w:tc>", f'<w:tc><w:tcPr><w:shd w:fill="{fill}"/></w:tcPr>'
    )
    assert (TWO in prose(word(paragraph(ONE), cell))) == shows


def test_a_footnote_follows_its_list_and_a_deleted_one_is_not_read():
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'
    content = word(
        paragraph(run("Paint it") + mark.format(1), "Liste"),
        paragraph(run("Sweep it") + f"<w:del>{mark.format(2)}</w:del>", "Liste"),
        paragraph(ONE),
        notes=f'<w:footnote w:id="1">{paragraph(TWO)}</w:footnote>'
        f'<w:footnote w:id="2">{paragraph("Withdrawn.")}</w:footnote>',
    )
    assert [block.text for block in content.blocks] == ["Paint it", "Sweep it", TWO, ONE]
    assert doubted(content, "footnote") == [TWO]


def test_a_row_has_its_headers_and_the_label_that_is_merged_into_it():
    def row(*cells, settings=""):
        return f"<w:tr>{settings}{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"

    head = row(paragraph("Boat"), paragraph("Day"), settings="<w:trPr><w:tblHeader/></w:trPr>")
    first = row(
        '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>' + paragraph("Tern"), paragraph("Mon")
    )
    second = row("<w:tcPr><w:vMerge/></w:tcPr><w:p/>", paragraph("Tue"))
    content = word(f"<w:tbl>{head}{first}{second}</w:tbl>")
    assert rows(content) == ["Boat: Tern; Day: Mon", "Boat: Tern; Day: Tue"]


def test_the_lines_in_the_largest_type_at_the_head_are_the_title():
    def line(text, size):
        return paragraph(run(text, f'<w:sz w:val="{size}"/>'))

    head = [line("Harbour Trust", 28), line("The state of", 48), line("the pier", 48)]
    content = word(*head, line(f"{ONE} {TWO} {ONE}", 22))
    assert outline(content)[:2] == [
        ("heading", 5, "Harbour Trust"),
        ("heading", 1, "The state of the pier"),
    ]


def test_a_table_style_may_set_the_header_apart():
    body = (table("Part", "State") + table("Roof", "New")).replace("</w:tbl><w:tbl>", "")
    styled = body.replace("<w:tbl>", '<w:tbl><w:tblPr><w:tblStyle w:val="Raster"/></w:tblPr>')
    assert rows(word(body)) == ["Part; State", "Roof; New"]
    assert rows(word(styled)) == ["Part: Roof; State: New"]
