"""Tables whose rules show their rows. Each row becomes one span, which knows its cells' headers."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from entailsum.prose.punctuation import is_closed
from entailsum.readers.pdf.bands import (
    SAME_EDGE,
    SAME_LINE,
    Band,
    Cell,
    baselines,
    read_band,
    stacks_of,
)
from entailsum.readers.pdf.cells import FEWEST_ROWS, as_row, is_figure, text_of
from entailsum.readers.pdf.shapes import Rules
from entailsum.readers.pdf.spans import Span

# These are in lines. A taller cell is a column of the page's layout.
TALLEST_BOXED_CELL = 25
TALLEST_OPEN_CELL = 8
TALLEST_HEADER = 4
MOST_HEADER_WORDS = 4  # if it ends with a full stop
YEARS = range(1900, 2100)


def with_ruled_rows(
    phrases: list[Span], rules: Rules, header: Band | None
) -> tuple[list[Span], Band | None]:
    """Replace the phrases of each ruled table on a page with its rows.

    ``header`` is the header of the previous page's last table, which may go on here. The header
    of this page's last table is returned with the new phrases.
    """
    tables = find_tables(phrases, rules)
    rows = []
    for number, table in enumerate(tables):
        goes_on = number == 0 and header is not None and continues_table(table[0], header)
        bands = table
        if not goes_on:
            header = table[0] if len(table) > 1 and is_header(table[0]) else None
            bands = table[1:] if header else table
        rows += [row for band in bands for row in rows_of(band, header)]
    taken = {id(phrase) for table in tables for band in table for phrase in band.phrases}
    others = [phrase for phrase in phrases if id(phrase) not in taken]
    return others + rows, header if tables else None


def find_tables(phrases: list[Span], rules: Rules) -> list[list[Band]]:
    """Return the tables of a page from top to bottom, each as the bands that have several cells."""
    free = sorted((p for p in phrases if p.role == "text"), key=lambda phrase: phrase.base)
    tables = []
    for stack in stacks_of(rules.horizontal):
        bands = [read_band(top, bottom, free, rules.vertical) for top, bottom in pairwise(stack)]
        found = split_into_tables([band for band in bands if band.cells])
        taken = {id(phrase) for table in found for band in table for phrase in band.phrases}
        if taken:
            free = [phrase for phrase in free if id(phrase) not in taken]
        tables += found
    return sorted(tables, key=lambda table: table[0].top.position)


def split_into_tables(bands: list[Band]) -> list[list[Band]]:
    """Return the runs of bands that are rows. Without vertical rules, a run needs a header."""
    tables: list[list[Band]] = [[]]
    for band in bands:
        if is_row(band) and tables[-1] and band.is_boxed and not tables[-1][0].is_boxed:
            tables.append([band])  # what came before stands above the table
        elif is_row(band) and (tables[-1] or band.is_boxed or is_header(band)):
            tables[-1].append(band)
        elif not band.is_boxed and len(baselines(band.phrases)) > 1:  # one line may be a subhead
            tables.append([])
    return [table for table in tables if len(table) > 1 or (table and table[0].is_boxed)]


def is_row(band: Band) -> bool:
    """Return True if a band has cells side by side, and they are short or full of figures."""
    if len(band.cells) < 2:
        return False
    limit = TALLEST_BOXED_CELL if band.is_boxed else TALLEST_OPEN_CELL
    is_short = all(len(baselines(cell.phrases)) <= limit for cell in band.cells)
    return is_short or bool(row_starts(band))


def is_header(band: Band) -> bool:
    """Return True if the first band of a table names its columns."""
    if len(baselines(band.phrases)) > TALLEST_HEADER or row_starts(band):
        return False
    if all(phrase.style == "bold" for phrase in band.phrases):
        return True
    texts = [text_of(cell.phrases) for cell in band.cells]
    has_data = any(text.endswith(":") or opens_with_figure(text) for text in texts)
    has_sentence = any(is_closed(text) and len(text.split()) > MOST_HEADER_WORDS for text in texts)
    is_list_of_fields = band.is_boxed and len(texts) == 2  # a name and a value in each row
    return not (has_data or has_sentence or is_list_of_fields)


def opens_with_figure(text: str) -> bool:
    """Return True if a cell starts with a number that is not a year."""
    word = "".join(text.split()[:1])
    is_year = len(word) == 4 and word.isdecimal() and int(word) in YEARS
    return is_figure(word) and not is_year


def continues_table(band: Band, header: Band) -> bool:
    """Return True if a page's first row has the columns of an earlier header, and is no header."""
    if len(band.cells) != len(header.cells) or all(p.style == "bold" for p in band.phrases):
        return False
    pairs = list(zip(band.cells, header.cells, strict=True))
    is_aligned = all(abs(cell.left - above.left) < SAME_EDGE for cell, above in pairs)
    is_repeated = all(text_of(cell.phrases) == text_of(above.phrases) for cell, above in pairs)
    return is_aligned and not is_repeated


def row_starts(band: Band) -> list[float]:
    """Return the baselines of a band that holds several rows, or nothing if it holds one.

    A figure is never wrapped, so a column of figures has one row to each line. The same goes for
    cells that have equally many lines, none of which starts in lower case.
    """
    line_counts = {len(baselines(cell.phrases)) for cell in band.cells}
    is_wrapped = any(phrase.text[0].islower() for phrase in band.phrases)
    if len(line_counts) == 1 and max(line_counts) >= FEWEST_ROWS and not is_wrapped:
        return baselines(band.cells[0].phrases)
    most: list[float] = []
    for cell in band.cells:
        figures = [phrase for phrase in cell.phrases if is_figure(phrase.text)]
        lines = baselines(figures)
        if len(lines) > max(len(most), 1) and len(figures) > len(cell.phrases) / 2:
            most = lines
    return most


def rows_of(band: Band, header: Band | None) -> list[Span]:
    """Return the rows of a band. A line with no figure joins the row that its words run on into."""
    starts = row_starts(band)
    rows: dict[int, list[Cell]] = defaultdict(list)
    for cell in band.cells:
        by_row: dict[int, list[Span]] = defaultdict(list)
        for phrase in cell.phrases:
            by_row[row_number(phrase, starts)].append(phrase)
        for number, phrases in by_row.items():
            rows[number].append(replace(cell, phrases=phrases))
    return [
        as_row([(heading_of(cell, header), cell.phrases) for cell in cells])
        for _, cells in sorted(rows.items())
    ]


def row_number(phrase: Span, starts: list[float]) -> int:
    """Return the row of a phrase. One between two rows starts the lower, if it has a capital."""
    below = bisect_left(starts, phrase.base - SAME_LINE)
    is_between = below == len(starts) or starts[below] > phrase.base + SAME_LINE
    if is_between and (below == len(starts) or phrase.text[0].islower()):
        return max(below - 1, 0)
    return below


def heading_of(cell: Cell, header: Band | None) -> str:
    """Return the words of the header that stand above a cell."""
    if header is None:
        return ""
    above = [p for p in header.phrases if p.left < cell.right and p.right > cell.left]
    return text_of(above)
