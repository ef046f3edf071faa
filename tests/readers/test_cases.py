"""Awkward inputs and real documents from outside the repository, through the command.

Settings name their folders: ENTAILSUM_CASES, ENTAILSUM_READING, ENTAILSUM_LOSSES,
ENTAILSUM_DOCUMENTS and ENTAILSUM_KEYPOINTS.
"""

import json
import os
from functools import cache
from pathlib import Path

import pytest

from entailsum import summarize
from entailsum.cli import main
from entailsum.documents import as_documents
from entailsum.methods import METHODS

pytestmark = pytest.mark.slow


def entries(setting, listing, key):
    """A (folder, entry) parameter for each entry of the folder's listing, or one that skips."""
    if not os.environ.get(setting):
        skip = pytest.mark.skip(reason=f"set {setting} to a local folder to run this test")
        return [pytest.param(None, None, marks=skip)]
    folder = Path(os.environ[setting])
    listed = json.loads((folder / listing).read_text(encoding="utf-8"))
    return [pytest.param(folder, entry, id=entry[key]) for entry in listed]


DOCUMENTS = entries("ENTAILSUM_DOCUMENTS", "documents.json", "file")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("folder, case", entries("ENTAILSUM_CASES", "cases.json", "name"))
def test_case(folder, case, method, capsys):
    check(folder, case, method, capsys)


@pytest.mark.parametrize("folder, case", entries("ENTAILSUM_READING", "cases.json", "name"))
def test_reading(folder, case, capsys):
    check(folder, case, "coverage", capsys)


@pytest.mark.parametrize("folder, case", entries("ENTAILSUM_LOSSES", "cases.json", "name"))
def test_losses(folder, case, capsys):
    check(folder, case, "coverage", capsys)


@pytest.mark.parametrize("words", [100, 250])
@pytest.mark.parametrize("folder, entry", DOCUMENTS)
def test_a_real_document_gives_no_known_junk(folder, entry, words):
    text = "\n" + summarize(read(folder / entry["file"], entry.get("encoding")), words=words).text
    assert [junk for junk in entry["never"] if junk in text] == [], text


@pytest.mark.parametrize("folder, entry", DOCUMENTS)
def test_a_real_document_keeps_its_main_point(folder, entry):
    [document] = read(folder / entry["file"], entry.get("encoding"))
    assert entry["main_point"] in " ".join(f"{document.title} {document.text}".split())


read = cache(as_documents)


def check(folder, case, method, capsys):
    def command(files):
        argv = [str(folder / name) for name in files]
        argv += ["--method", method, "--words", str(case["words"])]
        argv += ["--language", case["language"]] if "language" in case else []
        try:
            status = main(argv)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    status, out, err = command(case["files"])
    expect, lines = case["expect"], out.splitlines()
    if expect.get("refused"):
        assert status and not out and err.strip() and "Traceback" not in err
        return
    assert not status, err
    checks = {
        "nonempty": lambda _: bool(lines),
        "max_words": lambda limit: len(out.split()) <= limit,
        "max_chars": lambda limit: len("".join(out.split())) <= limit,
        "min_sentences": lambda least: len(lines) >= least,
        "no_duplicates": lambda _: len({"".join(x.lower().split()) for x in lines}) == len(lines),
        "sentences": lambda sentences: lines == sentences,
        "contains": lambda needed: all(text in out for text in needed),
        "never_contains": lambda banned: not any(text in out for text in banned),
        "same_as": lambda twin: command([twin])[1] == out,
    }
    assert [key for key, value in expect.items() if not checks[key](value)] == [], out
