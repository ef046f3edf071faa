"""Plain text to blocks, labelled by the marks that typists use for lists, headings and tables."""

import re

from entailsum.prose.blocks import Block, Content, Kind
from entailsum.prose.layout import MARKER, block_spans
from entailsum.support.checks import check_length

BLANKED = re.compile(r"\n>(?![\d=])[> ]*")  # the marks of a quoted e-mail, but not ">50%"
INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f](?:(?<!\S.)|(?!\S))")  # beside a space
UNDERLINE = re.compile(r" *\n *([=~*-])\1\1+ *$", re.MULTILINE)
SIGN = re.compile(r"[-–+*] [\w ().]{,12}[=<>] ?\d")  # "+ x = 20" goes on with a formula
OPEN_BRACKET = re.compile(r"\w\(\w[\w ]*$")  # "O(m" goes on with "+ n)"
TABLE_ROW = re.compile(r"[|+].*[|+]$", re.MULTILINE)


def read_text(text: str) -> Content:
    """The blocks of a plain text, each with its offset in that text."""
    plain = plain_line_ends(text)
    blocks: list[Block] = []
    in_code = False
    indents: list[int] = []  # of the lists that are open
    for start, end in block_spans(plain):
        line = plain[start:end].lstrip()
        marker = found[0] if (found := MARKER.match(line)) else ""
        in_brackets = marker and blocks and OPEN_BRACKET.search(blocks[-1].text[-40:])
        marker = "" if SIGN.match(line) or in_brackets else marker
        kind: Kind = "paragraph"
        level, fences = 0, line.count("```")
        if in_code or line.startswith("```"):
            kind, in_code = "code", in_code != bool(fences % 2)
        elif marker.startswith("#"):
            kind, level = "heading", marker.count("#")
        elif "\n" not in line and line[-1] != "." and (rule := UNDERLINE.match(plain, end)):
            kind, level = "heading", 1 if rule[1] in "=*" else 2
        elif marker and ":" not in marker:  # a time stamp starts no list
            indent = end - len(line) - plain.rfind("\n", 0, end - len(line)) + marker.count(".")
            indents = [*(outer for outer in indents if outer < indent), indent]
            kind, level = "list item", max(len(indents), marker.count("."))
        elif line[0] in "|+" and TABLE_ROW.match(line):
            kind = "table"
        indents = indents if kind == "list item" or plain[start - 1] == " " else []
        line = line.removeprefix(marker)
        blocks.append(Block(kind, line.rstrip(), level, start=end - len(line)))
        check_length(len(blocks))
    return Content(blocks, text=text)


def plain_line_ends(text: str) -> str:
    """The text with ``\\n`` for every kind of line end, and every character still in its place."""
    if any(mark in text for mark in "\ufeff\u200b\u200e\u200f"):
        text = INVISIBLE.sub(" ", text)
    text = text.replace("\r\n", " \n").replace("\n\f", "\n ")
    for line_end in "\r\f\v\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    return BLANKED.sub(lambda found: found[0].replace(">", " "), "\n" + text)[1:]
