"""The structure of a document: its headings, paragraphs, list items and other blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "heading",
    "paragraph",
    "list item",
    "caption",
    "table",
    "code",
    "reference",
    "contents",
    "boilerplate",
]
PROSE = ("paragraph", "list item")
Span = tuple[int, int]  # where a piece of a text starts and ends


@dataclass(slots=True)
class Block:
    """A part of a document that no sentence runs across.

    Attributes:
        kind: what the block is.
        text: what a reader sees there, without a list item's marker.
        level: a heading's level or a list item's depth, from 1; otherwise 0.
        page: the page that it starts on, from 1, if the format has pages.
        page_breaks: the offsets in ``text`` at which each following page starts.
        headings: the headings that it stands under, outermost first. Selection sets this.
        start: its offset in the document's text, or None if it may not enter a summary.
        speaker: who says it, in a transcript or a chat.
        doubts: guesses that it is not the document's own prose, such as "footnote". A doubt
            makes its sentences less likely to be chosen, and never removes them.
        cells: for a row of a table, each cell with its column's header ("" if there is none).
    """

    kind: Kind
    text: str
    level: int = 0
    page: int | None = None
    page_breaks: tuple[int, ...] = ()
    headings: tuple[str, ...] = ()
    start: int | None = None
    speaker: str = ""
    doubts: frozenset[str] = frozenset()
    cells: tuple[tuple[str, str], ...] = ()

    @property
    def section(self) -> str:
        """The nearest heading above it."""
        return self.headings[-1] if self.headings else ""


def table_row(cells: Sequence[tuple[str, str]], page: int | None = None) -> Block:
    """Make one block of a table's row, from each cell's header and text.

    >>> table_row([("Pack", "Small"), ("Price", "$6"), ("Note", "")]).text
    'Pack: Small; Price: $6'
    """
    filled = tuple((header, text) for header, text in cells if text)
    parts = [f"{header}: {text}" if header else text for header, text in filled]
    return Block("table", "; ".join(parts), page=page, cells=filled)


@dataclass(frozen=True)
class Content:
    """What the reader of one format finds: blocks in reading order, and notes on any loss."""

    blocks: list[Block]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    text: str = ""  # what each block's start points into; only the plain-text reader sets it
