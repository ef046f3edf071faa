"""EPUB books, on invented files."""

import pytest
from reader_samples import OLD, ONE, TWO, doubted, prose, zipped

from entailsum.readers.epub import read_epub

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
    kinds = ["heading", "boilerplate", "contents", "heading", *["paragraph"] * 3]
    assert [block.kind for block in content.blocks] == kinds
    assert doubted(content, "footnote") == ["Or Tuesday."]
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
@pytest.mark.slow
def test_an_unreadable_book_is_refused(change, cause):
    with pytest.raises(ValueError, match=f"a.epub .*{cause}"):
        read_epub(zipped(BOOK | change), "a.epub")
