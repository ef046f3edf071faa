"""Time each file reader on generated documents, and the PDF reader against pypdf on real ones.

Run ``python benchmarks/readers.py [FOLDER ...]``. The folders hold the real PDFs, and default to
the settings ENTAILSUM_DOCUMENTS and ENTAILSUM_KEYPOINTS. Times are CPU time, after the libraries
are imported. The measure of memory needs Linux.
"""

import logging
import os
import subprocess
import sys
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import pypdf
import pypdfium2
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from entailsum import summarize
from entailsum.readers import read_file
from entailsum.sentences import sentence_spans

SENTENCE = (
    "On day {} the survey team counted the wading birds that fed along the eastern mud flats."
)
READ_AND_MEASURE = """
import pathlib, sys, time
from entailsum.readers.pdf import read_pdf

data = pathlib.Path(sys.argv[1]).read_bytes()
start = time.process_time()
read_pdf(data, "long.pdf")
seconds = time.process_time() - start
status = pathlib.Path("/proc/self/status").read_text()
print(seconds, status.partition("VmHWM:")[2].split()[0])
"""
WORD_XML = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def write_text(path: Path, paragraphs: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")


def write_html(path: Path, paragraphs: list[str]) -> None:
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    write_text(path, [f"<html><body><nav>Home</nav><article>{body}</article></body></html>"])


def write_docx(path: Path, paragraphs: list[str]) -> None:
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        xml = f'<w:document xmlns:w="{WORD_XML}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", xml)


def write_pdf(path: Path, paragraphs: list[str]) -> None:
    """Two columns of 50 lines a page."""
    lines = [line for text in paragraphs for line in textwrap.wrap(text, 48)]
    with rc_context({"pdf.use14corefonts": True}), PdfPages(path) as pages:
        for start in range(0, len(lines), 100):
            page = Figure(figsize=(8.5, 11))
            for i, line in enumerate(lines[start : start + 100]):
                page.text(0.08 + 0.45 * (i // 50), 0.9 - 0.016 * (i % 50), line, weight="medium")
            pages.savefig(page)


WRITERS = {
    "txt": write_text,
    "md": write_text,
    "html": write_html,
    "docx": write_docx,
    "pdf": write_pdf,
}


def time_formats() -> None:
    print("format  sentences  read back        ms")
    with tempfile.TemporaryDirectory() as folder:
        for extension, write in WRITERS.items():
            for count in (30, 1000, 10_000):
                sentences = [SENTENCE.format(day) for day in range(count)]
                path = Path(folder) / f"{count}.{extension}"
                write(path, [" ".join(sentences[i : i + 5]) for i in range(0, count, 5)])
                read_file(path.with_stem("30"))  # imports the library
                start = time.process_time()
                text = read_file(path)
                elapsed = 1000 * (time.process_time() - start)
                whole = len({text[a:b] for a, b in sentence_spans(text)} & set(sentences))
                print(f"{extension:6} {count:10,} {whole:10,} {elapsed:9.1f}")


def best_time(work: Callable[[Path], object], path: Path) -> float:
    """Return the least CPU time of three runs, in milliseconds."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work(path)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def pypdf_text(path: Path) -> list[str]:
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def time_against_pypdf(paths: list[Path]) -> None:
    print(f"\n{'file':32} pages  pypdf's text ms  our summary ms  ratio")
    pages = [len(pypdfium2.PdfDocument(path)) for path in paths]
    theirs = []
    ours = []
    for path, count in zip(paths, pages, strict=True):
        theirs.append(best_time(pypdf_text, path))
        ours.append(best_time(summarize, path))
        print_times(path.name, count, theirs[-1], ours[-1])
    print_times(f"all {len(paths)} files", sum(pages), sum(theirs), sum(ours))
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    print(f"The median ratio of a file is {median(ratios):.2f}.")


def print_times(name: str, pages: int, theirs: float, ours: float) -> None:
    print(f"{name[:32]:32} {pages:5} {theirs:16.0f} {ours:15.0f} {ours / theirs:6.2f}")


def measure_memory(paths: list[Path]) -> None:
    """Read the real pages, repeated to each length, in a new process."""
    print("\npages  file MB  seconds  peak MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.pdf"
        for count in (125, 500, 2000):
            write_long_pdf(path, paths, count)
            command = [sys.executable, "-c", READ_AND_MEASURE, str(path)]
            seconds, peak = subprocess.check_output(command).split()
            size = path.stat().st_size / 1e6
            print(f"{count:5} {size:8.1f} {float(seconds):8.1f} {int(peak) / 1000:8.0f}")


def write_long_pdf(path: Path, sources: list[Path], count: int) -> None:
    """Write a PDF of ``count`` pages, taken from the sources in turn."""
    long = pypdfium2.PdfDocument.new()
    for source in map(pypdfium2.PdfDocument, cycle(sources)):
        wanted = min(len(source), count - len(long))
        if not wanted:
            break
        long.import_pages(source, list(range(wanted)))
    long.save(path)


def real_pdfs() -> list[Path]:
    """Return the PDFs in the folders of the command line, or else in those of the settings."""
    settings = [os.environ.get(f"ENTAILSUM_{name}") for name in ("DOCUMENTS", "KEYPOINTS")]
    folders = sys.argv[1:] or [folder for folder in settings if folder]
    return [path for folder in folders for path in sorted(Path(folder).rglob("*.pdf"))]


if __name__ == "__main__":
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    time_formats()
    real = real_pdfs()
    if real:
        time_against_pypdf(real)
        measure_memory(real)
