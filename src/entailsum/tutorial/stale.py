"""Checks that a notebook's saved outputs are what its code gives today, and are fit to be read."""

import os
import re
from collections.abc import Iterator
from itertools import zip_longest

from nbformat import NotebookNode

from entailsum.tutorial.sliders import FRAMES_TYPE

TIMING = "timing"  # the tag of a cell whose output depends on the clock
DECIMAL_NUMBER = re.compile(r"(-?\d[\d,]*\.\d+)")  # such as -1,234.56
MACHINE_PATH = re.compile(
    r"""
    (?<![\w.:/<]) /(home|Users|root|tmp|var|work|usr|opt)/  # "/home/", but not in an address
    | \b[A-Z]:\\                                            # a drive, such as C:\ on Windows
    """,
    re.VERBOSE,
)
CONTEXT_CHARACTERS = 40  # shown before the first difference
SHOWN_CHARACTERS = 120


def figures(cell: NotebookNode) -> list[dict[str, str]]:
    """Return what is stored with each figure of a cell, such as its alt text, frames included."""
    found = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "image/png" in data:
            found.append(output.metadata.get("image/png", {}))
        if FRAMES_TYPE in data:
            found += data[FRAMES_TYPE]["frames"]
    return found


def texts(cell: NotebookNode) -> list[str]:
    """Return a cell's outputs as text. A figure is represented by its words, not by its bytes."""
    found = []
    for output in cell.get("outputs", []):
        if "data" in output:
            kinds = [kind for kind in sorted(output.data, reverse=True) if kind.startswith("text/")]
            found += [output.data[kind] for kind in kinds]
        else:
            found.append(output.get("text") or output.get("evalue", ""))
    return found + [figure["drawn"] for figure in figures(cell) if "drawn" in figure]


def same(saved: str, fresh: str) -> bool:
    """Return True if two texts differ at most in spacing, or by one in a number's last decimal.

    Another machine may round that decimal the other way.
    """
    saved_words, saved_numbers = _words_and_numbers(saved)
    fresh_words, fresh_numbers = _words_and_numbers(fresh)
    return saved_words == fresh_words and all(map(_are_close, saved_numbers, fresh_numbers))


def _words_and_numbers(text: str) -> tuple[list[str], list[str]]:
    parts = DECIMAL_NUMBER.split(" ".join(text.split()))  # words and numbers alternate
    return parts[::2], parts[1::2]


def _are_close(first: str, second: str) -> bool:
    first_whole, first_decimals = first.replace(",", "").split(".")
    second_whole, second_decimals = second.replace(",", "").split(".")
    if len(first_decimals) != len(second_decimals):
        return False
    gap_in_last_place = int(first_whole + first_decimals) - int(second_whole + second_decimals)
    return abs(gap_in_last_place) <= 1


def differences(saved: NotebookNode, fresh: NotebookNode) -> Iterator[str]:
    """Yield a message for each cell whose saved output is stale."""
    for number, (saved_cell, fresh_cell) in enumerate(zip(saved.cells, fresh.cells, strict=True)):
        saved_texts = texts(saved_cell)
        fresh_texts = texts(fresh_cell)
        is_timed = TIMING in saved_cell.metadata.get("tags", [])
        if is_timed and len(saved_texts) == len(fresh_texts):
            continue
        difference = _first_difference("\n".join(saved_texts), "\n".join(fresh_texts))
        if difference:
            yield f"cell {number} is stale: {difference}"


def _first_difference(saved: str, fresh: str) -> str:
    for was, now in zip_longest(saved.splitlines(), fresh.splitlines(), fillvalue=""):
        if not same(was, now):
            start = max(0, len(os.path.commonprefix([was, now])) - CONTEXT_CHARACTERS)
            end = start + SHOWN_CHARACTERS
            return f"it shows {was[start:end]!r}, but gives {now[start:end]!r}"
    return ""


def litter(notebook: NotebookNode) -> Iterator[str]:
    """Yield a message for each saved output that a reader should not meet."""
    for number, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", []):
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"cell {number} shows an error, a warning or a progress bar"
            if any("widget" in kind for kind in output.get("data", {})):
                yield f"cell {number} holds a widget"
        if not all(figure.get("alt") for figure in figures(cell)):
            yield f"cell {number} has a figure without alt text"
        if any(map(MACHINE_PATH.search, texts(cell))):
            yield f"cell {number} shows a path of the machine that ran it"
