"""Sentences that a page break or double spacing has cut in two, joined again."""

from dataclasses import replace

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.lists import ITEM_ENDINGS
from entailsum.prose.punctuation import COMMAS, breaks_off, is_closed
from entailsum.prose.shapes import starts_in_lower_case

SHORTEST_HALF = 40  # characters; a shorter line may be a heading or a greeting


def join_halves(blocks: list[Block]) -> list[Block]:
    """Join each paragraph that stops midway to the one that goes on with it, past a page header."""
    groups: list[list[Block]] = []
    open_group: list[Block] = []
    for block in blocks:
        if open_group and goes_on(open_group, block):
            open_group.append(block)
        else:
            groups.append([block])
            if block.kind != "boilerplate":
                open_group = groups[-1]
    return [group[0] if len(group) == 1 else joined(group) for group in groups]


def goes_on(group: list[Block], block: Block) -> bool:
    """Return True if a block finishes the sentence at the end of a group of blocks."""
    above = group[-1]
    if is_closed(above.text) or above.kind not in PROSE or block.kind != "paragraph":
        return False
    if block.page or block.speaker or block.doubts != above.doubts:  # a PDF's reader joins its own
        return False
    if above.text.endswith(ITEM_ENDINGS) or group[0].text[0].islower():
        return False
    if breaks_off(above.text) and not above.text.endswith(COMMAS):
        return True
    return len(above.text) >= SHORTEST_HALF and starts_in_lower_case(block.text)


def joined(group: list[Block]) -> Block:
    """Return one block for a group. In plain text, every character keeps its place."""
    parts = [group[0].text]
    for above, block in zip(group, group[1:], strict=False):
        gap = 1
        if above.start is not None and block.start is not None:
            gap = max(block.start - above.start - len(above.text), 1)
        parts.append("\n".ljust(gap) + block.text)
    return replace(group[0], text="".join(parts))
