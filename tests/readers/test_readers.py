"""HTML, Markdown, Word, EPUB, e-mail and subtitles, on invented files."""

import io
import re
import subprocess
import sys
import zipfile
from email.message import EmailMessage

import pytest

from entailsum.prose.selection import select
from entailsum.readers.docx import read_docx
from entailsum.readers.epub import read_epub
from entailsum.readers.html import read_html
from entailsum.readers.mail import read_mail
from entailsum.readers.markdown import read_markdown
from entailsum.readers.subtitles import read_subtitles

ONE = "The café on the pier reopened on Monday after a winter of repairs to its roof and floor."
TWO = "Its owner expects the first ferry of the year to bring more walkers than ever before."
OLD = "Could you tell me when the place will open again, and who is going to run it?"


def prose(content):
    return [block.text for block in content.blocks if block.kind in ("paragraph", "list item")]


def outline(content):
    return [(block.kind, block.level, block.text) for block in content.blocks]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return file.getvalue()


def test_plain_text_imports_no_reader_library():
    code = (
        "import sys, pathlib, entailsum.readers as r; r.read_file(pathlib.Path(r.__file__));"
        "print({'lxml', 'turbohtml', 'markdown_it', 'trafilatura'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("read", [read_html, read_markdown])
@pytest.mark.parametrize("text", ["", " \n", "<!-- later -->", "<html><body></body></html>"])
def test_markup_with_no_text_has_no_blocks(read, text):
    assert read(text).blocks == []


# HTML

PAGE = """<!DOCTYPE html><html><head><title>Pier Opens | News</title><style>.off {{display: none}}
.cut {{text-decoration: line-through}} @media print {{p {{display: none}}}}</style></head><body>
<nav><a href="/">Home</a></nav><div class="menu"><ul><li><a href="/a">Tides</a></li></ul></div>
<div class="cookie-bar"><p>We keep small files on your device to count our visitors.</p></div>
{}<aside><p>Read our ten best walks now.</p></aside>
<div id="comments"><p>What a lovely story this is, thank you so much for it.</p></div>
<footer>Copyright Harbour News.</footer><script>count("visit.");</script></body></html>"""
ARTICLE = PAGE.replace("{}", "<article>{}</article>")


@pytest.mark.parametrize(
    "wrapper", ["article", "main", "div class='post-content'", "div", "div class='has-comments'"]
)
@pytest.mark.parametrize("repeats", [2, 5])
def test_a_page_gives_its_article_and_title(wrapper, repeats):
    texts = [f"{text[:-1]} in week {i}." for i in range(repeats) for text in (ONE, TWO)]
    body = "".join(f"<p>{text}</p>" for text in texts).replace(" pier ", " <a href=a>pier</a>\n")
    body = f"<h1>Pier Opens</h1><p class=byline>By Ann Roe, our reporter.</p>{body}"
    content = read_html(PAGE.format(f"<{wrapper}>{body}</{wrapper.split()[0]}>"))
    assert prose(content) == texts
    assert content.title == "Pier Opens"
    assert ("boilerplate", 0, "Copyright Harbour News.") in outline(content)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Type <code>&lt;script&gt;</code> here.", "Type <script> here."),
        ("It <del>never</del> <s>ever</s> leaks.", "It leaks."),
        ("It <span class=cut>never</span> leaks.", "It leaks."),
        ("It <span style='text-decoration:line-through'>never</span> leaks.", "It leaks."),
        ("It <span class=off>never</span> <i hidden>ever</i> leaks.", "It leaks."),
        ("It <span style='DISPLAY: none'>never</span> leaks.", "It leaks."),
        ("It <span style='visibility:hidden'><b>never</b></span> leaks.", "It leaks."),
        ("It <span style='TEXT-DECORATION: LINE-THROUGH'>never</span> leaks.", "It leaks."),
        ("It <span style='font-size:0'>never</span> <i class=hidden>ever</i> leaks.", "It leaks."),
        ("It <span style='position:absolute;left:-9999px'>never</span> leaks.", "It leaks."),
        ("It <span class='hidden md:inline'>never</span> leaks.", "It never leaks."),
        ("It leaks<span role=tooltip>Lets in water</span>.", "It leaks."),
        ("It holds 60 <font face=Symbol>m</font>g.", "It holds 60 µg."),
        ("It holds 60 <span style='font-family:\"Symbol\"'>m</span>g.", "It holds 60 µg."),
        ("It is log<sub>2</sub>8 or x<sub>n+1</sub>.", "It is log₂8 or x_(n+1)."),
        ("It holds 10<span style='position:relative;top:-0.33em'>6</span> l.", "It holds 10⁶ l."),
        ("It is log<span style='vertical-align:sub'>2</span>8.", "It is log₂8."),
        ("It leaks<sup>a</sup> 4 l hour<sup>-1</sup>.", "It leaks 4 l hour⁻¹."),
        ("It holds <img class=math alt=x^2> l.", "It holds x^2 l."),
        ("It holds <img src=a.png> l.", "It holds \ufffd l."),
        ("<img src=a.png> It holds <img alt=''> water. <img>", "It holds water."),
        ("Take <math><mfenced><mi>a</mi><mi>b</mi></mfenced></math>.", "Take (a,b)."),
        ("It leaks <sup><a href='#n'>[1]</a></sup>, we hear.", "It leaks, we hear."),
        ("It leaks<a href='#n'><sup>a</sup></a>.<sup>2,3</sup> Mend it.", "It leaks. Mend it."),
        ("It holds 10<sup>−6</sup> l of H<sub>2</sub>O.", "It holds 10⁻⁶ l of H2O."),
        (
            "It helps groups (HPOs)<sup>4</sup> in 2020<sup>5</sup>.",
            "It helps groups (HPOs) in 2020.",
        ),
        ("It holds 10<span style='vertical-align:super'>6</span> l.", "It holds 10⁶ l."),
        ("It covers 3 <a href=km>km<sup>2</sup></a> of land.", "It covers 3 km² of land."),
        ("It covers 3 miles<sup>2</sup> of land<sup>2</sup>.", "It covers 3 miles² of land."),
        ("The 4<sup>th</sup> has 2<sup>n</sup> parts.", "The 4th has 2^(n) parts."),
        ("She said <q>come in</q> on <time>4 May</time>.", "She said “come in” on 4 May."),
        ("It fell to &minus;2 de&shy;grees.", "It fell to −2 degrees."),
        ("Add <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup.", "Add 1/2 cup."),
        ("Take <math><msqrt><mi>a</mi><mo>+</mo><mn>1</mn></msqrt></math>.", "Take √(a+1)."),
        ("Let <span class=off><math><mi>x</mi></math></span><img> grow.", "Let x grow."),
        ("Let <script type='math/tex'>x</script> grow.", "Let x grow."),
        ("<ruby>港<rp>(</rp><rt>みなと</rt></ruby>の\n桟橋です。", "港の桟橋です。"),
    ],
)
def test_a_sentence_reads_as_a_browser_shows_it(html, text):
    page = ARTICLE.format(f"<p>{ONE} {TWO}</p><p>{html}</p><p>{TWO} {ONE}</p>")
    assert prose(read_html(page)) == [f"{ONE} {TWO}", text, f"{TWO} {ONE}"]


@pytest.mark.parametrize(
    ("css", "shows"),
    [
        ("@media screen {.a {display: none}}", False),
        ("@layer base {div .a {DISPLAY: NONE}}", False),
        (".a, i::before {display: none}", False),
        ("<!-- .a {text-decoration-line: line-through} -->", False),
        (".a {display: none !important} div .a {display: inline}", False),
        ("div .a {display: inline} .a {display: none}", True),
        (".a {text-decoration: line-through} div .a {text-decoration: none}", True),
        (".a {display: none} @media (min-width: 600px) {.a {display: inline}}", True),
        ("@media (max-width: 400px) {.a {display: none}}", True),
        (".a:hover, .a::after {display: none}", True),
        ("</style><style media=print>.a {display: none}", True),
    ],
)
def test_the_rule_that_wins_on_a_desktop_screen_decides(css, shows):
    page = f"<style>{css}</style><div>It <span class=a>never</span> leaks.</div>"
    assert prose(read_html(page)) == ["It never leaks." if shows else "It leaks."]


@pytest.mark.parametrize("read", [read_html, read_markdown])
def test_a_picture_that_a_sentence_needs_is_noted(read):
    assert "cannot be read in 1 of its" in select(read("It holds <img> litres.")).notes[0]


def test_an_inline_block_cuts_no_sentence():
    page = "<div>It <div style='display:inline-block'>never</div> leaks.</div>"
    assert prose(read_html(page)) == ["It never leaks."]


@pytest.mark.parametrize("page", ["{}", "<html><body>{}</body></html>", ARTICLE])
@pytest.mark.parametrize(
    ("html", "blocks"),
    [
        ("<h3>Menu</h3>", [("heading", 3, "Menu")]),
        ("<p><strong>Menu</strong></p>", [("heading", 6, "Menu")]),
        ("<ul><li>Soup<ol><li>Hot</ol></ul>", [("list item", 1, "Soup"), ("list item", 2, "Hot")]),
        ("<pre><code>a = 1\nb = 2</code></pre>", [("code", 0, "a = 1\nb = 2")]),
        ("<table><tr><th>Day<tr><td>It opens.", [("table", 0, "Day"), ("table", 0, "It opens.")]),
        ("<figure><figcaption>A pier.</figcaption></figure>", [("caption", 0, "A pier.")]),
        ("<figure></figure><ul><li>A pier</li></ul>", [("caption", 0, "A pier")]),
        (
            "<p>Also: <a href=a>Ten more piers to see</a>",
            [("contents", 0, "Also: Ten more piers to see")],
        ),
        ("<ol class=references><li>Roe, Piers.</ol>", [("reference", 0, "Roe, Piers.")]),
    ],
)
def test_blocks_are_labelled(page, html, blocks):
    found = outline(read_html(page.format(f"<p>{ONE} {TWO}</p>{html}</table><p>{TWO} {ONE}</p>")))
    start, end = (found.index(("paragraph", 0, text)) for text in (f"{ONE} {TWO}", f"{TWO} {ONE}"))
    assert found[start + 1 : end] == blocks


@pytest.mark.parametrize(
    "html",
    [
        f"<html><body><pre>{ONE}\n\n{TWO}</pre></body></html>",
        f"<html><body><p>{ONE}<p>{TWO}",
        f"<body>{ONE}<br><br>{TWO}</body>",
        f"<html><body><div>{ONE}</div><div>{TWO}</div></body></html>",
        f"<html><body><table><tr><td>Home</td><td><p>{ONE}</p><p>{TWO}</p></td></tr></table>",
        f'<?xml version="1.0"?><html><head><title/><script src="a"/></head><p>{ONE}</p><p>{TWO}',
        f"<style>body {{visibility: hidden; display: none}}</style><body><p>{ONE}<p>{TWO}",
        f"<b style='font-weight:normal'><p>{ONE}<p>{TWO}",
    ],
)
def test_plain_and_old_pages(html):
    assert prose(read_html(html)) == [ONE, TWO]


@pytest.mark.parametrize("tag", ["<div>", "<p><font size=2>"])
def test_thousands_of_unclosed_tags_lose_nothing(tag):
    texts = [f"Boat {i} came in." for i in range(2100)]
    assert prose(read_html(tag + tag.join(texts))) == texts


def test_a_page_that_waits_for_a_script_to_show_it_is_read():
    assert prose(read_html(f"<body><div hidden>{f'<p>{ONE}' * 6}</div></body>")) == [ONE] * 6


# Markdown


@pytest.mark.parametrize(
    "between",
    [
        "## Why it closed",
        "Why it closed\n---",
        "```py\nprint('Not prose. Really.')\n```",
        "    indented = code()",
        f"| Day | Open |\n|---|---|\n| Mon | {OLD * 3} |",
        "![The pier at dawn.](pier.png)",
        "[![build](b.svg)](https://example.org)",
        "- [Repairs](#repairs)\n- [Ferries](#ferries)",
        "<!-- Check this. -->",
        "<script>\nlet a = 'Hidden text.';\n</script>",
        "$$\na = b.\n$$",
        "[pier]: https://example.org",
        "[^unused]: A note.",
        "> [!NOTE]",
        "{% include banner.html %}",
        "***",
    ],
)
def test_markdown_that_is_not_prose(between):
    assert prose(read_markdown(f"{ONE}\n\n{between}\n\n{TWO}\n")) == [ONE, TWO]


@pytest.mark.parametrize(
    "front",
    ["---\ntitle: Pier\n\ntags: [a]\n---\n", '+++\ntitle = "Pier"\n+++\n', "# Pier {#top}\n"],
)
def test_markdown_title(front):
    content = read_markdown(f"{front}{ONE}\n\n## Ferries\n{TWO}")
    assert (content.title, prose(content)) == ("Pier", [ONE, TWO])


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("A *very* [old](a.html)\n`pier` &amp; <b>hut</b>.", ["A very old pier & hut."]),
        ("It is ~~shut~~ open.[^1]\n\n[^1]: Mostly.", ["It is open."]),
        ("Use a <script> tag or List<String>. It costs $5 or $x$.", None),
        ("Each line starts with <s>.\n\nIt has one.", None),
        ("It is <s>not</s> wet.", ["It is wet."]),
        ("<script> is a tag.\n\nIt runs code.", None),
        ("- [x] Oars\n  - Rope\n1. Sail\n\n> Row\n> hard.", ["Oars", "Rope", "Sail", "Row hard."]),
        ("---\nFirst part.\n\n---\nSecond part.", ["First part.", "Second part."]),
        ("<div>\n<p>One.</p><p>Two.</p>\n</div>", ["One.", "Two."]),
        ('!!! warning "Take care"\n\n    It is wet.', ["It is wet."]),
        ("旧市场在去年\n冬天关闭。", ["旧市场在去年冬天关闭。"]),
    ],
)
def test_markdown_inline_text(source, texts):
    assert prose(read_markdown(source)) == (texts or source.split("\n\n"))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It ~never~ <DEL>ever</DEL> leaks.", "It leaks."),
        ("It takes ~5 to ~9 days in ~/a or ~/b.", "It takes ~5 to ~9 days in ~/a or ~/b."),
        ("It is 2*3*4 or $x*y*z$, *not* 5.", "It is 2*3*4 or $x*y*z$, not 5."),
    ],
)
def test_tildes_and_stars(source, text):
    assert prose(read_markdown(source)) == [text]


def test_deep_markdown_lists_are_read_or_noted():
    def nested(depth):
        return read_markdown("".join(f"{'  ' * i}- Step {i}.\n" for i in range(depth)))

    assert outline(nested(40)) == [("list item", i + 1, f"Step {i}.") for i in range(40)]
    assert not nested(40).notes
    assert "not read" in nested(120).notes[0]


# Word

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
STYLES = {  # as a German Word saves them: translated identifiers, and English names
    "Titel": '<w:name w:val="Title"/>',
    "berschrift1": '<w:name w:val="heading 1"/>',
    "Beschriftung": '<w:name w:val="caption"/>',
    "Verzeichnis1": '<w:name w:val="toc 1"/>',
    "Kapitel": '<w:name w:val="Kapitel"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr>',
    "Anhang": '<w:name w:val="Anhang"/><w:basedOn w:val="Kapitel"/>',
    "Liste": '<w:name w:val="Liste"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>',
    "Notiz": '<w:name w:val="Notiz"/><w:basedOn w:val="Notiz"/><w:rPr><w:vanish/></w:rPr>',
}


def word(*body, notes=""):
    styles = "".join(f'<w:style w:styleId="{key}">{xml}</w:style>' for key, xml in STYLES.items())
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
        ("heading", 2, "Costs"),
        ("table", 0, "Roof"),
        ("table", 0, "9"),
        ("caption", 0, "What the repairs cost."),
        ("heading", 6, "Next steps"),
        ("list item", 1, "Paint it"),
        ("list item", 2, "Twice"),
        ("list item", 1, "sweep it."),
        ("paragraph", 0, f"{ONE} {TWO}"),
        ("reference", 0, "It closed in October."),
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
        (run("9", '<w:color w:val="FFFFFF"/><w:shd w:fill="000000"/>'), "9"),
        ("<w:r><w:rPr><w:strike/></w:rPr><w:noBreakHyphen/></w:r>" + run("9"), "9"),
        (run("10") + run("6", '<w:position w:val="8"/>'), "10⁶"),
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
    assert prose(word(paragraph(run(ONE[:20]) + drawing + run(ONE[20:])))) == [ONE, TWO]


def test_a_document_laid_out_in_a_table_is_prose():
    assert prose(word(table("Item 1", ONE), table("Item 2", TWO))) == [ONE, TWO]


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


def test_a_word_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="a.docx unpacks to 31.0 MB"):
        word(" " * 31 * 10**6)


# EPUB

BOOK = {
    "META-INF/container.xml": '<container xmlns="c"><rootfile full-path="b/book.opf"/></container>',
    "b/book.opf": """<package xmlns="o" xmlns:dc="d"><metadata><dc:title>The Pier</dc:title>
        </metadata><manifest><item id="2" href="a.xhtml"/><item id="1" href="t/part%201.xhtml"/>
        <item id="n" href="nav.xhtml" properties="nav"/><item id="c" href="c.xhtml"/></manifest>
        <spine><itemref idref="c"/><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/>
        </spine><guide><reference type="copyright-page" href="c.xhtml"/></guide></package>""",
    "b/c.xhtml": "<p>Printed in the year of the storm.</p>",
    "b/nav.xhtml": "<ol><li>Repairs</li></ol>",
    "b/book.css": ".chapter {font-weight: bold} .unseen {display: none}",
    "b/t/part 1.xhtml": f"""<html><head><title/><link href="../book.css"/></head><body>
        <p class="chapter">Repairs</p><p>{ONE}<a epub:type="noteref" href="#n">1</a></p>
        <p class="unseen">{OLD}</p><aside epub:type="footnote">Or Tuesday.</aside></body></html>""",
    "b/a.xhtml": f'<p><span epub:type="pagebreak">7</span>{TWO}</p>'.encode("utf-16"),
}


def test_a_book_is_read_in_the_order_of_its_spine():
    content = read_epub(zipped(BOOK), "a.epub")
    kinds = ["boilerplate", "contents", "heading", "paragraph", "reference", "paragraph"]
    assert [block.kind for block in content.blocks] == kinds
    assert (content.title, prose(content), content.notes) == ("The Pier", [ONE, TWO], [])


def test_a_chapter_that_the_spine_lists_in_parts_is_read_once():
    package = BOOK["b/book.opf"].replace("</spine>", '<itemref idref="3"/></spine>')
    package = package.replace("</manifest>", '<item id="3" href="a.xhtml#end"/></manifest>')
    content = read_epub(zipped(BOOK | {"b/book.opf": package}), "a.epub")
    assert (prose(content), content.notes) == ([ONE, TWO], [])


def test_a_missing_chapter_is_noted():
    content = read_epub(zipped({k: v for k, v in BOOK.items() if k != "b/a.xhtml"}), "a.epub")
    assert (prose(content), content.notes) == ([ONE], ["a.epub is damaged: b/a.xhtml is missing"])


def test_an_encrypted_font_is_no_lock_but_an_encrypted_chapter_is():
    def book(path):
        return zipped(BOOK | {"META-INF/encryption.xml": f'<e><CipherReference URI="{path}"/></e>'})

    assert prose(read_epub(book("b/font.otf"), "a.epub")) == [ONE, TWO]
    with pytest.raises(ValueError, match="a.epub is locked with DRM"):
        read_epub(book("b/t/part%201.xhtml"), "a.epub")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"b/book.opf": "<package/>"}, "damaged"),
        ({"META-INF/container.xml": "<container/>"}, "damaged"),
        ({"b/a.xhtml": " " * 16 * 10**6, "b/c.xhtml": " " * 16 * 10**6}, "the limit is 30 MB"),
    ],
)
def test_an_unreadable_book_is_refused(change, cause):
    with pytest.raises(ValueError, match=f"a.epub .*{cause}"):
        read_epub(zipped(BOOK | change), "a.epub")


# E-mail


def letter(body, subject="Re: The pier", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann Roe <ann@example.org>", subject
    message.set_content(body, **options)
    return message


def read_letter(message):
    return read_mail(message.as_bytes(), "a.eml")


WROTE = "On 4 May 2026 at 10:30, Ben <ben@example.org>\nwrote:"
HEADERS = "From: Ben <ben@example.org>\nSent: 4 May 2026\nTo: Ann\nSubject: The pier"


@pytest.mark.parametrize(
    "body",
    [
        f"Dear Ben,\n\n{ONE}\n\n{TWO}\n\nBest regards,\nAnn\n\nThis message is confidential.",
        f"{ONE}\n\n{TWO}\n-- \nAnn Roe\nWe sell tea by the sea.",
        f"Hi Ben,\n{ONE}\n\n{TWO}\n\nMany thanks,\nAnn Roe | We sell tea.",
        f"{ONE}\n\n{TWO}\n\nNOTICE: This e-mail is intended only for you. Do not copy it.",
        f"CAUTION: This email originated from outside. Take care.\n\n{ONE}\n\n{TWO}",
        f"{ONE}\n\n{TWO}\n\nYou are receiving this letter because you asked for it.",
        f"{ONE}[cid:image001.png]\n\n{TWO.replace('ferry', 'ferry<https://example.org/a>')}",
        f"Thanks,\n\n{ONE}\n\n{TWO}\n\nSent from my phone",
        f"{ONE}\n\n{TWO}\n{WROTE}\n\n> {OLD}\n>> {OLD}",
        f"{ONE}\n\n{TWO}\n\n{WROTE}\n\n{OLD}",
        f"Ben wrote:\n> {OLD}\n\n{ONE}\n\n> {OLD}\n> -- \n> Ben\n\n{TWO}",
        f"{ONE}\n\n{TWO}\n\n-----Original Message-----\n{HEADERS}\n\n{OLD}",
        f"{ONE}\n\n{TWO}\n\n________________\n{HEADERS}\n\n{OLD}",
    ],
)
def test_a_reply_gives_its_new_text(body):
    content = read_letter(letter(body))
    assert (content.title, prose(content)) == ("Re: The pier", [ONE, TWO])
    assert outline(content)[0] == ("boilerplate", 0, "From: Ann Roe <ann@example.org>")


@pytest.mark.parametrize(
    ("subject", "middle"),
    [
        ("FW: The pier", f"Cheers,\nAnn\n\n{HEADERS}\n\n"),
        ("Re: The pier", f"---------- Forwarded message ---------\n{HEADERS}\n\n"),
        ("The pier", "> "),
    ],
)
def test_forwarded_and_cited_text_is_read(subject, middle):
    assert prose(read_letter(letter(f"{ONE}\n\n{middle}{TWO}", subject))) == [ONE, TWO]


@pytest.mark.parametrize(
    "end",
    [
        "<div class=gmail_signature>We sell tea by the sea.</div>",
        f"<br><br>Best regards,<br>Ann<br><br>-----Original Message-----<br>From: Ben<br><br>{OLD}",
    ],
)
def test_an_html_reply_gives_its_new_text(end):
    message = letter(f"<div>Hi Ben,<br><br>{ONE}<br><br>{TWO}{end}</div>", subtype="html")
    assert prose(read_letter(message)) == [ONE, TWO]


def test_a_greater_than_sign_at_a_lines_start_is_no_quotation():
    text = f"{ONE}\n>50% of the piles had rotted."
    assert " ".join(prose(read_letter(letter(text)))).split() == text.split()


def test_a_word_that_flowed_text_cuts_is_joined():
    message = letter("We cast o \nff at 6.", params={"format": "flowed", "delsp": "yes"})
    assert prose(read_letter(message)) == ["We cast off at 6."]


def test_a_long_quotation_is_noted():
    notes = read_letter(letter(f"{ONE}\n\n" + f"> {OLD}\n" * 5)).notes
    assert notes == ["a.eml: 85 words of quoted mail and signatures were left out"]


def test_each_part_is_read_once_and_attachments_are_noted():
    message = letter(ONE)
    message.add_alternative(f"<p>{ONE}</p><blockquote type=cite>{OLD}</blockquote>", subtype="html")
    message.add_attachment(letter(TWO))
    message.add_attachment(b"%PDF-", "application", "pdf", filename="costs.pdf")
    content = read_letter(message)
    assert prose(content) == [ONE, TWO]
    assert content.notes == ["a.eml: the attachment costs.pdf was not read"]


@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "text"),
    [("latin-1", ONE), ("koi8-r", "Кафе открыто."), ("iso-2022-jp", "港です。")],
)
def test_a_part_is_read_in_its_declared_charset(subtype, cte, charset, text):
    content = read_letter(letter(text, "Café", subtype=subtype, cte=cte, charset=charset))
    assert (content.title, prose(content)) == ("Café", [text])


def test_a_malformed_address_is_no_error():
    assert prose(read_mail(f"From: Ann <\nTo: ben@\n\n{ONE}".encode(), "a.eml")) == [ONE]


def test_encrypted_mail_is_refused():
    with pytest.raises(ValueError, match="a.eml is encrypted"):
        read_letter(letter(b"0", maintype="application", subtype="pkcs7-mime"))


# Subtitles


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"id\n00:01.000 --> 00:04.000 line:0\n{cue}\n\n" for cue in cues)


SRT = "1\n0:00:01,0 --> 0:00:03,0\n{\\an8}<i>We cast</i>\noff\n\n2\n0:00:03,0 --> 0:00:04,0\nat 6."


@pytest.mark.parametrize(
    "text",
    [
        SRT,
        SRT.replace(" --> ", "\t-->\t"),
        SRT.replace("\n", "\n\n"),
        re.sub(r"\n\n", "\n", SRT),
        "0:00:01.000,0:00:03.000\nWe cast off\n\n0:00:03.000,0:00:04.000\nat 6.\n",
        vtt("[Music]", "<v Ana>We cast off\n\nNOTE draft", "<v Ana><c.red>at</c> 6.</v>"),
        vtt(" \nWe<00:01.400><c> cast</c>", "We cast\n ", "We cast\noff at", "off at\n6."),
        vtt("We", "We cast", "We cast off", "at 6."),
        vtt("We cast off at", "cast off at 6."),
        vtt("(laughs) We <s>never</s> cast[br]off [Music] at\\N6."),
        "We cast off at 6.",
    ],
)
def test_subtitles_give_the_speech_once(text):
    assert prose(read_subtitles(text)) == ["We cast off at 6."]


@pytest.mark.parametrize(
    ("cues", "turns"),
    [
        (["So p < 5 and q > 2, or a &lt;b&gt;."], ["So p < 5 and q > 2, or a <b>."]),
        (["It fell to", "-2 degrees."], ["It fell to -2 degrees."]),
        (["<v Ana>Are we", "<v Ben>No"], ["Are we", "No"]),
        (["- Ready?\n- Yes.", "&gt;&gt; Go."], ["Ready?", "Yes.", "Go."]),
        (["Ana: We cast", "Ana: off.", "Ben: Good."], ["Ana: We cast off.", "Ben: Good."]),
    ],
)
def test_subtitles_keep_signs_and_turns(cues, turns):
    assert prose(read_subtitles(vtt(*cues))) == turns
