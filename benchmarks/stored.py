"""Where a benchmark's figures go: a CSV file in data/results, and a marked table in the docs."""

import re
from pathlib import Path

from entailsum.evaluation.tables import markdown
from entailsum.support.files import csv_text, write_whole

ROOT = Path(__file__).resolve().parents[1]


def store(name, table, page, shown):
    """Write ``table`` as NAME.csv, and put ``shown`` after ``<!-- NAME -->`` in docs/PAGE."""
    rows = table.round(4).to_numpy().tolist()
    text = csv_text(list(table), rows).replace("\r\n", "\n")
    write_whole(ROOT / "data" / "results" / f"{name}.csv", text)
    printed = markdown([list(shown), *shown.astype(str).to_numpy().tolist()]).strip()
    print(printed, end="\n\n", flush=True)
    path, block = ROOT / "docs" / page, rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    text = path.read_text(encoding="utf-8")
    write_whole(path, re.sub(block, lambda _: f"\n{printed}\n\n", text, count=1, flags=re.DOTALL))


def spread(mean, low, high, sign=""):
    """A mean and its interval, in percent."""
    return f"{100 * mean:{sign}.1f} [{100 * low:{sign}.1f}, {100 * high:{sign}.1f}]"
