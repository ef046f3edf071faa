"""Web pages, on invented files."""

import pytest
from reader_samples import OLD, ONE, TWO, doubted, outline, prose

from entailsum.documents import read_document
from entailsum.prose.selection import select
from entailsum.readers.html import read_html
from entailsum.readers.markdown import read_markdown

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
    assert select(content).title == "Pier Opens"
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
        ("It <span class=pagenum>[Pg 12]</span>leaks.", "It leaks."),
        ("It <span class=pb>[Page 12]</span>leaks.", "It leaks."),
        ("It <span class=page_number>12</span>leaks.", "It leaks."),
        ("It <span role=doc-pagebreak />leaks at every high tide.", "It leaks at every high tide."),
        ("It <a class='page-label'>*12</a> leaks.", "It leaks."),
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
        ("<table><tr><th>Day<tr><td>It opens.", [("table", 0, "Day: It opens.")]),
        ("<figure><figcaption>A pier.</figcaption></figure>", [("caption", 0, "A pier.")]),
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


@pytest.mark.parametrize(
    ("html", "doubt"),
    [
        ("<figure></figure><ul><li>{}</li></ul>", "caption"),
        ("<blockquote class=pullquote>{}</blockquote>", "sidebar"),
        ("<ol class=footnotes><li>{}</ol>", "footnote"),
        ("<p><a href=a>{}</a></p>", "contents"),
    ],
)
def test_a_guess_only_raises_a_doubt(html, doubt):
    content = read_html(f"<p>{ONE}</p>{html.format(OLD)}<p>{TWO}</p>")
    assert (prose(content), doubted(content, doubt)) == ([ONE, TWO], [OLD])


def test_what_trafilatura_misses_is_doubted_in_the_article_and_left_out_beyond_it(monkeypatch):
    monkeypatch.setattr("trafilatura.extract", lambda *_, **__: f"{ONE}\n{TWO}")
    article = f"<article><p class=lead>{OLD}</p><div class=a><p>{ONE}<p>{TWO}</div></article>"
    content = read_html(f"<body>{article}<p class=b>Try our other sites today.</p></body>")
    assert (prose(content), doubted(content, "sidebar")) == ([ONE, TWO], [OLD])
    assert outline(content)[-1] == ("boilerplate", 0, "Try our other sites today.")


@pytest.mark.parametrize(
    ("html", "heading"),
    [
        ("<p><b>Repairs</b><br>{}</p>", "Repairs"),
        ("<p><b>Base Case.</b> {}</p>", "Base Case."),
        ("<p><b>What happens next?</b><p>{}", "What happens next?"),
        ("<p><b>Item 5. Other Events.</b><p>{}", "Item 5. Other Events."),
        ("<p style='font-size:16pt'>Repairs<p>{}", "Repairs"),
        ("<ol><li><b>Repairs</b></ol><p>{}", "Repairs"),
        ("<table><tr><td><b>Item 5<td><p><b>Repairs</table><p>{}", "Item 5 Repairs"),
        ("<p><b>We will close the pier.</b> {}</p>", None),
        ("<p><b>Acme Inc.</b> {}</p>", None),
        ("<p><b>Ann Roe 0:15</b><br>{}</p>", None),
        ("<p><b>Approved</b><p>{}", None),
        ("<ul><li><b>Rope</b><li>{}</ul>", None),
        ("<ul><li>Oars<li>Sail<li><b>Rope</b></ul><p>{}", None),
        ("<p><b>(in millions)</b><p>{}", None),
        ("<p><i>For my mother</i><p>{}", None),
        ("<h2>Only a new roof can save the old pier.</h2><p>{}", None),
        ("<h2>{0} {0}</h2>", None),
    ],
)
def test_a_heading_is_known_by_its_looks(html, heading):
    blocks = read_html(f"<div style='font-size:11pt'><p>{ONE * 3}</p>{html.format(TWO)}").blocks
    assert [block.text for block in blocks if block.kind == "heading"] == [heading] * bool(heading)


@pytest.mark.parametrize("head", ["<meta charset=utf-8>", ""])
@pytest.mark.parametrize("byte", [b"\x92", b"\0"])
def test_a_page_with_one_bad_byte_is_read(head, byte):
    page = f"{head}<p>{ONE}</p><!-- ".encode() + byte + f" --><p>{TWO}</p>".encode()
    assert read_document(page, "a.html").text == f"{ONE}\n\n{TWO}"


@pytest.mark.parametrize("head", [b"<meta charset=utf-8>", b""])
def test_a_stray_byte_costs_no_sentence(head):
    page = head + b"<p>The warden\x92s boat is back.</p>"
    assert read_document(page, "a.html").text == "The warden’s boat is back."


def test_a_page_that_is_not_in_its_declared_encoding_is_refused():
    with pytest.raises(ValueError, match="a.html is not UTF-8"):
        read_document("<meta charset=utf-8><p>Мост снова открыт.".encode("cp1251"), "a.html")


def test_several_short_lines_in_italics_are_headings():
    content = read_html(f"<p><i>Repairs</i><p>{ONE}<p><u>Ferries</u><p>{TWO}")
    assert [block.kind for block in content.blocks] == ["heading", "paragraph"] * 2


def test_the_headline_is_kept_and_the_name_of_the_site_is_not(monkeypatch):
    monkeypatch.setattr("trafilatura.extract", lambda *_, **__: f"{ONE}\n{TWO}")
    head = "<title>Pier Opens | News</title><body><h1>News</h1><h2>Pier Opens</h2><p>4 May</p>"
    blocks = read_html(f"{head}<div class=a><p>{ONE}<p>{TWO}</div>").blocks
    assert [block.text for block in blocks if block.kind == "heading"] == ["Pier Opens"]


def test_a_long_paragraph_is_never_left_out_on_trafilaturas_word_alone(monkeypatch):
    monkeypatch.setattr("trafilatura.extract", lambda *_, **__: f"{ONE}\n{TWO}")
    long = " ".join([OLD] * 5)
    content = read_html(f"<body><div class=a><p>{ONE}<p>{TWO}</div><p class=b>{long}</p></body>")
    assert doubted(content, "sidebar") == [long]


def test_a_sentence_is_prose_even_as_a_term_or_above_a_fold():
    html = f"<dl><dt>Fees<dt>{ONE}</dl><details><summary>{TWO}</summary></details>"
    assert prose(read_html(html)) == [ONE, TWO]
