"""A summary for each row of a CSV or JSON Lines table, in a column that is added to it."""

from pathlib import Path

from entailsum.documents import read_document
from entailsum.jobs.settings import Settings
from entailsum.jobs.tasks import Data, Result
from entailsum.jobs.workers import attempt, spread, unwrap
from entailsum.readers.tables import read_table

BATCH = 100  # rows in each call to a worker
MOST_NOTES = 10


def summarize_table(name: str, data: Data, settings: Settings, output: str) -> Result:
    """Summarize each cell of a table's column. The new table is to be written as ``output``."""
    if isinstance(data, ValueError):
        raise data
    if not isinstance(data, bytes):
        raise ValueError("column needs a table's file")
    table = read_table(data, name, [settings.column], settings.options.get("encoding"))
    added = table.unused_name("summary")
    notes = []
    if added != "summary":
        notes.append(f"It has a summary column, so the new one is {added}.")
    if not Path(output).stem.endswith(".summary"):
        notes.append("Its summaries of another column, or from an earlier release, were kept.")

    cells = table.texts(settings.column)
    batches = ((cells[i : i + BATCH], settings) for i in range(0, len(cells), BATCH))
    results = []
    for batch in spread(_summarize_cells, batches, settings.workers):
        results += unwrap(batch)

    summaries = []
    for line, (summary, cell_notes) in zip(table.lines, results, strict=True):
        summaries.append(summary)
        notes += [f"Line {line}: {note}" for note in cell_notes]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes on its rows."]
    return Result({output: table.with_columns({added: summaries})}, notes)


def _summarize_cells(cells: list[str], settings: Settings) -> list[tuple[str, list[str]]]:
    """Return each cell's summary and notes. A cell that fails has its error as its note."""
    results = [attempt(_summarize_cell, cell, settings) for cell in cells]
    return [("", [str(result)]) if isinstance(result, ValueError) else result for result in results]


def _summarize_cell(cell: str, settings: Settings) -> tuple[str, list[str]]:
    if not cell.strip():
        return "", []
    document = read_document(
        cell.encode("utf-8-sig"), "its cell"
    )  # as a file, since it may be HTML
    summary = settings.summarize(document)
    return summary.text, summary.notes
