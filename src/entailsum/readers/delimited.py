"""CSV and TSV as people and spreadsheets save them: with any usual delimiter, and under a title."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

DELIMITERS = ",;\t|"
TITLE_LINES = 20  # how far down the header is looked for
SHOWN_CHARACTERS = 200  # of a file's first line, in a message
LINE_BREAKS = re.compile(r"\n+")
TAB_AFTER_TEXT = re.compile(r"[^\n\t]\t")  # as between two cells, and not as an indent
HeaderTest = Callable[[list[str]], object]


class NoHeaderError(ValueError):
    """The file has no row with the wanted columns."""


@dataclass(frozen=True)
class Row:
    """A row: the number of its first line, its text as it was written, and its cells.

    ``is_literal`` marks a row of a TSV file whose quotation marks are only part of its text.
    """

    line: int
    text: str
    cells: list[str]
    is_literal: bool = False


@dataclass(frozen=True)
class Sheet:
    """A delimited file: the text above its header, its delimiter, its header and its rows."""

    title: str
    delimiter: str
    header: Row
    rows: list[Row]


def read_csv(text: str, name: str, is_header: HeaderTest, wanted: str) -> Sheet:
    """Find the first row that passes ``is_header``, and read the table from there.

    If there is none, a ``NoHeaderError`` says that the file ``name`` has no ``wanted``.
    """
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text).readlines()
    delimiters = "\t" + DELIMITERS if name.lower().endswith(".tsv") else DELIMITERS
    found = _find_header(lines, delimiters, is_header)
    if found is None:
        first_line = text.partition("\n")[0][:SHOWN_CHARACTERS]
        raise NoHeaderError(f"{name} has no {wanted}; it starts {first_line!r}")

    top, delimiter, width = found
    if width == 1 and delimiter == "," and any(len(row) > 1 for row in csv.reader(lines[top:])):
        delimiter = ";"  # where Excel uses semicolons, a cell with a comma has no quotes
    header, *rows = _rows(lines, top, delimiter, width, name)
    return Sheet("".join(lines[:top]), delimiter, header, rows)


def _find_header(
    lines: list[str], delimiters: str, is_header: HeaderTest
) -> tuple[int, str, int] | None:
    """Return the header's index in ``lines``, its delimiter and its number of cells."""
    for top in range(min(TITLE_LINES, len(lines))):
        for delimiter in delimiters:
            header = next(csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True))
            above = csv.reader(lines[:top], delimiter=delimiter)
            most_filled = max((sum(map(bool, cells)) for cells in above), default=0)
            is_under_title = most_filled < max(len(header), 2)  # and not under a row of a table
            if is_under_title and is_header(header):
                return top, delimiter, len(header)
    return None


def _rows(lines: list[str], start: int, delimiter: str, width: int, name: str) -> Iterator[Row]:
    """Yield the rows from ``lines[start]`` on, and refuse one that does not fit the header."""
    advice = f'put quotes round a cell that holds {delimiter!r}, and write a " in it as ""'
    while start < len(lines):
        try:
            if delimiter == "\t":
                row = _tab_separated_row(lines, start, width)
            else:
                row = _quoted_row(lines, start, delimiter)
        except csv.Error as error:
            raise ValueError(f"{name}, line {start + 1}: {error}; {advice}") from None
        if _is_too_wide(row, width):
            fault = f"has {len(row.cells)} cells under a header of {width}"
            raise ValueError(f"{name}, line {row.line} {fault}; {advice}")
        yield row
        start += 1 + row.text.removesuffix("\n").count("\n")


def _quoted_row(lines: list[str], start: int, delimiter: str) -> Row:
    """Read one row by the rules of CSV, under which a cell in quotes may have several lines."""
    rest = (lines[i] for i in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    cells = next(reader)
    return Row(start + 1, "".join(lines[start : start + reader.line_num]), cells)


def _tab_separated_row(lines: list[str], start: int, width: int) -> Row:
    """Read one row of a TSV file.

    Spreadsheets and pandas quote a cell as in CSV, while databases and scripts quote nothing. So a
    row that makes no sense by the rules of CSV is one line, whose quotation marks are text.
    """
    line = lines[start]
    literal = Row(start + 1, line, line.removesuffix("\n").split("\t"), is_literal=True)
    try:
        row = _quoted_row(lines, start, "\t")
    except csv.Error:
        return literal
    if _is_too_wide(row, width) or any(map(_holds_rows, row.cells)):
        return literal
    return row


def _holds_rows(cell: str) -> bool:
    """Return True if a cell has a tab for each line break, as when it has swallowed other rows."""
    return 0 < len(LINE_BREAKS.findall(cell)) <= len(TAB_AFTER_TEXT.findall(cell))


def _is_too_wide(row: Row, width: int) -> bool:
    return any(cell.strip() for cell in row.cells[width:])
