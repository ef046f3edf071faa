"""The printed table: what its caption says, and that it fits the page."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from entailsum import evaluate
from entailsum.corpora import Item
from entailsum.evaluation import compare, export
from entailsum.evaluation.comparison import HEADLINE
from entailsum.evaluation.scoring import ROUGE

LINES = ["Red boats sail north today.", "Blue trains run south tonight.", "Old buses stay at home."]
ITEMS = [Item(str(n), [" ".join(LINES)], [LINES[1]]) for n in range(8)]
USUAL = ["lead", "random", "tfidf", "lexrank", "ltt", "wmvc", "atesc", "coverage", "oracle"]
LONG = ["lead", "atesc-2step intermediate_words=500 clusters=5", "W" * 70, "[50%] $x$ & a_b ~ é"]
LONG += ["facebook/bart-large-cnn_finetuned_on_everything_checkpoint_120000"]
FAITHFUL = [*HEADLINE, "faithfulness", "supported_share"]


def comparison(corpora, methods, metrics):
    """A table as compare makes it, of invented scores."""
    rows = pd.MultiIndex.from_product(
        [corpora, metrics, methods], names=["corpus", "metric", "method"]
    )
    table = rows.to_frame(index=False)
    rng = np.random.default_rng(0)
    table["mean"] = rng.uniform(0.1, 0.6, len(table))
    table["difference"] = rng.normal(size=len(table))
    table["p_holm"] = rng.uniform(0, 0.1, len(table))
    table["oracle"] = table["method"] == "oracle"
    table = table.assign(items=100, failed=0, over_cap=0, baseline="lead")
    table = table.assign(words=98.5, novel_bigrams=0.123)
    table.attrs = {"words": 100, "protocol": "cap", "stem": True}
    table.attrs["methods"] = {name: {"source": name, "opening": name == "lead"} for name in methods}
    return table


TABLES = [
    comparison(["aclsum"], USUAL, HEADLINE),
    comparison(["aclsum", "newts"], USUAL, HEADLINE),
    comparison(["aclsum", "newts"], USUAL[:3], FAITHFUL),
    comparison(["my_own_corpus_of_court_rulings_2024.jsonl", "newts"], LONG, FAITHFUL),
    comparison([f"mediqa_mas-{n}" for n in range(10)], USUAL, HEADLINE[:1]),
    comparison([f"corpus {n}" for n in range(8)], USUAL, HEADLINE),
    comparison(["aclsum"], LONG, [*ROUGE, "reference_informativeness", "seconds"]),
    comparison(["aclsum"], ["mmr λ=0.7", "α ≤ Δ", *USUAL], HEADLINE),
]


def test_the_table_that_a_paper_prints():
    corpora = {"trains": ITEMS, "boats_é": [Item(i.id, i.documents, LINES[:1]) for i in ITEMS]}
    methods = {"lead": "lead", r"[50%] \x^2": LINES[1:2] * 8, "best": "oracle"}
    table = compare(evaluate(corpora, methods, words=5), metrics="rouge_2_f1")
    text = export(table, "latex")
    up, down = r"\rlap{$^\uparrow$}", r"\rlap{$^\downarrow$}"
    assert text.splitlines()[5:10] == [
        r"System & trains & boats\_é & Words & Novel \\",
        r"\midrule",
        r"lead & 0.0 & \textbf{100.0} & 5.0 & 0.0 \\",
        r"{[}50\%{]} \textbackslash{}x\textasciicircum{}2 & \textbf{100.0}"
        + rf"{up} & 0.0{down} & 5.0 & 0.0 \\",
        rf"best & 100.0{up} & 100.0 & 5.0 & 0.0 \\",
    ]
    for words in ("ROUGE-2 F1 on trains (8 items)", "limit: 5 words", "with stem", "below lead"):
        assert words in text
    assert r"\label{tab:trains-boats-rouge-2-f1}" in text
    assert r"\label{tab:main}" in export(table, "latex", label="tab:main")


def test_a_column_has_one_number_of_decimals():
    table = comparison(["a"], USUAL[:3], ["seconds"]).assign(mean=[1, 0.25, 0.00012])
    assert re.findall(r"^\w+ & (?:\\textbf\{)?([\d.]+)", export(table, "latex"), re.M) == [
        "1.00",
        "0.25",
        "0.00",
    ]


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"words": None}, "100 words for lead; 2 sentences for two; none for mine."),
        ({"words": 4}, "4 words. Lengths asked for: 2 sentences for two."),
        ({"words": "50%"}, "50% of the source's words. Lengths"),
        ({"words": 4, "protocol": "duc"}, "4 words, at which summaries and references are cut"),
    ],
)
def test_the_caption_describes_the_run(options, limit):
    methods = {"lead": "lead", "two": {"method": "lead", "sentences": 2}}
    scores = evaluate(ITEMS[:3], methods | {"mine": ["Trains run.", *LINES[:2]]}, **options)
    text = export(compare(scores, metrics="rouge_1_f1"))
    assert f"Length limit: {limit}" in text
    assert ("2 of 3 by mine." in text) == (options["words"] == 4)
    own_length = scores.attrs["methods"]["lead"].get("length")
    assert own_length == (None if options["words"] else {"words": 100})


def test_the_usual_table_takes_one_of_two_columns():
    assert export(TABLES[0], "latex").startswith("\\begin{table}\n")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="install LaTeX to run this test")
@pytest.mark.parametrize("options", ["10pt", "12pt", "twocolumn", "twocolumn,12pt,a4paper"])
def test_every_table_fits_the_page(options, tmp_path):
    tables = [export(table, "latex", label=f"tab:{n}") for n, table in enumerate(TABLES)]
    body = "Text.\n" + "\\clearpage Text.\n".join(tables)
    preamble = rf"\documentclass[{options}]{{article}}\usepackage{{booktabs}}"
    paper = rf"{preamble}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(paper, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert not re.findall(rb"Overfull.*|Float too large.*", log)
