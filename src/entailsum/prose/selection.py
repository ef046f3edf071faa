"""The one step, the same for every format, that decides which blocks may enter a summary."""

from collections import Counter
from itertools import compress

from entailsum.prose.blocks import PROSE, Block, Content
from entailsum.prose.labels import add_labels, has_end_mark
from entailsum.prose.layout import WORD
from entailsum.prose.symbols import UNKNOWN

LEAST_PROSE = 0.25  # of the text; with less, tables are read too, or a note says what is left out
LONG_TEXT = 2000  # characters


def select(content: Content, name: str = "") -> Content:
    """Finish a reader's blocks, in place: their kinds, their headings, and a start for prose."""
    blocks = [block for block in content.blocks if WORD.search(block.text)]
    add_labels(blocks)
    add_headings(blocks)
    prose, position = [], 0
    left_out: Counter[str] = Counter()
    for block, is_eligible in zip(blocks, eligible(blocks), strict=True):
        if is_eligible:
            block.start = block.start if content.text else position
            prose.append(block.text)
            position += len(block.text) + len("\n\n")
        else:
            block.start = None
            left_out[block.kind] += len(block.text)
    notes, total = list(content.notes), position + left_out.total()
    if total > LONG_TEXT and position < LEAST_PROSE * total:
        share, kind = left_out.total() / total, left_out.most_common(1)[0][0]
        notes.append(f"{share:.0%} of {name or 'the text'} is not prose (mostly {kind}): left out.")
    if unread := sum(UNKNOWN in text for text in prose):
        notes.append(
            f"{name or 'The text'} has formulas, pictures or symbols that cannot be read in "
            f"{unread} of its paragraphs: the sentences that hold them are left out."
        )
    title = content.title or "".join(b.text for b in blocks[:1] if b.kind == "heading")
    return Content(blocks, title, notes, content.text or "\n\n".join(prose))


def eligible(blocks: list[Block]) -> list[bool]:
    """Which blocks to summarize: the prose; with little of it, tables too; with none, anything."""
    prose = sum(len(b.text) for b in blocks if b.kind in PROSE)
    cells = [b.kind == "table" and has_end_mark(b.text) for b in blocks]
    in_cells = sum(len(b.text) for b in compress(blocks, cells))
    if prose < LEAST_PROSE * (prose + in_cells):  # such as minutes written in a table
        return [b.kind in PROSE or is_cell for b, is_cell in zip(blocks, cells, strict=True)]
    if prose:
        return [b.kind in PROSE for b in blocks]
    sentences = [has_end_mark(b.text) for b in blocks]
    content = [b.kind != "boilerplate" for b in blocks]
    return next((kept for kept in (sentences, content) if any(kept)), [True] * len(blocks))


def add_headings(blocks: list[Block]) -> None:
    """Give each block the headings that it stands under."""
    above: dict[int, str] = {}  # by level
    for block in blocks:
        if block.kind == "heading":
            above = {level: text for level, text in above.items() if level < block.level}
        block.headings = tuple(above.values())
        if block.kind == "heading":
            above[block.level] = " ".join(block.text.split())
