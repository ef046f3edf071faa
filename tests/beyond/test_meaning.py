import json
import pickle
import sys

import numpy as np
import pytest

from entailsum import Document, summarize
from entailsum.beyond.meaning import NLI, Embedding, named_scorer, promising_pairs
from entailsum.beyond.networks import batches, installed
from entailsum.cli import main
from entailsum.entailment import entailment_matrix
from entailsum.methods import METHODS
from entailsum.words import tokenize

needs_models = pytest.mark.skipif(not installed(), reason='needs pip install ".[models]"')

SENTENCES = [
    "A physician purchased an automobile on Monday.",
    "A doctor bought a car.",
    "The dam did not fail in the storm.",
    "The dam did fail in the storm.",
    "Wheat prices rose last spring.",
]


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    for name in ("nli", "embedding"):
        assert main(["--sample", "--method=wmvc", f"--entailment={name}", "--model=unused"]) == 2
        assert 'pip install ".[models]"' in capsys.readouterr().err


def test_promising_pairs_are_the_best_by_word_overlap():
    premises, hypotheses = promising_pairs(SENTENCES, 1)
    assert hypotheses.tolist() == [0, 1, 2, 3, 4] and premises.tolist() == [1, 0, 3, 2, 0]
    for candidates in (None, 4, 99):
        pairs = sorted(zip(*promising_pairs(SENTENCES, candidates), strict=True))
        assert pairs == [(i, j) for i in range(5) for j in range(5) if i != j]


@pytest.mark.parametrize(
    ("scorer", "option", "value"),
    [
        (NLI, "candidates", 0),
        (NLI, "dtype", "int8"),
        (NLI, "batch_size", 1.5),
        (Embedding, "floor", 1),
    ],
)
def test_bad_options(scorer, option, value):
    with pytest.raises(ValueError, match=option):
        scorer(**{option: value})


def test_a_batch_has_items_of_similar_length_and_a_bounded_size():
    items = {("x" * length,) for length in (10, 11, 12, 13, 100, 2000, 2001, 2002, 9000)}
    lengths = [[len(text) for (text,) in batch] for batch in batches(items, 3)]
    assert lengths == [[10, 11, 12], [13], [100], [2000, 2001], [2002], [9000]]


def test_a_scorer_can_travel_to_a_worker():
    assert pickle.loads(pickle.dumps(named_scorer("nli", "a/folder"))) == NLI("a/folder")


@pytest.mark.slow
@needs_models
def test_nli_sees_paraphrase_negation_and_direction():
    matrix = entailment_matrix(SENTENCES, "nli")
    assert np.argwhere(matrix > 0.5).tolist() == [[0, 1]]


@pytest.mark.slow
@needs_models
def test_nli_agrees_with_the_transformers_pipeline():
    from transformers import pipeline

    network = NLI().network
    classify = pipeline(
        "text-classification", network.model, tokenizer=network.tokenizer, top_k=None
    )
    matrix = NLI()(SENTENCES)
    for i, j in [(0, 1), (1, 0), (2, 3)]:
        scores = classify({"text": SENTENCES[i], "text_pair": SENTENCES[j]})
        expected = {score["label"]: score["score"] for score in scores}
        assert matrix[i, j] == pytest.approx(expected["entailment"], abs=1e-4)
        contradiction = NLI().probabilities([(SENTENCES[i], SENTENCES[j])], "contradict")
        assert contradiction == pytest.approx([expected["contradiction"]], abs=1e-4)


@pytest.mark.slow
@needs_models
def test_nli_reads_few_pairs_in_batches_and_none_twice():
    sizes, network = [], NLI().network
    hook = network.model.register_forward_hook(lambda _, __, out: sizes.append(len(out.logits)))
    sentences, scorer = [f"Gate {n} is shut." for n in range(10)], NLI(candidates=2, batch_size=8)
    assert np.array_equal(scorer(sentences), scorer(sentences)) and sizes == [8, 8, 4]
    hook.remove()


@pytest.mark.slow
@needs_models
def test_embedding_is_eq_1_with_soft_matches():
    scorer, words = Embedding(), [set(tokenize(sentence)) for sentence in SENTENCES]
    idf = {w: np.log(5 / sum(w in other for other in words)) for w in set().union(*words)}
    vector = dict(zip(idf, scorer.vectors(list(idf)), strict=True))

    def match(word, text):
        return max(0, (max(vector[word] @ vector[v] for v in text) - 0.3) / 0.7)

    expected = [
        [sum(idf[w] * match(w, t) for w in h) / sum(map(idf.get, h)) * (t is not h) for h in words]
        for t in words
    ]
    matrix, lexical = scorer(SENTENCES), entailment_matrix(SENTENCES)
    assert matrix == pytest.approx(np.array(expected), abs=1e-5)
    assert matrix[0, 1] > 0.7 > 0.2 > max(lexical[0, 1], matrix[4, 1])
    assert Embedding(floor=0.999)(SENTENCES) == pytest.approx(lexical, abs=1e-5)


@pytest.mark.slow
@needs_models
@pytest.mark.parametrize("scorer", ["nli", "embedding"])
@pytest.mark.parametrize("method", [m for m in METHODS if "entailment" in METHODS[m].options])
def test_every_method_that_uses_the_matrix(method, scorer):
    summary = summarize(Document(sentences=SENTENCES), method, words=15, entailment=scorer)
    assert 5 <= len(summary.text.split()) <= 15 and set(summary.text.split("\n")) <= set(SENTENCES)


@pytest.mark.slow
@needs_models
@pytest.mark.parametrize("scorer", ["nli", "embedding"])
@pytest.mark.parametrize("sentences", [["One."], ["...", "?!"], ["...", "word " * 600]])
def test_odd_sentences(scorer, sentences):
    matrix = entailment_matrix(sentences, scorer)
    assert matrix.shape == (len(sentences),) * 2 and matrix.min() >= 0 and matrix.max() <= 1


def tiny_classifier(folder, labels):
    """A saved model that gives its three labels the probabilities 0.7, 0.2 and 0.1."""
    import torch
    from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = BertConfig(num_hidden_layers=1, id2label=dict(enumerate(labels)), **sizes)
    network = BertForSequenceClassification(config)
    network.classifier.weight.data.zero_()
    network.classifier.bias.data = torch.tensor([0.7, 0.2, 0.1]).log()
    network.save_pretrained(folder)
    AutoTokenizer.from_pretrained(Embedding.model).save_pretrained(folder)


@pytest.mark.slow
@needs_models
def test_a_folder_of_ones_own_and_its_own_order_of_labels(tmp_path, capsys):
    tiny_classifier(tmp_path, ["not_entailment", "neutral", "ENTAILMENT"])
    flags = ["--method=greedy", "--entailment=nli", f"--model={tmp_path}", "--json"]
    assert main(["--sample", *flags]) == 0
    scores = [sentence["score"] for sentence in json.loads(capsys.readouterr().out)["sentences"]]
    assert NLI(tmp_path)(SENTENCES[:2]) == pytest.approx(np.array([[0, 0.1], [0.1, 0]]))
    assert [10 * score for score in scores] == pytest.approx([round(10 * s) for s in scores])


@pytest.mark.slow
@needs_models
def test_a_model_that_cannot_do_the_job_is_named(tmp_path):
    tiny_classifier(tmp_path / "mood", ["glad", "sad", "calm"])
    with pytest.raises(ValueError, match="mood.*glad.*entailment"):
        NLI(tmp_path / "mood")(SENTENCES)
    for file in (tmp_path / "mood").iterdir():
        if file.name not in ("config.json", "model.safetensors"):
            file.unlink()
    with pytest.raises(OSError, match="tokenizer"):
        Embedding(tmp_path / "mood")(SENTENCES)
    for name in ("nli", "embedding"):
        with pytest.raises(OSError, match="could not load model=.*missing"):
            named_scorer(name, tmp_path / "missing")(SENTENCES)
