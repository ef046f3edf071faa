"""The cells of a PDF's tables, and what can be told of a table that has no rules."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from entailsum.readers.pdf.characters import typed
from entailsum.readers.pdf.lines import SURE_SPACE, read_lines
from entailsum.readers.pdf.spans import Span

FEWEST_FIGURES = 2  # in a row that no rule shows
FEWEST_ROWS = 3  # of words, in a table that no rule shows
WIDEST_LABEL = 14  # font sizes: the first cell of such a row
MOST_LABEL_WORDS = 4
TALLEST_LABEL = 4  # font sizes


def is_figure(text: str) -> bool:
    """Return True if a text has digits and no letters, as "$1,200" and "(3.5%)" do."""
    return not any(map(str.isalpha, text)) and any(map(str.isdigit, text))


def text_of(phrases: list[Span]) -> str:
    """Return the finished text of a cell, with a line break between its lines."""
    if len(phrases) == 1 and phrases[0].text.isascii():
        return without_leader(typed(phrases[0].text))
    lines = read_lines([replace(phrase) for phrase in phrases])
    lines.sort(key=lambda line: (round(line.base / 2), line.left))
    return "\n".join(without_leader(line.text) for line in lines)


def without_leader(line: str) -> str:
    """Return a line without the dots that lead the eye from it to the next cell."""
    return line.rstrip(". ") if line.endswith(("..", ". .")) else line


def as_row(cells: list[tuple[str, list[Span]]]) -> Span:
    """Return one span for a row of a table, given the header and the phrases of each cell."""
    phrases = [phrase for _, in_cell in cells for phrase in in_cell]
    texts = tuple((header, text_of(in_cell)) for header, in_cell in cells)
    return replace(
        min(phrases, key=lambda phrase: phrase.base),
        text=" ".join(text for _, text in texts),
        left=min(phrase.left for phrase in phrases),
        right=max(phrase.right for phrase in phrases),
        role="row",
        cells=texts,
    )


def with_rows_of_figures(phrases: list[Span]) -> list[Span]:
    """Make a row of each line that is drawn as a label and then several figures, set well apart."""
    runs: list[list[Span]] = []  # the phrases of each line, if they are drawn one after another
    for phrase in sorted(phrases, key=lambda phrase: phrase.first):
        if runs and is_next_cell(runs[-1][-1], phrase):
            runs[-1].append(phrase)
        else:
            runs.append([phrase])
    result = []
    for run in runs:
        if is_row_of_figures(run):
            result.append(as_row([("", cell) for cell in with_signs_attached(run)]))
        else:
            result += run
    return result


def is_row_of_figures(run: list[Span]) -> bool:
    """Return True if the phrases of a line end in figures, and are too far apart to be prose."""
    if len(run) <= FEWEST_FIGURES or not is_figure(run[-1].text):
        return False
    figures = sum(is_figure(phrase.text) for phrase in run[1:])
    widest_gap = max(phrase.left - before.right for before, phrase in pairwise(run))
    return figures >= max(FEWEST_FIGURES, len(run) / 3) and widest_gap > SURE_SPACE * run[0].size


def is_next_cell(before: Span, phrase: Span) -> bool:
    """Return True if a phrase stands to the right of the one before, on the same line."""
    is_level = abs(phrase.base - before.base) < 1
    return is_level and before.right < phrase.left and before.role == phrase.role == "text"


def with_signs_attached(run: list[Span]) -> list[list[Span]]:
    """Group the phrases of a row into cells. A currency sign belongs to the figure after it."""
    cells = [[run[0]]]
    for before, phrase in pairwise(run):
        if before.text.strip() in ("$", "€", "£", "¥"):
            cells[-1].append(phrase)
        else:
            cells.append([phrase])
    return cells


def mark_cells(lines: list[Span]) -> None:
    """Mark the lines that may be cells: short labels with text beside them, which lines up."""
    columns = defaultdict(list)
    in_turn = sorted((line for line in lines if line.role == "text"), key=lambda line: line.first)
    for label, value in pairwise(in_turn):
        is_level = -TALLEST_LABEL * label.size < value.base - label.base < 1
        if is_level and label.right < value.left:
            columns[round(value.left)].append((label, value))
    for rows in columns.values():
        labels = sum(is_label(label) for label, _ in rows)
        if labels >= FEWEST_ROWS and labels > len(rows) / 2:
            for label, value in rows:
                label.role = "cell"
                value.role = "cell"


def is_label(line: Span) -> bool:
    """Return True if a line is a few words that do not start in the middle of a sentence."""
    is_narrow = line.right - line.left < WIDEST_LABEL * line.size
    is_short = is_narrow and len(line.text.split()) <= MOST_LABEL_WORDS
    has_word = sum(map(str.isalpha, line.text)) > len("iii")  # which a list's marker has not
    return is_short and has_word and not line.text[0].islower()
