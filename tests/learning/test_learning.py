import os

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from entailsum import summarize
from entailsum.corpora import Item
from entailsum.coverage import Tuning
from entailsum.coverage.model import read_weights
from entailsum.learning.__main__ import main
from entailsum.learning.examples import DOCUMENTS, document_example, item_example, make_example
from entailsum.learning.labels import labelled_documents
from entailsum.learning.softmax import fit_weights
from entailsum.learning.training import learn, write_weights
from entailsum.pool import pool_sentences

needs_documents = pytest.mark.skipif(
    not os.environ.get("ENTAILSUM_KEYPOINTS"),
    reason="set ENTAILSUM_KEYPOINTS to a local folder to run this test",
)


def test_with_two_sentences_to_a_document_the_softmax_is_logistic_regression():
    rng = np.random.default_rng(0)
    first, second = rng.normal(size=(2, 200, 3))
    first_wins = (first - second) @ [2, -1, 0] + rng.logistic(size=200) > 0
    targets = np.concatenate([first_wins, ~first_wins]).astype(float)
    ours = fit_weights(np.vstack([first, second]), targets, np.tile(np.arange(200), 2), penalty=2)
    theirs = LogisticRegression(C=1 / 2, fit_intercept=False, tol=1e-8)
    assert ours == pytest.approx(theirs.fit(first - second, first_wins).coef_[0], abs=1e-3)


def test_a_corpus_item_targets_the_sentence_that_its_summary_repeats():
    text = "The pier is very old. The board closed the pier to lorries. Gulls nest on it."
    example = item_example("news", Item("1", [text], ["The board closed the pier."]))
    overlap = np.array([1 / 15, 4 / 17, 0]) ** 3
    assert example.targets == pytest.approx(overlap / overlap.sum())


def test_training_finds_a_planted_word_and_the_summarizer_uses_it(tmp_path):
    def text(key):
        verbs = ["painted" if n == key else "watched" for n in range(8)]
        return " ".join(f"Crew {n} {verb} boat {n + 10}." for n, verb in enumerate(verbs))

    examples = [
        make_example(DOCUMENTS, str(n), pool_sentences(text(n)), np.arange(8) == n)
        for n in range(8)
    ]
    write_weights(tmp_path / "weights.csv", learn(examples))
    weights = read_weights(tmp_path / "weights.csv")
    assert weights["word: painted"][0] > 0 > weights["word: watched"][0]
    tuning = Tuning(weights=tmp_path / "weights.csv")
    assert summarize(text(5), sentences=1, tuning=tuning).text == "Crew 5 painted boat 15."


def test_without_documents_the_command_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ENTAILSUM_KEYPOINTS", str(tmp_path))
    assert main([str(tmp_path / "weights.csv")]) == 2
    assert "set ENTAILSUM_KEYPOINTS" in capsys.readouterr().err
    assert not (tmp_path / "weights.csv").exists()


@pytest.mark.slow
@needs_documents
def test_the_hashes_still_find_the_key_sentences():
    sample = labelled_documents()[::5]
    found = [document_example(labelled).targets.any() for labelled in sample]
    assert np.mean(found) > 0.95
