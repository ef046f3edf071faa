"""The cells of a table, each in the columns that it covers."""

from dataclasses import dataclass, replace

from entailsum.readers.markup.dom import Element, surround
from entailsum.readers.markup.rendering import BLOCK_TAGS, LINE_BREAK, tidy

HEADER_CELLS = "th, thead > tr > td"
MOST_COLUMNS = 200  # no cell spans more columns or rows, and further columns have no header
LONGEST_LABEL = 100  # characters


@dataclass
class Cell:
    """A cell's text, the columns that it covers, its last row, and how it is marked."""

    text: str
    columns: range
    last_row: int
    is_header: bool
    is_bold: bool


def take_cells(rows: list[Element]) -> list[list[Cell]]:
    """Take the cells out of each row. A cell is repeated in all the rows that it spans."""
    grid: list[list[Cell]] = []
    for number, row in enumerate(rows):
        above = grid[-1][:MOST_COLUMNS] if grid else []
        by_column = {cell.columns.start: repeated(cell) for cell in above}
        spanning = {column: cell for column, cell in by_column.items() if cell.last_row >= number}
        cells: list[Cell] = []
        column = 0
        for element in row.select(":scope > *"):
            while column in spanning:
                cells.append(spanning.pop(column))
                column = cells[-1].columns.stop
            columns = range(column, column + span_of(element, "colspan"))
            is_merged = "data-merged" in element.attrs and not element.text.strip()
            if is_merged and column in by_column:  # Word's form of a span
                cells.append(by_column[column])
            elif element.tag in ("td", "th"):  # the others have become prose
                last_row = number + span_of(element, "rowspan") - 1
                cells.append(take_cell(element, columns, last_row))
            column = columns.stop
        grid.append([*cells, *spanning.values()])
    return grid


def repeated(cell: Cell) -> Cell:
    """Return a cell as it stands in a later row that it spans. Only a short label is repeated."""
    return cell if len(cell.text) <= LONGEST_LABEL else replace(cell, text="")


def span_of(cell: Element, attribute: str) -> int:
    """Return the number of columns or rows that a cell covers."""
    try:
        return min(max(int(cell.attr(attribute, "1")), 1), MOST_COLUMNS)
    except ValueError:
        return 1


def take_cell(element: Element, columns: range, last_row: int) -> Cell:
    """Read a cell, and remove its text from the page so that it is read only once."""
    for part in element.select(BLOCK_TAGS):
        surround(part, LINE_BREAK, LINE_BREAK)
    text = " ".join(tidy(element.text).split())
    cell = Cell(text, columns, last_row, element.matches(HEADER_CELLS), is_bold(element))
    element.text = ""
    return cell


def is_bold(cell: Element) -> bool:
    """Return True if all the letters and digits of a cell are in bold."""

    def letters(element: Element) -> int:
        return sum(map(str.isalnum, element.text))

    if cell.closest("[data-bold=True]"):
        return True
    return sum(map(letters, cell.select("[data-bold=True]"))) >= letters(cell)
