import csv
import json
from pathlib import Path

import pytest

from entailsum.cli import main

LEXICAL = "--entailment=lexical"
SOURCE = "The ferry sails daily. The fare is 90 euros."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("source.txt", SOURCE)
    write("claims.md", "The ferry sails daily.\n\n**The fare is 95 euros**")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8-sig")


def test_the_page_is_written_again_unless_it_was_edited(capsys):
    arguments = [".", "--verify", "claims.md", "--output", "out", LEXICAL]
    assert main(arguments) == main(arguments) == 1
    assert "1 of 2 claims supported" in read("out/claims.md.verified.html")
    report = json.loads(read("out/claims.md.verified.json"))
    assert {s["file"] for claim in report["claims"] for s in claim["evidence"]} == {"source.txt"}
    write("out/claims.md.verified.html", "mine")
    assert main(["source.txt", *arguments[1:]]) == 2
    assert read("out/claims.md.verified.html") == "mine" and "kept" in capsys.readouterr().err


def test_a_summary_is_its_own_source_only_when_it_is_named_as_one():
    assert main(["claims.md", "--verify", "claims.md", LEXICAL]) == 0
    assert main(["*.md", "--verify", "claims.md", LEXICAL]) == 2


def test_a_csv_table_gets_a_verdict_in_each_row(capsys):
    rows = [
        ["id", "Source", "summary", "score"],
        ["007", SOURCE, "The ferry sails daily.", "a"],
        ["008", SOURCE, "The ferry sails daily.\n=The fare is 95 euros.", "b"],
        ["009", SOURCE, "", "c"],
        ["010", "source.txt", "The ferry sails daily.", "d"],
    ]
    with Path("answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert main(["--verify", "answers.csv", "--output", ".", LEXICAL]) == 1
    with Path("answers.verified.csv").open(encoding="utf-8-sig", newline="") as file:
        written = list(csv.reader(file))
    assert [row[:4] for row in written] == rows
    assert written[0][4:] == ["score_2", "verdict", "worst_claim", "supported_share"]
    assert written[1][4:] == ["1.0", "supported", "The ferry sails daily.", "1.0"]
    assert written[2][5:] == ["not found", "'=The fare is 95 euros.", "0.5"]
    assert written[3][4:] == written[4][4:] == ["", "not checked", "", ""]
    output = capsys.readouterr()
    assert "1 of 4" in output.out and "Line 5" in output.err and "path or a URL" in output.err


def test_json_lines_with_columns_of_other_names():
    write("a.jsonl", json.dumps({"context": SOURCE, "answer": "The fare is 90 euros."}))
    columns = ["--source-column=context", "--summary-column=answer"]
    assert main(["--verify", "a.jsonl", *columns, LEXICAL]) == 0
    assert json.loads(read("summaries/a.verified.jsonl"))["verdict"] == "supported"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--verify claims.md", "give the source too"),
        ("source.txt --verify .", "is a folder"),
        ("- --verify -", "not both"),
        ("source.txt --verify claims.md --each", "--each"),
        ("source.txt --source-column a", "without --verify"),
        ("--verify t.csv --json", "--json"),
        ("--verify t.csv --source-column text", "column 'text'"),
        ("--verify t.csv --language english", "ISO 639-1"),
    ],
)
def test_bad_use_of_verify(arguments, message, capsys):
    write("t.csv", "source,summary\nRain fell.,Rain fell.\n")
    assert main([*arguments.split(), LEXICAL]) == 2
    assert message in capsys.readouterr().err
