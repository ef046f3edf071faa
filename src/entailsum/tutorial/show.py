"""What a lesson's cells display: sentences of prose, tables, summaries and sliders.

The reader's text stays text in all of them, even if it looks like ``<script>`` or ``$x$``.
"""

import html
import inspect
import math
from dataclasses import dataclass
from typing import Any

import pandas as pd

from entailsum.pool import Pool
from entailsum.summary import Summary
from entailsum.tutorial.session import has_reader, is_headless
from entailsum.tutorial.sliders import slider

__all__ = [
    "Shown",
    "escape",
    "has_reader",
    "is_headless",
    "quote",
    "say",
    "show_source",
    "slider",
    "table",
]

MOST_ROWS = 40
NUMBER_KINDS = "iuf"  # NumPy's codes for signed, unsigned and floating-point numbers


@dataclass(frozen=True, repr=False)
class Shown:
    """An output in two forms: HTML for a notebook, and plain text for anything else."""

    plain: str
    rich: str

    def __repr__(self) -> str:
        return self.plain

    def _repr_html_(self) -> str:
        return self.rich


def escape(text: str) -> str:
    """Return the text as HTML in which a notebook will find no formula.

    MathJax does not read across tags, so each ``$`` and backslash is put inside one.
    """
    safe = html.escape(text, quote=False)
    return safe.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def say(*sentences: str) -> Shown:
    """Show a paragraph whose numbers were computed, so that it is true of any source."""
    text = " ".join(sentences)
    return Shown(text, f'<p dir="auto">{escape(text)}</p>')


def table(data: Any, *, digits: int = 2, rows: int = MOST_ROWS, **frame: Any) -> Shown:
    """Show the first ``rows`` rows of ``DataFrame(data, **frame)``, and any labels of its index."""
    whole = pd.DataFrame(data, **frame)
    has_labels = not isinstance(whole.index, pd.RangeIndex) or whole.index.name
    if has_labels:
        whole = whole.reset_index(names=[name or "" for name in whole.index.names])
    sides = ["right" if dtype.kind in NUMBER_KINDS else "left" for dtype in whole.dtypes]
    head = [str(name) for name in whole.columns]
    body = [
        [_cell_text(value, digits) for value in row]
        for row in whole.head(rows).itertuples(index=False)
    ]

    plain = "\n".join(" | ".join(cells) for cells in [head, *body])
    rich_head = _row_html(head, sides, "th")
    rich_body = "".join(_row_html(cells, sides, "td") for cells in body)
    rich = f"<table>\n<thead>{rich_head}</thead>\n<tbody>\n{rich_body}</tbody></table>"
    if len(whole) > rows:
        remark = f"The first {rows} of {len(whole):,} rows."
        plain += f"\n{remark}"
        rich += f"<p>{remark}</p>"
    return Shown(plain, rich)


def _cell_text(value: object, digits: int) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:z,.{digits}f}"
    return "" if value is None else str(value)


def _row_html(cells: list[str], sides: list[str], tag: str) -> str:
    parts = [
        f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
        for cell, side in zip(cells, sides, strict=True)
    ]
    return f"<tr>{''.join(parts)}</tr>\n"


def quote(summary: Summary) -> Shown:
    """Show a summary's sentences, each after its number in the pool, and then any notes."""
    numbered = zip(summary.chosen, summary.sentences, strict=True)
    lines = [f"[{number}] {sentence.text}" for number, sentence in numbered]
    notes = [f"Note: {note}" for note in summary.notes]
    if notes and len(summary.pool.filled) > 1:
        notes.append(_numbering_key(summary.pool))
    quoted = "".join(f'<p dir="auto">{escape(line)}</p>\n' for line in lines)
    after = "".join(f"<p><i>{escape(note)}</i></p>" for note in notes)
    return Shown("\n".join(lines + notes), f"<blockquote>\n{quoted}</blockquote>{after}")


def _numbering_key(pool: Pool) -> str:
    """Say where each document starts, since a lesson numbers all the sentences in one run."""
    starts = [
        f"document {document} at [{pool.document.searchsorted(document)}]"
        for document in sorted(pool.filled)
    ]
    return f"A note counts each document's sentences from 0. They start: {', '.join(starts)}."


def show_source(*objects: Any) -> Shown:
    """Show the package's own code for these functions or classes, as it is installed."""
    code = "\n\n".join(map(inspect.getsource, objects))
    return Shown(code, f"<pre>{escape(code)}</pre>")
