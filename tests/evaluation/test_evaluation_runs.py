"""The two ways in which whole experiments are run: notebook 06, and the papers' benchmark."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import papermill
import pytest

pytestmark = pytest.mark.slow  # each runs a notebook or a benchmark

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_a_users_corpus(tmp_path):
    text = "El barco sale temprano. El puente sigue cerrado. Los trenes circulan de noche."
    rows = [f"00{n};{text};El barco sale." for n in range(3)]
    (tmp_path / "mine.csv").write_text("\n".join(["id;text;summary", *rows]), encoding="utf-16")
    theirs = [json.dumps({"id": f"00{n}", "summary": "El barco sale."}) for n in range(2)]
    (tmp_path / "$x$.jsonl").write_text("\n".join(theirs), encoding="utf-16")
    parameters = {"source": "mine.csv", "methods": "lead,$x$.jsonl", "words": 4}
    parameters |= {"language": "es", "encoding": "utf-16", "output": "out"}
    notebook = ROOT / "notebooks" / "06_evaluation.ipynb"
    ran = papermill.execute_notebook(notebook, None, parameters, cwd=tmp_path, progress_bar=False)

    scores = pd.read_csv(tmp_path / "out" / "scores.csv", dtype={"item": str})
    assert list(scores["item"]) == ["000", "000", "001", "001", "002", "002"]
    assert list(scores.rouge_2_f1) == pytest.approx([0.8, 1, 0.8, 1, 0.8, np.nan], nan_ok=True)
    assert "$x$ failed on 002" in json.dumps(ran.cells)
    assert pd.read_csv(tmp_path / "out" / "comparison.csv").difference[1] == pytest.approx(0.2)


def test_the_notebook_takes_corpora_a_function_by_name_and_pasted_text(tmp_path):
    text = "The ferry leaves at dawn. The bridge is still closed. The trains run at night."
    for name in ("a.jsonl", "b.jsonl"):
        rows = [{"id": n, "text": text, "summary": "The trains run at night."} for n in "xy"]
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    code = "def last(documents, words):\n    return documents[0].split('. ')[-1]"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    parameters = {"corpus": "a.jsonl,b.jsonl", "methods": "lead,mine:last", "sentences": 1}
    parameters |= {"source": f"{text} " * 9, "reference": "The ferry leaves at dawn."}
    notebook = ROOT / "notebooks" / "06_evaluation.ipynb"
    ran = papermill.execute_notebook(notebook, None, parameters, cwd=tmp_path, progress_bar=False)

    table = pd.read_csv(tmp_path / "scores" / "comparison.csv").query("metric == 'rouge_2_f1'")
    assert table[["corpus", "method", "mean"]].to_numpy().tolist() == [
        ["a.jsonl", "lead", 0],
        ["a.jsonl", "last", 1],
        ["b.jsonl", "lead", 0],
        ["b.jsonl", "last", 1],
    ]
    assert re.search(r"oracle \| [\d.]+ \| 1.000", json.dumps(ran.cells))


@pytest.mark.parametrize(
    "metric, expected",
    [
        ("rouge_2_f1", ["held", "did not hold", "cannot be told"]),
        ("seconds", ["did not hold", "did not hold", "did not hold"]),
    ],
)
def test_a_claim_must_beat_every_rival(metric, expected):
    claims = runpy.run_path(str(ROOT / "benchmarks" / "papers_claims.py"))
    levels = {"wins": (3, 1, 2), "mixed": (2, 1, 3), "tied": (2, 1, 2)}
    runs = {
        corpus: pd.DataFrame(
            [(n, method, n + x) for n in range(10) for method, x in zip("abc", row, strict=True)],
            columns=["item", "method", metric],
        )
        for corpus, row in levels.items()
    }
    verdicts = claims["judge"](claims["Claim"]("", "a", ["b", "c"], metric, list(runs)), runs)
    assert list(verdicts.verdict) == expected
    assert set(verdicts.rival) == ({"b"} if metric == "seconds" else {"c"})
    assert claims["overall"](verdicts) == "did not hold"
    if metric != "seconds":
        assert claims["overall"](verdicts[:1]) == "held"
        assert claims["overall"](verdicts[::2]) == "cannot be told"
