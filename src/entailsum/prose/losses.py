"""The notes that tell a user when much of a document is left out of every summary."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.symbols import UNKNOWN

ADVICE = "The command's --text option shows what was read."
LONG_TEXT = 1000  # characters
MOST_OF_THE_TEXT = 3 / 4
MUCH_OF_THE_PROSE = 1 / 3
FEWEST_PAGES = 3
NEVER_PROSE = ("code", "reference")


def loss_notes(blocks: Sequence[Block], name: str) -> list[str]:
    """Return a note on each large loss among the blocks of the document with this name."""
    notes = [*share_notes(blocks, name or "the text"), *page_notes(blocks, name or "the text")]
    unread = sum(UNKNOWN in block.text for block in blocks if block.start is not None)
    if unread:
        notes.append(
            f"{name or 'The text'} has formulas, pictures or symbols that cannot be read in "
            f"{unread} of its paragraphs: the sentences that hold them are left out."
        )
    return notes


def main_kind(blocks: Sequence[Block]) -> str:
    """Return the kind of block that holds the most text."""
    sizes: Counter[str] = Counter()
    for block in blocks:
        sizes[block.kind] += len(block.text)
    return sizes.most_common(1)[0][0]


def share_notes(blocks: Sequence[Block], name: str) -> list[str]:
    """Return a note if most of the text is left out, or much of the text that is in sentences."""
    kept = sum(len(block.text) for block in blocks if block.start is not None)
    left_out = [block for block in blocks if block.start is None]
    like_prose = [b for b in left_out if b.kind not in NEVER_PROSE and has_end_mark(b.text)]
    for lost, most in ((left_out, MOST_OF_THE_TEXT), (like_prose, MUCH_OF_THE_PROSE)):
        size = sum(len(block.text) for block in lost)
        if kept + size > LONG_TEXT and size > most * (kept + size):
            share = size / (kept + size)
            return [f"{share:.0%} of {name} is left out, mostly as {main_kind(lost)}. {ADVICE}"]
    return []


def page_notes(blocks: Sequence[Block], name: str) -> list[str]:
    """Return a note on the runs of pages that have text, but none that a summary can take."""
    pages = {block.page for block in blocks if block.page}
    for block in blocks:
        if block.page and block.start is not None:
            pages.difference_update(range(block.page, block.page + len(block.page_breaks) + 1))
    runs = []
    for _, numbered in groupby(enumerate(sorted(pages)), key=lambda pair: pair[1] - pair[0]):
        run = [page for _, page in numbered]
        if len(run) >= FEWEST_PAGES:
            runs.append(run)
    if not runs:
        return []
    where = ", ".join(f"{run[0]}-{run[-1]}" for run in runs)
    lost_pages = {page for run in runs for page in run}
    kind = main_kind([block for block in blocks if block.page in lost_pages])
    return [f"Pages {where} of {name} are left out, mostly as {kind}. {ADVICE}"]
