"""What a paper needs of ``evaluate``: its protocols, and your own functions and outputs."""

import json

import numpy as np
import pandas as pd
import pytest

from entailsum import evaluate
from entailsum.corpora import Item
from entailsum.evaluation import compare, export, opening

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


@pytest.mark.slow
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


def test_lead_is_the_opening_cut_exactly_at_the_cap():
    scores = evaluate(ITEMS[:1], "lead", words=7)
    assert scores.summary[0] == f"{LINES[0]}\nBlue trains" and not scores.over_cap[0]
    assert "lead is the opening, cut exactly at the limit" in export(compare(scores))
    documents = [TEXT, "Green planes fly west. Nobody knows why."]
    assert opening(documents, 11) == f"{LINES[0]}\nBlue trains\nGreen planes fly west."


def test_length_and_novel_pairs_stand_beside_every_score():
    methods = {"extract": [f"{LINES[2]} {LINES[0]}"] * 8, "own": ["Red boats sink north."] * 8}
    table = compare(evaluate(ITEMS, methods), metrics="rouge_1_f1")
    assert list(table["words"]) == [10, 4]
    assert list(table["novel_bigrams"]) == pytest.approx([0, 2 / 3])
    assert "| 4.0 | 66.7 |" in export(table) and "& 4.0 & 66.7" in export(table, "latex")


THREE = [Item(id, [TEXT], [LINES[1]]) for id in ("b", "a", "7")]
BY_ID = {7: LINES[2], "a": LINES[1], "b": LINES[0]}
FRAME = pd.DataFrame({"id": BY_ID.keys(), "prediction": BY_ID.values()})


@pytest.mark.parametrize(
    "outputs",
    [
        LINES,
        np.array(LINES),
        [{"summary_text": line} for line in LINES],
        BY_ID,
        {"corpus": LINES},
        FRAME,
        FRAME.set_index("id"),
        pd.Series(BY_ID),
        pd.Series(LINES, index=[7, 8, 9]),
        pd.Series(LINES, index=list("xyz")),
        pd.DataFrame({"text": TEXT, "prediction": LINES}),
        pd.DataFrame({"bart": LINES}),
        pd.DataFrame({"summary": LINES, "seconds": 1}),
    ],
)
def test_a_systems_outputs_in_memory(outputs):
    for methods in ({"mine": outputs}, [outputs]):
        assert list(evaluate(THREE, methods).summary) == LINES


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.txt", "\n".join(LINES)),
        ("mine.hypo", "\ufeff" + "\r\n".join(LINES) + "\r\n\r\n"),
        ("mine", "\n".join(LINES) + "\n"),
        ("mine.txt", FRAME.to_csv(sep="\t", index=False)),
        ("mine.csv", "\n".join(["summary", *LINES])),
        ("mine.jsonl", FRAME.to_json(orient="records", lines=True)),
        ("mine.json", json.dumps(LINES)),
        ("mine.json", json.dumps(BY_ID)),
    ],
)
def test_a_systems_outputs_in_a_file(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    scores = evaluate(THREE, str(tmp_path / name))
    assert list(scores.summary) == LINES and set(scores.method) == {"mine"}


@pytest.mark.parametrize("outputs", [LINES, BY_ID, FRAME, pd.Series(LINES)])
def test_one_systems_outputs_need_no_list_round_them(outputs):
    assert list(evaluate(THREE, outputs).summary) == LINES


def test_an_index_of_numbers_that_are_the_ids_is_matched_by_id():
    corpus = [{"id": id, "text": TEXT, "summary": LINES[0]} for id in (30, 10, 20)]
    outputs = pd.Series({10: LINES[1], 20: LINES[2], 30: LINES[0]})
    for given in (outputs, outputs.to_frame("summary").assign(seconds=1)):
        assert list(evaluate(corpus, {"mine": given}).summary) == LINES


def test_outputs_that_could_be_scored_wrongly_are_refused():
    with pytest.raises(ValueError, match="both summary and prediction"):
        evaluate(THREE, FRAME.assign(summary=LINES[1]))
    with pytest.raises(ValueError, match="from 0"):
        evaluate([{"text": TEXT, "summary": LINES[0]}] * 3, [dict(enumerate(LINES))])


def test_a_missing_output_shifts_no_other(tmp_path):
    (tmp_path / "mine.txt").write_text(f"{LINES[0]}\n\n{LINES[2]}\n", encoding="utf-8")
    for outputs in (tmp_path / "mine.txt", [LINES[0], None, LINES[2]]):
        with pytest.warns(UserWarning, match="mine failed on a "):
            assert list(evaluate(THREE, {"mine": outputs}).summary) == [LINES[0], "", LINES[2]]
    with pytest.raises(ValueError, match="2 summaries for 3 items"):
        evaluate(THREE, {"mine": LINES[:2]})
    with pytest.raises(ValueError, match="none of the corpus's ids, such as 'b'"):
        evaluate(THREE, {"mine": {0: LINES[0]}})
