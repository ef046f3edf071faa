"""How fast the job is: reruns, two workers, and a table. Its figures go to docs/benchmarks.md.

    python benchmarks/digest.py FOLDER

FOLDER holds at least 15 real documents, some of them PDFs. Every run is the whole command in a
new process, unless its row says otherwise. The row for two workers needs two idle cores.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pandas as pd
from stored import store

from entailsum.corpora import load
from entailsum.jobs.each import CLOCK_STEP
from entailsum.jobs.job import run_job
from entailsum.readers.finding import find_files

REAL_FILES, SMALL_FILES, PDF_FILES, ROWS, ROW_WORDS = 15, 5_000, 100, 10_000, 400


def command(source, output, *flags):
    """The wall-clock and CPU seconds of one run. Windows reports no CPU time for it."""
    arguments = [sys.executable, "-m", "entailsum", source, "--output", output, *flags]
    before = os.times()
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def call(source, output, *_):
    start = time.perf_counter()
    run_job(source, output, each=True).check()
    return time.perf_counter() - start, float("nan")


def copied(files, folder):
    folder.mkdir()
    return [Path(shutil.copyfile(f, folder / f"{n}-{f.name}")) for n, f in enumerate(files)]


def reruns(run, files, folder):
    """A first run, and the median of the reruns with each file changed in turn."""
    copies = copied(files, folder)
    first, times = run(folder, f"{folder}-out", "--each"), []
    for copy in copies:
        copy.write_bytes(copy.read_bytes() + b"\n")
        times.append(run(folder, f"{folder}-out", "--each"))
    return first, tuple(map(median, zip(*times, strict=True)))


def passages(count):
    """Different runs of ROW_WORDS words from the ACLSum papers."""
    papers = [" ".join(item.documents).split() for item in load("aclsum")]
    words = [word for paper in papers for word in paper]
    step = (len(words) - ROW_WORDS) // count
    return [" ".join(words[n * step : n * step + ROW_WORDS]) for n in range(count)]


def measure(documents, scratch):
    """Rows of: what was run, its times, and the times that it is compared with."""
    pdfs = [file for file in documents if file.suffix == ".pdf"]
    real = [documents[n * len(documents) // REAL_FILES] for n in range(REAL_FILES)]
    for run, how in [(command, ""), (call, ", called in one process")]:
        first, again = reruns(run, real, scratch / run.__name__)
        yield f"15 real files, first run{how}", first, None
        yield "again, with one changed (median)", again, first

    small, texts = scratch / "small", passages(ROWS)
    small.mkdir()
    for number, text in enumerate(texts[:SMALL_FILES]):
        (small / f"{number}.txt").write_text(text, encoding="utf-8")
    time.sleep(CLOCK_STEP)
    first = command(small, scratch / "small-out", "--each")
    yield "5,000 files of 400 words, first run", first, None
    yield "again, unchanged", command(small, scratch / "small-out", "--each"), first

    copied([pdfs[n % len(pdfs)] for n in range(PDF_FILES)], scratch / "pdfs")
    one, two = (command(scratch / "pdfs", scratch / n, "--each", "--workers", n) for n in "12")
    yield "100 PDFs, one worker", one, None
    yield "two workers", two, one

    with (scratch / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["id", "text"], *enumerate(texts)])
    seconds = command(scratch / "a.csv", scratch / "table", "--column", "text")
    yield "10,000 rows of 400 words, one worker", seconds, None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--exclude", nargs="*", default=[], help="patterns of files to leave out")
    arguments = parser.parse_args()
    documents = list(find_files(arguments.folder, arguments.exclude).files.values())
    with tempfile.TemporaryDirectory() as scratch:
        rows = [
            (job, wall, cpu, base[0] / wall if base else None)
            for job, (wall, cpu), base in measure(documents, Path(scratch))
        ]
    table = pd.DataFrame(rows, columns=["run", "seconds", "CPU seconds", "times as fast"])
    store("digest", table, table.round(2).astype(object).fillna(""))


if __name__ == "__main__":
    main()
