"""OpenDocument texts, on invented files."""

import pytest
from reader_samples import ONE, TWO, doubted, outline, prose, zipped

from entailsum.documents import read_document
from entailsum.readers.odt import read_odt

NAMESPACES = " ".join(f'xmlns:{name}="{name}"' for name in ("o", "t", "s", "table", "draw"))
STYLES = {
    "Hidden": 't:display="none"',
    "Struck": 's:text-line-through-style="solid"',
    "Up": 's:text-position="super 58%"',
    "Level": 's:text-position="0% 100%"',
    "Greek": 's:font-name="Symbol"',
    "Title": 's:font-weight="bold"',
}


def odt(body, **more):
    styles = '<s:style s:name="P1" s:parent-style-name="Title"/>'
    for name, properties in STYLES.items():
        styles += f'<s:style s:name="{name}"><s:text-properties {properties}/></s:style>'
    content = f"<o:d {NAMESPACES}>{styles}<o:body><o:text>{body}</o:text></o:body></o:d>"
    return zipped({"content.xml": content, "vnd.oasis.opendocument.text": "", **more})


def cells(*texts):
    inner = "".join(f"<table:table-cell><t:p>{text}</t:p></table:table-cell>" for text in texts)
    return f"<table:table-row>{inner}</table:table-row>"


def test_blocks_are_labelled():
    body = f"""<t:p t:style-name="P1">Pier report</t:p>
        <t:table-of-content><t:index-body><t:p>Repairs 2</t:p></t:index-body></t:table-of-content>
        <t:h t:outline-level="2">Repairs</t:h><t:p>{ONE}</t:p>
        <t:list><t:list-item><t:p>Paint it</t:p>
        <t:list><t:list-item><t:p>Twice</t:p></t:list-item></t:list></t:list-item></t:list>
        <table:table><table:table-header-rows>{cells("Part", "State")}</table:table-header-rows>
        {cells("Roof", "New")}</table:table>"""
    content = read_odt(odt(body), "a.odt")
    assert content.title == "Pier report"
    assert outline(content) == [
        ("heading", 1, "Pier report"),
        ("contents", 0, "Repairs 2"),
        ("heading", 2, "Repairs"),
        ("paragraph", 0, ONE),
        ("list item", 1, "Paint it"),
        ("list item", 2, "Twice"),
        ("table", 0, "Part: Roof; State: New"),
    ]


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ('<t:span t:style-name="Hidden">6</t:span>9', "9"),
        ('<t:span t:style-name="Struck">6</t:span>9', "9"),
        ("<o:annotation><t:p>Is it 6?</t:p></o:annotation>9", "9"),
        ('10<t:span t:style-name="Up">6</t:span>', "10⁶"),
        ('10<t:span t:style-name="Level">6</t:span>', "106"),
        ('60 <t:span t:style-name="Greek">m</t:span>g', "60 µg"),
        ("two<t:s/>days<t:tab/>&lt;b&gt;", "two days <b>"),
    ],
)
def test_a_sentence_reads_as_it_is_shown(xml, text):
    content = read_odt(odt(f"<t:p>It takes {xml} in all.</t:p>"), "a.odt")
    assert prose(content) == [f"It takes {text} in all."]


def test_deleted_text_and_hidden_sections_are_not_read():
    deleted = f"<t:tracked-changes><t:deletion><t:p>{TWO}</t:p></t:deletion></t:tracked-changes>"
    hidden = f'<t:section t:display="none"><t:p>{TWO}</t:p></t:section>'
    assert read_document(odt(f"{deleted}<t:p>{ONE}</t:p>{hidden}"), "standard input").text == ONE


def test_a_footnote_cuts_no_sentence():
    body = f"<t:note-body><t:p>{TWO}</t:p></t:note-body>"
    note = f"<t:note><t:note-citation>1</t:note-citation>{body}</t:note>"
    content = read_odt(odt(f"<t:p>{ONE[:20]}{note}{ONE[20:]}</t:p>"), "a.odt")
    assert (prose(content), doubted(content, "footnote")) == ([ONE], [TWO])


def test_a_locked_file_is_refused():
    locked = odt("", **{"META-INF/manifest.xml": "<m><file><encryption-data/></file></m>"})
    with pytest.raises(ValueError, match="a.odt is locked with a password"):
        read_odt(locked, "a.odt")
