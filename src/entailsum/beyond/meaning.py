"""Entailment scorers that use a pretrained model. They need the extra ``models``."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from entailsum.beyond.networks import (
    EMBEDDING_SCORER,
    MULTILINGUAL_CHECKER,
    NLI_SCORER,
    REVISIONS,
    Model,
    Network,
    load,
)
from entailsum.lexical import LexicalEntailment
from entailsum.support.checks import check_choice, check_number, check_whole
from entailsum.words import word_counts

SPECIAL_TOKENS = 4  # at most, which a tokenizer puts round and between the texts of a pair


@dataclass(frozen=True)
class NLI:
    """A scorer: a cross-encoder's probability that one sentence entails another.

    The model reads each sentence with only the ``candidates`` others that Eq. 1 rates highest as
    its premise, so the work grows with N, not N². Other pairs score 0. ``None`` reads all pairs.

    ``dtype`` is "float32", "bfloat16", or "auto" for the faster of them on this machine. Without
    one, ``verify`` uses "auto", and a summary uses "float32" so that it is the same everywhere.
    """

    model: Model = NLI_SCORER
    candidates: int | None = 5
    batch_size: int = 16
    device: str | None = None
    dtype: str | None = None

    def __post_init__(self) -> None:
        check_whole("batch_size", self.batch_size)
        if self.dtype is not None:
            check_choice("dtype", self.dtype, ("auto", "float32", "bfloat16"))
        if self.candidates is not None:
            check_whole("candidates", self.candidates)

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        premises, hypotheses = promising_pairs(sentences, self.candidates)
        pairs = [(sentences[i], sentences[j]) for i, j in zip(premises, hypotheses, strict=True)]
        matrix = np.zeros((len(sentences), len(sentences)))
        matrix[premises, hypotheses] = self.probabilities(pairs)
        return matrix

    @property
    def network(self) -> Network:
        """The model, which is loaded on first use."""
        dtype = self.dtype or "float32"
        return load("AutoModelForSequenceClassification", self.model, self.device, dtype)

    @property
    def knows_only_english(self) -> bool:
        """True for the project's English models. Of any other model, it is not known."""
        return self.model in REVISIONS and self.model != MULTILINGUAL_CHECKER

    def probabilities(self, pairs: Sequence[tuple[str, str]], label: str = "entail") -> np.ndarray:
        """For each (premise, hypothesis), return the probability of ``label``.

        The first letters of a label are enough. A model that has no label for contradiction gives
        0 for ``"contradict"``.
        """
        names = self.network.model.config.id2label
        labels = [names[number].lower() for number in sorted(names)]
        if sum(name.startswith("entail") for name in labels) != 1:
            raise ValueError(
                f"model={str(self.model)!r} has the labels {labels[:5]}, and nli needs one "
                f"called 'entailment'; use a model trained on NLI, such as {NLI.model}"
            )
        rows = self.network.run(pairs, self.batch_size, _softmax)
        wanted = np.array([name.startswith(label) for name in labels])
        return np.array([row[wanted].sum() for row in rows], dtype=float)

    def reads_whole(self, hypothesis: str) -> bool:
        """Return True if the hypothesis is never cut, however long its premise is."""
        room = (self.network.most_tokens - SPECIAL_TOKENS) // 2
        return len(self.network.tokenizer.tokenize(hypothesis, verbose=False)) <= room


@dataclass(frozen=True)
class Embedding:
    """A scorer: Eq. 1, in which "physician" in the text partly covers "doctor" in the hypothesis.

    A cosine of ``floor`` or less between two words' vectors is no match, 1 is a whole match, and
    between them the match grows in a straight line.
    """

    model: Model = EMBEDDING_SCORER
    floor: float = 0.3
    batch_size: int = 128
    device: str | None = None

    def __post_init__(self) -> None:
        check_whole("batch_size", self.batch_size)
        check_number("floor", self.floor, "a cosine from 0 to less than 1", np.nextafter(1, 0))

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        counts, vocabulary = word_counts(sentences)
        vectors = self.vectors(vocabulary)
        share = LexicalEntailment(sentences).share
        words_of_sentences = np.split(counts.indices, counts.indptr[1:-1])
        matrix = np.zeros((len(sentences), len(sentences)))
        for i, words in enumerate(words_of_sentences):
            if len(words):
                nearest = (vectors[words] @ vectors.T).max(axis=0)
                match = ((nearest - self.floor) / (1 - self.floor)).clip(0, 1)
                match[words] = 1
                matrix[i] = share @ match  # Eq. 1 has 0 or 1 in place of match
        np.fill_diagonal(matrix, 0)
        return matrix.round(6)

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each word: the mean of its tokens, when it is read alone."""
        network = load("AutoModel", self.model, self.device, "float32")
        sums = network.run([(word,) for word in words], self.batch_size, _sum_of_tokens)
        return np.array([vector / np.linalg.norm(vector) for vector in sums])


def _softmax(output: Any, _mask: Any) -> Any:
    return output.logits.float().softmax(dim=1)


def _sum_of_tokens(output: Any, mask: Any) -> Any:
    return (output.last_hidden_state * mask[:, :, None]).sum(dim=1)


def named_scorer(name: str, model: Model | None = None) -> NLI | Embedding:
    """Return the scorer ``"nli"`` or ``"embedding"``, with its default model or with ``model``."""
    check_choice("entailment", name, ("nli", "embedding"))
    scorer = NLI if name == "nli" else Embedding
    return scorer() if model is None else scorer(model)


def promising_pairs(sentences: Sequence[str], candidates: int | None) -> tuple[np.ndarray, ...]:
    """Pair each sentence with the ``candidates`` others that hold most of its words' idf.

    Returns two arrays of sentence numbers: the premises, and the hypothesis that goes with each.
    """
    overlap = LexicalEntailment(sentences).rows(0, len(sentences))
    np.fill_diagonal(overlap, -1)
    best_first = np.argsort(-overlap, axis=0, kind="stable")
    others = best_first[:-1]  # the last in each column is the sentence itself
    premises = others[:candidates]
    hypotheses = np.tile(np.arange(len(sentences)), len(premises))
    return premises.ravel(), hypotheses
