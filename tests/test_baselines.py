import math

import networkx as nx
import numpy as np
import pytest

from entailsum import Document, summarize
from entailsum.baselines import corpus_idf, tfidf_vectors
from entailsum.samples import sample_path

ARTICLE = sample_path("article")


def test_lexrank_against_networkx():
    summary = summarize([ARTICLE, "Zzz qqq xxx.", "* * *"], "lexrank")
    vectors = tfidf_vectors(summary.pool.texts).toarray()
    expected = nx.pagerank(nx.from_numpy_array(vectors @ vectors.T), tol=1e-12, max_iter=500)
    assert summary.scores == pytest.approx(list(expected.values()), abs=1e-9)


def test_tfidf_by_hand():
    text = Document(sentences=["The owl saw the fox.", "The fox ran off."])
    assert summarize(text, "tfidf").scores == pytest.approx([2 * math.log(2), math.log(2)])
    idf = corpus_idf(["owl saw fox", "the owl", "an owl saw", "ran"])
    assert idf == pytest.approx(
        {"owl": math.log(4 / 3), "saw": math.log(2), "fox": math.log(4), "ran": math.log(4)}
    )
    expected = [math.log(4 / 3) + math.log(2) + 2 * math.log(4), 3 * math.log(4)]
    assert summarize(text, "tfidf", idf=idf).scores == pytest.approx(expected)


def test_lead_takes_each_documents_opening_in_turn():
    texts = ["A comes first here. A goes on here.", "B comes first here. B goes on here."]
    summary = summarize(texts, "lead", sentences=3)
    assert [(s.document, s.index) for s in summary.sentences] == [(0, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize(("words", "expected"), [(6, 1), (15, 1), (16, 2), (21, 3)])
def test_lead_stops_at_the_first_sentence_that_does_not_fit(words, expected):
    lines = [
        "The ferry will run all winter.",
        "The council has promised to pay for all the fuel.",
        "Fares will stay the same.",
    ]
    assert summarize(" ".join(lines), "lead", words=words).text.splitlines() == lines[:expected]


def test_lead_cuts_a_first_sentence_that_is_too_long():
    summary = summarize("The old ferry will run all winter. Fares stay the same.", "lead", words=5)
    assert summary.text == "The old ferry will run" and summary.is_cut


def test_random_follows_its_seed():
    texts = [summarize(ARTICLE, "random", seed=seed).text for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]


def test_ltt_takes_the_best_of_each_segment():
    counts = [4, 3, 1, 2, 0, 1]  # dips at 2 and 4 end the segments 0-2 and 3-4
    matrix = np.zeros((6, 6))
    for i, count in enumerate(counts):
        matrix[i, [j for j in range(6) if j != i][:count]] = 1
    text = Document(sentences=[f"Here is line {n}." for n in range(6)])
    summary = summarize(text, "ltt", sentences=3, entailment=lambda s: matrix)
    assert summary.scores.tolist() == counts
    assert [s.index for s in summary.sentences] == [0, 3, 5]
