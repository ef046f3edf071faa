"""Who wrote each part of an e-mail, as its "From:" lines and its "... wrote:" lines say."""

import re
from dataclasses import dataclass

from entailsum.documents import Document
from entailsum.prose.blocks import Block
from entailsum.prose.wordlists import any_word
from entailsum.readers.mail.signs import is_attribution, is_dated

SENDER_LINE = re.compile(
    rf"^\W*{any_word('sender_headers')}\W*: *(.+)", re.IGNORECASE | re.MULTILINE
)
ADDRESS = re.compile(r"[<\[(] ?(?:mailto:)?[^\s<>]+(?:@| at )[^\s<>]+ ?[>\])]")
DATE_AND_TIME = re.compile(r".*\d(?: ?[AP]M\b)?", re.IGNORECASE)  # On 4 May 2026 at 9:30 AM
WROTE = re.compile(any_word("wrote"), re.IGNORECASE)


@dataclass(frozen=True)
class Writer:
    """Who wrote a block, if that is known, and whether it is an older message that is quoted."""

    name: str = ""
    quoted: bool = False


def writers(document: Document) -> dict[int, Writer]:
    """Return the writer of each block of a document, by the block's ``id``."""
    found = {}
    sender = ""
    quoted_sender = ""
    introduced: list[str] = []  # the names in the lines that introduce the next message
    for block in document.blocks:
        name = _introduces(block)
        if name is not None:
            introduced.append(name)
            found[id(block)] = Writer()
            continue
        may_be_reply = bool(introduced or quoted_sender)
        quoted = "quoted" in block.doubts or (may_be_reply and _has_quote_mark(block, document))
        if introduced and quoted:  # of quotations inside quotations, the writers cannot be told
            quoted_sender = introduced[0] if len(introduced) == 1 else ""
        elif introduced:
            sender = introduced[-1]
        introduced = []
        found[id(block)] = Writer(quoted_sender if quoted else sender, quoted)
    return found


def _introduces(block: Block) -> str | None:
    """Return the writer's name if the block introduces a message, and otherwise None."""
    is_frame = block.kind == "boilerplate"  # the mail reader's kind for all such lines
    sender = SENDER_LINE.search(block.text)
    if sender and (is_frame or "@" in sender[1]):
        return _tidy(sender[1])
    line = " ".join(block.text.split())
    if is_attribution(line) and (is_frame or is_dated(line)):
        parts = WROTE.split(ADDRESS.sub("", line))
        names = [_tidy(DATE_AND_TIME.sub("", part)) for part in parts]
        return next(filter(None, names), "")
    return None


def _tidy(name: str) -> str:
    return (ADDRESS.sub("", name).strip() or name).strip(' ",:*<>')


def _has_quote_mark(block: Block, document: Document) -> bool:
    """Return True if the block's line starts with ">", as it does in a pasted reply."""
    if block.start is None:
        return False
    line_start = document.text.rfind("\n", 0, block.start) + 1
    return document.text.startswith(">", line_start)
