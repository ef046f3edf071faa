"""From HTML to finished blocks."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.markers import MARKER
from entailsum.prose.plain import read_text
from entailsum.prose.punctuation import is_closed
from entailsum.readers.markup.dom import Element
from entailsum.readers.markup.headings import mend_headings
from entailsum.readers.markup.passages import Passage, find_passages
from entailsum.readers.markup.rendering import render, tidy
from entailsum.readers.markup.tables import take_rows

MOSTLY_LINKS = 3 / 4
SHORT_LINE = 100  # characters


class Page:
    """A page as a browser shows it, with ``stylesheet`` applied before its own styles."""

    def __init__(self, html: str, stylesheet: str = "") -> None:
        self.root = render(html, stylesheet)
        self.rows = take_rows(self.root)

    def metadata(self, name: str) -> str:
        """Return the value of an Open Graph property, such as "og:title"."""
        tag = self.root.select_one(f"meta[property='{name}'], meta[name='{name}']")
        return tag.attr("content", "") if tag else ""

    def title(self) -> str:
        """Return the title that the page's metadata gives."""
        titles = [self.metadata("og:title"), *(title.text for title in self.root.select("title"))]
        return next((" ".join(title.split()) for title in titles if title.strip()), "")

    def passages(self, wrappers: Collection[Element] = ()) -> list[Passage]:
        """Return the page's passages. ``wrappers`` hold prose, whatever their tag or class."""
        passages = list(find_passages(self.root, self.rows, wrappers))
        for passage in passages:
            if passage.block.kind in PROSE and passage.link_share > MOSTLY_LINKS:
                label_links(passage.block)
            elif passage.block.kind == "caption" and is_statement_in_label(passage):
                passage.block.kind = "paragraph"
        return mend_headings(passages)

    def blocks(self) -> list[Block]:
        """Return the blocks of a page that is all one document, with no menus round it."""
        return finish([passage.block for passage in self.passages()])

    def styled_title(self) -> str:
        """Return the first text to which a word processor has given its title style."""
        titles = (" ".join(tidy(title.text).split()) for title in self.root.select(".title"))
        return next(filter(None, titles), "")


def is_statement_in_label(passage: Passage) -> bool:
    """Return True for a sentence that stands as a defined term, or above a fold's contents."""
    return passage.block.text.endswith(".") and passage.element.closest("dt, summary") is not None


def label_links(block: Block) -> None:
    """Label a line that is mostly links. It belongs to a menu, unless it is a sentence."""
    if not is_closed(block.text):
        block.kind = "contents"
        block.level = 0
    elif len(block.text) <= SHORT_LINE:
        block.doubts |= {"contents"}


def finish(blocks: list[Block]) -> list[Block]:
    """Divide the blocks that were typed as plain text, and keep footnotes out of lists."""
    finished: list[Block] = []
    waiting_notes: list[Block] = []
    for block in chain.from_iterable(map(typed_parts, blocks)):
        if "footnote" in block.doubts:
            waiting_notes.append(block)
            continue
        continues = block.kind == "list item" or block.text[:1].islower()
        if not continues:
            finished += waiting_notes
            waiting_notes = []
        finished.append(block)
    return finished + waiting_notes


def typed_parts(block: Block) -> list[Block]:
    """Read a block as plain text if it has line breaks, or starts with a typed list marker."""
    has_marker = block.kind == "paragraph" and MARKER.match(block.text)
    if block.kind not in PROSE or not (has_marker or "\n" in block.text):
        return [block]
    parts = []
    for part in read_text(block.text).blocks:
        part = replace(part, doubts=part.doubts | block.doubts)
        if block.kind == "list item" and part.kind in PROSE:
            part.kind = "list item"
            part.level += block.level
        parts.append(part)
    return parts


def with_title_heading(title: str, blocks: list[Block]) -> list[Block]:
    """Put a title that the file states above the blocks, unless they already open with it."""
    if not title or (blocks and blocks[0].text == title):
        return blocks
    return [Block("heading", title, 1), *blocks]
