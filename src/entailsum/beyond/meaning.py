"""Entailment scorers that use a pretrained model. They need the extra ``models``."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from entailsum.lexical import LexicalEntailment
from entailsum.support.checks import check_choice, check_number, check_whole
from entailsum.words import word_counts

Model = str | Path  # a name on the Hugging Face Hub, or a folder

MAX_TOKENS = 512
LONGEST_HYPOTHESIS = 800  # characters, which surely fit in half of the tokens
ENGLISH_MARGIN = 15  # by which another language's log probability must pass that of English
MAX_REMEMBERED = 100_000  # results kept for each model, so that a long job's memory is bounded
REVISIONS = {  # the default models are pinned, so that a new upload cannot change a result
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
}


@dataclass(frozen=True)
class NLI:
    """A scorer: a cross-encoder's probability that one sentence entails another.

    The model reads each sentence with only the ``candidates`` others that Eq. 1 rates highest as
    its premise, so the work grows with N, not N². Other pairs score 0. ``None`` reads all pairs.
    """

    model: Model = "cross-encoder/nli-deberta-v3-xsmall"
    candidates: int | None = 5
    batch_size: int = 16
    device: str | None = None
    dtype: str = "float32"

    def __post_init__(self) -> None:
        check_whole("batch_size", self.batch_size)
        check_choice("dtype", self.dtype, ("float32", "bfloat16"))
        if self.candidates is not None:
            check_whole("candidates", self.candidates)

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        premises, hypotheses = promising_pairs(sentences, self.candidates)
        pairs = [(sentences[i], sentences[j]) for i, j in zip(premises, hypotheses, strict=True)]
        matrix = np.zeros((len(sentences), len(sentences)))
        matrix[premises, hypotheses] = self.probabilities(pairs)
        return matrix

    def probabilities(self, pairs: Sequence[tuple[str, str]], label: str = "entail") -> np.ndarray:
        """For each (premise, hypothesis), the probability of the label that starts with ``label``.

        A model without a label for contradiction gives 0 for ``"contradict"``.
        """
        network = load("AutoModelForSequenceClassification", self.model, self.device, self.dtype)
        labels = [name.lower() for _, name in sorted(network.model.config.id2label.items())]
        if sum(name.startswith("entail") for name in labels) != 1:
            raise ValueError(
                f"model={str(self.model)!r} has the labels {labels[:5]}, and nli needs one "
                f"called 'entailment'; use a model trained on NLI, such as {NLI.model}"
            )
        rows = network.run(
            pairs, self.batch_size, lambda output, _: output.logits.float().softmax(1)
        )
        wanted = np.array([name.startswith(label) for name in labels])
        return np.array([row[wanted].sum() for row in rows], dtype=float)

    def can_read(self, premise: str, hypothesis: str, language: str | None = None) -> bool:
        """Whether the hypothesis fits, and the pair is in a language that the model knows."""
        from py3langid import rank

        if language in (None, "en"):
            guesses = [dict(rank(text.lower())) for text in (premise, hypothesis)]
            knows = all(max(odds.values()) - odds["en"] < ENGLISH_MARGIN for odds in guesses)
        else:
            knows = self.model not in REVISIONS  # the defaults know only English
        return knows and len(hypothesis) <= LONGEST_HYPOTHESIS


@dataclass(frozen=True)
class Embedding:
    """A scorer: Eq. 1, in which "physician" in the text partly covers "doctor" in the hypothesis.

    A cosine of ``floor`` or less between two words' vectors is no match, 1 is a whole match, and
    between them the match grows in a straight line.
    """

    model: Model = "sentence-transformers/all-MiniLM-L6-v2"
    floor: float = 0.3
    batch_size: int = 128
    device: str | None = None

    def __post_init__(self) -> None:
        check_whole("batch_size", self.batch_size)
        check_number("floor", self.floor, "a cosine from 0 to less than 1", np.nextafter(1, 0))

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        counts, vocabulary = word_counts(sentences)
        vectors, share = self.vectors(vocabulary), LexicalEntailment(sentences).share
        matrix = np.zeros((len(sentences), len(sentences)))
        for i, words in enumerate(np.split(counts.indices, counts.indptr[1:-1])):
            if len(words):
                nearest = (vectors[words] @ vectors.T).max(axis=0)
                match = ((nearest - self.floor) / (1 - self.floor)).clip(0, 1)
                match[words] = 1
                matrix[i] = share @ match  # Eq. 1 has 0 or 1 in place of match
        np.fill_diagonal(matrix, 0)
        return matrix.round(6)

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        """A unit vector for each word: the mean of its tokens' vectors, when it is read alone."""
        network = load("AutoModel", self.model, self.device, "float32")
        sums = network.run([(word,) for word in words], self.batch_size, _sum_of_tokens)
        return np.array([vector / np.linalg.norm(vector) for vector in sums])


def _sum_of_tokens(output: Any, mask: Any) -> Any:
    return (output.last_hidden_state * mask[:, :, None]).sum(dim=1)


def named_scorer(name: str, model: Model | None = None) -> NLI | Embedding:
    """The scorer ``"nli"`` or ``"embedding"``, with its default model or with ``model``."""
    check_choice("entailment", name, ("nli", "embedding"))
    scorer = NLI if name == "nli" else Embedding
    return scorer() if model is None else scorer(model)


def promising_pairs(sentences: Sequence[str], candidates: int | None) -> tuple[np.ndarray, ...]:
    """(premises, hypotheses): for each sentence, the others that hold most of its words' idf."""
    overlap = LexicalEntailment(sentences).rows(0, len(sentences))
    np.fill_diagonal(overlap, -1)
    premises = np.argsort(-overlap, axis=0, kind="stable")[:-1][:candidates]
    return premises.ravel(), np.tile(np.arange(len(sentences)), len(premises))


def installed() -> bool:
    """Whether the extra is there, without the seconds that it takes to import."""
    return all(find_spec(name) for name in ("torch", "transformers"))


@dataclass
class Network:
    """A loaded model, its tokenizer, and the results that it has given. Nothing is kept on disk."""

    model: Any
    tokenizer: Any
    known: dict[tuple[str, ...], np.ndarray]

    def run(self, items: Sequence[tuple[str, ...]], size: int, read: Callable) -> list[np.ndarray]:
        """``read(output, mask)`` for each item of one text or two, run ``size`` at a time."""
        if len(self.known) > MAX_REMEMBERED:
            self.known.clear()
        # Items of like length share a batch, so that little of it is padding.
        new = sorted(set(items) - self.known.keys(), key=lambda item: (len("".join(item)), item))
        longest = min(self.tokenizer.model_max_length, MAX_TOKENS)
        for start in tqdm(range(0, len(new), size), delay=2, leave=False, disable=None):
            batch = new[start : start + size]
            texts = map(list, zip(*batch, strict=True))
            inputs = self.tokenizer(
                *texts, padding=True, truncation=True, max_length=longest, return_tensors="pt"
            ).to(self.model.device)
            results = read(self.model(**inputs), inputs["attention_mask"])
            self.known.update(zip(batch, results.cpu().numpy(), strict=True))
        return [self.known[item] for item in items]


@lru_cache(maxsize=3)
def load(kind: str, model: Model, device: str | None, dtype: str) -> Network:
    """``model`` as the transformers class ``kind``, on ``device``, or on a GPU if there is one."""
    if not installed():
        raise ValueError(
            "a model needs torch and transformers: in entailsum's folder, "
            'run pip install ".[models]"; or use the lexical scorer'
        )
    import torch
    import transformers

    folder = Path(model).expanduser()
    name = str(folder if folder.is_dir() else model)
    options: dict[str, Any] = {"revision": REVISIONS.get(name, "main"), "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        network = getattr(transformers, kind).from_pretrained(name, **options)
    except Exception as error:  # the Hub, the tokenizers and each file format have their own
        cause = str(error).strip().partition("\n")[0]
        raise OSError(
            f"could not load model={name!r}: give a name on the Hugging Face Hub (its first use "
            f"needs a network), or a folder made by save_pretrained. The cause: {cause}"
        ) from error
    if len(tokenizer) <= len(tokenizer.all_special_tokens):  # made up, for want of its files
        raise OSError(f"model={name!r} has no tokenizer; save one there with save_pretrained")
    gpus = {"cuda": torch.cuda, "mps": torch.backends.mps}
    device = device or next((key for key, gpu in gpus.items() if gpu.is_available()), "cpu")
    network = network.to(device, getattr(torch, dtype)).eval().requires_grad_(False)
    return Network(network, tokenizer, {})
