"""Which parts of a summary are labels, and how far each of them reaches.

A label is a heading or a lead-in. It reaches as far as the next label of its rank or a lower one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from entailsum.prose.blocks import Block
from entailsum.prose.lists import ITEM_ENDINGS
from entailsum.prose.punctuation import COLONS, has_end_mark
from entailsum.prose.shapes import has_verb
from entailsum.verification.remarks import is_plain_label, statement_in
from entailsum.words import count_words

# The ranks. Between the first two come the marked headings, whose rank is their level.
TITLE = 0  # it is read with the first claim only
BARE_LINE = 10  # a heading that is only bold, or short
LEAD_IN = 20  # plus its depth, if it is itself an item of a list
RUN_IN = 1000  # it opens a line, and ends with it

LABEL_WORDS = 4  # a heading with more words than this may well be a sentence
RUN_IN_LABEL = re.compile(rf"(?:[^\s:.]+ ){{0,{LABEL_WORDS - 1}}}[^\s:]+: (?=\S)")  # "Costs: "
ITEM_KINDS = ("list item", "table")


def run_in_label(text: str) -> str:
    """Return the short label that opens a text, with its colon and space; or "" if it has none."""
    label = RUN_IN_LABEL.match(text)
    return label[0] if label else ""


def label_ranks(blocks: Sequence[Block], last_sentences: Sequence[str]) -> list[int | None]:
    """Return the rank of each block's last sentence as a label, or None where it is not one."""
    over_items = [_is_over_items(block, below) for block, below in zip_longest(blocks, blocks[1:])]
    ranks = list(map(_rank, blocks, last_sentences, over_items))
    counts = Counter(ranks)
    for i, (rank, last) in enumerate(zip(ranks.copy(), last_sentences, strict=True)):
        if not statement_in(last):
            continue  # a greeting may stand above the title
        if rank is None or over_items[i]:
            break
        is_above_label = i + 1 < len(ranks) and ranks[i + 1] is not None
        is_title = rank < LEAD_IN and (counts[rank] == 1 or is_above_label)
        names_subject = statement_in(last) != last  # Here is a summary of the new lease:
        if not (is_title or names_subject):
            break
        ranks[i] = TITLE
        if is_title:
            break
    return ranks


def _is_over_items(block: Block, below: Block | None) -> bool:
    """Return True if a list or a table starts under the block."""
    if below is None or below.kind not in ITEM_KINDS or block.kind == "table":
        return False
    if block.kind == "list item":
        return below.kind == "list item" and below.level > block.level
    return True


def _rank(block: Block, last: str, is_over_items: bool) -> int | None:
    if block.cells:
        return None
    if block.kind == "list item":
        return LEAD_IN + block.level if is_over_items and not has_end_mark(last) else None
    if last.endswith(COLONS) and block.kind != "heading":
        return LEAD_IN
    is_question_heading = block.kind == "heading" and last.endswith("?")
    is_finished = has_end_mark(last) and not is_question_heading
    if last != block.text or is_finished or last.endswith((",", *ITEM_ENDINGS)):
        return None
    if _is_like_sentence(last) and not is_over_items:
        return None
    return max(block.level, 1) if block.kind == "heading" else BARE_LINE


def _is_like_sentence(heading: str) -> bool:
    """Return True if a line with no full stop is better checked alone than as a label."""
    words = heading.split()
    is_title_case = sum(word[0].isupper() for word in words) > len(words) / 2
    if is_title_case or heading.endswith("?") or is_plain_label(heading):
        return False
    return count_words(heading) > LABEL_WORDS or has_verb(heading) or any(map(str.isdigit, heading))
