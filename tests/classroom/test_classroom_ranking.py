"""Ranking the final projects."""

import json

import pytest

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from tiny_course import (
    hand_in,
    notebook,
    table,
)

from entailsum.classroom.__main__ import main
from entailsum.classroom.ranking import is_extracted


@pytest.mark.slow
def test_ranking_enforces_the_cap_and_keeps_the_references(tmp_path):
    filler = "Gulls circle above empty fishing boats. Nobody came to market early."
    news = ["The ferry will run all winter.", "The bridge will close next week."]
    items = [
        {"id": f"i{n}", "text": f"{filler} {s}", "summary": s.upper()} for n, s in enumerate(news)
    ]
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, items)))
    bodies = {
        "exact": "return documents[0].split('. ')[-1]",
        "whole": "return documents[0]",
        "glued": "return documents[0].replace(' ', ',')",
        "flaky": "assert 'ferry' in documents[0]; return documents[0].split('. ')[-1]",
        "invented": "return 'The ferry will close all winter.'",
        "borrowed": "from entailsum import summarize as s; return s(documents, words=5).text",
        "none": "return 5",
        "peek": "assert 'ferry'.upper() not in open('../job.json').read(); return 'Gulls'",
    }
    code = {name: f"def my_summarizer(documents, words): {body}" for name, body in bodies.items()}
    hand_in(tmp_path / "in", {f"{name}.ipynb": notebook(text) for name, text in code.items()})
    hand_in(tmp_path / "in", {"torn.ipynb": b"{"})
    command = ["rank", str(tmp_path / "in"), "--corpus", str(corpus), "--words", "6", "--out"]
    assert main([*command, str(corpus)]) == 2
    assert main([*command, str(tmp_path / "ranking.csv")]) == 0

    rows = table(tmp_path / "ranking.csv", "system")
    scores = {name: float(rows[name]["rouge_2_f1"]) for name in bodies}
    assert scores == dict.fromkeys(bodies, 0) | {"exact": 100, "flaky": 50}
    assert rows["exact"]["rank"] == "1" and rows["whole"]["cut"] == "2"
    assert [rows[name]["failed_items"] for name in ("flaky", "torn", "peek")] == ["i1", "i0 i1", ""]
    assert [name for name in rows if rows[name]["not_extracted"] == "2"] == ["glued", "invented"]
    assert "calls entailsum.summarize" in rows["borrowed"]["first_reason"]
    assert rows["entailsum: coverage"]["failed"] == "0"


@pytest.mark.parametrize(
    ("summary", "extracted"),
    [
        ("It will carry twelve cars, Dr. Roe said.\nThe ferry will run all winter.", True),
        ("It will carry twelve cars, Dr. Roe said. The ferry will run all winter.", True),
        ("Will run all winter.\nIt will carry…", True),
        ("The ferry will carry twelve cars.", False),
        ("The,ferry,will,run", False),
        ("The ferry\ntwelve cars\nall winter\nRoe said", False),
    ],
)
def test_a_summary_must_be_made_of_the_sources_sentences(summary, extracted):
    documents = ["The ferry will run\nall winter.", "It will carry twelve cars, Dr. Roe said."]
    assert is_extracted(summary, documents) == extracted
