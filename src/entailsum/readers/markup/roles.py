"""What a page's markup says that its parts are.

A kind other than prose keeps a block out of every summary, so only tags, roles and class names
decide it. A doubt only makes a block less likely to be chosen.
"""

from collections.abc import Collection

from entailsum.prose.blocks import Kind
from entailsum.readers.markup.dom import Element

SELECTORS: dict[Kind, str] = {  # the first that matches an element or an ancestor is its kind
    "contents": r"[role=doc-toc], [epub\:type~=toc], [epub\:type=index], .toc, #toc",
    "reference": r".references, .reflist, [role=doc-bibliography], [epub\:type~=bibliography]",
    "caption": """figcaption, caption, dt, summary, [class*=caption i], [class*=credit i],
        .admonition-title""",
    "boilerplate": r"""nav, footer, address, button, [role=navigation], [role=dialog],
        aside:not([epub\:type], [role^=doc-], [class*=footnote]),
        [class*=byline i], [class*=cookie], [class*=consent], [class*=newsletter], .infobox,
        .navbox, .hatnote, .ambox, .sidebar, .related, .share, .boilerplate, .legalnotice,
        :is(div, section, ol, ul)[class*=comment i]:not([class*=commentary]), .copyright,
        .pg-boilerplate, [epub\:type~=copyright-page], [epub\:type~=colophon]""",
    "code": "pre, math, div.math",
    "heading": "h1, h2, h3, h4, h5, h6",
    "list item": "li",
}
KINDS: list[Kind] = [*SELECTORS, "paragraph"]
ASIDES: tuple[Kind, ...] = ("contents", "reference", "caption", "boilerplate")
DOUBT_SELECTORS = {
    "footnote": r""".footnotes, .footnote, [role=doc-endnotes], [role=doc-footnote],
        div[id^=sdfootnote], div[id^=ftn], [epub\:type$=note], [epub\:type$=notes]""",
    "sidebar": r""".text-box, [class*=pullquote i], [class*=pull-quote i], .twitter-tweet,
        [epub\:type~=sidebar], [epub\:type~=epigraph], [role=doc-pullquote], [role=doc-epigraph]""",
    "caption": "figure + ul > li:only-child",
    "quoted": "blockquote[type=cite], blockquote.gmail_quote, .yahoo_quoted, .protonmail_quote",
    "signature": ".gmail_signature, .moz-signature, #Signature",
}


def marked_kinds(root: Element, wrappers: Collection[Element] = ()) -> dict[Element, Kind]:
    """Return the kind of each element that has one. ``wrappers`` hold prose, whatever they are."""
    kinds: dict[Element, Kind] = {}
    exempt = {*wrappers, *root.select("body")}
    for kind, selector in SELECTORS.items():
        for element in root.select(selector):
            if kind not in ASIDES or element not in exempt:
                kinds.setdefault(element, kind)
    return kinds


def marked_doubts(root: Element) -> dict[Element, str]:
    """Return the doubt about each element whose markup raises one."""
    return {
        element: doubt
        for doubt, selector in DOUBT_SELECTORS.items()
        for element in root.select(selector)
    }
