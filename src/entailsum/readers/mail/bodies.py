"""The body of a message as paragraphs, with the doubt "quoted" on those that are marked so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import has_end_mark
from entailsum.readers.mail.signs import is_attribution, is_greeting, is_separator, is_sign_off
from entailsum.readers.markup.pages import Page

QUOTE_MARKS = re.compile(r">(?![\d=])(?: ?>)* ?")  # "> > text", but not ">50%"
ADDED_LINK = re.compile(  # what a program writes for the links and pictures of the HTML form
    r"""(?<=\w) \ ? <(?:https?://|mailto:) [^\s<>]* >    # the ferry<https://example.org>
    | \[ (?:cid|image): [^\[\]]* \]                      # [cid:image001.png]
    """,
    re.VERBOSE,
)
QUOTED = frozenset({"quoted"})


def plain_paragraphs(text: str, cuts_words: bool) -> list[Block]:
    """Return the paragraphs of plain text. ``cuts_words`` is RFC 3676's "DelSp"."""
    blocks: list[Block] = []
    lines = ADDED_LINK.sub("", text).split("\n")
    for is_quoted, group in groupby(lines, lambda line: bool(QUOTE_MARKS.match(line))):
        own = [QUOTE_MARKS.sub("", line, count=1) if is_quoted else line for line in group]
        body = "\n".join(own)
        if cuts_words:  # a line that ends in a space goes on, unless it opens the signature
            body = body.replace("\n-- \n", "\n--\n").replace(" \n", "")
        blocks += divided(Block("paragraph", body, doubts=QUOTED if is_quoted else frozenset()))
    return blocks


def html_paragraphs(html: str) -> list[Block]:
    """Return the blocks of an HTML body, in which ``<br>`` often parts the paragraphs."""
    blocks: list[Block] = []
    for passage in Page(html).passages():
        block = passage.block
        if block.kind == "code" and passage.element.closest("[wrap], [class*=moz-]"):
            block.kind = "paragraph"  # Thunderbird keeps plain text in <pre>
        blocks += divided(block) if block.kind == "paragraph" else [block]
    return blocks


def divided(block: Block) -> Iterator[Block]:
    """Divide a block at its blank lines, and round the lines that frame a message."""
    lines = block.text.split("\n")
    paragraph: list[str] = []
    for number, line in enumerate([*lines, ""]):
        wrapped = " ".join(lines[number : number + 2])
        if paragraph and (not line.strip() or starts_anew(paragraph, line.strip(), wrapped)):
            yield replace(block, text="\n".join(paragraph))
            paragraph = []
        if line.strip():
            paragraph.append(line.rstrip())


def starts_anew(above: list[str], line: str, wrapped: str) -> bool:
    """Return True if a line opens a paragraph. ``wrapped`` is that line joined to the next."""
    last = above[-1].strip()
    if is_separator(line) or is_separator(last) or line == "--":
        return True
    if len(above) == 1 and is_greeting(last):
        return True
    opens_frame = is_sign_off(line) or is_attribution(line) or is_attribution(wrapped.strip())
    return opens_frame and has_end_mark(last)
