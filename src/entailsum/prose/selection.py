"""The one step, the same for every format, that decides which blocks may enter a summary."""

from dataclasses import replace
from itertools import pairwise

from entailsum.prose.blocks import PROSE, Block, Content
from entailsum.prose.headings import find_headings, place_under_headings
from entailsum.prose.joining import join_halves
from entailsum.prose.labels import label_by_place, label_by_words
from entailsum.prose.lists import is_denying_heading
from entailsum.prose.losses import loss_notes
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.speakers import mark_speakers
from entailsum.prose.tables import usable_rows
from entailsum.prose.titles import choose_title
from entailsum.prose.transcripts import read_timed_turns
from entailsum.words import has_word


def select(content: Content, name: str = "") -> Content:
    """Finish a reader's blocks, and give a start in the text to those that a summary may take."""
    blocks = read_timed_turns(content) or content.blocks
    blocks = [block for block in blocks if has_word(block.text)]
    mark_speakers(blocks)
    label_by_words(blocks)
    blocks = join_halves(blocks)
    find_headings(blocks)
    place_under_headings(blocks)
    label_by_place(blocks)

    usable = {id(block) for block in usable_blocks(blocks)}
    for block in blocks:
        if id(block) not in usable:
            block.start = None
    text = content.text or lay_out([block for block in blocks if id(block) in usable])
    notes = [*content.notes, *loss_notes(blocks, name)]
    title = choose_title(content.title, blocks)
    return replace(content, blocks=blocks, title=title, notes=notes, text=text)


def usable_blocks(blocks: list[Block]) -> list[Block]:
    """Return the blocks that a summary may take. A document with no prose gives what it has."""
    usable = [block for block in blocks if block.kind in PROSE] + usable_rows(blocks)
    for block, below in pairwise(blocks):
        if block.kind == "heading" and is_denying_heading(block, below):
            usable.append(block)
    return (
        usable
        or [block for block in blocks if has_end_mark(block.text)]
        or [block for block in blocks if block.kind != "boilerplate"]
        or blocks
    )


def lay_out(blocks: list[Block]) -> str:
    """Return the blocks as one text with blank lines between them, and give each its start."""
    parts = []
    position = 0
    for block in blocks:
        label = f"{block.speaker}: " if block.speaker else ""
        block.start = position + len(label)
        parts.append(label + block.text)
        position += len(parts[-1]) + len("\n\n")
    return "\n\n".join(parts)
