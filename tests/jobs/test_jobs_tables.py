import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailsum import summarize
from entailsum.cli import main
from entailsum.jobs.job import run_job
from entailsum.readers.tables import read_table
from entailsum.samples import sample_path

FIRST = 'The café, called "Neu", will open; it is big.'
TEXT = f"{FIRST}\nIt seats twelve people."
QUOTED, SUMMARY = ('"' + text.replace('"', '""') + '"' for text in (TEXT, FIRST))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rewritten(name, text, **options):
    Path(name).write_text(text, encoding=options.get("encoding", "utf-8"), newline="")
    run_job(name, "out", **{"column": "text", "method": "lead", "sentences": 1} | options).check()
    return Path("out", name.replace(".", ".summary.")).read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,text\n007,{T}\n-2,\n3\n", "id,text,summary\n007,{T},{S}\n-2,,\n3,,\n"),
        ("\ufeffid; Text\r\n1,50; {T}", "id; Text;summary\n1,50; {T};{S}\n"),
        ("Our notes\n\ntext\tid\n{T}\t1\n", "Our notes\n\ntext\tid\tsummary\n{T}\t1\t{S}\n"),
        ("text\n{T}\n\n{T}\n", "text,summary\n{T},{S}\n,\n{T},{S}\n"),
        ("text\nYes, it is.\n", 'text;summary\nYes, it is.;"Yes, it is."\n'),
        ("text,summary\n{T},mine\n", "text,summary,summary_2\n{T},mine,{S}\n"),
        ("id,text\n1,{T},\n", "id,text,summary\n1,{T},{S}\n"),
        ("text\n=1+1 is two.\n", 'text,summary\n=1+1 is two.,"\'=1+1 is two."\n'),
        ("text\na.csv\n", 'text,summary\na.csv,"a.csv"\n'),
        (
            "text\n<p>It is <b>big</b>.</p>\n",
            'text,summary\n<p>It is <b>big</b>.</p>,"It is big."\n',
        ),
        ("id,text\n1,{T}\n\n", "id,text,summary\n1,{T},{S}\n"),
        ('"Our\nid",text\n1,{T}\n', '"Our\nid",text,summary\n1,{T},{S}\n'),
        ("Notes,,\nid,n,text\n1,2,{T}\n", "Notes,,\nid,n,text,summary\n1,2,{T},{S}\n"),
        ("id,text\n", "id,text,summary\n"),
    ],
)
def test_a_table_is_written_again_with_one_more_column(table, expected):
    table, expected = (text.format(T=QUOTED, S=SUMMARY) for text in (table, expected))
    assert rewritten("a.csv", table) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ['"Great" service was had.', "It was fine."],
        ['"Never again, she said.', "It was fine.", 'The screen is 12"'],
        ['"Never again, she said.', "It was fine."],
        ['"Never again.', '"Always" is long.', '"Sometimes.'],
    ],
)
@pytest.mark.parametrize("layout", ["{n}\t{text}", "{text}\t{n}", "{n}\t{text}\tx"])
def test_quotation_marks_in_a_tsv_file_that_quotes_nothing_are_text(cells, layout):
    rows = [layout.format(n=n, text=text) for n, text in enumerate(cells)]
    header = layout.format(n="id", text="text")
    lines = rewritten("a.tsv", "\n".join([header, *rows]), sentences=3).splitlines()
    assert lines[1:] == [f"{row}\t{cell}" for row, cell in zip(rows, cells, strict=True)]


def test_a_tsv_file_of_one_column():
    assert (
        rewritten("a.tsv", 'text\n"Yes", it is.\n')
        == 'text\tsummary\n"Yes", it is.\t"Yes", it is.\n'
    )


@given(st.lists(st.lists(st.text('a ",\n'), min_size=2, max_size=2), max_size=4))
def test_a_tsv_file_that_a_spreadsheet_quoted_is_read_as_csv_reads_it(rows):
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([["id", "text"], *rows])
    table = read_table(text.getvalue().encode(), "a.tsv", ["text"])
    assert [text.strip() for text in table.texts("text")] == [row[1].strip() for row in rows]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "a;b\nx;y\nz\n", '\ufeffa;b;n;why\nx;y;0.5;"\'=""A"""\nz;;;\n'),
        (
            "a.jsonl",
            '{"a": "x"}\n{}',
            '{"a": "x", "n": 0.5, "why": "=\\"A\\""}\n{"n": null, "why": ""}\n',
        ),
    ],
)
def test_several_columns_are_added(name, text, expected):
    table = read_table(text.encode(), name, ["A"])
    assert table.with_columns({"n": [0.5, None], "why": ['="A"', ""]}) == expected


def test_each_column_keeps_a_result_of_its_own():
    def run(column, first="It is warm."):
        Path("a.csv").write_text(f"q1,q/2,q:2\n{first},It is far.,It is old.\n", encoding="utf-8")
        run_job("a.csv", "out", column=column).check()
        files = Path("out").glob("*.csv")
        return {file.name: file.read_text("utf-8").split('"')[1] for file in files}

    run("q1")
    run("q/2")
    expected = {"a.summary.csv": "It is warm.", "a.summary.q_2.csv": "It is far."}
    expected["a.summary.q_2-2.csv"] = "It is old."
    assert run("q:2") == run("q/2") == expected
    with pytest.raises(ValueError, match="no column"):
        run("mistyped")
    assert run("q1", "It is cold.") == expected | {"a.summary.csv": "It is cold."}
    assert [row.file for row in run_job(".", "out", column="q1").rows] == ["a.csv"]


def test_excels_unicode_text():
    Path("a.txt").write_text(f"id\ttext\r\n1\t{QUOTED}\r\n", encoding="utf-16", newline="")
    run_job("a.txt", "out", column="text", method="lead", sentences=1).check()
    written = Path("out/a.summary.txt").read_text(encoding="utf-8-sig")
    assert written == f"id\ttext\tsummary\n1\t{QUOTED}\t{SUMMARY}\n"


def test_json_lines_keep_their_other_values_as_written():
    first = f'{{"price": 1.10, "text": {json.dumps(TEXT)}'
    lines = rewritten(
        "a.jsonl", f'{first}}}\n\n{{"text": null}}\n{{}}\n{{"text": NaN}}'
    ).splitlines()
    assert lines[0].startswith(first)
    assert [json.loads(line)["summary"] for line in lines] == [FIRST, "", "", ""]


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("a.csv", "id,body\n1,Hi.\n", "no column 'text'.*id,body"),
        ("a.csv", "id,kind,body\n1,text,Hi.\n2,text,Bye.\n", "no column 'text'"),
        ("a.xlsx", "PK\0", "as CSV"),
        ("a.csv", "id,text\n1,Hi.\n2,Yes, it is.\n", "line 3.*quotes"),
        ("a.csv", 'id,text\n1,"Hi.\n2,Bye.\n', "line 2"),
        ("a.jsonl", '{"body": "Hi."}\n', "no column 'text'.*body"),
        ("a.jsonl", '{"text": "Hi."}\n[1]\n', "line 2"),
        ("a.jsonl", '{"text": ["Hi."]}\n', "line 1.*string"),
    ],
)
def test_a_bad_table_names_the_cause(name, table, cause):
    with pytest.raises(ValueError, match=cause):
        rewritten(name, table)


@pytest.mark.slow
def test_the_command_gives_each_row_what_the_call_gives(capsys):
    text = sample_path("spanish").read_text(encoding="utf-8")
    texts = [f"El barco {n} llega hoy. {text}" for n in range(120)]
    with Path("a.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file).writerows([["n", "texto"], *enumerate(texts)])
    flags = ["--column", "texto", "--words", "30", "--encoding", "cp1252", "--workers", "2"]
    assert main(["a.csv", *flags]) == 0
    assert "a.summary.csv" in capsys.readouterr().out
    written = Path("summaries/a.summary.csv")
    assert written.read_bytes().startswith(b"\xef\xbb\xbf")
    with written.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["texto"] for row in rows] == texts
    assert [row["summary"] for row in rows] == [summarize(t, words=30).text for t in texts]
    assert main([".", *flags]) == 0 and "1 of 1 summarized" in capsys.readouterr().out
