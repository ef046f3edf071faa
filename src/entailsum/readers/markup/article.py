"""Finding the article on a web page.

trafilatura picks the article's text, but it drops and alters words, so its choice only marks which
of our own passages belong. That choice is a guess, which alone only makes a passage doubtful. A
passage is left out if it is also no sentence, or is short and stands outside the article.
"""

import warnings
from collections import Counter
from dataclasses import replace

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.punctuation import is_closed
from entailsum.readers.markup.dom import Element
from entailsum.readers.markup.pages import Page
from entailsum.readers.markup.passages import Passage
from entailsum.readers.markup.rendering import LINE_BREAK
from entailsum.readers.markup.roles import ASIDES, marked_kinds

KEY_LETTERS = 40  # the letters by which a passage is recognized in trafilatura's text
MAJOR_SHARE = 0.1  # of the picked text
LONGEST_TEASER = 300  # characters
NESTED = "li, dd, .admonition, .note, .warning, .caution, .important"
NO_DIGITS = str.maketrans("", "", "0123456789")

Place = frozenset[str]  # the classes of an element and of its ancestors


def article_blocks(page: Page, passages: list[Passage]) -> list[Block]:
    """Return the page's blocks, with those that are not the article doubted or left out."""
    openings = picked_openings(page)
    picked = [passage for passage in passages if opening(passage.block.text) in openings]
    places = find_places(page.root)
    major, core = article_places(picked, places)
    main = [passage.element for passage in picked if places[passage.element] in major]
    if not main:
        return []
    wrappers = lineage(main[0])
    kinds = marked_kinds(page.root)
    if any(kinds.get(element) in ASIDES for element in wrappers):  # as in class="has-comments"
        passages = page.passages(wrappers)
    holder = common_ancestor(main[0], main[-1])
    holder = holder.closest("article") or holder
    held = {holder, *holder.select("*")}

    blocks = []
    belongs = False  # whether the nearest prose below is part of the article
    has_reached_end = False  # what follows the article's last paragraph is teasers
    for passage in reversed(passages):
        block = passage.block
        place = places[passage.element]
        is_picked = opening(block.text) in openings
        is_within = has_reached_end and passage.element in held
        if block.kind in PROSE:
            belongs = is_picked or is_like_article(passage, place, major)
            has_reached_end = has_reached_end or (belongs and len(core - place) <= 1)
            belongs = belongs and has_reached_end
            blocks.append(block if belongs else set_aside(block, is_within))
        elif block.kind == "table":
            has_header = any(header for header, _ in block.cells)
            is_kept = has_header or belongs or passage.element in held
            blocks.append(block if is_kept else Block("boilerplate", block.text))
        elif block.kind == "heading":
            blocks.append(block if belongs or is_picked else Block("boilerplate", block.text))
        else:
            blocks.append(block)
    blocks.reverse()
    restore_headline(blocks, passages, page.title())
    return blocks


def set_aside(block: Block, is_within: bool) -> Block:
    """Return a block that was not picked: doubted if it may be the article, or left out."""
    is_teaser = "contents" in block.doubts or block.text.endswith(("...", "…"))
    is_long = len(block.text) > LONGEST_TEASER
    if (is_within or is_long) and is_closed(block.text) and not is_teaser:
        return replace(block, doubts=block.doubts | {"sidebar"})
    return Block("boilerplate", block.text)


def restore_headline(blocks: list[Block], passages: list[Passage], title: str) -> None:
    """Put back the headline, if a byline or a picture parts it from the article."""
    first = next((i for i, block in enumerate(blocks) if block.kind in PROSE), 0)
    headings = [i for i in range(first) if passages[i].block.kind == "heading"]
    named = [i for i in headings if is_most_of(passages[i].block.text, title)]
    highest = [i for i in headings if passages[i].block.level == 1]
    has_heading = any(block.kind == "heading" for block in blocks[:first])
    if named:
        blocks[named[-1]] = passages[named[-1]].block
    elif highest and not has_heading:
        blocks[highest[-1]] = passages[highest[-1]].block


def is_most_of(heading: str, title: str) -> bool:
    """Return True if a heading is in the page's title, and is more than the name of the site."""
    return heading.lower() in title.lower() and len(heading) > len(title) / 3


def picked_openings(page: Page) -> set[str]:
    """Return the opening of each passage that trafilatura picks, and of the page's description."""
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is not used
        import trafilatura

    html = page.root.html.replace(LINE_BREAK, "")
    article = trafilatura.extract(html, include_comments=False) or ""
    lines = [*article.split("\n"), page.metadata("og:description")]
    return set(map(opening, lines)) - {""}


def opening(text: str) -> str:
    """Return the first letters of a text."""
    start = text.partition("\n")[0][: 4 * KEY_LETTERS]
    return "".join(filter(str.isalpha, start))[:KEY_LETTERS]


def find_places(root: Element) -> dict[Element, Place]:
    """Return the classes of each element and its ancestors, which the parts of an article share."""
    places = {root: frozenset({""})}
    for element in root.select("*"):
        name = element.attr("class", "")
        if not name and element.tag == "div":
            name = element.attr("id", "")
        above = places[element.parent]
        places[element] = above | {name.translate(NO_DIGITS)} if name else above
    return places


def article_places(picked: list[Passage], places: dict[Element, Place]) -> tuple[set[Place], Place]:
    """Return the places that hold much of the picked text, and the classes above most of it."""
    by_place: Counter[Place] = Counter()
    for passage in picked:
        by_place[places[passage.element]] += len(passage.block.text)
    by_class: Counter[str] = Counter()
    for place, length in by_place.items():
        by_class.update(dict.fromkeys(place, length))
    total = by_place.total()
    major = {place for place in by_place if by_place[place] > MAJOR_SHARE * total}
    return major, frozenset(name for name in by_class if by_class[name] > total / 2)


def is_like_article(passage: Passage, place: Place, major: set[Place]) -> bool:
    """Return True for a list or paragraph that trafilatura missed, as it does after an advert."""
    is_sentence = is_closed(passage.block.text)
    if place in major:
        return is_sentence or passage.block.kind == "list item"
    is_within = is_sentence and any(map(place.issuperset, major))
    return is_within and passage.element.closest(NESTED) is not None


def lineage(element: Element) -> list[Element]:
    """Return an element and its ancestors, from the innermost up to ``<html>``."""
    elements = [element]
    while elements[-1].tag != "html":
        elements.append(elements[-1].parent)
    return elements


def common_ancestor(first: Element, second: Element) -> Element:
    """Return the innermost element that holds both of these."""
    above_second = set(lineage(second))
    return next(element for element in lineage(first) if element in above_second)
