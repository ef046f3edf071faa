"""How a paragraph or a run of a Word document looks, through its styles and its own settings."""

from functools import lru_cache

from lxml import etree

from entailsum.readers.archive import Xml, attribute

Look = dict[str, str]  # the settings of a style, a paragraph or a run, by tag

SETTINGS = etree.XPath("name | basedOn | pPr/* | pPr/numPr/* | rPr/*")
LONGEST_STYLE_CHAIN = 10
ON = ("", "1", "true", "on")
LEVELS = {str(stored): stored + 1 for stored in range(9)}  # of lists and outlines; 9 is body text
DEEPEST_HEADING = 6
NO_COLOUR = ("", "auto", "ffffff", "white", "none")
FIRST_ROW_STYLE = "tblStylePr[@*='firstRow']"
# The white text that they hold may stand on a fill or a picture.
ON_A_DRAWING = "ancestor::txbxContent | ancestor::p//anchor"


class Styles:
    """A document's styles, each with the settings that it inherits."""

    def __init__(self, part: Xml) -> None:
        styles = {attribute(style, "styleId"): style for style in part.iter("style")}
        looks = {key: own_settings(style) for key, style in styles.items()}
        for _ in range(LONGEST_STYLE_CHAIN):
            looks = {key: looks.get(own.get("basedOn", ""), {}) | own for key, own in looks.items()}
        self.looks = looks
        self.with_shading = {key for key in styles if any(map(is_shaded, styles[key].iter("shd")))}
        self.with_header_row = {key for key in styles if styles[key].xpath(FIRST_ROW_STYLE)}
        self.default: Look = {}
        for defaults in part.iterfind("docDefaults/rPrDefault"):
            self.default = own_settings(defaults)
        self.default_style = ""
        for key, style in styles.items():
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in ON[1:]:
                self.default_style = key

    def of_paragraph(self, paragraph: Xml) -> Look:
        """Return the look of a paragraph, which its runs inherit."""
        own = own_settings(paragraph)
        return self.default | self.looks.get(own.get("pStyle", self.default_style), {}) | own

    def of_run(self, run: Xml, paragraph: Look) -> Look:
        """Return the look of a run in a paragraph that has the given look."""
        own = own_settings(run)
        return paragraph | self.looks.get(own.get("rStyle", "none"), {}) | own

    def is_header_row(self, row: Xml) -> bool:
        """Return True if a row is marked as a header, or its table's style sets it apart."""
        if is_on(row.find("trPr/tblHeader")):
            return True
        table = row.getparent()
        if table.find("tr") is not row:
            return False
        is_switched_on = attribute(table.find("tblPr/tblLook"), "firstRow") in ON
        return is_switched_on and attribute(table.find("tblPr/tblStyle")) in self.with_header_row

    def is_unseen(self, run: Xml, look: Look) -> bool:
        """Return True if a run is hidden, struck out, or white on white."""
        if look.get("vanish") in ON or look.get("strike") in ON or look.get("dstrike") in ON:
            return True
        return look.get("color", "").lower() == "ffffff" and not self.may_be_on_colour(run, look)

    def may_be_on_colour(self, run: Xml, look: Look) -> bool:
        """Return True unless a run is sure to stand on the white page."""
        if "shaded" in look or look.get("highlight", "").lower() not in NO_COLOUR:
            return True
        shadings = run.xpath("ancestor::*/*[self::tcPr or self::tblPr]/shd")
        table_styles = map(attribute, run.xpath("ancestor::tbl/tblPr/tblStyle"))
        page_colour = attribute(run.getroottree().find("background"), "color")
        return (
            any(map(is_shaded, shadings))
            or not self.with_shading.isdisjoint(table_styles)
            or page_colour.lower() not in NO_COLOUR
            or bool(run.xpath(ON_A_DRAWING))
        )


def own_settings(element: Xml) -> Look:
    """Return the settings that a style, a paragraph or a run makes itself."""
    look = {}
    for setting in SETTINGS(element):
        if setting.tag == "rFonts":
            look["font"] = attribute(setting, "ascii")
        elif setting.tag == "shd" and is_shaded(setting):
            look["shaded"] = ""
        else:
            look[setting.tag] = attribute(setting)
    return look


def is_on(setting: Xml) -> bool:
    """Return True if a setting is present and is not switched off."""
    return setting is not None and attribute(setting) in ON


def is_shaded(shading: Xml) -> bool:
    """Return True if a shading has a colour or a pattern, and is not merely white."""
    has_pattern = attribute(shading) not in ("", "clear", "nil")
    is_white_pattern = attribute(shading, "color").lower() == "ffffff"
    has_fill = attribute(shading, "fill").lower() not in NO_COLOUR
    return has_fill or (has_pattern and not is_white_pattern)


def paragraph_tags(look: Look) -> str:
    """Return the HTML tags that say what a paragraph is, and how deep in a list."""
    tag = style_tag(look.get("name") or look.get("pStyle", ""))
    if tag == "<p>" and look.get("outlineLvl") in LEVELS:
        tag = f"<h{min(LEVELS[look['outlineLvl']], DEEPEST_HEADING)}>"
    is_in_list = look.get("numId", "0") != "0"
    depth = LEVELS.get(look.get("ilvl", ""), 1) if is_in_list else 0
    return "<ul><li>" * depth + tag


@lru_cache
def style_tag(name: str) -> str:
    """Return the HTML tag for a style. Word stores its own styles' names in English."""
    name = name.lower().replace(" ", "")
    family = name.rstrip("123456789")
    if family == "heading" and name != family:
        return f"<h{min(int(name[-1]), DEEPEST_HEADING)}>"
    if name == "title":
        return "<h1 class=title>"
    if "caption" in name:
        return "<figcaption>"
    if family in ("toc", "contents", "index", "tocheading", "tableoffigures", "tableofauthorities"):
        return "<p class=toc>"
    if "bibliography" in name:
        return "<p class=references>"
    if name in ("author", "date"):
        return "<footer>"
    if name in ("code", "sourcecode") or "preformatted" in name:
        return "<pre>"
    return "<p>"
