import codecs
import csv
import itertools
import json
import math
from dataclasses import astuple

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from entailsum import evaluate, rouge, summarize
from entailsum.baselines import corpus_idf
from entailsum.corpora import Item, load
from entailsum.evaluation import compare, export, informativeness, oracle
from entailsum.evaluation.comparison import holm, interval, paired_p
from entailsum.methods import METHODS


@pytest.fixture(scope="module")
def papers():
    return load("aclsum", 6)


def test_informativeness_by_hand():
    source = "Cats chase red mice. Dogs chase red cats. Birds sing red songs."
    rare, shared = math.log(3), math.log(3 / 2)  # and "red" is everywhere, so it weighs nothing
    share = (rare + 2 * shared) / (5 * rare + 4 * shared)
    found = informativeness("Cats chase red mice.", source)
    assert astuple(found) == pytest.approx((2 / 3 * share, 2 / 3, share))
    assert informativeness(source, source).score == 0
    padded = informativeness("mice mice unicorns", source)
    assert padded.idf_share == pytest.approx(rare / (5 * rare + 4 * shared))


@pytest.mark.slow
def test_the_oracle_against_brute_force(papers):
    def value(text, item):
        scores = rouge(text, item.references)
        return scores["rouge-1"].f1 + scores["rouge-2"].f1

    for item in papers:
        sentences = item.documents[0].split("\n\n")[:8]
        extracts = ("\n".join(c) for n in range(1, 5) for c in itertools.combinations(sentences, n))
        best = max(value(text, item) for text in extracts if len(text.split()) <= 60)
        found = oracle("\n\n".join(sentences), item.references, 60)
        assert len(found.split()) <= 60
        assert value(found, item) >= 0.97 * best


def test_the_oracle_cuts_only_when_nothing_fits():
    text = "Red boats sail north today. Blue trains run south."
    assert oracle(text, ["blue trains"], 2) == "Blue trains"
    assert oracle(text, ["red boats"], 4) == "Blue trains run south."


@pytest.mark.slow
def test_a_row_holds_what_summarize_and_rouge_give(papers):
    scores = evaluate(papers, [*METHODS, "oracle"], words=60)
    assert len(scores) == len(papers) * (len(METHODS) + 1)
    assert (scores.words <= 60).all() and (scores.seconds > 0).all() and not scores.over_cap.any()
    assert scores.groupby("method").rouge_2_f1.mean().idxmax() == "oracle"
    rows = scores.set_index(["item", "method"])
    idf = corpus_idf([item.documents[0] for item in papers])
    for item in papers:
        row = rows.loc[item.id, "tfidf"]
        assert row.summary == summarize(item.documents, "tfidf", words=60, idf=idf).text
        assert row.rouge_su4_recall == rouge(row.summary, item.references)["rouge-su4"].recall
        assert row.brevity == informativeness(row.summary, item.documents).brevity
        of_reference = informativeness(item.references[0], item.documents)
        assert row.reference_informativeness == of_reference.score
        drawn = rows.loc[item.id, "random"]
        again = summarize(item.documents, "random", words=60, **json.loads(drawn.options))
        assert drawn.summary == again.text
    assert scores[scores.method == "random"].options.is_unique


@pytest.mark.slow
def test_grids_and_names(papers):
    grid = {"method": "atesc", "clusters": np.arange(3, 5), "seed": 1}
    scores = evaluate(papers[:1], [grid])
    assert list(scores.method) == ["atesc clusters=3 seed=1", "atesc clusters=4 seed=1"]
    assert scores.summary[0] == summarize(papers[0].documents, "atesc", clusters=3, seed=1).text
    named = {"first": "lead", "atesc": {"clusters": 2}, "mine": grid}
    names = ["first", "atesc clusters=2", "mine clusters=3", "mine clusters=4"]
    assert list(evaluate(papers[:1], named).method) == names


def test_the_items_own_query():
    text = "The ferry runs all winter long. The old bridge is closed for repairs."
    item = Item("a", [text], ["A closed bridge."], query="bridge")
    scores = evaluate([item], {"method": "coverage", "query": True}, words=7)
    assert json.loads(scores.options[0])["query"] == "bridge"


def test_duc_protocol_fills_past_the_cap_and_cuts_both_sides(papers):
    row = evaluate(papers[:1], "tfidf", words=30, protocol="duc").iloc[0]
    assert row.words > 30
    assert row.rouge_1_f1 == rouge(row.summary, papers[0].references, words=30)["rouge-1"].f1


def test_outside_systems_get_the_same_cap(tmp_path):
    items = [
        Item(id, ["Red boats sail north. Trains run."], ["red boats sail"]) for id in ("007", "7")
    ]
    path = tmp_path / "theirs.csv"
    path.write_text("id,summary\n007,Red boats. They sail north.\n7,boats\n", encoding="utf-8")

    def everything(documents, words):
        return documents.pop()

    scores = evaluate(items, [everything, path], words=2)
    assert list(scores.method) == ["everything", "theirs"] * 2
    assert list(scores.over_cap) == [True, True, True, False]
    assert list(scores.words) == [6, 5, 6, 1]
    assert list(scores.rouge_1_recall) == pytest.approx([2 / 3, 2 / 3, 2 / 3, 1 / 3])
    assert scores.summary[1] == "Red boats.\nThey sail north."


def test_a_failing_item_is_named_and_has_no_score(papers):
    def fragile(documents, words):
        if documents == papers[1].documents:
            raise RuntimeError("out of ink")
        return "" if documents == papers[2].documents else documents[0][:200]

    with pytest.warns(UserWarning, match=f"fragile failed on {papers[1].id} .*out of ink"):
        scores = evaluate([*papers, Item("bare", ["Some text here."], [])], ["lead", fragile])
    failed = scores[scores.error != ""]
    assert list(failed["item"]) == [papers[1].id, papers[2].id, "bare", "bare"]
    assert failed.rouge_1_f1.isna().all()
    with pytest.warns(UserWarning, match=f"leaves out {papers[1].id}, {papers[2].id}, bare"):
        table = compare(scores, metrics="rouge_1_f1")
    assert list(table["items"]) == [4, 4] and list(table.failed) == [1, 3]
    lead = scores[(scores.method == "lead") & ~scores["item"].isin(failed["item"])]
    assert table["mean"][0] == pytest.approx(lead.rouge_1_f1.mean())


def test_a_method_that_always_fails_does_not_hide_the_rest(papers):
    with pytest.warns(UserWarning, match="must be a str"):
        scores = evaluate(papers, {"lead": "lead", "broken": lambda documents, words: None})
        table = compare(scores, metrics="rouge_1_f1")
    assert list(table["items"]) == [6, 0] and np.isnan(table["mean"][1])
    assert "| rouge_1_f1 | broken | 0 |  |  |  | 6 |" in export(table)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"methods": ["leed"]}, "unknown method 'leed'"),
        ({"methods": []}, "methods is empty"),
        ({"methods": ["lead", "lead"]}, "two methods"),
        ({"methods": [{"method": "lead", "clusters": 3}]}, "no option 'clusters'"),
        ({"methods": [{"method": "atesc", "clusters": [3, 0]}]}, "clusters must be"),
        ({"methods": [{"method": "atesc", "clusters": []}]}, "empty list"),
        ({"words": 0}, "words must be"),
        ({"protocol": "tac"}, "cap, duc"),
        ({"language": "Spanish"}, "ISO 639-1"),
        ({"corpus": ["text"]}, "no file or folder"),
        ({"corpus": {}}, "needs an item"),
        ({"words": 50, "sentences": 3}, "not both"),
        ({"sentences": 3, "protocol": "duc"}, "give words"),
        ({"methods": "no_such_module:f"}, "cannot import"),
        ({"metrics": {"words": len}}, "is taken"),
    ],
)
def test_mistakes_stop_the_run_before_it_starts(papers, options, message):
    with pytest.raises((ValueError, OSError), match=message):
        evaluate(**{"corpus": papers, **options})


def test_the_run_is_saved_and_no_input_is_overwritten(tmp_path):
    path = tmp_path / "summaries.jsonl"
    path.write_text('{"id": "=1+1", "summary": "=Red boats."}', encoding="utf-8")
    items = [Item("=1+1", ["Red boats sail north."], ["red boats"])]
    with pytest.raises(ValueError, match="is an input"):
        evaluate(items, [path], output=tmp_path)
    assert list(tmp_path.iterdir()) == [path]

    out = tmp_path / "out"
    scores = evaluate(items, [path, "atesc"], seed=3, output=out)
    rows = list(csv.DictReader((out / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["item"], rows[0]["rouge_1_f1"], rows[0]["seconds"]) == ("'=1+1", "1.0", "")
    saved = [json.loads(line) for line in (out / "summaries.jsonl").read_text("utf-8").splitlines()]
    assert [row["summary"] for row in saved] == list(scores.summary)
    run = json.loads((out / "run.json").read_text("utf-8"))
    assert run["methods"]["atesc"]["options"].items() >= {"clusters": 5, "seed": 3}.items()
    assert run["inputs"] == ["summaries.jsonl"] and str(tmp_path) not in json.dumps(run)
    assert (out / "scores.csv").read_bytes().startswith(codecs.BOM_UTF8)  # for Excel
    assert run["versions"]["numpy"] == np.__version__


SEEDED = ["random", "atesc", "tfidf", lambda documents, words: documents[0][:99]]


@pytest.mark.slow
def test_the_same_numbers_at_any_number_of_workers(papers):
    one, two = (evaluate(papers, SEEDED, workers=n).drop(columns="seconds") for n in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


@pytest.mark.slow
def test_the_same_numbers_on_a_dask_cluster(papers):
    distributed = pytest.importorskip("distributed")
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    methods = ["random", "tfidf", SEEDED[-1]]
    with distributed.Client(**local) as client, joblib.parallel_config(backend="dask"):
        spread = evaluate(papers, methods).drop(columns="seconds")
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    pd.testing.assert_frame_equal(spread, evaluate(papers, methods).drop(columns="seconds"))


@pytest.mark.slow
def test_the_statistics_against_textbook_values():
    values = np.random.default_rng(0).normal(0.1, 1, 300)
    t_test = stats.ttest_1samp(values, 0)
    assert interval(values) == pytest.approx(tuple(t_test.confidence_interval()), abs=0.01)
    assert paired_p(values) == pytest.approx(t_test.pvalue, abs=0.03)
    assert paired_p(np.arange(1.0, 6)) == 2 / 2**5  # all five on one side
    assert paired_p(np.zeros(30)) == 1
    adjusted = holm(np.array([0.04, np.nan, 0.01, 0.03]))
    assert adjusted == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)


@pytest.fixture
def steady_gain():
    """A gain that is small beside the spread between items, so only pairing can see it."""
    levels = {"lead": 0, "a_b & $x$ | <i>": 0.01}
    rows = [(n, name, n / 20 + gain) for n in range(12) for name, gain in levels.items()]
    table = pd.DataFrame(rows, columns=["item", "method", "rouge_1_f1"])
    return table.assign(words=9, error="", over_cap=False)


def test_compare_pairs_items_in_any_order(steady_gain):
    table = compare(steady_gain.sample(frac=1, random_state=1), "lead", "rouge_1_f1")
    lead, other = table.set_index("method").loc[steady_gain.method[:2]].itertuples()
    assert (lead.mean, other.mean, other.difference_low) == pytest.approx((0.275, 0.285, 0.01))
    assert other.low < lead.mean < lead.high and other.p == 2 / 2**12
    with pytest.raises(ValueError, match="unknown baseline"):
        compare(steady_gain, "random")
    with pytest.raises(ValueError, match="unknown metric"):
        compare(steady_gain, metrics="rouge")


def test_exports_keep_names_as_text(steady_gain):
    table = compare(steady_gain, metrics="rouge_1_f1")
    assert r"| a_b \& \$x\$ \| \<i> | 12 | 28.5 [" in export(table, "markdown")
    assert "| +1.0 [+1.0, +1.0] | <0.001 |" in export(table, "markdown")
    assert r"a\_b \& \$x\$ $|$ $<$i$>$ & \textbf{28.5}" in export(table, "latex")
    rows = list(csv.DictReader(export(table, "csv").splitlines()))
    assert float(rows[1]["difference"]) == pytest.approx(0.01) and rows[0]["p"] == ""


def test_random_takes_any_seed_that_summarize_takes(papers):
    scores = evaluate(papers, ["random"], seed=2**32 - 1)
    assert list(scores.error) == [""] * len(papers)
    with pytest.raises(ValueError, match="seed must be less than"):
        evaluate(papers, ["lead"], seed=2**32)
