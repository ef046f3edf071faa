"""Lists: which block leads into each item.

An item is a sentence of its own, so that it can be chosen without the rest of its list. Its lead-in
is printed before it, because "Crews must not:" or "In the last quarter:" changes what it says.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import COLONS, breaks_off, has_end_mark
from entailsum.prose.shapes import has_verb, is_decision, starts_in_lower_case
from entailsum.prose.wordlists import any_word, word_list

DENIAL = re.compile(any_word("negation", "prohibition"), re.IGNORECASE)
LIMIT = re.compile(any_word("conditions", "attribution"), re.IGNORECASE)
FORWARD_POINTER = re.compile(  # as follows, the following rules, but not the following day
    rf"{any_word('forward_pointers')}(?! {any_word('times')})[^:]*:?$"
)
ITEM_ENDINGS = (";", "; and", "; or", ", and", ", or")
LONG_LEAD_IN = 40  # words; a longer one is printed only before the items that need it
LONGEST_UNMARKED_ITEM = 160  # characters
LONGEST_TOPIC = 5  # words
LONGEST_GAP = 2  # paragraphs, between two parts of one list


@dataclass(frozen=True)
class Link:
    """An item's tie to the last sentence of an earlier block.

    If that sentence ``governs`` the item, every sentence of the item needs it, and not only the
    first.
    """

    block: int
    governs: bool


def governs(lead_in: str) -> bool:
    """Return True if a lead-in denies or limits its items, or gives them as someone's view."""
    return bool(DENIAL.search(lead_in) or LIMIT.search(lead_in))


def is_denying_heading(heading: Block, below: Block) -> bool:
    """Return True if a heading such as "What not to do" leads into a list."""
    is_statement = "?" not in heading.text
    return below.kind == "list item" and is_statement and bool(DENIAL.search(heading.text))


def find_links(blocks: Sequence[Block], last_sentences: Sequence[str]) -> dict[int, Link]:
    """Return the link of each block that has a lead-in, given every block's last sentence.

    If one item of a list needs the lead-in, all of them get it.
    """
    parent_of = find_parents(blocks, last_sentences)
    lead_ins = {
        parent: Link(parent, governs(last_sentences[parent]))
        for item, parent in parent_of.items()
        if needs_lead_in(blocks[item].text, last_sentences[parent], blocks[parent])
    }
    links: dict[int, Link] = {}
    last_item = -1
    for item, parent in parent_of.items():
        if parent in lead_ins:
            links[item] = lead_ins[parent]
        elif parent in links:  # an inner item stays under the outer list's lead-in
            links[item] = links[parent]
        elif last_item in links and resumes(blocks, last_item, item):
            links[item] = links[last_item]
        last_item = item
    return links


def find_parents(blocks: Sequence[Block], last_sentences: Sequence[str]) -> dict[int, int]:
    """Return, for each item in order, the paragraph or the outer item that it stands under."""
    parent_of = {}
    open_blocks: list[int] = []  # the paragraph above a list, and then the items that are open
    for i, block in enumerate(blocks):
        above = blocks[i - 1]
        if block.headings != above.headings and above.kind != "heading":
            open_blocks = []
        if block.kind == "list item":
            while open_blocks and is_closed_by(blocks[open_blocks[-1]], block):
                open_blocks.pop()
            if open_blocks:
                parent_of[i] = open_blocks[-1]
            open_blocks.append(i)
        elif open_blocks and is_unmarked_item(block, above, last_sentences[open_blocks[-1]]):
            parent_of[i] = open_blocks[-1]
        else:
            if open_blocks and is_decision(block.text):
                parent_of[i] = i - 1
            open_blocks = [i]
    return parent_of


def is_closed_by(earlier: Block, item: Block) -> bool:
    """Return True if an earlier block is an item that is no further out than this one."""
    return earlier.kind == "list item" and earlier.level >= item.level


def needs_lead_in(item: str, lead_in: str, parent: Block) -> bool:
    """Return True if an item belongs with the last sentence of the block above its list."""
    if is_decision(item):  # "GRANTED" says nothing without the request above it
        return True
    if has_end_mark(lead_in) and not FORWARD_POINTER.search(lead_in):
        return False
    if starts_in_lower_case(item) or breaks_off(lead_in) or governs(lead_in):
        return True
    if parent.kind == "list item" and len(parent.text.split()) <= LONGEST_TOPIC:
        return True  # as in minutes: "Dredging", and then what was said about it
    announces_list = lead_in.endswith(COLONS) or has_end_mark(lead_in)
    if has_end_mark(item) and is_clause(item):
        return announces_list and len(lead_in.split()) <= LONG_LEAD_IN
    return announces_list or lead_in.rpartition(" ")[2] in word_list("auxiliaries")


def is_clause(text: str) -> bool:
    return text.partition(" ")[0] in word_list("openers") or has_verb(text)


def is_unmarked_item(block: Block, above: Block, lead_in: str) -> bool:
    """Return True if a paragraph after a colon is an item of a list that has no bullets."""
    text = block.text
    if not lead_in.endswith(COLONS) or block.kind != "paragraph" or text.endswith(COLONS):
        return False
    if starts_in_lower_case(text) or text.endswith(ITEM_ENDINGS):
        return True
    if above.kind == "list item" and not above.text.endswith(COLONS):
        return False
    if above.text.endswith(ITEM_ENDINGS):
        return True
    ends_in_denial = DENIAL.search(" ".join(lead_in.split()[-2:]))
    return bool(ends_in_denial) and len(text) < LONGEST_UNMARKED_ITEM and not is_clause(text)


def resumes(blocks: Sequence[Block], last_item: int, i: int) -> bool:
    """Return True if item i goes on with a list that a paragraph or two have interrupted."""
    earlier = blocks[last_item]
    item = blocks[i]
    between = blocks[last_item + 1 : i]
    if earlier.headings != item.headings or any(b.text.endswith(COLONS) for b in between):
        return False
    if len(between) > LONGEST_GAP or earlier.level != item.level or is_clause(item.text):
        return False
    return starts_in_lower_case(earlier.text) == starts_in_lower_case(item.text)
