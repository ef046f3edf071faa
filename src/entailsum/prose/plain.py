"""Plain text to blocks, labelled by the marks that typists use for lists, headings and tables."""

import re
from collections import Counter
from itertools import islice

from entailsum.prose.blocks import Block, Content
from entailsum.prose.layout import block_spans
from entailsum.prose.markers import marker_of, numbering_goes_on
from entailsum.support.checks import MAX_SENTENCES, check_length

QUOTE_MARKS = re.compile(r"\n>(?![\d=])[> ]*")  # of a quoted e-mail, but not ">50%"
INVISIBLE = "\ufeff\u200b\u200e\u200f"
INVISIBLE_BESIDE_SPACE = re.compile(rf"[{INVISIBLE}](?:(?<!\S.)|(?!\S))")
UNDERLINE = re.compile(r" *\n *([=~*-])\1\1+ *$", re.MULTILINE)
FENCE = "```"


def read_text(text: str) -> Content:
    """Return the blocks of a plain text, each with its offset in that text."""
    plain = plain_line_ends(text)
    spans = list(islice(block_spans(plain), MAX_SENTENCES + 1))
    check_length(len(spans))
    blocks: list[Block] = []
    in_code = False
    indents: list[int] = []  # of the lists that are open
    numbered: list[tuple[int, str, Block]] = []
    for start, end in spans:
        line = plain[start:end].lstrip()
        block = Block("paragraph", line.rstrip(), start=end - len(line))
        if in_code or line.startswith(FENCE):
            block.kind = "code"
            in_code ^= line.count(FENCE) % 2 == 1
        elif marker := marker_of(block.text):
            read_marker(block, marker, plain, indents)
            number = marker.strip().strip("().")
            if number.isdecimal() and not block.text.startswith(marker):
                numbered.append((int(number), marker, block))
        elif line[0] in "|+" and block.text[-1] in "|+":
            block.kind = "table"
        underline = line[-1] != "." and UNDERLINE.match(plain, end)
        if underline and block.kind != "code" and "\n" not in line:
            block.kind = "heading"
            block.level = 1 if underline[1] in "=*" else 2
        if indents and block.kind != "list item" and plain[start - 1] != " ":
            indents.clear()
        blocks.append(block)
    if len(blocks) > len(numbered):  # or else this may be one paragraph of a longer document
        restore_lone_numbers(numbered)
    return Content(blocks, text=text)


def restore_lone_numbers(numbered: list[tuple[int, str, Block]]) -> None:
    """Put back each number that is in no series, since it may be a word, as in "1. FC Köln"."""
    counts = Counter(number for number, _, _ in numbered)
    for number, marker, block in numbered:
        if counts[number - 1] + counts[number] + counts[number + 1] == 1:
            block.text = marker + block.text
            block.start = (block.start or 0) - len(marker)


def read_marker(block: Block, marker: str, plain: str, indents: list[int]) -> None:
    """Give a block the kind and level that its marker shows, and take the marker off its text."""
    start = block.start or 0
    if marker.startswith("#"):
        block.kind = "heading"
        block.level = marker.count("#")
    else:
        dots = marker.count(".")  # "2.1." is deeper than "2."
        indent = start - plain.rfind("\n", 0, start) + dots
        indents[:] = [*(outer for outer in indents if outer < indent), indent]
        block.kind = "list item"
        block.level = max(len(indents), dots)
    if not numbering_goes_on(marker, block.text):
        block.text = block.text.removeprefix(marker)
        block.start = start + len(marker)


def plain_line_ends(text: str) -> str:
    """Return the text with ``\\n`` for every kind of line end, and no character out of place."""
    if any(mark in text for mark in INVISIBLE):
        text = INVISIBLE_BESIDE_SPACE.sub(" ", text)
    if "\r" in text or "\f" in text:
        text = text.replace("\r\r\n", "  \n").replace("\r\n", " \n").replace("\n\f", "\n ")
    for line_end in "\r\f\v\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    if ">" not in text:
        return text
    return QUOTE_MARKS.sub(lambda marks: marks[0].replace(">", " "), "\n" + text)[1:]
