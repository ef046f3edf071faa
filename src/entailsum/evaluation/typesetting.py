"""Setting a table in LaTeX so that it fits the page, with no package but booktabs.

Widths are estimated in ems of Computer Modern, which is wider than most fonts. The table has a
font size of its own, so they hold whatever the document's size is.
"""

import math
import re
import textwrap
from dataclasses import dataclass
from itertools import product

FONT = r"\fontsize{9}{11}\selectfont"
GAP = 0.7  # ems between columns, which is room for an arrow
WIDEST_GAP = 1.3  # where there is room to spare
COLUMN_WIDTH = 23.7  # ems in one of two columns: 219 points, as in ACL's style
PAGE_WIDTH = 37.0  # ems in the article class's one column: 345 points
LEAST_NAME_WIDTH = 7.0  # ems that are left for the names, if they need as much
MOST_LINES = 30  # in one float, which leaves room on the page for a long caption
LINE_FILL = 0.6  # the share of a line that a wrapped name uses, at least
HEADER_LINES = 3  # the height of a header with its rules
HEADING_CHARACTERS = 15  # on one line of a column's heading
INDENT = 1  # em, for the later lines of a name
SHORTEST_PIECE = 5  # characters, which fit the narrowest column of names
AFTER_A_MARK = re.compile(r"(?<=[\W_])(?=[^\W_])")  # as in bart-|large_|cnn
CHARACTER_WIDTHS = {
    **dict.fromkeys("il.,:;!'[]|", 0.28),
    **dict.fromkeys("fjrstI()- ", 0.39),
    **dict.fromkeys("cez", 0.45),
    **dict.fromkeys("0123456789ago_", 0.5),
    **dict.fromkeys("bdhknpquvxyS", 0.56),
    **dict.fromkeys("MW", 1.03),
}
OTHER_WIDTH = 0.84
BOLD = 1.15  # times as wide
SYMBOLS = {  # those that names of systems use, and that pdfLaTeX cannot read as they are
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ζ": "zeta",
    "η": "eta", "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi",
    "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "χ": "chi", "ψ": "psi",
    "ω": "omega", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi",
    "Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega",
    "≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "∞": "infty",
}  # fmt: skip
ESCAPES = str.maketrans(
    {mark: rf"\{mark}" for mark in "&%$#_{}"}
    | {mark: f"${mark}$" for mark in "<>|"}
    | {symbol: rf"$\{command}$" for symbol, command in SYMBOLS.items()}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # at the start of a row, LaTeX reads these as options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
)


@dataclass(frozen=True)
class Row:
    """A row's name, and the title of the group of rows that it is in, if there are groups."""

    group: str
    name: str


@dataclass(frozen=True)
class Cell:
    """A number as it is printed, and LaTeX to set after it, in the gap between the columns."""

    text: str
    is_bold: bool = False
    mark: str = ""

    def __str__(self) -> str:
        text = self.text.replace("-", "$-$", 1) if self.text[1:2].isdigit() else self.text
        return (rf"\textbf{{{text}}}" if self.is_bold else text) + self.mark


@dataclass(frozen=True)
class Column:
    """A heading, and a cell for each row that has a number."""

    heading: str
    cells: dict[Row, Cell]

    @property
    def heading_lines(self) -> list[str]:
        return textwrap.wrap(self.heading, HEADING_CHARACTERS) or [""]

    @property
    def width(self) -> float:
        widths = [BOLD * width(cell.text) for cell in self.cells.values()]
        return max(*widths, *map(width, self.heading_lines), 1) + GAP


def typeset(rows: list[Row], columns: list[Column], caption: str, label: str) -> str:
    """Return a ``table``, or a ``table*`` if it would not fit one of two columns.

    Long names wrap. Columns that pass the page's width go into a second ``tabular`` below the
    first, and rows that pass its height go into a second float. ``caption`` is LaTeX.
    """
    longest_name = max(width(text) for row in rows for text in (row.name, row.group, "System"))
    bands = _bands(columns, PAGE_WIDTH - GAP - min(longest_name, LEAST_NAME_WIDTH))
    numbers_width = max(sum(column.width for column in band) for band in bands) + GAP / 2
    name_width = min(longest_name, PAGE_WIDTH - numbers_width)
    is_narrow = name_width + numbers_width <= COLUMN_WIDTH
    environment = "table" if is_narrow else "table*"
    spare = (COLUMN_WIDTH if is_narrow else PAGE_WIDTH) - name_width - numbers_width
    gap = min(GAP + spare / (max(map(len, bands)) + 1), WIDEST_GAP)

    floats: list[list[str]] = []
    room = 0
    for part, band in product(_parts(rows, name_width), bands):
        height = _height(part, name_width)
        if height > room:
            floats.append([])
            room = MOST_LINES
        floats[-1].append(_tabular(part, band, name_width))
        room -= height

    lines: list[str] = []
    for tabulars in floats:
        is_first = not lines
        lines += [rf"\begin{{{environment}}}", r"\centering"]
        lines.append(rf"{FONT}\setlength{{\tabcolsep}}{{{gap / 2:.2f}em}}")
        lines.append("\n\\par\\medskip\n".join(tabulars))
        if is_first:
            lines += [rf"\caption{{{caption}}}", rf"\label{{{label}}}"]
        else:
            lines.append(rf"\caption{{Table~\ref{{{label}}}, continued.}}")
        lines.append(rf"\end{{{environment}}}")
    return "\n".join([*lines, ""])


def width(text: str) -> float:
    """Estimate the width of plain text in ems, erring on the wide side."""
    return sum(CHARACTER_WIDTHS.get(character, OTHER_WIDTH) for character in text)


def escape(text: object) -> str:
    """Return plain text as LaTeX."""
    return str(text).translate(ESCAPES)


def escape_breakable(text: str, room: float = COLUMN_WIDTH / 2) -> str:
    """Return plain text as LaTeX, with places to break each word that is wider than ``room``."""
    words = [_pieces(word, room) for word in text.split()]
    return " ".join(r"\allowbreak{}".join(map(escape, pieces)) for pieces in words)


def _pieces(word: str, room: float) -> list[str]:
    """Split a word that is too wide after its marks, and if that is not enough, anywhere."""
    if width(word) <= room:
        return [word]
    pieces: list[str] = []
    for piece in AFTER_A_MARK.split(word):
        pieces += [piece] if width(piece) <= room else textwrap.wrap(piece, SHORTEST_PIECE)
    return pieces


def _bands(columns: list[Column], room: float) -> list[list[Column]]:
    """Divide the columns into runs that each fit in ``room``."""
    bands: list[list[Column]] = [[]]
    for column in columns:
        if bands[-1] and sum(other.width for other in [*bands[-1], column]) > room:
            bands.append([])
        bands[-1].append(column)
    return bands


def _height(rows: list[Row], name_width: float) -> int:
    """Estimate the lines that a ``tabular`` of these rows takes."""
    titles = {row.group for row in rows if row.group}
    widths = [width(text) for text in [*titles, *(row.name for row in rows)]]
    filled = LINE_FILL * name_width
    return HEADER_LINES + sum(1 if w <= name_width else math.ceil(w / filled) for w in widths)


def _parts(rows: list[Row], name_width: float) -> list[list[Row]]:
    """Divide the rows into runs that each fit on a page, between groups where that is possible."""
    parts: list[list[Row]] = [[]]
    for group in dict.fromkeys(row.group for row in rows):
        members = [row for row in rows if row.group == group]
        if parts[-1] and _height(parts[-1] + members, name_width) > MOST_LINES:
            parts.append([])
        for row in members:
            if parts[-1] and _height([*parts[-1], row], name_width) > MOST_LINES:
                parts.append([])
            parts[-1].append(row)
    return parts


def _tabular(rows: list[Row], columns: list[Column], name_width: float) -> str:
    lines = [rf"\begin{{tabular}}{{@{{}}l{'r' * len(columns)}}}", r"\toprule"]
    lines.append(" & ".join(["System", *map(_heading, columns)]) + r" \\")
    group = None
    for row in rows:
        if row.group != group:
            group = row.group
            lines.append(r"\midrule")
            if group:
                lines.append(rf"\textit{{{_name(group, name_width)}}} \\")
        cells = [str(column.cells.get(row, "--")) for column in columns]
        lines.append(" & ".join([_name(row.name, name_width), *cells]) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _heading(column: Column) -> str:
    lines = [escape(line) for line in column.heading_lines]
    if len(lines) == 1:
        return lines[0]
    stacked = r" \\ ".join(lines)
    return rf"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{stacked}\end{{tabular}}"


def _name(text: str, room: float) -> str:
    if width(text) <= room:
        return escape(text)
    hanging = rf"\raggedright\hangindent={INDENT}em "
    name = escape_breakable(text, room - INDENT)
    return rf"\parbox[t]{{{room:.1f}em}}{{{hanging}{name}\strut}}"
