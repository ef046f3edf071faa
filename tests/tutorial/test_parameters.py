"""What a notebook does with its parameters: pasted text, mistyped names and short errors."""

from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from entailsum import Document
from entailsum.jobs.parameters import as_flag, as_list, as_sources
from entailsum.samples import sample_path
from entailsum.tutorial.lesson import read_source

CELL = 'source = None  # a file\nwords: int = 100\nmethod = "coverage"\n'
CHECK = (
    "from entailsum.tutorial.parameters import check_parameters\n"
    "given = check_parameters(globals(), 'source words method')"
)


@pytest.fixture
def shell():
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    yield shell
    InteractiveShell.clear_instance()


def error_of(shell, *cells):
    """Run the cells as a notebook would, and return the last one's error."""
    return [shell.run_cell(cell, store_history=True) for cell in cells][-1].error_in_exec


@pytest.mark.parametrize(
    "cells",
    [
        [CELL + 'metod = "lead"'],
        [CELL.replace("method", "metod")],
        [CELL, CHECK, CELL.replace("method", "metod")],  # method is still set from the first run
        [CELL, '# Parameters\nmetod = "lead"'],
        [CELL + "metod = 1", "# Parameters\nwords = 5"],
    ],
)
def test_a_mistyped_name_stops_the_notebook(shell, cells):
    assert "'metod' (did you mean 'method'?)" in str(error_of(shell, *cells, CHECK))


@pytest.mark.parametrize(
    "cells",
    [
        [CELL + "metod = 1", CHECK, CELL],  # corrected, and run again
        [CELL, "# Parameters\nwords = 100\nPAPERMILL_INPUT_PATH = 'x'"],
        [CELL + "cap = 50\nwords = 2 * cap"],
        [CELL.replace("None", '"""Let\nx = 5\n"""') + "source = None"],
        [CELL, "source = = 1", "scores = []"],
    ],
)
def test_good_parameters_come_back_by_name(shell, cells):
    assert error_of(shell, *cells, CHECK) is None
    assert shell.user_ns["given"] == {"source": None, "words": 100, "method": "coverage"}


def test_a_deleted_parameter_is_named(shell):
    assert "method is not set" in str(error_of(shell, "source = words = 1", CHECK))


def test_bad_input_has_no_traceback_but_the_readers_own_bug_has(shell, capsys):
    assert error_of(shell, CELL, CHECK, "import entailsum; entailsum.summarize('Hi.', words=0)")
    shown = capsys.readouterr().out
    assert "words must be" in shown and len(shown.strip().splitlines()) <= 3
    assert error_of(shell, "int('five')")
    assert "Traceback" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        sample_path("article").read_text(encoding="utf-8"),
        sample_path("chinese").read_text(encoding="utf-8"),
        "It rained. Did it stop?",
        "\nIt rained all day.\n",
        'She said, "It rained."',
        "图书馆周一宣布价格不变。",
        "[Music] " + "we talked about it " * 9 + "[Applause]",
        "~5 of them left early.",
        "2/3 of them left " + "and so on " * 99,
    ],
    ids=range(9),
)
def test_pasted_text_is_a_document(text):
    assert as_sources(text) == [Document(text, name="pasted text")]


@pytest.mark.parametrize(
    "name",
    ["my annual report.pdf", "Dr. Lee on the dam", "old/Reports of Acme Inc.", "a/day no ?", ".."],
)
def test_a_missing_name_is_not_taken_for_text(name):
    assert as_sources(name) == [Path(name)]


def test_a_path_is_never_text_or_a_list():
    paths = [Path("It rained all day."), Path("[a, b]")]
    assert as_sources(paths) == paths


def test_papermills_lists_and_numbers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("007", "[1]"):
        Path(name).mkdir()
    assert as_sources(7) == [Path("007")]
    assert as_sources("[1]") == [Path("[1]")]
    listed = """[a.pdf, "b, c.txt", 'd/*.md', 007]"""
    assert as_sources(listed) == list(map(Path, ["a.pdf", "b, c.txt", "d/*.md", "007"]))
    for empty in ("", [], "[]"):
        with pytest.raises(ValueError, match="is empty"):
            as_sources(empty)


def test_a_lesson_reads_several_pasted_texts():
    pool = read_source(["It rained all day. We stayed at home.", "The river rose fast."], "article")
    assert pool.document.tolist() == [0, 0, 1]


def test_papermills_strings():
    assert [as_flag("each", v) for v in ("false", "No", 0, "true", True)] == [0, 0, 0, 1, 1]
    assert as_list("[3, 4]") == [3, 4] and as_list("lead,wmvc") == ["lead", "wmvc"]
    assert as_list(5) == [5] and as_list(("a",)) == ["a"]
