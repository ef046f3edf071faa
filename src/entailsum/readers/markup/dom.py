"""The one module that uses turbohtml, which parses HTML and CSS and matches selectors.

The other modules use only the functions here and the members of ``Element`` and ``Text``, which
mypy enforces. To replace the library, provide these with another one.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeGuard, cast

import turbohtml
from turbohtml.convert import SelectorError, css_specificity
from turbohtml.cssom import StyleDeclaration, StyleSheet

SELF_CLOSED_TAG = re.compile(r"<(?!br\b)([a-z][\w:]*+)(\s[^<>]*)?/>")  # XHTML's <title/>
COMMA_BETWEEN_SELECTORS = re.compile(r",(?![^(]{,200}\))")  # not the one in :is(a, b)
NEARBY_NODES = 50
INLINE = (10**6, 0, 0)  # the specificity of a style attribute


class Text(Protocol):
    """A piece of text in the tree."""

    data: str
    parent: "Element"


class Element(Protocol):
    """An element of the tree. Setting ``text`` replaces all that it holds."""

    tag: str
    text: str
    html: str
    attrs: dict[str, str]
    parent: "Element"
    children: Sequence[object]
    previous_sibling: object

    def attr(self, name: str, default: str, /) -> str: ...
    def matches(self, selector: str, /) -> bool: ...
    def closest(self, selector: str, /) -> "Element | None": ...
    def select(self, selector: str, /) -> list["Element"]: ...
    def select_one(self, selector: str, /) -> "Element | None": ...
    def remove(self, selector: str, /) -> object: ...
    def strip_tags(self, selector: str, /) -> object: ...


class Rule(NamedTuple):
    """What one selector or style attribute declares, and the elements to which that applies."""

    specificity: tuple[int, ...]
    normal: dict[str, str]
    important: dict[str, str]
    elements: list[Element]


def parse(html: str) -> Element:
    """Parse a page or a fragment as a browser does, and return its ``<html>`` element."""
    page = turbohtml.parse(SELF_CLOSED_TAG.sub(r"<\1\2></\1>", html))
    return cast(Element, page.select_one("html"))


def is_text(node: object) -> TypeGuard[Text]:
    """Return True if a child of an element is text."""
    return isinstance(node, turbohtml.Text)


def is_element(node: object) -> TypeGuard[Element]:
    """Return True if a child of an element is an element too, and not text or a comment."""
    return isinstance(node, turbohtml.Element)


def text_before(element: Element) -> Text:
    """Return the last piece of text before an element, or an empty one if none is near."""
    earlier = islice(cast(Any, element).preceding, NEARBY_NODES)
    return next(filter(is_text, earlier), cast(Text, turbohtml.Text("")))


def surround(element: Element, before: str, after: str) -> None:
    """Put text at the start and at the end of what an element holds."""
    cast(Any, element).insert(0, turbohtml.Text(before))
    cast(Any, element).append(turbohtml.Text(after))


def css_rules(root: Element, css: str, properties: set[str]) -> list[Rule]:
    """Return the rules, of a style sheet and of style attributes, that set these properties."""
    rules = []
    for rule in StyleSheet(css).rules:
        normal, important = declarations(rule.style, properties)
        if not normal and not important:
            continue
        for selector in COMMA_BETWEEN_SELECTORS.split(rule.selector_text):
            with suppress(ValueError, SelectorError):  # such as a::before, which is no element
                specificity = tuple(css_specificity(selector)[0])
                rules.append(Rule(specificity, normal, important, root.select(selector)))
    for element in root.select("[style]"):
        style = StyleDeclaration.parse(element.attr("style", ""))
        rules.append(Rule(INLINE, *declarations(style, properties), [element]))
    return rules


def declarations(style: Any, properties: set[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the normal and the important values that a style gives to these properties."""
    normal: dict[str, str] = {}
    important: dict[str, str] = {}
    for name in properties.intersection(style):
        values = important if style.important(name) else normal
        values[name] = style[name].lower()
    return normal, important
