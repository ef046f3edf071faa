import numpy as np
import pytest

from entailsum import summarize
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))
BODY = " ".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[1:])


def test_the_cluster_opens_with_the_crash_and_tells_it_once():
    for source in (CLUSTER, sorted(CLUSTER.iterdir())[:2], sorted(CLUSTER.iterdir())[::-1]):
        assert "cargo ship struck" in summarize(source).sentences[0].text
    assert summarize(CLUSTER, words=60).text.count("fog") == 1


def test_each_unrelated_document_gets_a_sentence_or_is_named():
    sources = [ARTICLE, STORY, sample_path("spanish")]
    for words in (45, 70, 100, 250):
        summary = summarize(sources, words=words)
        assert {s.document for s in summary.sentences} == {0, 1, 2} and not summary.notes
    summary = summarize(sources, words=20)
    named = {n for n, path in enumerate(sources) if path.name in summary.notes[0]}
    assert named == {0, 1, 2} - {s.document for s in summary.sentences}
    assert not summarize(CLUSTER, words=30).notes


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_documents_and_options_keeps_the_cap(seed):
    rng = np.random.default_rng(seed)
    lines = [*pool_sentences([ARTICLE, STORY]).texts[::6], "Yes.", "It is so.", "But why not now?"]
    texts = [" ".join(rng.choice(lines, rng.integers(1, 5))) for _ in range(rng.integers(1, 6))]
    for words in (3, 15, 40):
        for options in ({}, {"query": "dam"}, {"solver": "exact"}, {"coherent": False}):
            summary = summarize(texts, words=words, **options)
            assert 0 < len(summary.text.split()) <= words
            assert len({s.text for s in summary.sentences}) == len(summary.sentences)
    assert len(summarize(texts, sentences=2).sentences) <= 2
    assert summarize(texts, words=15, overshoot=True).text
