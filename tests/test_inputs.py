"""Sources, formats, encodings and folders."""

import dataclasses
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from entailsum import Document, readers, summarize
from entailsum.documents import as_documents, read_document
from entailsum.readers import decode, list_files, read_file
from entailsum.support import checks

ONE = "The café on the quay “never” closes."
TWO = "Its owner bakes at night."


def archive(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for name in names:
            file.writestr(name, "<a/>")
    return data.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_plain_text_changes_only_in_its_bom_and_line_ends(tmp_path, bom, line_end):
    text = f"# <b>Kept</b>  as is\n\n{ONE}[1]\n"
    (tmp_path / "notes").write_bytes((bom + text.replace("\n", line_end)).encode())
    assert read_file(tmp_path / "notes") == text


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.pdf", "a.docx", "a.epub", "a.eml"])
def test_an_empty_file_is_empty_text(name):
    assert read_document(b"", name).text == ""


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16-le", "utf-16-be"])
def test_an_unmarked_encoding_needs_the_option(name, encoding):
    with pytest.raises(ValueError, match=rf"^{name} .*encoding option"):
        read_document(ONE.encode(encoding), name)
    assert read_document(ONE.encode(encoding), name, encoding).text == ONE


def test_a_folder_of_mixed_encodings_is_read_in_one_run(tmp_path):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / f"{encoding}.txt").write_bytes(ONE.encode(encoding))
    (tmp_path / "big.txt").write_bytes(f"\ufeff{ONE}".encode("utf-16-be"))
    assert [document.text for document in as_documents(tmp_path, "cp1252")] == [ONE] * 5


@pytest.mark.parametrize(
    "label, encoding, text",
    [
        ("iso-8859-1", "cp1252", ONE),  # as in a browser, so that the quotation marks survive
        ("koi8-r", "koi8-r", "Мост снова открыт."),
        ("iso-2022-jp", "iso2022_jp", "橋が直った。"),
        ("iso-8859-1", "utf-8", ONE),  # saved again, with the old label
    ],
)
@pytest.mark.parametrize("option", [None, "mac-roman"])
def test_a_page_is_read_in_the_encoding_that_it_declares(label, encoding, text, option):
    page = f'<html><head><meta charset="{label}"></head><body><p>{text}</p></body></html>'
    assert read_document(page.encode(encoding), "a.html", option).text == text


def test_terminal_colours_are_not_text():
    assert decode(b"All \x1b[1;32mgreen\x1b[0m.", "standard input") == "All green."


def test_utf_16_that_happens_to_be_valid_utf_8_is_refused():
    with pytest.raises(ValueError, match="standard input .*UTF-16.*encoding option"):
        decode(TWO.encode("utf-16-le"), "standard input")


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_named(encoding):
    with pytest.raises(ValueError, match=f"encoding='{encoding}'"):
        decode(b"text", "a.txt", encoding)


@pytest.mark.parametrize(
    "text",
    [
        f"<!DOCTYPE html><html><body><p>{TWO}</p></body></html>",
        f"\ufeff\n<!-- saved -->\n<HTML><script>var a;</script><P>{TWO}",
        f"<p>{TWO}</p>\n",
        f"From: ana@example.org\nSubject: Bread\n\n{TWO}\n",
        f"Received: by a\r\nDate: 4 May 2020\r\nTo: ben@example.org\r\n\r\n{TWO}\r\n",
        "# Bread\n\nIts [owner](https://example.org) bakes at night.",
        f"WEBVTT\n\n00:01.000 --> 00:02.000\n{TWO}\n",
        f"1\n00:00:01,000 --> 00:00:02,000\n{TWO}\n",
        f"0:00:01.000,0:00:02.000\n{TWO}\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_nameless_file_is_known_by_its_content(text, encoding):
    if encoding == "utf-8" or "<" in text:  # PowerShell saves a piped page as UTF-16
        assert read_document(text.encode(encoding), "standard input").text == TWO


@pytest.mark.parametrize(
    "text", ["<3 is a heart.", f"Note: {TWO}", "PK is short for penalty kick."]
)
def test_plain_text_is_not_taken_for_markup(text):
    assert read_document(text.encode(), "standard input").text == text


@pytest.mark.parametrize(
    "name, data, cause",
    [
        ("a.txt", archive("xl/workbook.xml"), "XLSX"),
        ("a.odp", archive("x"), "OpenDocument"),
        ("a", archive("x"), "archive"),
        ("a", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0", "pre-2007 Office"),
        ("a", b"\x7fELF\0\0\xff", "binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_refused_by_name(name, data, cause):
    with pytest.raises(ValueError, match=rf"^{name} .*{cause}.*\Z") as error:
        read_document(data, name)
    assert "UTF-16" not in str(error.value) or cause == "binary file"


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(readers.MAX_MEGABYTES, "text", 1)
    assert len(read_document(b"a" * 10**6, "a.txt").text) == 10**6
    (tmp_path / "a.txt").write_bytes(b"a" * 1_500_000)
    with pytest.raises(ValueError, match="1.5 MB, and the limit .* 1 MB"):
        read_file(tmp_path / "a.txt")


def test_too_many_blocks_are_refused_while_reading(monkeypatch):
    monkeypatch.setattr(checks, "MAX_SENTENCES", 2)
    with pytest.raises(ValueError, match="limit of 2 sentences"):
        Document("a\n\n" * 3)


@pytest.mark.parametrize(
    "text, advice",
    [
        ("reports/q3.pdf", "does not exist; pass a Path"),
        ("Annual Report 2024.DOCX", "does not exist; pass a Path"),
        (r"C:\notes\may", "does not exist; pass a Path"),
        ("slides.pptx", "does not exist; pass a Path"),
        ("https://example.org/a?b=c\n", "nothing is downloaded"),
        (__file__, "pass Path"),
    ],
)
def test_a_path_or_url_is_not_summarized_as_text(text, advice):
    with pytest.raises(ValueError, match=advice):
        summarize(text)
    assert summarize(Document(text)).text == text.strip()


@pytest.mark.parametrize("text", ["Rain.", "Go and/or stay.", "是/否都可以。", "See a.pdf now."])
def test_a_short_text_is_no_path(text):
    assert summarize(text).text == text


@pytest.mark.parametrize("kind", [pd.Series, np.array, iter, lambda t: dict(enumerate(t)).values()])
def test_any_ordered_iterable_of_texts(kind):
    assert summarize(kind([ONE, TWO])).text == f"{ONE}\n{TWO}"


@pytest.mark.parametrize(
    "source", [{ONE}, {"a": ONE}, pd.DataFrame({"text": [ONE]}), io.StringIO(ONE), [ONE, None]]
)
def test_what_would_be_misread_is_refused(source):
    with pytest.raises(ValueError, match="cannot summarize a"):
        summarize(source)


def test_plain_text_imports_no_reader_library():
    code = (
        "import sys, pathlib, entailsum.readers as r; r.read_file(pathlib.Path(r.__file__));"
        "print({'w3lib', 'mammoth', 'markdown_it', 'turbohtml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_folder_lists_its_documents_in_natural_order(tmp_path):
    documents = ["a.html", "B.txt", "day2.txt", "day10.txt", "more/1.md", "raw_files/1.txt"]
    clutter = [".DS_Store", ".git/config", "more/._1.md", "~$port.docx", "Thumbs.db", "B.txt~"]
    folder = tmp_path / ".hidden parent"
    for name in [*documents[::-1], *clutter, "Desktop.ini", "__MACOSX/x", "a_files/site.css"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    assert list_files(folder) == [folder / name for name in documents]


def test_a_picture_in_a_folder_is_skipped_with_a_note(tmp_path):
    (tmp_path / "a.txt").write_text(TWO)
    (tmp_path / "b.png").write_bytes(b"\x89PNG")
    summary = summarize(Path(tmp_path))
    assert summary.text == TWO and "b.png" in summary.notes[0]


def test_a_table_is_read_as_text_with_a_note():
    document = read_document(f"id,text\n1,{TWO}\n".encode(), "a.CSV")
    assert TWO in document.text and "--column" in document.notes[0]


def test_a_copy_with_other_text_does_not_keep_the_old_blocks():
    document = Document("Ann Roe took the ferry on Monday. It was late.")
    redacted = dataclasses.replace(document, text=document.text.replace("Ann Roe", "Someone"))
    assert summarize(redacted).text == "Someone took the ferry on Monday.\nIt was late."
