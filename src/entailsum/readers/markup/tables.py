"""Tables. A row of data is one block with its headers, and a cell that frames prose is prose."""

import re
from dataclasses import dataclass

from turbohtml import Document, Element, Text

from entailsum.prose.blocks import Block, table_row
from entailsum.prose.symbols import PICTURE_MARK
from entailsum.readers.markup.rendering import BLOCK_TAGS

LONGEST_CELL = 1000  # characters; a longer cell with sentences is prose in any table
LONGEST_DATUM = 200  # characters; the same, in a document that is mostly tables
LONGEST_HEADER = 100  # characters
MOST_HEADER_ROWS = 4
MOST_COLUMNS = 200  # cells further to the right get no header
HAS_SENTENCE = re.compile(r"\w{3}[.!?](?:\s|$)|[。！？]")
FIGURE = re.compile(r"\W*(?!(?:19|20)\d\d\b)\d[\d\W]*")  # "$1,200" or "(4.5%)", but not a year
SIGNS_BEFORE = ("$", "€", "£", "¥", "(", "$(")  # accounts give these a cell of their own
SIGNS_AFTER = ("%", ")", ")%", "%)")
ROWS = ":scope > tr, :scope > * > tr"


@dataclass
class Cell:
    """A cell's text, the columns that it covers, and how it is marked."""

    text: str
    columns: range
    is_header: bool
    is_bold: bool


def unframe_prose(page: Document) -> None:
    """Turn each cell that only lays out or frames prose into an ordinary division."""
    in_tables = sum(len(table.text) for table in page.select("table:not(table table)"))
    mostly_tables = in_tables > 0 and in_tables > len(page.text) / 2
    for table in page.select("table"):
        has_header = table.select_one(":scope > * > tr > th") is not None
        longest = LONGEST_CELL
        if mostly_tables:
            longest = LONGEST_DATUM if has_header else 0
        for cell in table.select(":scope > * > tr > td"):
            is_frame = not has_header and cell.matches(":only-child:not([colspan])")
            is_prose = len(cell.text) > longest and HAS_SENTENCE.search(cell.text)
            if is_frame or is_prose or cell.select_one("table"):
                cell.tag = "div"


def data_rows(page: Document) -> dict[Element, Block]:
    """Make a block of each row of data, and empty its cells so that they are read only once."""
    blocks: dict[Element, Block] = {}
    for table in page.select("table"):
        rows = table.select(ROWS)
        grid = cell_grid(rows)
        headers: dict[int, list[str]] = {}
        width = max(map(len, grid), default=0)
        in_head = True
        for number, (row, cells) in enumerate(zip(rows, grid, strict=True)):
            if not any(cell.text for cell in cells):
                continue
            is_title = in_head and len(cells) == 1 and width > 1
            has_data_below = number + 1 < len(rows)
            if not is_title:
                in_head = in_head and has_data_below and is_header_row(cells, grid, headers)
            if in_head and not is_title:
                add_headers(cells, headers)
            else:
                blocks[row] = table_row(with_headers(cells, headers))
    return blocks


def cell_grid(rows: list[Element]) -> list[list[Cell]]:
    """Take the cells out of each row, and repeat a cell in all the rows that it spans."""
    grid = []
    spanning: dict[int, tuple[Cell, int]] = {}  # by first column: a cell and its last row
    for number, row in enumerate(rows):
        spanning = {column: span for column, span in spanning.items() if span[1] >= number}
        cells: list[Cell] = []
        column = 0
        for element in row.select(":scope > *"):
            while column in spanning and spanning[column][0] not in cells[-1:]:
                cells.append(spanning[column][0])
                column = cells[-1].columns.stop
            columns = range(column, column + span_of(element, "colspan"))
            column = columns.stop
            if element.tag not in ("td", "th"):
                continue
            cells.append(take_cell(element, columns))
            if span_of(element, "rowspan") > 1 and column < MOST_COLUMNS:
                spanning[columns.start] = (cells[-1], number + span_of(element, "rowspan") - 1)
        grid.append(cells)
    return grid


def span_of(cell: Element, attribute: str) -> int:
    """Return the number of columns or rows that a cell covers."""
    written = (cell.attr(attribute) or "").strip()[:4]
    return min(max(int(written), 1), MOST_COLUMNS) if written.isdecimal() else 1


def take_cell(element: Element, columns: range) -> Cell:
    """Read a cell, and remove its text from the page."""
    for part in element.select(f"br, {BLOCK_TAGS}"):
        part.insert_before(Text(" "))
        part.insert_after(Text(" "))
    text = " ".join(element.text.replace(PICTURE_MARK, "").split())
    bold = "".join(each.text for each in element.select("[data-bold=True]"))
    is_bold = element.closest("[data-bold=True]") or len(bold) >= len(element.text.strip())
    is_header = element.matches("th, thead > tr > td")
    element.text = ""
    return Cell(text, columns, bool(is_header), bool(is_bold))


def is_header_row(cells: list[Cell], grid: list[list[Cell]], headers: dict[int, list[str]]) -> bool:
    """Return True if a row at the top of a table names the columns."""
    filled = [cell for cell in cells if cell.text]
    if max(map(len, headers.values()), default=0) >= MOST_HEADER_ROWS:
        return False
    if all(cell.is_header for cell in filled):
        return True
    if any(len(cell.text) > LONGEST_HEADER or FIGURE.fullmatch(cell.text) for cell in filled):
        return False
    if not cells[0].text:  # the corner above the rows' names
        return True
    if headers:  # a further row of headers divides a wide header above it
        return all(cell.is_bold for cell in filled) and len(filled) > len(
            set(map(tuple, headers.values()))
        )
    if all(cell.is_bold for cell in filled):
        return True
    if cells[0].is_header or cells[0].is_bold or cells[0].text.endswith(":"):
        return False  # each row is a name and its value, as in a form
    return len(filled) > 2 or all(FIGURE.fullmatch(row[-1].text) for row in grid[1:] if row)


def add_headers(cells: list[Cell], headers: dict[int, list[str]]) -> None:
    """Add a row's cells to the headers of the columns that they cover."""
    for cell in cells:
        for column in cell.columns:
            above = headers.setdefault(column, [])
            if cell.text and cell.text not in above:
                above.append(cell.text[: 2 * LONGEST_HEADER])


def with_headers(cells: list[Cell], headers: dict[int, list[str]]) -> list[tuple[str, str]]:
    """Pair each cell with its header, and join signs such as "$" and "%" to their numbers."""
    pairs: list[tuple[str, str]] = []
    for cell in cells:
        header = " ".join(headers.get(cell.columns.start, [])).rstrip(":")
        if pairs and cell.text and pairs[-1][1] in SIGNS_BEFORE:
            pairs[-1] = (header or pairs[-1][0], pairs[-1][1] + cell.text)
        elif pairs and cell.text in SIGNS_AFTER:
            pairs[-1] = (pairs[-1][0], pairs[-1][1] + cell.text)
        elif cell.text:
            pairs.append((header if len(cells) > 1 or len(headers) == 1 else "", cell.text))
    return pairs
