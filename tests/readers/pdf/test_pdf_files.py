"""Whole PDF files: long, locked, damaged and scanned ones."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from pdf_drawing import (
    PICTURE,
    SURVEY,
    column,
    line,
    pdf,
    prose,
)

from entailsum import summarize
from entailsum.readers import pdf as reader
from entailsum.readers import read_file
from entailsum.readers.pdf import pages as page_reader


def test_a_long_file_is_read_in_parts(monkeypatch):
    monkeypatch.setattr(page_reader, "PAGES_AT_ONCE", 2)
    assert prose(*([line(54, 300, text)] for text in SURVEY[:5])) == SURVEY[:5]


def test_threads_read_as_one_does(tmp_path):
    data = pdf(tmp_path / "a.pdf", [column(54, 100, SURVEY[i : i + 5]) for i in range(5)])
    data = data.read_bytes()
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(reader.read_pdf, [data] * 16, ["a.pdf"] * 16))
    assert results == [reader.read_pdf(data, "a.pdf")] * 16


def test_a_scan_says_so(tmp_path):
    with pytest.raises(ValueError, match="a.pdf .*scanned.*OCR"):
        read_file(pdf(tmp_path / "a.pdf", [[PICTURE, line(300, 760, "1")]]))


def test_pages_without_text_are_noted(tmp_path):
    path = pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])], [PICTURE], []])
    assert "no text on 1 of its 3 pages" in summarize(path).notes[0]


def test_a_locked_file_says_so(tmp_path):
    key = "<" + "ab" * 32 + ">"
    lock = f"/ID[{key}{key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    with pytest.raises(ValueError, match="a.pdf is a locked PDF"):
        read_file(pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])]], lock))


@pytest.mark.parametrize("length", [3, 30, 300])
def test_a_damaged_file_says_so(tmp_path, length):
    path = pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])]])
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match="a.pdf is damaged"):
        read_file(path)


def test_too_many_pages_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(page_reader, "MAX_PAGES", 2)
    with pytest.raises(ValueError, match="limit of 2 pages"):
        read_file(pdf(tmp_path / "a.pdf", [[]] * 3))


@pytest.mark.slow
def test_the_libraries_print_nothing(tmp_path):
    paths = [pdf(tmp_path / "a.pdf", [["/NoColour g", line(54, 100, SURVEY[0])]])]
    paths.append(tmp_path / "a.html")
    paths[1].write_text("<html><body></body></html>", encoding="utf-8")
    code = (
        "import sys, pathlib, entailsum.readers as r\n"
        "for name in sys.argv[1:]: r.read_file(pathlib.Path(name))"
    )
    run = subprocess.run([sys.executable, "-c", code, *paths], capture_output=True, check=True)
    assert run.stdout + run.stderr == b""
