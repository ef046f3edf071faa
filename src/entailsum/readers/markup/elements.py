"""An HTML tree to labelled blocks. Word, Markdown, EPUB and e-mail come through here too."""

import json
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from turbohtml import Document, Element, Node, Text

from entailsum.prose.blocks import Block, Kind, table_row
from entailsum.prose.layout import MARKER
from entailsum.prose.plain import read_text
from entailsum.prose.symbols import PICTURE_MARK, UNKNOWN
from entailsum.readers.markup.rendering import BLOCK_TAGS
from entailsum.readers.markup.tables import data_rows, unframe_prose

SELECTORS: dict[Kind, str] = {  # the first that matches an element or an ancestor is its kind
    "contents": r"[role=doc-toc], [epub\:type~=toc], .toc, #toc",
    "reference": r""".footnotes, .footnote, .references, .reflist, [role=doc-endnotes],
        div[id^=sdfootnote], div[id^=ftn],
        [role=doc-bibliography], [epub\:type$=note], [epub\:type$=notes], [epub\:type=index]""",
    "caption": """figcaption, caption, dt, summary, [class*=caption i], [class*=credit i],
        .admonition-title, figure + ul > li:only-child""",
    "boilerplate": r"""nav, aside, footer, address, button, [role=navigation], [role=dialog],
        [class*=byline i], [class*=cookie], [class*=consent], [class*=newsletter], .infobox,
        .navbox, .hatnote, .ambox, .sidebar, .related, .share, .boilerplate, .legalnotice,
        :is(div, section, ol, ul)[class*=comment i]:not([class*=commentary]), .copyright,
        .pg-boilerplate, [epub\:type~=copyright-page], [epub\:type~=colophon]""",
    "code": "pre, math, div.math",
    "table": "[data-row]",
    "heading": "h1, h2, h3, h4, h5, h6",
    "list item": "li",
}
KINDS: list[Kind] = [*SELECTORS, "paragraph"]
ASIDES: tuple[Kind, ...] = ("contents", "reference", "caption", "boilerplate")
HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
SHORT_LINE = 100  # characters; a longer one with a full stop is a paragraph in its style
BOLD_HEADING_LEVEL = 6
MOSTLY_LINKS = 3 / 4
SPACES = f" \n\t\r\xa0\0{PICTURE_MARK}"
CLOSED = tuple('.!?:;,。！？：；।؟»"”')
CLAUSE = re.compile(r"(?:[a-z]+ .*\.|.* [a-z]+ [a-z]+[:;]|.*[;,] (?:and|or))$")
BREAK_IN_CJK = re.compile(r"\n(?<=[\u3001-\u9fff\uff01-\uff60]\n)\s*(?=[\u3001-\u9fff])")
PICTURE_IN_SENTENCE = re.compile(rf"(?<=[\w,] ){PICTURE_MARK}+(?= ?[a-z\d.,])")


class Setting(NamedTuple):
    """What a text takes from the elements round it."""

    rank: int = len(SELECTORS)  # its kind's place in KINDS
    level: int = 0  # of its heading
    depth: int = 0  # of its list
    is_link: bool = False
    is_bold: bool = False


Run = list[tuple[Text, Setting]]


def page_blocks(page: Document) -> list[Block]:
    """All the blocks of a rendered page."""
    return split_lines([block for block, _ in labelled(page)])


def title_of(blocks: list[Block]) -> str:
    """The first heading, if no other is as high."""
    headings = [block for block in blocks if block.kind == "heading"]
    alone = headings and all(other.level > headings[0].level for other in headings[1:])
    return headings[0].text if alone and headings[0] in blocks[:3] else ""


def split_lines(blocks: list[Block]) -> list[Block]:
    """Read as plain text each paragraph that has line breaks or a typed list marker."""
    found = []
    for block in blocks:
        if block.kind == "paragraph" and ("\n" in block.text or MARKER.match(block.text)):
            found += read_text(block.text).blocks
        else:
            found.append(block)
    return found


def labelled(page: Document, wrappers: Collection[Node] = ()) -> Iterator[tuple[Block, Text]]:
    """Each block with its longest text node. ``wrappers`` hold prose, whatever their class."""
    if not page.select_one("[data-row]"):
        unframe_prose(page)
        for row, block in data_rows(page).items():
            holder = Element("div", {"data-row": json.dumps(block.cells)})
            holder.text = block.text
            row.insert(0, holder)
    ranks: dict[Node, int] = {}
    for kind, css in reversed(SELECTORS.items()):
        exempt = {*wrappers, *page.select("html, body")} if kind in ASIDES else set()
        ranks |= dict.fromkeys(set(page.select(css)) - exempt, KINDS.index(kind))
    for run in text_runs(page, ranks):
        text = "".join([node.data for node, _ in run])
        if text.isspace():
            continue
        longest, setting = max(run, key=lambda each: len(each[0].data.strip()))
        kind = KINDS[setting.rank]
        text = tidy(text) if kind != "code" else text.replace("\0", "\n").replace(PICTURE_MARK, "")
        if kind == "table":
            row = longest.closest("[data-row]") or Element("div")
            yield (
                table_row([tuple(cell) for cell in json.loads(row.attr("data-row") or "[]")]),
                longest,
            )
        elif text.strip():
            yield refined(Block(kind, text), run, setting), longest


def tidy(text: str) -> str:
    """Text with a browser's spacing. A picture that is part of a sentence becomes UNKNOWN."""
    if not text.isascii():
        text = BREAK_IN_CJK.sub("", text).replace("\xad", "").replace("\u200b", "")
        text = PICTURE_IN_SENTENCE.sub(UNKNOWN, " ".join(text.split())).replace(PICTURE_MARK, "")
    return "\n".join([" ".join(line.split()) for line in text.split("\0")]).strip()


def refined(block: Block, run: Run, setting: Setting) -> Block:
    """Give a block its level, and correct its kind by its length, bold type and links."""
    text = block.text
    short, closed = len(text) <= SHORT_LINE, text.endswith(CLOSED)
    is_clause = block.kind == "heading" and (CLAUSE.match(text) or closed and not short)
    if block.kind == "heading" and not is_clause:  # contracts style their clauses as headings
        return Block("heading", text.replace("\n", " "), setting.level)
    if block.kind not in ("heading", "paragraph", "list item"):
        return block
    if short or not closed:
        sizes = [(len(node.data.strip(SPACES)), own) for node, own in run]
        if sum(n for n, own in sizes if own.is_link) > MOSTLY_LINKS * sum(n for n, _ in sizes):
            return Block("contents", text)
        if short and not closed and all(own.is_bold for n, own in sizes if n):
            return Block("heading", text.replace("\n", " "), BOLD_HEADING_LEVEL)
    return Block("list item" if setting.depth else "paragraph", text, setting.depth)


def text_runs(page: Document, ranks: dict[Node, int]) -> Iterator[Run]:
    """The text nodes between one block tag and the next. A ``<br>`` becomes a null character."""
    for line_break in page.select("br"):
        line_break.text = "\0"
    boundaries = set(page.select(BLOCK_TAGS))
    changing = {*ranks, *page.select("a[href], [data-bold]")}
    run: Run = []
    waiting: list[tuple[Node | None, Setting]] = [(body, Setting()) for body in page.select("body")]
    while waiting:
        node, setting = waiting.pop()
        if isinstance(node, Text):
            run.append((node, setting))
        elif node is None or node in boundaries:  # None marks where a block ends
            if run:
                yield run
            run = []
        if isinstance(node, Element):
            if node in changing:
                setting = within(node, setting, ranks.get(node, setting.rank))
            waiting += [(None, setting)] * (node in boundaries)
            waiting += [(child, setting) for child in reversed(node.children)]


def within(element: Element, outer: Setting, rank: int) -> Setting:
    """The setting inside an element whose own kind has this rank."""
    return Setting(
        min(rank, outer.rank),
        HEADING_LEVELS.get(element.tag, outer.level),
        outer.depth + (element.tag == "li"),
        outer.is_link or element.tag == "a" and "href" in element.attrs,
        element.attr("data-bold", str(outer.is_bold)) == "True",
    )
