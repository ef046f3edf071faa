"""Where a benchmark's figures go: a CSV file in data/results, and a marked table in the docs."""

from pathlib import Path

from entailsum.evaluation.tables import markdown
from entailsum.support.files import csv_text, write_whole

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "benchmarks.md"


def store(name, table, shown):
    """Write ``table`` as data/results/NAME.csv, and publish ``shown`` under the same name."""
    rows = table.round(4).to_numpy().tolist()
    text = csv_text(list(table), rows).replace("\r\n", "\n")
    write_whole(ROOT / "data" / "results" / f"{name}.csv", text)
    publish(name, shown)


def publish(name, shown):
    """Print a table, and put it between ``<!-- NAME -->`` and ``<!-- end -->`` in the page."""
    printed = markdown([list(shown), *shown.astype(str).to_numpy().tolist()]).strip()
    print(printed, end="\n\n", flush=True)
    before, marker, rest = PAGE.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise SystemExit(f"{PAGE} has no place for the table {name}")
    write_whole(PAGE, f"{before}{marker}\n{printed}\n\n{end}{after}")


def spread(mean, low, high, sign=""):
    """A mean and its interval, in percent."""
    return f"{100 * mean:{sign}.1f} [{100 * low:{sign}.1f}, {100 * high:{sign}.1f}]"
