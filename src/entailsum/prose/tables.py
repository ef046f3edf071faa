"""Tables: which rows a summary may take, and how a long row is divided."""

from collections.abc import Sequence

from entailsum.prose.blocks import PROSE, Block, Span, table_row
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.shapes import is_mostly_names
from entailsum.words import count_words

LEAST_PROSE = 0.25  # of the text; with less, the document is mostly a table
ENOUGH_PROSE = 600  # characters: about what a summary needs
SHORTEST_SENTENCE = 5  # words, in a cell
LONG_CELL = 12  # words
LONGEST_ROW = 50  # words; a longer row is read cell by cell


def holds_sentence(row: Block) -> bool:
    """Return True if a cell of the row is a sentence, and not a figure or a label."""
    cells = [text for _, text in row.cells] or row.text.split("|")
    return any(is_sentence(cell.strip()) for cell in cells)


def is_sentence(cell: str) -> bool:
    """Return True if a cell is like a sentence. A long one needs no full stop."""
    words = count_words(cell)
    if words >= LONG_CELL and not is_mostly_names(cell):
        return True
    return words >= SHORTEST_SENTENCE and has_end_mark(cell)


def usable_rows(blocks: Sequence[Block]) -> list[Block]:
    """Return the rows that may enter a summary, and doubt them unless there is little else.

    These are the rows with sentences, or all rows in a document that is mostly a table.
    """
    rows = [block for block in blocks if block.kind == "table"]
    if not rows:
        return []
    prose = size([b for b in blocks if b.kind in PROSE and not b.doubts and has_end_mark(b.text)])
    with_sentences: list[Block] = []
    others: list[Block] = []
    for row in rows:
        group = with_sentences if holds_sentence(row) else others
        group.append(row)
    if prose >= LEAST_PROSE * (prose + size(with_sentences)):
        doubt(with_sentences)
    if prose >= LEAST_PROSE * (prose + size(rows)):
        return with_sentences
    if prose + size(with_sentences) > ENOUGH_PROSE:
        doubt(others)
    return rows


def doubt(rows: list[Block]) -> None:
    for row in rows:
        row.doubts = row.doubts | {"table"}


def size(blocks: Sequence[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def row_parts(row: Block) -> list[Span]:
    """Return where each cell of a row starts and ends in the row's text, with its header."""
    spans = []
    start = 0
    for cell in row.cells:
        end = start + len(table_row([cell]).text)
        spans.append((start, end))
        start = end + len("; ")
    return spans or [(0, len(row.text))]
