"""Web pages. trafilatura finds the article, and the page's other text is labelled boilerplate."""

import re
import warnings
from collections import Counter

from turbohtml import Document, Node, Text

from entailsum.prose.blocks import PROSE, Block, Content
from entailsum.prose.plain import read_text
from entailsum.readers.markup.elements import (
    ASIDES,
    CLOSED,
    SELECTORS,
    labelled,
    split_lines,
    title_of,
)
from entailsum.readers.markup.rendering import render

WHOLE_PAGE = re.compile(r"<(?:!doctype|html|body)\b", re.I)
SMALL_SHARE = 0.1
SHORTEST_ARTICLE = 500  # characters
NESTED = "li, dd, .admonition, .note, .warning, .caution, .important"
DIGITS, NOT_LETTERS = re.compile(r"\d+"), re.compile(r"[\W\d_]+")
KEY_LETTERS = 40  # the letters by which a block is recognized in trafilatura's text


def read_html(text: str) -> Content:
    """The blocks of a web page. A fragment with no ``<html>`` or ``<body>`` is all article."""
    page = render(text)
    found = list(labelled(page))
    everything = blocks = [block for block, _ in found]
    code = "\n".join(block.text for block in blocks if block.kind == "code")
    if size(blocks, PROSE) < SMALL_SHARE * len(code):  # plain text in <pre>, such as an RFC
        blocks = read_text(code).blocks
    elif WHOLE_PAGE.search(text):
        blocks = article_blocks(page, found)
        if size(blocks, PROSE) <= min(SHORTEST_ARTICLE, SMALL_SHARE * size(everything, PROSE)):
            blocks = everything
    title = page.opengraph().get("title") or "".join(each.text for each in page.select("title"))
    title = " ".join(title.split())
    headings = [block.text for block in blocks + everything if block.kind == "heading"]
    bare = [each for each in headings if each in title and len(each) > len(title) / 3]  # no site
    title = bare[0] if bare else title or title_of(blocks)
    return Content(split_lines(blocks), title)


def article_blocks(page: Document, found: list[tuple[Block, Text]]) -> list[Block]:
    """The page's blocks, with the prose and headings outside its article made boilerplate."""
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is not used
        import trafilatura

    article = trafilatura.extract(page.html, include_comments=False) or ""
    lines = [*article.split("\n"), page.opengraph().get("description", "")]
    openings = set(map(opening, lines)) - {""}
    chosen = [(block, node) for block, node in found if opening(block.text) in openings]
    place = classes_above(page)
    places: Counter[frozenset[str]] = Counter()
    names: Counter[str] = Counter()
    for block, node in chosen:
        places[place[node.parent]] += len(block.text)
    for key, length in places.items():
        names.update(dict.fromkeys(key, length))
    total = places.total()
    core = {name for name in names if names[name] > total / 2}  # the article's own classes
    major = {key for key in places if places[key] > SMALL_SHARE * total}
    wrappers = next((list(node.ancestors) for _, node in chosen if place[node.parent] in major), [])
    if any(each.matches(SELECTORS[kind]) for each in wrappers[:-1] for kind in ASIDES):
        found = list(labelled(page, wrappers))
    blocks, inside, reached = [], False, False
    for block, node in reversed(found):
        picked = opening(block.text) in openings
        if block.kind in PROSE:  # trafilatura misses lists, and parts after an advertisement
            closed, here = block.text.endswith(CLOSED), place[node.parent]
            beside = here in major and (closed or block.kind == "list item")
            within = closed and any(map(here.issuperset, major))
            inside = picked or beside or within and bool(node.closest(NESTED))
            reached = reached or inside and len(core - here) < 2  # what follows is teasers
            inside = inside and reached
        outside = not inside and (block.kind in PROSE or block.kind == "heading" and not picked)
        blocks.append(Block("boilerplate", block.text) if outside else block)
    return blocks[::-1]


def classes_above(page: Document) -> dict[Node | None, frozenset[str]]:
    """The classes of each element and its ancestors, which the parts of one article share."""
    found: dict[Node | None, frozenset[str]] = {page: frozenset({""})}
    for element in page.select("*"):
        name = element.attr("class") or element.tag == "div" and element.attr("id")
        above = found[element.parent]
        found[element] = above | {DIGITS.sub("", name)} if name else above
    return found


def opening(text: str) -> str:
    """The first letters of a text."""
    return NOT_LETTERS.sub("", text.partition("\n")[0][: 4 * KEY_LETTERS])[:KEY_LETTERS]


def size(blocks: list[Block], kinds: tuple[str, ...]) -> int:
    """The number of characters in blocks of these kinds."""
    return sum(len(block.text) for block in blocks if block.kind in kinds)
