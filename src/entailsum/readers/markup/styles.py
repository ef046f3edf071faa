"""What a page's CSS does to its text. turbohtml's own cascade skips @media and line-through."""

import re
from collections import defaultdict
from contextlib import suppress

from turbohtml import Document, Element, Text
from turbohtml.convert import SelectorError, css_specificity
from turbohtml.cssom import StyleDeclaration, StyleSheet

from entailsum.prose.symbols import in_font

# The classes are those of the common style sheets, which a saved page only links to.
DEFAULT_STYLES = """b, strong {font-weight: bold} .line-through {text-decoration: line-through}
    [hidden]:not([hidden=until-found]), dialog:not([open]), [popover], .hidden:not([class*=':']),
    .d-none:not([class*=-block], [class*=-inline], [class*=-flex]) {display: none}"""
AT_RULE = re.compile(r"@(?:media|layer|supports)([^{};@]*+)\{((?:[^{}]*+\{[^{}]*+\})*+)\s*\}")
NOT_A_DESKTOP = re.compile(r"print|speech|max-|<|prefers|portrait|not ")
HIDING = {  # the values with which each property hides or strikes out an element
    "display": "none",
    "visibility": "hidden|collapse",
    "text-decoration": ".*line-through.*",
    "text-decoration-line": ".*line-through.*",
    "left": r"-\d{4,}px|-\d{3,}em",
    "clip": r"rect\((?:[01](?:px)?[, ]*){4}\)",
}
SHIFTS = {  # the values of vertical-align and top that raise or lower text
    "sup": r"super|[2-9]\d%|\S* -0?\.[3-9]\d*em",
    "sub": r"sub|-[1-9]\d%|\S* 0?\.[2-9]\d*em",
}
SHRINKING = ("font-size", "opacity", "max-height")  # on a block, these also serve animations
PROPERTIES = {*HIDING, *SHRINKING, "vertical-align", "top", "font-weight", "font-family"}
INLINE = (10**6, 0, 0)  # the specificity of a style attribute
FEW_PARAGRAPHS = 5


def apply_styles(page: Document, stylesheet: str) -> None:
    """Put the effects of ``stylesheet``, and then of the page's own styles, into its tags."""
    own = [each.text for each in page.select("style:not([media=print], noscript *)")]
    css = re.sub("<!--|-->", "", "\n".join([DEFAULT_STYLES, stylesheet, *own]))
    css = AT_RULE.sub(lambda rule: "" if NOT_A_DESKTOP.search(rule[1]) else rule[2], css)
    most = max(FEW_PARAGRAPHS, len(page.select("p")) * 2 / 3)
    for element, style in cascade(page, css).items():
        if weight := style.get("font-weight"):
            element.attrs["data-bold"] = str(weight in ("bold", "600", "700"))
        if element.select_one("*") is None and "symbol" in style.get("font-family", ""):
            element.text = in_font(element.text, style["font-family"].strip("'\""))
        if is_hidden(element, style):
            is_whole_page = len(element.select("p")) > most  # a script shows it once it has loaded
            if not is_whole_page and not element.matches("html, body, :has(> math)"):
                element.tag = "del"  # but MathML stands in for the picture of a formula
        elif element.tag == "span":
            shift = f"{style.get('vertical-align', '')} {style.get('top', '')}"
            element.tag = next((tag for tag in SHIFTS if re.match(SHIFTS[tag], shift)), "span")
        elif element.tag == "div" and is_inline(element, style.get("display", "")):
            element.tag = "span"


def cascade(page: Document, css: str) -> dict[Element, dict[str, str]]:
    """The value that wins for each of PROPERTIES, on the elements for which any is set."""
    found = []
    for rule in [rule for rule in StyleSheet(css).rules if PROPERTIES.intersection(rule.style)]:
        for selector in re.split(r",(?![^(]{,200}\))", rule.selector_text):
            with suppress(ValueError, SelectorError):  # such as a::before, which is no element
                found.append((css_specificity(selector)[0], rule.style, page.select(selector)))
    for element in page.select("[style]"):
        found.append((INLINE, StyleDeclaration.parse(element.attr("style") or ""), [element]))
    styles: dict[Element, dict[str, str]] = defaultdict(dict)
    for element in page.select("font[face]"):
        styles[element]["font-family"] = (element.attr("face") or "").lower()
    for is_important in (False, True):
        for _, declared, elements in sorted(found, key=lambda each: each[0]):
            for name in PROPERTIES.intersection(declared) if elements else ():
                for element in elements if declared.important(name) == is_important else ():
                    styles[element][name] = declared[name].lower()
    return styles


def is_hidden(element: Element, style: dict[str, str]) -> bool:
    """Whether an element's style hides it or strikes it out."""
    if any(re.fullmatch(HIDING[name], value) for name, value in style.items() if name in HIDING):
        return True
    is_shrunk = any(style.get(name) in ("0", "0px", "0pt", "0em") for name in SHRINKING)
    return is_shrunk and element.tag == "span" and element.select_one("*") is None


def is_inline(div: Element, display: str) -> bool:
    """Whether a div runs on with the text round it."""
    follows_text = isinstance(div.previous_sibling, Text) and div.previous_sibling.data.strip()
    return display == "inline" or bool(follows_text and display.startswith("inline"))
