"""HTML to a tree that holds only what a browser shows, written as plain text can write it."""

import re

from entailsum.prose.punctuation import join_unspaced_lines
from entailsum.prose.symbols import PICTURE_MARK, UNKNOWN, subscript, superscript
from entailsum.readers.markup.dom import Element, is_element, parse, text_before
from entailsum.readers.markup.styles import apply_styles

LINE_BREAK = "\0"  # stands for <br>, since a newline in HTML is only a space
BLOCK_TAGS = """body, p, div, h1, h2, h3, h4, h5, h6, li, ul, ol, dl, dt, dd, blockquote, pre, hr,
    section, article, main, header, footer, nav, aside, form, fieldset, details, summary, center,
    address, figure, figcaption, table, caption, tr, td, th, math[display=block]"""
UNSEEN = r"""script, style, body title, template, noscript, noframes, svg, iframe, video, audio,
    select, textarea, rt, rp, del, s, strike, [role=tooltip], [class*=visually][class*=hidden i],
    .sr-only, .screen-reader-text, .headerlink, .mw-editsection, annotation, annotation-xml,
    .katex-html, mjx-container > [aria-hidden], [role=doc-backlink], .footnote-backref"""
PRINTED_PAGE_NUMBERS = r"""[epub\:type~=pagebreak], [role=doc-pagebreak], .star-pagination,
    :is(span, a):is([class*=pagenum i], [class*=page-num i], [class*=page_num i], .page-label,
        .pagebreak, .page-break, .pageno, .page-no, .pgnum, .pb, .linenum)"""
LONGEST_PAGE_NUMBER = 20  # characters; a mark that was left open holds the page's text instead
NOTE_MARKS = r"""sup:has(a[href]), [epub\:type~=noteref], [role=doc-noteref], .footnote-reference,
    span.sidenote, span.ltx_note"""
LINEAR_FORMS = {  # how MathML's constructions are written on one line
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "msqrt": "√{}",
    "mroot": "{}^(1/{})",
}
PICTURES = "img:not([alt=''], [aria-hidden], :has(> math) + *)"  # not ornaments or doubles
WRITTEN_PICTURES = "[alt]:is([class*=math i], [class*=latex i], [class*=emoji], .math *)"
PICTURE_IN_SENTENCE = re.compile(rf"(?<=[\w,] ){PICTURE_MARK}+(?= ?[a-z\d.,])")


def render(html: str, stylesheet: str = "") -> Element:
    """Parse HTML, and apply first ``stylesheet`` and then the page's own styles."""
    root = parse(html)
    apply_styles(root, stylesheet)
    for formula in root.select("script[type='math/tex']"):  # MathJax shows it
        formula.tag = "span"
    root.remove(UNSEEN)
    for page_number in root.select(PRINTED_PAGE_NUMBERS):
        if len(page_number.text.strip()) <= LONGEST_PAGE_NUMBER:
            page_number.text = ""
    write_formulas(root)
    for picture in root.select(PICTURES):
        is_written = picture.matches(WRITTEN_PICTURES)
        picture.text = picture.attr("alt", "") if is_written else PICTURE_MARK
    write_raised_text(root)
    for quotation in root.select("q"):
        quotation.text = f"“{quotation.text}”"
    for line_break in root.select("br"):
        line_break.text = LINE_BREAK
    root.strip_tags("q, sup, sub, time, math *, math:not([display=block])")
    return root


def write_formulas(root: Element) -> None:
    """Write each MathML formula on one line, as in ``1/(x+1)``."""
    for element in reversed(root.select(", ".join(["mfenced", *LINEAR_FORMS]))):  # inner ones first
        parts = [child.text.strip() for child in element.children if is_element(child)]
        if element.tag == "mfenced":  # brackets, as older converters write them
            element.text = element.attr("open", "(") + ",".join(parts) + element.attr("close", ")")
            continue
        if element.tag == "msqrt":
            parts = ["".join(parts)]
        parts = [part if len(part) < 2 or part.isdigit() else f"({part})" for part in parts]
        form = LINEAR_FORMS[element.tag]
        missing = [""] * form.count("{}")
        element.text = form.format(*parts, *missing)


def write_raised_text(root: Element) -> None:
    """Put superscripts and subscripts on the line, and remove the marks that link to notes."""
    for element in root.select(f"sup, sub, {NOTE_MARKS}"):
        before = text_before(element)
        link = element.closest("a[href]")
        is_whole_link = link is not None and link.text.strip() == element.text.strip()
        if is_whole_link or element.matches(NOTE_MARKS):
            element.text = ""
            if len(before.data) > 1:  # "as shown [1], it" keeps no space before its comma
                before.data = before.data.rstrip(" ")
        elif element.tag == "sub":
            element.text = subscript(before.data, element.text)
        else:
            element.text = superscript(before.data, element.text)


def tidy(text: str) -> str:
    """Return text with a browser's spacing. A picture inside a sentence becomes UNKNOWN."""
    if not text.isascii():
        text = join_unspaced_lines(text).replace("\xad", "").replace("\u200b", "")
        text = PICTURE_IN_SENTENCE.sub(UNKNOWN, " ".join(text.split())).replace(PICTURE_MARK, "")
    return "\n".join([" ".join(line.split()) for line in text.split(LINE_BREAK)]).strip()
