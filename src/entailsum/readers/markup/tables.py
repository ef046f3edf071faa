"""Tables. A row of data is one block with its headers, and a cell that frames prose is prose."""

import re
from collections import defaultdict
from collections.abc import Iterator

from entailsum.prose.blocks import Block, table_row
from entailsum.prose.markers import MARKER
from entailsum.prose.punctuation import holds_end_mark
from entailsum.readers.markup.cells import HEADER_CELLS, MOST_COLUMNS, Cell, is_bold, take_cells
from entailsum.readers.markup.dom import Element, surround
from entailsum.support.checks import check_length

ROWS = ":scope > tr, :scope > * > tr"
LONGEST_CELL = 1000  # characters; a longer cell with sentences is prose in any table
SHORTEST_PROSE = 40  # characters
LONGEST_HEADER = 100  # characters
LONGEST_NUMBER = 12  # characters
MOST_HEADER_ROWS = 4
FIGURE = re.compile(r"\W*+(?!(?:19|20)\d\d\b)\d[\d\W]*")  # "$1,200" or "(4.5%)", but not a year
SIGNS_BEFORE = ("$", "€", "£", "¥", "(", "$(")  # accounts give these a cell of their own
SIGNS_AFTER = ("%", ")", ")%", "%)")

Headers = defaultdict[int, list[str]]  # the texts above each column, from the top


def take_rows(root: Element) -> dict[Element, Block]:
    """Return a block for each row of data, and leave only the prose in the page's tables."""
    in_tables = sum(len(table.text) for table in root.select("table:not(table table)"))
    is_mostly_tables = in_tables > 0 and in_tables > len(root.text) / 2
    blocks = {}
    size = 0
    for table in root.select("table"):
        rows = table.select(ROWS)
        unframe_prose([row for row in rows if row.text.strip()], is_mostly_tables)
        for row, block in zip(rows, row_blocks(take_cells(rows)), strict=True):
            if block and block.text:
                blocks[row] = block
                size += len(block.text)
                check_length(characters=size)  # headers are repeated, so a small file can grow
    return blocks


def unframe_prose(rows: list[Element], is_mostly_tables: bool) -> None:
    """Turn each cell that only lays out or frames prose into an ordinary division."""
    top = rows[0].select(":scope > *") if rows else []
    is_marked = any(cell.matches(HEADER_CELLS) for cell in top)
    has_header = is_marked or (len(rows) > 1 and len(top) > 1 and all(map(is_bold, top)))
    longest = SHORTEST_PROSE if is_mostly_tables and not has_header else LONGEST_CELL
    for row in rows:
        cells = row.select(":scope > td")
        texts = [" ".join(cell.text.split()) for cell in cells]
        is_line = not has_header and is_hanging_line(texts, is_alone=len(rows) == 1)
        for cell, text in zip(cells, texts, strict=True):
            is_frame = not has_header and cell.matches(":only-child:not([colspan])")
            is_prose = len(text) > longest and holds_end_mark(text)
            if is_line:
                for part in [cell, *cell.select("p, div")]:
                    part.tag = "span"
                    surround(part, "", " ")
            elif is_frame or is_prose or cell.select_one("table, h1"):
                cell.tag = "div"


def is_hanging_line(cells: list[str], is_alone: bool) -> bool:
    """Return True for a row that only indents its text, after a bullet or a section's number."""
    filled = [text for text in cells if text]
    if len(filled) != 2 or len(filled[0]) > LONGEST_NUMBER or len(filled[1]) > LONGEST_CELL:
        return False
    is_section_number = is_alone and has_digit(filled[0])  # such as "Item 5.02"
    is_marker = bool(MARKER.fullmatch(filled[0] + " ")) and filled[0] not in ("-", "–")
    return (is_marker or is_section_number) and not FIGURE.fullmatch(filled[1])


def row_blocks(grid: list[list[Cell]]) -> Iterator[Block | None]:
    """Yield a block for each row of a table, or None for a row that only names the columns."""
    headers: Headers = defaultdict(list)
    width = max(map(len, grid), default=0)
    is_in_head = True
    for number, cells in enumerate(grid):
        filled = [cell for cell in cells if cell.text]
        is_lone_label = len(filled) == 1 and bool(cells[0].text) and not any(headers.values())
        is_title = width > 1 and (len(cells) == 1 or (is_in_head and is_lone_label))
        if not filled or is_title:
            yield table_row([("", cell.text) for cell in filled])
            continue
        is_last = number + 1 == len(grid)
        is_in_head = is_in_head and not is_last and is_header_row(cells, grid, headers)
        if is_in_head:
            add_headers(filled, headers)
            yield None
        else:
            yield table_row(with_headers(filled, headers))


def is_header_row(cells: list[Cell], grid: list[list[Cell]], headers: Headers) -> bool:
    """Return True if a row names the columns, given that only headers stand above it."""
    filled = [cell for cell in cells if cell.text]
    if any(len(above) >= MOST_HEADER_ROWS for above in headers.values()):
        return False
    if any(len(cell.text) > 2 * LONGEST_HEADER for cell in filled):
        return False
    if all(cell.is_header for cell in filled):
        return True
    if any(len(cell.text) > LONGEST_HEADER or FIGURE.fullmatch(cell.text) for cell in filled):
        return False
    if any(headers.values()):  # a further row of headers divides a wide header above it
        if all(cell.text in headers[cell.columns.start] for cell in filled):
            return True  # the headers above reach down into this row
        above = [tuple(headers[cell.columns.start]) for cell in filled]
        named = [texts for texts in above if texts]
        return len(set(named)) < len(named) or (not cells[0].text and len(named) < len(above))
    if not cells[0].text or all(cell.is_bold for cell in filled):
        return True
    if cells[0].is_header or cells[0].is_bold or cells[0].text.endswith(":"):
        return False  # each row is a name and its value, as in a form
    has_numbers_below = all(has_digit(row[-1].text) for row in grid[1:] if row)
    return len(filled) > 2 or (has_numbers_below and not has_digit(cells[-1].text))


def has_digit(text: str) -> bool:
    """Return True if a text has a digit anywhere."""
    return any(map(str.isdecimal, text))


def add_headers(cells: list[Cell], headers: Headers) -> None:
    """Add a row's cells to the headers of the columns that they cover."""
    for cell in cells:
        text = " ".join(cell.text.split()).rstrip(":")
        for column in range(cell.columns.start, min(cell.columns.stop, MOST_COLUMNS)):
            if text not in headers[column]:
                headers[column].append(text)


def with_headers(cells: list[Cell], headers: Headers) -> list[tuple[str, str]]:
    """Pair each cell with its header, and join signs such as "$" and "%" to their numbers."""
    pairs: list[tuple[str, str]] = []
    for cell in cells:
        header = " ".join(headers.get(cell.columns.start, []))
        last_header, last_text = pairs[-1] if pairs else ("", "")
        if last_text in SIGNS_BEFORE:
            pairs[-1] = (header or last_header, last_text + cell.text)
        elif pairs and cell.text in SIGNS_AFTER:
            pairs[-1] = (last_header, last_text + cell.text)
        else:
            pairs.append((header, cell.text))
    return pairs
