"""A rendered page as a list of passages: the runs of text between one block tag and the next."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from entailsum.prose.blocks import PROSE, Block, Kind
from entailsum.prose.symbols import PICTURE_MARK
from entailsum.readers.markup.dom import Element, Text, is_element, is_text
from entailsum.readers.markup.rendering import BLOCK_TAGS, LINE_BREAK, tidy
from entailsum.readers.markup.roles import ASIDES, KINDS, marked_doubts, marked_kinds

HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
SPACES = f" \n\t\r\xa0{LINE_BREAK}{PICTURE_MARK}"
END_OF_BLOCK = object()


class Setting(NamedTuple):
    """What a piece of text takes from the elements round it."""

    kind: Kind = "paragraph"
    doubts: frozenset[str] = frozenset()
    level: int = 0  # of its heading
    depth: int = 0  # of its list
    size: float = 0  # of its type in points, if that is known
    is_link: bool = False
    is_bold: bool = False
    is_stressed: bool = False  # by italics or a line under it


Run = list[tuple[Text, Setting]]


@dataclass(slots=True)
class Passage:
    """A block, with where it stands in the page and how it looks.

    Attributes:
        block: its text, and the kind and doubts that the markup gives it.
        element: the element that holds its longest piece of text.
        depth: how many list items hold it.
        size: the size of that text in points, or 0 if it is not known.
        bold_opening: the words in bold with which it starts. They may be all of it.
        is_stressed: whether all of it is in italics or underlined.
        link_share: the share of its characters that are in links.
    """

    block: Block
    element: Element
    depth: int = 0
    size: float = 0
    bold_opening: str = ""
    is_stressed: bool = False
    link_share: float = 0


def find_passages(
    root: Element, rows: dict[Element, Block], wrappers: Collection[Element] = ()
) -> Iterator[Passage]:
    """Yield a page's passages and its tables' ``rows`` in reading order."""
    kinds = marked_kinds(root, wrappers)
    doubts = marked_doubts(root)
    boundaries = set(root.select(BLOCK_TAGS))
    changing = {*kinds, *doubts, *root.select("a[href], [data-bold], [data-stressed], [data-size]")}
    run: Run = []
    # A stack in place of recursion, since unclosed tags can nest thousands deep.
    waiting: list[tuple[object, Setting]] = [(body, Setting()) for body in root.select("body")]
    while waiting:
        node, setting = waiting.pop()
        if is_text(node):
            run.append((node, setting))
            continue
        if run and (node is END_OF_BLOCK or node in boundaries):
            yield from passage_of(run)
            run = []
        if not is_element(node):
            continue
        if node in changing:
            setting = within(node, setting, kinds.get(node, "paragraph"), doubts.get(node))
        if node in rows:
            kind = setting.kind if setting.kind in ASIDES else "table"
            yield Passage(replace(rows[node], kind=kind, doubts=setting.doubts), node)
        if node in boundaries:
            waiting.append((END_OF_BLOCK, setting))
        waiting += [(child, setting) for child in reversed(node.children)]


def within(element: Element, outer: Setting, kind: Kind, doubt: str | None) -> Setting:
    """Return the setting inside an element that has this kind and doubt of its own."""
    size = element.attr("data-size", "")
    return Setting(
        kind=min(kind, outer.kind, key=KINDS.index),
        doubts=outer.doubts | {doubt} if doubt else outer.doubts,
        level=HEADING_LEVELS.get(element.tag, outer.level),
        depth=outer.depth + (element.tag == "li"),
        size=float(size) if size.replace(".", "", 1).isdecimal() else outer.size,
        is_link=outer.is_link or (element.tag == "a" and "href" in element.attrs),
        is_bold=element.attr("data-bold", str(outer.is_bold)) == "True",
        is_stressed=outer.is_stressed or "data-stressed" in element.attrs,
    )


def passage_of(run: Run) -> Iterator[Passage]:
    """Yield the passage that a run of text makes, unless it is blank."""
    lengths = [len(node.data.strip(SPACES)) for node, _ in run]
    if not any(lengths):
        return
    longest, setting = run[lengths.index(max(lengths))]
    text = "".join([node.data for node, _ in run])
    if setting.kind == "code":
        text = text.replace(LINE_BREAK, "\n").replace(PICTURE_MARK, "")
    else:
        text = tidy(text)
    if not text.strip():
        return
    level = 0
    if setting.kind == "heading":
        level = setting.level
    elif setting.kind in PROSE:
        level = setting.depth
    block = Block(setting.kind, text, level, doubts=setting.doubts)
    pieces = [(length, own) for length, (_, own) in zip(lengths, run, strict=True) if length]
    yield Passage(
        block,
        longest.parent,
        setting.depth,
        setting.size,
        bold_opening(run),
        is_stressed=all(own.is_stressed for _, own in pieces),
        link_share=sum(length for length, own in pieces if own.is_link) / sum(lengths),
    )


def bold_opening(run: Run) -> str:
    """Return the words in bold at the start of a run."""
    parts = []
    for node, setting in run:
        if not setting.is_bold and node.data.strip(SPACES):
            break
        parts.append(node.data)
    return tidy("".join(parts)) if parts else ""
