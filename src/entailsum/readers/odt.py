"""OpenDocument texts, as they read with every tracked change accepted. Their XML is made HTML."""

from html import escape

from entailsum.prose.blocks import Content
from entailsum.prose.symbols import PICTURE_MARK
from entailsum.readers.archive import RefusedError, Xml, attribute, opened
from entailsum.readers.docx.styles import DEEPEST_HEADING, LONGEST_STYLE_CHAIN, style_tag
from entailsum.readers.markup.pages import Page

SKIPPED = {
    *("tracked-changes", "annotation", "note-citation", "hidden-text", "ruby-text"),
    *("covered-table-cell", "table-of-content-source", "forms", "title", "desc", "binary-data"),
}
HTML_FORMS = {
    "list": "<ul>{}</ul>",
    "list-item": "<li>{}</li>",
    "table": "<table>{}</table>",
    "table-header-rows": "<thead>{}</thead>",
    "table-row": "<tr>{}</tr>",
    "a": "<a href=#>{}</a>",
    "line-break": "<br>",
    "s": " ",
    "tab": " ",
    "object": PICTURE_MARK,  # such as a formula
    "bibliography": "<div class=references>{}</div>",
    **dict.fromkeys(("table-of-content", "alphabetical-index"), "<div class=toc>{}</div>"),
    **dict.fromkeys(("illustration-index", "table-index"), "<div class=toc>{}</div>"),
}
PUT_OFF = {"note-body": "footnote", "text-box": "text-box"}  # with their classes in HTML

Styles = dict[str, dict[str, str]]  # each style's properties, by the style's name


def read_odt(data: bytes, name: str) -> Content:
    """Return the blocks of an OpenDocument text. ``name`` is for messages."""
    with opened(data, name, "an OpenDocument text") as archive:
        if archive.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
            raise RefusedError(f"{name} is locked with a password: save a copy without it")
        content = archive.xml("content.xml")
        styles = read_styles([archive.xml("styles.xml"), content])
        html = as_html(content.findall("body/text")[0], styles, [])
        stated_title = archive.xml("meta.xml").findtext("meta/title", "")
    page = Page(html)
    return Content(page.blocks(), page.styled_title() or stated_title)


def read_styles(parts: list[Xml]) -> Styles:
    """Return the properties of each style, with those that it inherits, and its HTML tag."""
    styles = {}
    for style in [style for part in parts for style in part.iter("style")]:
        name = attribute(style, "name")
        items = [
            item for element in style.iter("style", "text-properties") for item in element.items()
        ]
        styles[name] = {key.rpartition("}")[2]: value for key, value in items}
        tag = style_tag(name.replace("_20_", " "))
        if tag != "<p>":
            styles[name]["tag"] = tag
    for _ in range(LONGEST_STYLE_CHAIN):
        parents = {
            name: styles.get(own.get("parent-style-name", ""), {}) for name, own in styles.items()
        }
        styles = {name: parents[name] | own for name, own in styles.items()}
    return styles


def as_html(element: Xml, styles: Styles, waiting: list[str]) -> str:
    """Return an element as HTML. Its notes and text boxes go to ``waiting``, to follow it."""
    if element.tag in SKIPPED or (
        element.tag == "section" and attribute(element, "display") == "none"
    ):
        return ""
    own_waiting = [] if element.tag in PUT_OFF else waiting
    parts = [escape(element.text or "")]
    for child in element:
        parts.append(as_html(child, styles, own_waiting) + escape(child.tail or ""))
        if element.tag in ("text", "section", *PUT_OFF):
            parts += own_waiting
            own_waiting.clear()
    html = "".join(parts)
    style = styles.get(attribute(element, "style-name"), {})
    if element.tag in PUT_OFF:
        waiting.append(f"<div class={PUT_OFF[element.tag]}>{html}</div>")
        return ""
    if element.tag == "span":
        return styled(html, style)
    if element.tag == "h":
        level = min(int(attribute(element, "outline-level") or 1), DEEPEST_HEADING)
        return f"<h{level}>{styled(html, style)}</h{level}>"
    if element.tag == "p":
        return f"<div>{style.get('tag', '<p>')}{styled(html, style)}</div>"
    if element.tag == "table-cell":
        columns = int(attribute(element, "number-columns-spanned") or 1)
        rows = int(attribute(element, "number-rows-spanned") or 1)
        return f"<td colspan={columns} rowspan={rows}>{html}</td>"
    return HTML_FORMS.get(element.tag, "{}").format(html)


def styled(html: str, style: dict[str, str]) -> str:
    """Return HTML in the tags for its style, or nothing if the style hides it or strikes it out."""
    if style.get("display") == "none" or style.get("text-line-through-style", "none") != "none":
        return ""
    if style.get("font-name") == "Symbol":
        html = f"<font face=Symbol>{html}</font>"
    position = style.get("text-position", "0")  # such as "super 58%" or "-33% 58%"
    if not position.startswith("0"):
        return f"<sub>{html}</sub>" if position.startswith(("sub", "-")) else f"<sup>{html}</sup>"
    attributes = ""
    if "font-weight" in style:
        attributes += f" data-bold={style['font-weight'] == 'bold'}"
    if style.get("font-size", "").endswith("pt"):
        attributes += f" data-size={float(style['font-size'].removesuffix('pt'))}"
    return f"<span{attributes}>{html}</span>"
