"""Word documents, as they read with every tracked change accepted. Their XML is made HTML."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from lxml import etree

from entailsum.prose.blocks import Content
from entailsum.prose.symbols import PICTURE_MARK, in_font
from entailsum.readers.archive import opened
from entailsum.readers.markup.elements import page_blocks, title_of
from entailsum.readers.markup.rendering import render

OLE_HEADER = b"\xd0\xcf\x11\xe0"  # the wrapper of both locked and pre-2007 Word files
SKIPPED = {"del", "moveFrom", "rt", "Fallback", "formulas", "sdtPr", "pPr", "rPr"}
HTML_FORMS = {  # what each of Word's tags is in HTML or MathML
    **{"tbl": "<table>{}</table>", "tr": "<tr>{}</tr>", "tab": " "},
    **{"br": "<br>", "cr": "<br>", "ptab": " ", "noBreakHyphen": "-", "oMath": "<math>{}</math>"},
    **{"oMathPara": "<pre>{}</pre>", "f": "<mfrac>{}</mfrac>", "sSup": "<msup>{}</msup>"},
    **{"sSub": "<msub>{}</msub>", "sSubSup": "<msubsup>{}</msubsup>", "rad": "<msqrt>{}</msqrt>"},
    **{"hyperlink": "<a href=#>{}</a>"},
    **dict.fromkeys(("object", "inline"), PICTURE_MARK),  # such as an old-style equation
    **dict.fromkeys(("num", "den", "e", "deg", "sub", "sup"), "<mrow>{}</mrow>"),
}
STYLE_TAGS = {  # Word stores its own styles' names in English, whatever language it shows
    "title": "<h1 class=title>",
    "subtitle|.*caption.*": "<figcaption>",
    r"(toc|contents|index) ?(\d|heading)|table of (figures|authorities)": "<p class=toc>",
    ".*bibliography.*": "<p class=references>",
    "author|date": "<footer>",
    "(source )?code|.*preformatted.*": "<pre>",
    **{f"heading ?{level}": f"<h{min(level, 6)}>" for level in range(1, 10)},
}
SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{2,3}) \\f "(.*?)"')  # as old versions of Word wrote one
MAY_BE_SHADED = "ancestor::tc | ancestor::txbxContent | /*/background"
LEAST_RISE = 4  # half-points: text raised by hand this far is a superscript
ON = ("", "1", "true", "on")
LEVELS = {str(stored): stored + 1 for stored in range(9)}  # of lists and outlines; 9 is body text
LONGEST_STYLE_CHAIN = 10
TEXT_BOXES = "descendant::txbxContent[ancestor::p and not(ancestor::Fallback or ancestor::del)]"
MAIN_PART = "*[substring-after(@Type, 'relationships/') = 'officeDocument']/@Target"
SETTINGS = etree.XPath("name | basedOn | pPr/* | pPr/numPr/* | rPr/*")
Settings = dict[str, str]  # the properties of a style, paragraph or run, by tag


def read_docx(data: bytes, name: str) -> Content:
    """The blocks of a Word document's body and footnotes. ``name`` is for messages."""
    if data.startswith(OLE_HEADER):
        raise ValueError(
            f"{name} is locked with a password, or is an old .doc file: "
            "save it as DOCX without a password"
        )
    with opened(data, name, "a Word document") as archive:
        paths = archive.xml("_rels/.rels").xpath(MAIN_PART)
        body = archive.xml([*paths, "word/document.xml"][0].lstrip("/")).findall("body")[0]
        styles = {value(each, "styleId"): settings(each) for each in archive.xml("word/styles.xml")}
        footnotes = [archive.xml(f"word/{part}.xml") for part in ("footnotes", "endnotes")]
    for _ in range(LONGEST_STYLE_CHAIN):
        styles = {key: styles.get(own.get("basedOn", ""), {}) | own for key, own in styles.items()}
    for box in reversed(body.xpath(TEXT_BOXES)):
        next(box.iterancestors("p")).addnext(box)  # or it would cut a sentence in two
    parts = [as_html(part, styles, {}) for part in (body, *footnotes)]
    page = render(re.sub(r"</(su[pb]|b)><\1>", "", "{}<div class=footnotes>{}{}".format(*parts)))
    blocks = page_blocks(page)
    titles = [" ".join(each.text.split()) for each in page.select(".title")]
    notes = [f"{name} embeds a file that was not read"] if body.xpath(".//altChunk") else []
    return Content(blocks, " ".join(titles[:1]) or title_of(blocks), notes)


def as_html(element: Any, styles: dict[str, Settings], look: Settings) -> str:
    """An element and all that it holds as HTML, given the settings that it inherits."""
    if element.tag in ("p", "r"):
        own = settings(element)
        look = look | styles.get(own.get("pStyle") or own.get("rStyle") or "none", {}) | own
    if is_unseen(element, look):
        return ""
    if element.tag in ("t", "sym", "instrText", "ddList"):
        return text_html(element, look)
    if element.tag == "sdt" and element.find("sdtPr/showingPlcHdr") is not None:
        return "___"  # a form's blank, where Word shows "Click or tap here to enter text."
    inner = [as_html(child, styles, look) for child in element if child.tag not in SKIPPED]
    if element.tag == "p":
        start = "" if runs_on(element.getprevious()) else "<div>" + paragraph_tag(look)
        return start + "".join(inner) + ("" if runs_on(element) else "</div>")
    if element.tag == "tc":
        tag = "th" if element.xpath("../trPr/tblHeader") else "td"
        span = element.xpath("string(tcPr/gridSpan/@*)")
        return f"<{tag}{f' colspan={int(span)}' if span else ''}>{''.join(inner)}</{tag}>"
    if element.tag == "rad" and element.xpath("normalize-space(deg)"):
        return f"<mroot>{''.join(reversed(inner))}</mroot>"
    if element.tag in ("d", "nary"):  # an equation's brackets, or its sum or integral sign
        signs = {each.tag: escape(value(each)) for each in element.iterfind("*/*")}
        if element.tag == "nary":
            limits, term = "".join(inner[:-1]), "".join(inner[-1:])
            return f"<msubsup><mo>{signs.get('chr', '∫')}</mo>{limits}</msubsup> {term}"
        return signs.get("begChr", "(") + ", ".join(filter(None, inner)) + signs.get("endChr", ")")
    return HTML_FORMS.get(element.tag, "{}").format("".join(inner))


def is_unseen(element: Any, look: Settings) -> bool:
    """Whether this is a deleted row, or a run that is hidden, struck out or white on white."""
    if element.tag != "r":
        return element.tag == "tr" and element.find("trPr/del") is not None
    is_white = look.get("color") == "FFFFFF" and "shd" not in look and "highlight" not in look
    if is_white and not element.xpath(MAY_BE_SHADED):
        return True
    return look.get("vanish") in ON or look.get("strike") in ON or look.get("dstrike") in ON


def text_html(element: Any, look: Settings) -> str:
    """A run's text or symbol, or the entry that is chosen in a form's list."""
    text, font = element.text or "", look.get("rFonts", "")
    if element.tag == "sym":
        text, font = chr(int(value(element, "char") or "20", 16)), value(element, "font")
    elif element.tag == "instrText":
        field = SYMBOL_FIELD.match(text)
        text, font = (chr(int(field[1])), field[2]) if field else ("", "")
    elif element.tag == "ddList":
        text = element.xpath("string(listEntry[sum(../result/@*) + 1]/@*)")
    html = escape(in_font(text, font))
    is_raised = look.get("position", "").isdecimal() and int(look["position"]) >= LEAST_RISE
    if look.get("vertAlign") == "superscript" or is_raised and text.strip("+−-").isdecimal():
        return f"<sup>{html}</sup>"
    if look.get("vertAlign") == "subscript":
        return f"<sub>{html}</sub>"
    return f"<b>{html}</b>" if look.get("b") in ON else html


def paragraph_tag(look: Settings) -> str:
    """The HTML tags that say what a paragraph is."""
    tag = style_tag(look.get("name") or look.get("pStyle", ""))
    if tag == "<p>" and look.get("outlineLvl") in LEVELS:
        tag = f"<h{min(LEVELS[look['outlineLvl']], 6)}>"
    depth = 0 if look.get("numId", "0") == "0" else LEVELS.get(look.get("ilvl", ""), 1)
    return "<ul><li>" * depth + tag


@lru_cache
def style_tag(name: str) -> str:
    """The HTML tag for a style."""
    return next(
        (tag for names, tag in STYLE_TAGS.items() if re.fullmatch(names, name, re.I)), "<p>"
    )


def runs_on(paragraph: Any) -> bool:
    """Whether a paragraph has text and its end was deleted, which joins it to the next."""
    if paragraph is None or paragraph.find("pPr/rPr/del") is None:
        return False
    return bool(paragraph.xpath("(r | ins/r)/t"))


def settings(element: Any) -> Settings:
    """The properties that a style, paragraph or run sets itself."""
    return {each.tag: value(each) or value(each, "ascii") for each in SETTINGS(element)}


def value(element: Any, key: str = "val") -> str:
    """An attribute in any namespace."""
    return next((text for name, text in element.items() if name.endswith("}" + key)), "")
