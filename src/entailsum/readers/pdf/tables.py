"""Tables whose rules show their rows. Each row becomes one span, which knows its cells' headers."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace

from entailsum.prose.punctuation import is_closed
from entailsum.readers.pdf.cells import as_row, is_figure, text_of
from entailsum.readers.pdf.shapes import Rule, Rules
from entailsum.readers.pdf.spans import Span

# These are in points.
SHORTEST_RULE = 100
SAME_EDGE = 6  # rules whose ends differ by less belong to one table
COLUMN_GAP = 7  # where there are no vertical rules
SAME_LINE = 3
# These are in lines. A taller cell is a column of the page's layout.
TALLEST_BOXED_CELL = 25
TALLEST_OPEN_CELL = 8
TALLEST_HEADER = 4
YEARS = range(1900, 2100)


@dataclass
class Cell:
    """The phrases that stand between two edges of a band."""

    left: float
    right: float
    phrases: list[Span]


@dataclass
class Band:
    """The text between two horizontal rules of the same length. It usually is one row."""

    top: Rule
    bottom: Rule
    cells: list[Cell]  # those that hold text
    is_boxed: bool  # vertical rules part its cells

    @property
    def phrases(self) -> list[Span]:
        """All the text of the band."""
        return [phrase for cell in self.cells for phrase in cell.phrases]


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
        bands = [
            read_band(top, bottom, free, rules.vertical)
            for top, bottom in zip(stack, stack[1:], strict=False)
        ]
        found = split_into_tables([band for band in bands if band.cells])
        taken = {id(phrase) for table in found for band in table for phrase in band.phrases}
        if taken:
            free = [phrase for phrase in free if id(phrase) not in taken]
        tables += found
    return sorted(tables, key=lambda table: table[0].top.position)


def stacks_of(horizontal: list[Rule]) -> list[list[Rule]]:
    """Group the long rules by where they start and end. The groups with most rules come first."""
    stacks: list[list[Rule]] = []
    for rule in horizontal:
        if rule.end - rule.start < SHORTEST_RULE:
            continue
        for stack in stacks:
            if max(abs(stack[0].start - rule.start), abs(stack[0].end - rule.end)) < SAME_EDGE:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return sorted(stacks, key=len, reverse=True)


def read_band(top: Rule, bottom: Rule, phrases: list[Span], vertical: list[Rule]) -> Band:
    """Sort the phrases between two rules into cells. The phrases are given from top to bottom."""
    first = bisect_right(phrases, top.position, key=lambda phrase: phrase.base)
    stop = bisect_left(phrases, bottom.position + 1, key=lambda phrase: phrase.base)
    inside = [p for p in phrases[first:stop] if top.start < (p.left + p.right) / 2 < top.end]
    inside = [phrase for phrase in inside if phrase.text.strip()]
    walls = [
        rule.position
        for rule in (vertical if inside else ())
        if top.start + SAME_EDGE < rule.position < top.end - SAME_EDGE
        and rule.start < top.position + SAME_EDGE
        and rule.end > bottom.position - SAME_EDGE
    ]
    if not walls:
        return Band(top, bottom, cells_between_gaps(inside), is_boxed=False)
    edges = [top.start, *walls, top.end]
    cells = [Cell(left, right, []) for left, right in zip(edges, edges[1:], strict=False)]
    for phrase in inside:
        cells[bisect_left(walls, (phrase.left + phrase.right) / 2)].phrases.append(phrase)
    return Band(top, bottom, [cell for cell in cells if cell.phrases], is_boxed=True)


def cells_between_gaps(phrases: list[Span]) -> list[Cell]:
    """Sort phrases into cells that white space parts from the top of the band to its bottom."""
    cells: list[Cell] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        if not cells or phrase.left > cells[-1].right + COLUMN_GAP:
            cells.append(Cell(phrase.left, phrase.right, []))
        cells[-1].phrases.append(phrase)
        cells[-1].right = max(cells[-1].right, phrase.right)
    return cells


def split_into_tables(bands: list[Band]) -> list[list[Band]]:
    """Return the runs of bands that are rows. Without vertical rules, a run needs a header."""
    tables: list[list[Band]] = [[]]
    for band in bands:
        if is_row(band) and (tables[-1] or band.is_boxed or is_header(band)):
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
    has_data = any(text.endswith(":") or (is_figure(text) and not is_year(text)) for text in texts)
    has_sentence = any(is_closed(text) and len(text.split()) > TALLEST_HEADER for text in texts)
    is_list_of_fields = band.is_boxed and len(texts) == 2  # a name and a value in each row
    return not (has_data or has_sentence or is_list_of_fields)


def is_year(text: str) -> bool:
    """Return True if a cell holds just a year."""
    return len(text) == 4 and text.isdecimal() and int(text) in YEARS


def continues_table(band: Band, header: Band) -> bool:
    """Return True if a page's first row has the columns of an earlier header, and is no header."""
    if len(band.cells) != len(header.cells) or all(p.style == "bold" for p in band.phrases):
        return False
    pairs = list(zip(band.cells, header.cells, strict=True))
    is_aligned = all(abs(cell.left - above.left) < SAME_EDGE for cell, above in pairs)
    is_repeated = all(text_of(cell.phrases) == text_of(above.phrases) for cell, above in pairs)
    return is_aligned and not is_repeated


def baselines(phrases: list[Span]) -> list[float]:
    """Return the heights of the lines that these phrases stand on, from top to bottom."""
    found: list[float] = []
    for base in sorted(phrase.base for phrase in phrases):
        if not found or base - found[-1] > SAME_LINE:
            found.append(base)
    return found


def row_starts(band: Band) -> list[float]:
    """Return the baselines of a band that holds several rows, or nothing if it holds one.

    A figure is never wrapped, so a column of figures has one row to each line.
    """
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
