"""Saved runs: nothing in their folder is lost, and runs of any release can be joined."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from entailsum import evaluate
from entailsum.corpora import Item
from entailsum.evaluation import compare, export, read_runs
from entailsum.evaluation.tables import save_comparison

pytestmark = pytest.mark.slow  # each runs several experiments

DATA = Path(__file__).parents[1] / "data"
TEXT = "The ferry sails at {} today. The old bridge is closed for repairs. Trains run all night."
ITEMS = [Item(f"n{n}", [TEXT.format(n)], ["The old bridge is closed."]) for n in range(3)]
MINE = {"mine": ["The bridge is closed."] * 3}


def contents(folder):
    files = [path for path in folder.iterdir() if path.is_file() and path.name[0] != "."]
    return {path.name: path.read_bytes() for path in files}


def run_and_compare(folder, **options):
    scores = evaluate(ITEMS, "lead", output=folder, **options)
    save_comparison(compare(scores, metrics="rouge_1_f1"), folder)


@pytest.fixture(params=["saved_run_v1", "saved_run_v2"])
def old_run(request, tmp_path):
    """What releases 0.1.0 and 0.2.0 saved for lead and the oracle on ITEMS, at 7 words."""
    return Path(shutil.copytree(DATA / request.param, tmp_path / "old"))


@pytest.mark.filterwarnings("error")
def test_the_same_run_again_replaces_itself(tmp_path):
    for _ in range(2):
        run_and_compare(tmp_path, words=7)
    assert len(contents(tmp_path)) == 6 and not (tmp_path / "earlier").exists()


def test_a_run_with_other_settings_or_results_moves_the_earlier_one_aside(tmp_path):
    run_and_compare(tmp_path, words=7)
    runs = [{"methods": "lead"}, {"methods": MINE}, {"methods": {"mine": ["It is shut."] * 3}}]
    for number, options in enumerate(runs, 1):
        before = contents(tmp_path)
        with pytest.warns(UserWarning, match="has been moved to"):
            evaluate(ITEMS, words=9, output=tmp_path, **options)
        assert contents(tmp_path / "earlier" / str(number)) == before
        assert sorted(contents(tmp_path)) == ["run.json", "scores.csv", "summaries.jsonl"]


def test_edited_scores_are_never_lost(tmp_path):
    run_and_compare(tmp_path)
    (tmp_path / "scores.csv").write_text("My ratings", encoding="utf-8")
    with pytest.warns(UserWarning, match="moved"):
        run_and_compare(tmp_path)
    assert contents(tmp_path / "earlier" / "1")["scores.csv"] == b"My ratings"


def test_an_edited_comparison_stays_where_it_is(tmp_path):
    run_and_compare(tmp_path)
    (tmp_path / "comparison.tex").write_text("My table", encoding="utf-8")
    for words in (100, 9):
        with pytest.warns(UserWarning) as caught:
            run_and_compare(tmp_path, words=words)
        assert "comparison.tex was edited" in str(caught[-1].message)
        assert contents(tmp_path)["comparison.tex"] == b"My table"
    assert b"9 words" in contents(tmp_path)["comparison.md"]


@pytest.mark.parametrize("name", ["scores.csv", "run.json"])
def test_a_strangers_file_stops_the_run_before_it_starts(tmp_path, name):
    (tmp_path / name).write_text("[1]", encoding="utf-8")
    with pytest.raises(FileExistsError, match=f"{name} is not from a saved run"):
        evaluate(ITEMS, lambda documents, words: pytest.fail("it ran"), output=tmp_path)
    assert contents(tmp_path) == {name: b"[1]"}


def test_a_saved_run_is_read_as_it_was_returned(tmp_path):
    items = [Item(id, ITEMS[0].documents, ITEMS[0].references) for id in ("007", "=1", "NA")]
    scores = evaluate(items, {"-x": "lead"}, faithfulness="lexical", output=tmp_path)
    saved = read_runs(tmp_path)
    columns = ["item", "method", "summary", "rouge_2_f1", "supported_share", "verdicts", "error"]
    assert saved[columns].to_dict() == scores[columns].to_dict()
    assert {claim["verdict"] for claim in saved.verdicts[0]} == {"supported"}
    assert saved.attrs["faithfulness"]["model"] == "lexical"
    assert "corpus" not in json.loads((tmp_path / "run.json").read_bytes())


def test_an_old_run_is_compared_as_its_manual_said(old_run):
    scores = pd.read_csv(old_run / "scores.csv", dtype={"item": str})
    scores.attrs = json.loads((old_run / "run.json").read_text(encoding="utf-8"))
    table = compare(scores, metrics="rouge_1_recall")
    assert list(table["mean"]) == pytest.approx([0.2, 1])
    text = export(table, "latex")
    assert "limit: 7 words" in text and "opening" not in text  # its lead was whole sentences


def test_a_new_run_keeps_an_old_one_whole(old_run):
    before = contents(old_run)
    with pytest.warns(UserWarning, match="moved") as caught:
        run_and_compare(old_run, words=7)
    assert contents(old_run / "earlier" / "1") == before and len(caught) == 1


@pytest.mark.filterwarnings("ignore:lead has other scores")
@pytest.mark.parametrize("how", ["read_runs", "concat"])
def test_an_old_run_is_joined_to_a_new_one(old_run, how):
    new = evaluate(ITEMS, {"lead": "lead", "oracle": "oracle"} | MINE, words=7)
    if how == "concat":
        scores = pd.concat([pd.read_csv(old_run / "scores.csv"), new])
    else:
        scores = read_runs(old_run, new)
    table = compare(scores, metrics="rouge_1_recall")
    means = dict(zip(table["method"], table["mean"], strict=True))
    assert means == pytest.approx({"lead": 0.2, "oracle": 1, "lead (run 2)": 0.2, "mine": 0.8})
    assert set(table["items"]) == {3} and set(table["corpus"]) == {"corpus"}
    assert ("lead (run 2) is the opening" in export(table, "latex")) == (how == "read_runs")


def test_runs_under_different_caps_are_not_joined(old_run):
    with pytest.raises(ValueError, match="different settings for words: 7 and 9"):
        read_runs(old_run, evaluate(ITEMS, MINE, words=9))
