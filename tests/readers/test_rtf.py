"""Rich Text Format, on invented files."""

import pytest
from reader_samples import TWO, doubted, outline, prose

from entailsum.documents import read_document
from entailsum.readers.rtf import read_rtf

FONTS = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset2 Symbol;}}"


def rtf(body):
    head = r"{\rtf1\ansi\ansicpg1252" + FONTS + r"{\info{\author Ann}}{\header Draft\par}"
    return (head + body + "}").encode("latin-1")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"{\deleted 6}{\revised 9}", "9"),
        (r"\v 6\v0 9", "9"),
        (r"\strike 6\plain 9", "9"),
        (r"{\*\annotation Is it 6?}9", "9"),
        (r"{\pict\pngblip 8950}9", "9"),
        (r"10{\super 6}", "10⁶"),
        (r"60 {\f2 m}g", "60 µg"),
        (r"caf\'e9 \u8364?5 \{<b>\}", "café €5 {<b>}"),
        ("\x93Ann\\rquote s\x94", "“Ann’s”"),
        (r"{\f1 \'e4\'e0}", "да"),
        (r"\u-10179?\u-8704?", "😀"),
        ("two\r\n days", "two days"),
        ("{\\loch\ntwo} {\\fs24\n20}{\\loch\n days}", "two 20 days"),  # as LibreOffice writes
        ("Ann\\rquote\ns", "Ann’s"),
        (r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul a link}}}', "a link"),
    ],
)
def test_a_sentence_reads_as_it_is_shown(source, text):
    content = read_rtf(rtf(f"It takes {source} in all."), "a.rtf")
    assert prose(content) == [f"It takes {text} in all."]


def test_blocks_are_labelled():
    body = (
        rf"\pard\outlinelevel1 Repairs\par\pard {TWO}\par"
        r"\pard\ls1{\listtext 1.\tab}Paint it\par\pard\ls1\ilvl1 Twice\par"
        r"\pard\intbl{\b Part}\cell{\b State}\cell\row Roof\cell All\par new\cell\row"
        r"\pard{\b Next steps}\par Sweep it."
    )
    assert outline(read_rtf(rtf(body), "a.rtf")) == [
        ("heading", 2, "Repairs"),
        ("paragraph", 0, TWO),
        ("list item", 1, "Paint it"),
        ("list item", 2, "Twice"),
        ("table", 0, "Part: Roof; State: All new"),
        ("heading", 6, "Next steps"),
        ("paragraph", 0, "Sweep it."),
    ]


def test_a_row_may_be_marked_as_the_header():
    body = r"\trowd\trhdr\intbl A\cell B\cell\row\trowd x\cell y\cell\row\pard Done"
    content = read_rtf(rtf(body), "a.rtf")
    assert outline(content) == [("table", 0, "A: x; B: y"), ("paragraph", 0, "Done")]


def test_raw_utf_8_is_read():
    assert prose(read_rtf("{\\rtf1 The café is open.}".encode(), "a.rtf")) == ["The café is open."]


def test_a_footnote_cuts_no_sentence():
    content = read_rtf(rtf(r"It opens{\footnote\pard " + TWO + "} in May."), "a.rtf")
    assert (prose(content), doubted(content, "footnote")) == (["It opens in May."], [TWO])


@pytest.mark.parametrize("name", ["a.rtf", "a.doc", "a.txt", "standard input"])
def test_rtf_is_known_by_its_content(name):
    assert read_document(rtf(TWO), name).text == TWO


def test_styles_give_the_title_and_the_contents():
    styles = r"{\stylesheet{\s1\fs20 Title;}{\s2\li190 toc 1;}{\s3 heading 2;}}"
    body = rf"\pard\s1 Pier report\par\pard\s2 Repairs 2\par\pard\s3 Repairs\par\pard {TWO}"
    content = read_rtf(rtf(styles + body), "a.rtf")
    assert content.title == "Pier report"
    assert [kind for kind, *_ in outline(content)] == [
        "heading",
        "contents",
        "heading",
        "paragraph",
    ]


@pytest.mark.parametrize(
    "unseen", [r"{\headerr{\shp{\*\shpinst{\shptxt DRAFT\par}}}}", r"{\deleted{\footnote Old.}}"]
)
def test_a_watermark_or_a_deleted_footnote_is_not_read(unseen):
    assert outline(read_rtf(rtf(unseen + TWO), "a.rtf")) == [("paragraph", 0, TWO)]
