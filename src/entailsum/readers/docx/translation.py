"""Word's XML as HTML, and its equations as MathML."""

import re
from dataclasses import dataclass, field
from html import escape

from entailsum.prose.symbols import PICTURE_MARK, in_font
from entailsum.readers.archive import Xml, attribute
from entailsum.readers.docx.styles import ON, Look, Styles, is_on, paragraph_tags

SKIPPED = {"del", "moveFrom", "rt", "Fallback", "formulas", "sdtPr", "pPr", "rPr", "tcPr"}
HTML_FORMS = {
    "tr": "<tr>{}</tr>",
    "hyperlink": "<a href=#>{}</a>",
    "br": "<br>",
    "cr": "<br>",
    "tab": " ",
    "ptab": " ",
    "noBreakHyphen": "-",
    "object": PICTURE_MARK,  # such as an old-style equation
    "inline": PICTURE_MARK,
    "oMathPara": "<pre>{}</pre>",
    "oMath": "<math>{}</math>",
    "f": "<mfrac>{}</mfrac>",
    "sSup": "<msup>{}</msup>",
    "sSub": "<msub>{}</msub>",
    "sSubSup": "<msubsup>{}</msubsup>",
    **dict.fromkeys(("num", "den", "e", "deg", "sub", "sup"), "<mrow>{}</mrow>"),
}
SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{2,3}) \\f "(.*?)"')  # SYMBOL 109 \f "Symbol" is µ
LEAST_RISE = 4  # half-points: text that is raised by hand this far is a superscript
BLANK = "___"  # stands for "Click or tap here to enter text." in a form


@dataclass
class Translator:
    """Writes one document as HTML.

    Attributes:
        styles: the document's styles.
        footnotes: the footnotes and endnotes that are still to be written, by tag and identifier.
        waiting: the HTML of notes and text boxes, which wait so as not to cut a sentence in two.
        in_table: how many tables are open.
    """

    styles: Styles
    footnotes: dict[tuple[str, str], Xml]
    waiting: list[str] = field(default_factory=list)
    in_table: int = 0

    def document(self, body: Xml) -> str:
        """Return the HTML of a document's body."""
        html = self.html(body, {}) + self.released()
        for tag in (
            "sup",
            "sub",
            "b",
            "i",
        ):  # Word cuts text into runs at random, even "-1" and "2"
            html = html.replace(f"</{tag}><{tag}>", "")
        return html

    def html(self, element: Xml, look: Look) -> str:
        """Return the HTML of an element and all that it holds, given the look that it inherits."""
        tag = element.tag
        if tag == "r":
            return self.run(element, look)
        if tag in ("t", "sym", "instrText", "ddList"):
            return text_html(shown_text(element, look), look)
        if tag == "p":
            return self.paragraph(element)
        if tag == "tbl":
            return self.table(element)
        if tag == "tc":
            return self.cell(element)
        if tag in ("footnoteReference", "endnoteReference"):
            key = (tag.removesuffix("Reference"), attribute(element, "id"))
            return self.put_off(self.footnotes.pop(key, ()), "footnote")
        if tag == "txbxContent":
            return self.put_off(element, "text-box")
        if tag == "tr" and element.find("trPr/del") is not None:
            return ""
        if tag == "sdt" and is_on(element.find("sdtPr/showingPlcHdr")):
            return BLANK
        if tag in ("rad", "d", "nary"):
            return formula_html(element, self.parts(element, look))
        return HTML_FORMS.get(tag, "{}").format("".join(self.parts(element, look)))

    def parts(self, element: Xml, look: Look) -> list[str]:
        """Return the HTML of each of an element's children."""
        return [self.html(child, look) for child in element if child.tag not in SKIPPED]

    def run(self, run: Xml, paragraph: Look) -> str:
        """Return the HTML of a run, which is a piece of text with one look."""
        look = self.styles.of_run(run, paragraph)
        if self.styles.is_unseen(run, look):
            return ""
        html = "".join(self.parts(run, look))
        if look.get("sz") != paragraph.get("sz") and not html.startswith(("<sup>", "<sub>")):
            return f"<span{size_attribute(look)}>{html}</span>"
        return html

    def paragraph(self, paragraph: Xml) -> str:
        """Return the HTML of a paragraph, followed by its notes and text boxes."""
        look = self.styles.of_paragraph(paragraph)
        html = "".join(self.parts(paragraph, look))
        if not runs_on(paragraph.getprevious()):
            html = f"<div{size_attribute(look)}>{paragraph_tags(look)}{html}"
        return html if runs_on(paragraph) else f"{html}</div>{self.released()}"

    def table(self, table: Xml) -> str:
        """Return the HTML of a table, followed by its notes and text boxes."""
        self.in_table += 1
        rows = "".join(self.parts(table, {}))
        self.in_table -= 1
        return f"<table>{rows}</table>{self.released()}"

    def cell(self, cell: Xml) -> str:
        """Return the HTML of a cell, with a mark if it is merged with the cell above it."""
        tag = "th" if self.styles.is_header_row(cell.getparent()) else "td"
        columns = attribute(cell.find("tcPr/gridSpan"))
        span = f" colspan={int(columns)}" if columns.isdecimal() else ""
        merge = cell.find("tcPr/vMerge")
        merged = " data-merged" if merge is not None and attribute(merge) != "restart" else ""
        return f"<{tag}{span}{merged}>{''.join(self.parts(cell, {}))}</{tag}>"

    def put_off(self, element: Xml, class_name: str) -> str:
        """Keep the HTML of a note or a text box for the end of the paragraph."""
        inner = Translator(self.styles, self.footnotes)
        self.waiting.append(f"<div class={class_name}>{''.join(inner.parts(element, {}))}</div>")
        return ""

    def released(self) -> str:
        """Return the HTML that has been waiting, unless a table is still open."""
        if self.in_table:
            return ""
        html = "".join(self.waiting)
        self.waiting.clear()
        return html


def shown_text(element: Xml, look: Look) -> str:
    """Return a run's text or symbol, or the entry that is chosen in a form's list."""
    if element.tag == "sym":
        code = int(attribute(element, "char") or "20", 16)
        return in_font(chr(code), attribute(element, "font"))
    if element.tag == "instrText":  # a field's instruction is not shown, except for this old one
        symbol = SYMBOL_FIELD.match(element.text or "")
        return in_font(chr(int(symbol[1])), symbol[2]) if symbol else ""
    if element.tag == "ddList":
        return element.xpath("string(listEntry[sum(../result/@*) + 1]/@*)")
    return in_font(element.text or "", look.get("font", ""))


def text_html(text: str, look: Look) -> str:
    """Return text in the tags for its look."""
    html = escape(text)
    position = look.get("position", "")
    is_raised = position.isdecimal() and int(position) >= LEAST_RISE
    if look.get("vertAlign") == "superscript" or (is_raised and text.strip(" +−-,").isdecimal()):
        return f"<sup>{html}</sup>"
    if look.get("vertAlign") == "subscript":
        return f"<sub>{html}</sub>"
    if look.get("i") in ON or look.get("u", "none") != "none":
        html = f"<i>{html}</i>"
    return f"<b>{html}</b>" if look.get("b") in ON else html


def formula_html(element: Xml, parts: list[str]) -> str:
    """Return the MathML of a root, of brackets, or of a sum or an integral."""
    if element.tag == "rad":
        if element.xpath("normalize-space(deg)"):
            return f"<mroot>{''.join(reversed(parts))}</mroot>"
        return f"<msqrt>{''.join(parts)}</msqrt>"
    signs = {sign.tag: escape(attribute(sign)) for sign in element.iterfind("*/*")}
    if element.tag == "nary":
        limits = "".join(parts[:-1])
        term = "".join(parts[-1:])
        return f"<msubsup><mo>{signs.get('chr', '∫')}</mo>{limits}</msubsup> {term}"
    return signs.get("begChr", "(") + ", ".join(filter(None, parts)) + signs.get("endChr", ")")


def size_attribute(look: Look) -> str:
    """Return the HTML attribute for the size of the type, which Word gives in half-points."""
    size = look.get("sz", "")
    return f" data-size={int(size) / 2}" if size.isdecimal() else ""


def runs_on(paragraph: Xml) -> bool:
    """Return True if a paragraph has text and its end was deleted, which joins it to the next."""
    if paragraph is None or paragraph.find("pPr/rPr/del") is None:
        return False
    return bool(paragraph.xpath("(r | ins/r)/t"))
