"""Checking a table that has a source and a summary in each row."""

from dataclasses import dataclass

from tqdm.auto import tqdm

from entailsum.documents import Document, read_document
from entailsum.languages import as_language
from entailsum.readers import check_is_text
from entailsum.readers.tables import Cell, read_table
from entailsum.verification import verify
from entailsum.verification.judges import Entailment, choose_judges
from entailsum.verification.report import SUPPORTED

COLUMNS = ("score", "verdict", "worst_claim", "supported_share")
NOT_CHECKED = "not checked"  # the verdict on a row whose source or summary cannot be used


@dataclass(frozen=True)
class CheckedTable:
    """A table's text with ``COLUMNS`` added, its number of rows, and how many of them passed."""

    text: str
    rows: int
    passed: int
    notes: list[str]


def verify_table(
    data: bytes,
    name: str,
    source_column: str = "source",
    summary_column: str = "summary",
    *,
    entailment: Entailment = "nli",
    encoding: str | None = None,
    language: str | None = None,
) -> CheckedTable:
    """Check each row of a CSV, TSV or JSON Lines file. The options are those of ``verify``."""
    table = read_table(data, name, [source_column, summary_column], encoding)
    pairs = list(zip(table.texts(source_column), table.texts(summary_column), strict=True))
    if not pairs:
        raise ValueError(f"{name} has no rows to check")
    # A bad choice of model or language is an error of the run, and not of each row.
    choose_judges(entailment, as_language(language).code)
    rows: list[tuple[Cell, ...]] = []
    notes = []
    progress = tqdm(pairs, desc="Rows", delay=1, leave=False, disable=None)
    for line, (source, summary) in zip(table.lines, progress, strict=True):
        try:
            report = verify(
                Document(summary), _as_source(source), entailment=entailment, language=language
            )
        except ValueError as error:
            notes.append(f"Line {line} was not checked: {error}")
            rows.append((None, NOT_CHECKED, None, None))
        else:
            share = round(report.supported_share, 3)
            rows.append((round(report.score, 3), report.worst.verdict, str(report.worst), share))
    columns = dict(zip(map(table.unused_name, COLUMNS), zip(*rows, strict=True), strict=True))
    passed = sum(verdict == SUPPORTED for _, verdict, *_ in rows)
    return CheckedTable(table.with_columns(columns), len(rows), passed, notes)


def _as_source(cell: str) -> Document:
    """Read a cell as a file's content would be read, since it may be HTML."""
    try:
        check_is_text(cell.strip())
    except ValueError:
        raise ValueError("its source is a path or a URL; put the text itself in the cell") from None
    return read_document(cell.encode("utf-8-sig", "replace"), "its source")
