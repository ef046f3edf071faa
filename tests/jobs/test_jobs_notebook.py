"""Notebook 00, run as its users run it: by the papermill command, from another folder."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from click.utils import _expand_args

from entailsum.methods import METHODS
from entailsum.words import count_words

pytestmark = pytest.mark.slow  # the job's workers are subprocesses

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "00_summarize.ipynb"
PYTHON_ONLY = {"idf", "tuning", "coherent"}


def papermill(folder, *more, **parameters):
    flags = [part for name, value in parameters.items() for part in ("-p", name, value)]
    return subprocess.run(
        [sys.executable, "-m", "papermill", NOTEBOOK, "run.ipynb", "--log-output", *flags, *more],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
    )


def test_the_default_run_prints_and_saves_a_summary(tmp_path):
    run = papermill(tmp_path, words="60", each="false")
    assert run.returncode == 0, run.stderr
    text = (tmp_path / "summaries" / "summary.txt").read_text(encoding="utf-8")
    assert 15 <= count_words(text) <= 60 and text in run.stderr
    saved = (tmp_path / "run.ipynb").read_text(encoding="utf-8")
    assert "<mark" in saved and "image/png" in saved and '"stderr"' not in saved


def test_pasted_paragraphs(tmp_path):
    text = "The ferry will run all winter.\n\n" + "It will carry twelve cars and a bus. " * 200
    run = papermill(tmp_path, source=text, method="lead", sentences="1")
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "summaries" / "summary.txt").read_bytes() == text[:31].encode()


def test_a_table_and_a_pattern_in_the_form_that_windows_needs(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,The ferry will run.\n", encoding="utf-8")
    flags = ["-y", "source: ['*.csv']"]
    with chdir(tmp_path):  # on Windows, click puts every argument through this function
        assert _expand_args([*flags, "*.csv"]) == [*flags, "a.csv"]
    run = papermill(tmp_path, *flags, column="text", words="2")
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "summaries" / "a.summary.csv").read_bytes().endswith(b',"The ferry"\n')


def test_one_bad_file_fails_the_run_after_the_rest_are_written(tmp_path):
    (tmp_path / "good.txt").write_text("The ferry will run all winter.", encoding="utf-8")
    (tmp_path / "bad.pdf").write_bytes(b"not a PDF")
    run = papermill(tmp_path, source=".", output=".", each="True")
    assert run.returncode != 0 and "1 of 2 files failed" in run.stderr
    assert (tmp_path / "good.txt.summary.txt").exists() and (tmp_path / "index.csv").exists()


def test_a_mistyped_parameter_does_not_run_the_default(tmp_path):
    run = papermill(tmp_path, sorce="report.txt")
    assert run.returncode != 0 and "did you mean 'source'" in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["run.ipynb"]


def test_every_option_of_every_method_is_a_parameter_and_is_passed_on():
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    code = "".join("".join(cell["source"]) for cell in cells)
    checked = code.split("check_parameters(")[1].split('"""')[1]
    for name in {name for method in METHODS.values() for name in method.options} - PYTHON_ONLY:
        assert f"\n{name} = " in code and name in checked.split()
