import io
import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from entailsum import Document, summarize
from entailsum.cli import main, parser
from entailsum.methods import METHODS
from entailsum.samples import sample_path

COMMAND = [sys.executable, "-m", "entailsum"]
ARTICLE = sample_path("article")
PYTHON_ONLY = {"idf", "tuning", "coherent"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_json(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"words": "10%"},
        {"sentences": 2, "language": "en", "units": "clauses"},
        {"query": "mercury in the mud", "words": 30, "solver": "exact"},
        {"method": "wmvc", "threshold": 0.3, "time_limit": 5},
        {"method": "ltt", "threshold": "mean", "entailment": "lexical"},
        {"method": "atesc-2step", "clusters": 3, "intermediate_words": 150, "seed": 2},
    ],
)
def test_the_command_gives_what_the_call_gives(capsys, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert as_json(capsys, "--sample", *flags) == summarize(ARTICLE, **options).to_dict()


def test_every_option_of_every_method_has_a_flag():
    options = {name for method in METHODS.values() for name in method.options} - PYTHON_ONLY
    assert options <= {action.dest for action in parser()._actions}


def test_notes_stay_out_of_the_summary(capsys):
    assert main([str(ARTICLE), "--words", "2"]) == 0
    out, err = capsys.readouterr()
    assert len(out.split()) == 2 and err.startswith("note: ") and "cut" in err


def test_patterns_are_expanded_and_options_may_stand_between_files(capsys):
    for name in ("10.txt", "2.txt", "[draft].md", "~$2.txt"):
        Path(name).write_text(f"This is the file called {name} here.", encoding="utf-8")
    found = as_json(capsys, "*.txt", "--words", "50", "[draft].md", "2.txt")
    assert found["documents"] == ["2.txt", "10.txt", "[draft].md"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--sample"),
        (["missing.txt"], "missing.txt"),
        (["two\nlines.txt"], "lines.txt"),
        (["*.pdf"], "nothing matched"),
        (["empty.txt"], "empty"),
        (["latin.txt"], "encoding"),
        (["latin.txt", "--encoding", "nonsense"], "nonsense"),
        (["latin.txt", "--sample"], "not both"),
        (["--sample", "--words", "0"], "words"),
        (["--sample", "--words", "ten%"], "ten%"),
        (["*.csv"], "column"),
        (["--sample", "--workers", "2"], "--output"),
        (["--sample", "--each", "--json"], "--json"),
        (["--sample", "--each", "--markdown"], "--markdown"),
        (["--sample", "--json", "--markdown"], "--markdown"),
        (["--sample", "--verify", "missing.txt", "--entailment", "lexical"], "missing.txt"),
        (["--sample", "--verify", "empty.txt", "--words", "9"], "--words"),
        (["--sample", "--words", "ten"], "ten"),
        (["--sample", "--word", "10"], "--word"),
        (["--sample", "--words", "9", "--sentences", "2"], "not both"),
        (["--sample", "--method", "best"], "wmvc"),
        (["--sample", "--method", "lead", "--clusters", "3"], "atesc"),
        (["--sample", "--method", "wmvc", "--threshold", "high"], "threshold"),
        (["--sample", "--method", "wmvc", "--threshold", "nan"], "threshold"),
        (["--sample", "--method", "wmvc", "--model", "some/name"], "nli"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, cause):
    Path("empty.txt").touch()
    Path("table.csv").touch()
    Path("latin.txt").write_bytes("El niño vino ayer.".encode("cp1252"))
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and cause in err


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_a_lone_file_is_read_whatever_its_extension(capsys, name):
    Path(name).write_text("The ferry will run all winter.", encoding="utf-8")
    assert as_json(capsys, name) == summarize(Path(name)).to_dict()


def test_standard_input_takes_an_encoding(capsys, monkeypatch):
    data = io.BytesIO("El niño vino ayer.\r\n".encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    assert as_json(capsys, "-", "--encoding", "utf-16")["text"] == "El niño vino ayer."


def test_html_on_standard_input(capsys, monkeypatch):
    data = io.BytesIO(b"<html><body><p>The <b>ferry</b> will run all winter.</p></body></html>")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    assert as_json(capsys, "-")["text"] == "The ferry will run all winter."


def test_cite_gives_the_file_and_the_page(capsys, monkeypatch):
    Path("a.txt").write_text("The ferry will run all winter.", encoding="utf-8")
    Path("logo.png").write_bytes(b"\x89PNG")
    assert main([".", "--cite"]) == 0
    out, err = capsys.readouterr()
    assert out == "The ferry will run all winter. [a.txt]\n" and "Skipped 1 file" in err
    monkeypatch.setattr("entailsum.pool.Pool.page", lambda *_: 3)
    assert main(["a.txt", "--cite"]) == 0
    assert capsys.readouterr().out == "The ferry will run all winter. [a.txt, p. 3]\n"


def on_a_terminal(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)


def test_only_a_terminal_gets_the_title(capsys, monkeypatch):
    Path("a.md").write_text("# Winter ferry\n\nThe ferry will run all winter.", encoding="utf-8")
    Path("b.md").write_text("# School roof\n\nBuilders mended the roof in May.", encoding="utf-8")
    assert main(["a.md"]) == 0
    assert capsys.readouterr().out == "The ferry will run all winter.\n"
    on_a_terminal(monkeypatch)
    assert main(["a.md", "b.md", "--cite"]) == 0
    assert capsys.readouterr().out == (
        "Winter ferry\n\nThe ferry will run all winter. [a.md]\n\n"
        "School roof\n\nBuilders mended the roof in May. [b.md]\n"
    )


@pytest.mark.parametrize("form", [[], ["--cite"], ["--markdown"], ["--json"]])
def test_a_document_cannot_send_commands_to_a_terminal(capsys, monkeypatch, form):
    document = Document(
        sentences=["The \x1b[2Jferry will \x9b31mrun."], title="A\x07", name="\x1b", notes=["\x1b"]
    )
    monkeypatch.setattr("entailsum.cli.summarize.find_sources", lambda *_: [document])
    on_a_terminal(monkeypatch)
    assert main(["a.txt", *form]) == 0
    out, err = capsys.readouterr()
    assert "ferry" in out and (out + err).replace("\n", "").isprintable()
    if form == ["--json"]:
        assert json.loads(out)["text"] == document.text


def test_markdown_has_the_title_the_sentences_and_their_pages(capsys, monkeypatch):
    Path("a.md").write_text("# Winter ferry\n\nThe ferry will run all winter.", encoding="utf-8")
    monkeypatch.setattr("entailsum.pool.Pool.page", lambda *_: 3)
    assert main(["a.md", "--markdown"]) == 0
    assert capsys.readouterr().out == (
        "# Winter ferry\n\n- The ferry will run all winter. (p. 3)\n\nSource: a.md\n"
    )


def test_markdown_finds_no_markup_in_a_document(capsys, monkeypatch):
    text = "1. See ![x](y.png), <b>this</b>, *that* and `code` &amp; more."
    document = Document(sentences=[text], title=text, name="_a_.txt")
    monkeypatch.setattr("entailsum.cli.summarize.find_sources", lambda *_: [document])
    assert main(["a.txt", "--markdown"]) == 0
    tokens = MarkdownIt().parse(capsys.readouterr().out)
    parts = [(part.type, part.content) for token in tokens for part in token.children or []]
    assert parts == [("text", text), ("text", text), ("text", "Source: _a_.txt")]


def test_verify_has_an_exit_status(capsys):
    Path("a.txt").write_text("The ferry will run all winter. It is slow.", encoding="utf-8")
    arguments = [".", "--verify", "claims.md", "--entailment", "lexical"]
    Path("claims.md").write_text("# Summary\n\n- The ferry will run all winter.", encoding="utf-8")
    assert len(as_json(capsys, *arguments)["claims"]) == 1
    Path("claims.md").write_text("The bridge will open in 2031.", encoding="utf-8")
    assert main(arguments) == 1  # though the summary lies among its sources
    assert "The bridge will open in 2031." in capsys.readouterr().out


@pytest.mark.slow
def test_each_does_the_job(capsys):
    arguments = [str(sample_path("cluster")), "--each", "--output", "out", "--exclude", "[2-4]*"]
    assert main([*arguments, "--words", "20%", "--workers", "2", "--whole-source"]) == 0
    assert "2 of 2 summarized" in capsys.readouterr().out
    expected = summarize(sample_path("cluster") / "1-wire.txt", words="20%").text
    assert Path("out/1-wire.txt.summary.txt").read_text(encoding="utf-8") == expected + "\n"
    assert main([*arguments, "missing.txt"]) == 2
    assert "1 of 3 files failed" in capsys.readouterr().err


@pytest.mark.slow
def test_the_plain_command_imports_neither_the_job_nor_the_notebooks_code():
    command = [sys.executable, "-X", "importtime", "-m", "entailsum", "--sample", "--cite"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "entailsum.display" in imports
    assert not any(name in imports for name in ("jobs.job", "entailsum.tutorial", "pandas"))


@pytest.mark.slow
def test_text_is_utf8_whatever_the_console():
    text = "Мост закрыт до понедельника."
    console = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    run = subprocess.run(
        [*COMMAND, "-"], input=text.encode("utf-8-sig"), capture_output=True, env=console
    )
    assert (run.returncode, run.stdout.decode().strip(), run.stderr) == (0, text, b"")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.slow
def test_a_reader_that_leaves_early_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, "--sample"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.slow
def test_help_does_not_wait_for_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "entailsum", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--words" in run.stdout and "argparse" in run.stderr and "numpy" not in run.stderr


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"entailsum {version('entailsum')}\n"
