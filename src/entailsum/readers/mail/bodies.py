"""The body of a message as paragraphs, with the doubt "quoted" on those that are marked so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import has_end_mark
from entailsum.readers.mail import signs
from entailsum.readers.markup.pages import Page

QUOTE_MARKS = re.compile(r">(?![\d=])(?: ?>)* ?")  # "> > text", but not ">50%"
ADDED_LINK = re.compile(  # what a program writes for the links and pictures of the HTML form
    r"""(?<=\w) \ ? <(?:https?://|mailto:) [^\s<>]* >    # the ferry<https://example.org>
    | \[ (?:cid|image): [^\[\]]* \]                      # [cid:image001.png]
    """,
    re.VERBOSE,
)
HEADER_LINES = 5  # enough to reach from "From:" to "Subject:"
MOST_HEADER_LINES = 40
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
        if block.kind == "code":
            block.kind = "paragraph"  # mail programs keep plain text in <pre>
        blocks += divided(block) if block.kind == "paragraph" else [block]
    return blocks


def divided(block: Block) -> Iterator[Block]:
    """Divide a block at its blank lines, and round the lines that frame a message."""
    # Outlook and mailing lists draw a rule of underscores above what they add.
    lines = [line.rstrip() if line.strip("_ ") else "" for line in block.text.split("\n")]
    paragraph: list[str] = []
    for number, line in enumerate([*lines, ""]):
        below = lines[number : number + HEADER_LINES]
        if paragraph and (not line or ends_frame(paragraph, line) or opens_frame(paragraph, below)):
            yield replace(block, text="\n".join(paragraph))
            paragraph = []
        if line:
            paragraph.append(line)


def ends_frame(above: list[str], line: str) -> bool:
    """Return True if the lines above are a greeting, a signature or the like, and this is not."""
    first = above[0].strip()
    if len(above) <= 2 and signs.is_attribution(" ".join(above)):
        return True
    if len(above) == 1 and (signs.is_greeting(first) or signs.is_separator(first)):
        return True
    if signs.is_sign_off(first) and first != "--":
        return signs.is_sentence(line) and "|" not in line
    goes_on = line[0].isspace() or signs.HEADER.match(line) or "@" in line or ";" in line
    return not goes_on and signs.is_headers("\n".join(above[:MOST_HEADER_LINES]))


def opens_frame(above: list[str], below: list[str]) -> bool:
    """Return True if the lines below start a signature, or introduce an earlier message."""
    line = below[0].strip()
    if line == "--" or signs.is_separator(line):
        return True
    if not signs.HEADER.match(above[0]) and signs.is_headers("\n".join(takewhile(bool, below))):
        return True
    wrapped = " ".join(below[:2]).strip()
    is_frame = signs.is_sign_off(line) or any(map(signs.is_attribution, [line, wrapped]))
    return is_frame and has_end_mark(above[-1])
