"""Sentences and words that a page break or the end of a line has cut in two, joined again."""

import re
from dataclasses import replace
from itertools import pairwise

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.lists import ITEM_ENDINGS
from entailsum.prose.punctuation import COMMAS, breaks_off, is_closed
from entailsum.prose.shapes import starts_in_lower_case
from entailsum.words import fold_case, tokenize

BROKEN_WORD = re.compile(r"\b(\w+)- ?\n\s*([a-zß-ÿ]\w*)")  # pay- at the end of a line, then ment
SHORTEST_HALF = 40  # characters; a shorter line may be a heading or a greeting


def join_halves(blocks: list[Block]) -> list[Block]:
    """Join each paragraph that stops midway to the one that goes on with it, past a page header."""
    groups: list[list[Block]] = []
    open_group: list[Block] = []
    for block in blocks:
        if open_group and not is_closed(open_group[-1].text) and goes_on(open_group, block):
            open_group.append(block)
        else:
            groups.append([block])
            if block.kind != "boilerplate":
                open_group = groups[-1]
    return [group[0] if len(group) == 1 else joined(group) for group in groups]


def goes_on(group: list[Block], block: Block) -> bool:
    """Return True if a block finishes the sentence that a group of blocks leaves open."""
    above = group[-1]
    if above.kind not in PROSE or block.kind != "paragraph":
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
    for above, block in pairwise(group):
        gap = 1
        if above.start is not None and block.start is not None:
            gap = max(block.start - above.start - len(above.text), 1)
        parts.append("\n".ljust(gap) + block.text)
    return replace(group[0], text="".join(parts))


def mend_broken_words(texts: list[str]) -> None:
    """Join each word that a hyphen breaks over two lines, if the text has it whole elsewhere.

    Any other hyphen may belong to the word, so it stays. The texts change in place.
    """
    wrapped = [i for i, text in enumerate(texts) if "\n" in text and "-" in text]
    broken = [i for i in wrapped if "-\n" in texts[i] or "- \n" in texts[i]]
    known = set(tokenize(" ".join(texts))) if broken else set()

    def mended(halves: re.Match[str]) -> str:
        whole = halves[1] + halves[2]
        return whole if fold_case(whole) in known else halves[0]

    for i in broken:
        texts[i] = BROKEN_WORD.sub(mended, texts[i])
