"""What a page's CSS does to its text: it hides it, raises it, or sets it in bold or large type."""

import re
from collections import defaultdict

from entailsum.prose.symbols import in_font
from entailsum.readers.markup.dom import Element, css_rules, is_text

# The classes are those of the common style sheets, which a saved page only links to.
DEFAULT_STYLES = """b, strong {font-weight: bold} .line-through {text-decoration: line-through}
    i, em {font-style: italic} u {text-decoration: underline}
    [hidden]:not([hidden=until-found]), dialog:not([open]), [popover], .hidden:not([class*=':']),
    .d-none:not([class*=-block], [class*=-inline], [class*=-flex]) {display: none}"""
CONDITIONAL_RULES = re.compile(  # @media print { p {display: none} }
    r"""@(?:media|layer|supports) (?P<condition> [^{};@]*+ )
    \{ (?P<rules> (?:[^{}]*+ \{ [^{}]*+ \})*+ ) \s* \}""",
    re.VERBOSE,
)
NOT_A_DESKTOP = ("print", "speech", "max-", "<", "prefers", "portrait", "not ")
LENGTH = re.compile(r"(-?\d*\.?\d+)(px|pt|em|%|)")
POINTS = {"pt": 1, "px": 0.75, "em": 12, "%": 0.12, "": 1}  # in one of each unit, in 12-point type
OFF_THE_SCREEN = -700  # points to the left
LEAST_SHIFT = 2.4  # points by which a superscript is raised, or a subscript lowered
CLIPPED_AWAY = {"rect0000", "rect1111"}  # without units, commas and brackets
BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")
SHRINKING = ("font-size", "opacity", "max-height")  # on a block, these also serve animations
PROPERTIES = {
    *("display", "visibility", "text-decoration", "text-decoration-line", "left", "clip"),
    *("vertical-align", "top", "font-weight", "font-style", "font-family", *SHRINKING),
}
FEW_PARAGRAPHS = 5
MOST_OF_THE_PAGE = 2 / 3

Style = defaultdict[str, str]  # a property that is not set has the value ""


def apply_styles(root: Element, stylesheet: str) -> None:
    """Put the effects of ``stylesheet``, and then of the page's own styles, into its tags."""
    most_paragraphs = max(FEW_PARAGRAPHS, MOST_OF_THE_PAGE * len(root.select("p")))
    has_headings = root.select_one("h1, h2, h3") is not None
    for element, style in cascade(root, desktop_css(root, stylesheet)).items():
        if style["font-weight"]:
            element.attrs["data-bold"] = str(style["font-weight"] in BOLD_WEIGHTS)
        if style["font-style"] == "italic" or "underline" in style["text-decoration"]:
            element.attrs["data-stressed"] = ""
        if not has_headings and style["font-size"].endswith(("pt", "px")):
            element.attrs["data-size"] = str(points(style["font-size"]))
        if "symbol" in style["font-family"] and element.select_one("*") is None:
            element.text = in_font(element.text, style["font-family"].strip("'\""))
        if is_hidden(element, style):
            # A script shows a whole page once it has loaded, and MathML stands in for a picture.
            is_whole_page = len(element.select("p")) > most_paragraphs
            if not is_whole_page and not element.matches("body, :has(> math)"):
                element.tag = "del"
        elif element.tag == "span":
            element.tag = shifted_tag(style)
        elif element.tag == "div" and is_inline(element, style["display"]):
            element.tag = "span"


def desktop_css(root: Element, stylesheet: str) -> str:
    """Return all the rules that apply on a desktop's screen, with none nested in a condition."""

    def unconditional(group: re.Match[str]) -> str:
        applies = not any(word in group["condition"] for word in NOT_A_DESKTOP)
        return group["rules"] if applies else ""

    own = [sheet.text for sheet in root.select("style:not([media=print], noscript *)")]
    css = "\n".join([DEFAULT_STYLES, stylesheet, *own])
    return CONDITIONAL_RULES.sub(unconditional, css.replace("<!--", "").replace("-->", ""))


def cascade(root: Element, css: str) -> dict[Element, Style]:
    """Return the value that wins for each property, on the elements for which any is set."""
    styles: dict[Element, Style] = defaultdict(lambda: defaultdict(str))
    for element in root.select("font[face]"):
        styles[element]["font-family"] = element.attr("face", "").lower()
    rules = sorted(css_rules(root, css, PROPERTIES), key=lambda rule: rule.specificity)
    declared = [(rule.normal, rule.elements) for rule in rules if rule.normal]
    declared += [(rule.important, rule.elements) for rule in rules if rule.important]
    for values, elements in declared:
        for element in elements:
            styles[element].update(values)
    return styles


def points(length: str) -> float | None:
    """Return a CSS length in points, or None if it is not a plain length."""
    found = LENGTH.fullmatch(length) if length else None
    return float(found[1]) * POINTS[found[2]] if found else None


def is_hidden(element: Element, style: Style) -> bool:
    """Return True if an element's style hides it or strikes it out."""
    if style["display"] == "none" or style["visibility"] in ("hidden", "collapse"):
        return True
    if "line-through" in style["text-decoration"] + style["text-decoration-line"]:
        return True
    clip = "".join(filter(str.isalnum, style["clip"].replace("px", "")))
    is_far_left = not style["left"].endswith("%") and (points(style["left"]) or 0) < OFF_THE_SCREEN
    if clip in CLIPPED_AWAY or is_far_left:
        return True
    is_shrunk = any(points(style[name]) == 0 for name in SHRINKING)
    return is_shrunk and element.tag == "span" and element.select_one("*") is None


def shifted_tag(style: Style) -> str:
    """Return "sup" or "sub" for a span that its style raises or lowers, or else "span"."""
    alignment = style["vertical-align"]
    rise = 0.0
    if alignment.endswith("%"):
        rise = points(alignment) or 0
    elif style["top"].endswith("em"):
        rise = -(points(style["top"]) or 0)
    is_one_line = abs(rise) < POINTS["em"]
    if alignment == "super" or (is_one_line and rise >= LEAST_SHIFT):
        return "sup"
    if alignment == "sub" or (is_one_line and rise <= -LEAST_SHIFT / 2):
        return "sub"
    return "span"


def is_inline(div: Element, display: str) -> bool:
    """Return True if a div runs on with the text round it."""
    before = div.previous_sibling
    follows_text = is_text(before) and bool(before.data.strip())
    return display == "inline" or (follows_text and display.startswith("inline"))
