"""The digest: one dated page with every file's summary, and an index of the same files."""

from dataclasses import dataclass
from datetime import date

from entailsum.display import render
from entailsum.jobs.history import Row
from entailsum.support.files import excel_csv

INDEX = "index.csv"
INDEX_COLUMNS = ("file", "status", "reason", "summary", "notes", "title", "change")


@dataclass(frozen=True)
class Digest:
    """A run's rows in the four groups that the digest shows, in this order."""

    new: list[Row]
    changed: list[Row]
    failed: list[Row]
    unchanged: list[Row]

    @classmethod
    def of(cls, rows: list[Row]) -> "Digest":
        """Sort rows into their groups. A file that was skipped is in none."""
        done = [row for row in rows if row.status == "ok"]
        return cls(
            new=[row for row in done if row.change == "new"],
            changed=[row for row in done if row.change == "changed"],
            failed=[row for row in rows if row.status == "failed"],
            unchanged=[row for row in done if not row.change],
        )

    @property
    def rows(self) -> list[Row]:
        """Every row, in the order in which a reader should meet them."""
        return [*self.new, *self.changed, *self.failed, *self.unchanged]


def digest_files(rows: list[Row], notes: list[str]) -> dict[str, str]:
    """Return the digest's two forms and the index, by name. ``notes`` are on the run as a whole."""
    today = date.today()
    title = f"Digest of {today.day} {today:%B %Y}"
    pages = {
        name: render(name, title=title, digest=Digest.of(rows), notes=notes)
        for name in ("digest.html", "digest.md")
    }
    return pages | {INDEX: excel_csv(INDEX_COLUMNS, map(_index_cells, rows))}


def _index_cells(row: Row) -> list[object]:
    cells = vars(row) | {"notes": "\n".join(row.notes)}
    return [cells[column] for column in INDEX_COLUMNS]
