"""Writing results safely: whole or not at all, never over an input, and text as text."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".entailsum-draft-"
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads a CSV file in the local code page
FORMULA_STARTS = ("=", "+", "-", "@")


def write_whole(path: Path, text: str, inputs: Iterable[Path] = ()) -> None:
    """Write ``text`` as UTF-8 in one step, unless ``path`` is one of ``inputs``."""
    check_not_input(path, inputs)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Beside its target, so that it has that folder's rights. tempfile's are for the owner only.
    draft = path.with_name(DRAFT + os.urandom(8).hex())
    try:
        with errors_naming(path):
            draft.write_text(text, encoding="utf-8", newline="")
            draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Make a system error name ``path``. The error for a full disk, for one, names no file."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None


def check_not_input(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output that is one of ``inputs``, under whatever name."""
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ValueError(f"{path} is an input and would be overwritten; choose another output")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return CSV in which a spreadsheet finds no formula: such cells get a leading apostrophe."""
    table = io.StringIO()
    csv.writer(table).writerows([without_formula(cell) for cell in row] for row in [header, *rows])
    return table.getvalue()


def excel_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return ``csv_text`` with the mark that makes Excel show its accents correctly."""
    return BYTE_ORDER_MARK + csv_text(header, rows)


def without_formula(cell: object) -> object:
    """Return a cell, with an apostrophe before it if a spreadsheet would take it for a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
