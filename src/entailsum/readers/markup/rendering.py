"""HTML to a tree that holds only what a browser shows, written as plain text can write it."""

import re

import turbohtml
from turbohtml import Document, Element, Text

from entailsum.prose.symbols import PICTURE_MARK, subscript, superscript
from entailsum.readers.markup.styles import apply_styles

BLOCK_TAGS = """body, p, div, h1, h2, h3, h4, h5, h6, li, ul, ol, dl, dt, dd, blockquote, pre, hr,
    section, article, main, header, footer, nav, aside, form, fieldset, details, summary, center,
    address, figure, figcaption, table, caption, tr, td, th, math[display=block]"""
UNSEEN = r"""script, style, body title, template, noscript, noframes, svg, iframe, video, audio,
    select, textarea, rt, rp, del, s, strike, [role=tooltip], [class*=visually][class*=hidden i],
    .sr-only, .screen-reader-text, .headerlink, .mw-editsection, annotation, annotation-xml,
    .katex-html, mjx-container > [aria-hidden], [epub\:type~=pagebreak], [role=doc-pagebreak]"""
NOTE_MARKS = r"""sup:has(a[href]), [epub\:type~=noteref], [role=doc-noteref], .footnote-reference,
    span.sidenote, span.ltx_note"""
SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][\w:]*+)(\s[^<>]*)?/>")  # XHTML's, open in HTML
LINEAR_FORMS = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}
LINEAR_FORMS |= {"msqrt": "√{}", "mroot": "{}^(1/{})"}
PICTURES = "img:not([alt=''], [aria-hidden], :has(> math) + *)"  # not ornaments or doubles
WRITTEN_PICTURES = "[alt]:is([class*=math i], [class*=latex i], [class*=emoji], .math *)"


def render(html: str, stylesheet: str = "") -> Document:
    """Parse HTML, and apply first ``stylesheet`` and then its own styles."""
    page = turbohtml.parse(SELF_CLOSED.sub(r"<\1\2></\1>", html))
    apply_styles(page, stylesheet)
    for formula in page.select("script[type='math/tex']"):  # MathJax shows it
        formula.tag = "span"
    page.remove(UNSEEN)
    for element in page.select("mfenced"):  # brackets, as Word and older converters write them
        for item in element.select(":scope > * + *"):
            item.insert_before(Text(","))
        element.insert(0, Text(element.attr("open", "(") or ""))
        element.append(Text(element.attr("close", ")") or ""))
    for element in reversed(page.select(", ".join(LINEAR_FORMS))):
        parts = [child.text.strip() for child in element if isinstance(child, Element)]
        parts = ["".join(parts)] if element.tag == "msqrt" else [*parts, "", "", ""]
        parts = [part if len(part) < 2 or part.isdigit() else f"({part})" for part in parts]
        element.text = LINEAR_FORMS[element.tag].format(*parts)
    for picture in page.select(PICTURES):
        picture.text = picture.matches(WRITTEN_PICTURES) and picture.attr("alt") or PICTURE_MARK
    for element in page.select(f"sup, sub, {NOTE_MARKS}"):
        before = next((node for node in element.preceding if isinstance(node, Text)), Text(""))
        on_the_line = subscript if element.tag == "sub" else superscript
        link = element.closest("a[href]")
        is_mark = element.matches(NOTE_MARKS) or link and link.text.strip() == element.text.strip()
        element.text = "" if is_mark else on_the_line(before.data, element.text)
        if is_mark and len(before.data) > 1:  # "as shown [1], it" keeps no space before its comma
            before.data = before.data.rstrip(" ")
    for element in page.select("q"):
        element.text = f"“{element.text}”"
    return page.strip_tags("q, sup, sub, time, math *, math:not([display=block])")
