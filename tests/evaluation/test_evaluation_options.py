"""What a paper needs of ``evaluate``: its protocols, your own functions, and the printed table."""

import json
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from entailsum import evaluate
from entailsum.corpora import Item
from entailsum.evaluation import compare, export
from entailsum.evaluation.tables import save_comparison

LINES = ["Red boats sail north today.", "Blue trains run south tonight.", "Old buses stay at home."]
TEXT = " ".join(LINES)
ITEMS = [Item(str(n), [TEXT], [LINES[1]], query="trains") for n in range(8)]


def everything(documents, words):
    return documents[0]


def second(documents, words):
    return LINES[1]


def test_a_cap_in_sentences():
    scores = evaluate(ITEMS[:1], ["lead", everything, "oracle"], sentences=2)
    assert list(scores.summary) == ["\n".join(LINES[:2]), "\n".join(LINES), LINES[1]]
    assert list(scores.over_cap) == [False, True, False]
    assert list(scores.rouge_1_precision) == [0.5, 0.5, 1]


def test_uncapped_scoring_with_a_length_for_each_system():
    long = Item("a", [TEXT * 20], [LINES[1]])
    methods = {"lead-1": {"method": "lead", "sentences": 1}, "all": lambda d, words: "go " * 200}
    scores = evaluate([long], methods, words=None)
    assert list(scores.words) == [5, 200] and not scores.over_cap.any()


def test_a_cap_as_a_share_of_each_item():
    items = [Item("short", [" ".join(LINES[:2])], LINES), Item("long", [f"{TEXT} {TEXT}"], LINES)]
    scores = evaluate(items, ["lead", lambda documents, words: "boat " * words], words="50%")
    assert list(scores.words) == [5, 5, 15, 15]


def test_a_summarizer_gets_the_query_if_it_asks():
    def asked(documents, words, query, sentences=None):
        return f"{query} {words} {sentences}"

    assert list(evaluate(ITEMS[:1], asked, sentences=3).summary) == ["trains None 3"]


@pytest.mark.parametrize("name", ["my_systems:last", "my_systems.py:last"])
def test_a_summarizer_named_as_module_and_function(name, tmp_path, monkeypatch):
    (tmp_path / "my_systems.py").write_text("def last(documents, words): return documents[0][-5:]")
    monkeypatch.syspath_prepend(tmp_path)
    scores = evaluate(ITEMS[:1], [name])
    assert (scores.method[0], scores.summary[0]) == ("last", "home.")


def test_your_own_metrics_are_columns_and_are_compared():
    def compression(summary, references, documents):
        return len(summary.split()) / len(documents[0].split())

    scores = evaluate(ITEMS, ["lead", everything], words=10, metrics=[compression])
    assert list(scores.compression[:2]) == pytest.approx([2 / 3, 2 / 3])
    assert compare(scores).metric.iloc[-1] == "compression"


def test_faithfulness_beside_rouge():
    methods = ["lead", lambda documents, words: "Green planes fly west tomorrow."]
    extract, invented = evaluate(ITEMS[:1], methods, faithfulness="lexical").faithfulness
    assert extract == 1 and invented < 0.1


def test_records_and_data_frames():
    records = [{"article": TEXT, "highlights": LINES[0]}]
    for corpus in (records, iter(records), pd.DataFrame(records)):
        assert list(evaluate(corpus, "lead", words=5).rouge_2_f1) == [1]


def test_a_readers_notes_reach_the_table():
    item = Item("a", [TEXT], LINES, notes=["a.pdf: page 2 has no text."])
    assert list(evaluate([item], ["lead", second]).notes) == ["a.pdf: page 2 has no text."] * 2


@pytest.mark.parametrize("blocked", ["out", "out/scores.csv/file"])
def test_an_unwritable_output_is_found_before_the_scoring(tmp_path, blocked):
    (tmp_path / blocked).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / blocked).touch()
    with pytest.raises(OSError, match="cannot be written"):
        evaluate(ITEMS, lambda d, words: pytest.fail("it ran"), output=tmp_path / "out")


@pytest.fixture(scope="module")
def two_corpora():
    corpora = {"trains": ITEMS, "boats_é": [Item(item.id, [TEXT], LINES[:1]) for item in ITEMS]}
    return evaluate(corpora, {"lead": "lead", r"[50%] \x^2": second, "best": "oracle"}, words=5)


def test_each_corpus_is_compared_apart(two_corpora):
    table = compare(two_corpora, metrics="rouge_2_f1")
    assert list(table.corpus) == ["trains"] * 3 + ["boats_é"] * 3
    assert list(table["mean"]) == [0, 1, 1, 1, 0, 1]
    assert "| boats_é | rouge_2_f1 | lead | 8 |" in export(table)


def test_the_table_that_a_paper_prints(two_corpora):
    text = export(compare(two_corpora, metrics="rouge_2_f1"), "latex")
    up, down = r"\rlap{$^\uparrow$}", r"\rlap{$^\downarrow$}"
    assert text.splitlines()[4:9] == [
        r"System & trains & boats\_é \\",
        r"\midrule",
        r"lead & 0.0 & \textbf{100.0} \\",
        r"{[}50\%{]} \textbackslash{}x\textasciicircum{}2 & \textbf{100.0}"
        + rf"{up} & 0.0{down} \\",
        rf"best & 100.0{up} & 100.0 \\",
    ]
    for words in (
        "ROUGE-2 F1 on trains (8 items)",
        "limit: 5 words",
        "with stemming",
        "below lead",
    ):
        assert words in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="install LaTeX to run this test")
def test_the_table_compiles(two_corpora, tmp_path):
    save_comparison(compare(two_corpora, metrics=["rouge_1_f1", "rouge_su4_recall"]), tmp_path)
    paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{comparison}"
    (tmp_path / "paper.tex").write_text(paper + r"\end{document}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"Overfull" not in log and (tmp_path / "paper.pdf").exists()


def test_a_run_saved_in_format_1_is_still_compared():
    folder = Path(__file__).parents[1] / "data" / "saved_run_v1"
    scores = pd.read_csv(folder / "scores.csv")
    scores.attrs = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    table = compare(scores, metrics="rouge_1_recall")
    assert list(table["mean"]) == pytest.approx([0.2, 1])
    assert "limit: 7 words" in export(table, "latex")
