"""Training examples: texts with the features of their sentences, and a target for each sentence."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from entailsum.corpora import Item, load
from entailsum.coverage import TUNING
from entailsum.coverage.coherence import conversational
from entailsum.coverage.features import Features
from entailsum.coverage.pieces import find_pieces
from entailsum.coverage.salience import sentence_features
from entailsum.learning.labels import Labelled, locate
from entailsum.pool import Pool, pool_sentences
from entailsum.words import Tokens, tokenize

DOCUMENTS = "documents"  # the name of the collection of labelled documents
MOST_ITEMS = 600  # from each split of a corpus
# Where a corpus has several splits, its last is left for users to test on.
TRAINING_SPLITS: dict[str, list[str | None]] = {
    "aclsum": ["train", "validation"],
    "fewsum": ["train", "validation"],
    "mediqa_mas": ["validation"],
    "scitldr": ["train"],
}
PRIOR_LENGTH = 10  # words added to a sentence's length, so that a scrap is never the best target
DOUBTFUL_TRUST = 0.1  # a doubtful key sentence is often a pull quote, or a line of the contents
EMPHASIS = 3  # an exponent on the overlap, which puts most of the target on the best few sentences


@dataclass(frozen=True)
class Example:
    """One text to learn from.

    Attributes:
        collection: ``DOCUMENTS``, or the name of a corpus.
        source: texts of one source must not be divided between training and testing.
        targets: for each sentence, how much it should be chosen. They add up to 1, or are all 0.
    """

    collection: str
    source: str
    pool: Pool
    tokens: Tokens
    features: Features
    targets: np.ndarray


def make_example(collection: str, source: str, pool: Pool, targets: np.ndarray) -> Example:
    """Work out the features of a pool's sentences, exactly as the summarizer does."""
    pieces = find_pieces(pool.texts, pool.language)
    features = sentence_features(pool, pieces, conversational(pool), TUNING)
    return Example(collection, source, pool, pieces.tokens, features, shares(targets, pool))


def document_example(labelled: Labelled) -> Example:
    """Read a labelled document. Its point gets half of the target, and its key sentences half."""
    pool = pool_sentences(labelled.path())
    is_point = locate(labelled.point, pool.texts)
    is_key = is_point | locate(labelled.good, pool.texts)
    trust = np.where(pool.doubtful, DOUBTFUL_TRUST, 1)
    targets = shares(is_point * trust, pool) + shares(is_key * trust, pool)
    return make_example(DOCUMENTS, labelled.source, pool, targets)


def corpus_examples(name: str) -> list[Example]:
    """Make examples of a corpus's items, with targets taken from their human summaries."""
    splits = TRAINING_SPLITS.get(name, [None])
    items = [item for split in splits for item in load(name, MOST_ITEMS, split=split)]
    return [item_example(name, item) for item in items]


def item_example(corpus: str, item: Item) -> Example:
    """Target the sentences that share the most pairs of stems with the references."""
    pool = pool_sentences(item.documents)

    def pairs(text: str) -> set[tuple[str, str]]:
        return set(pairwise(pool.language.stems(tokenize(text))))

    references = [pairs(reference) for reference in item.references]
    shared = [sum(len(own & other) for other in references) for own in map(pairs, pool.texts)]
    overlap = np.array(shared) / (pool.lengths + PRIOR_LENGTH)
    targets = overlap**EMPHASIS * pool.preferred  # a caption may overlap well, and reads badly
    return make_example(corpus, item_source(item), pool, targets)


def item_source(item: Item) -> str:
    """Identify an item by its text, since a corpus may hold one article under two ids."""
    return item.documents[0]


def choosable(pool: Pool) -> np.ndarray:
    """Mark the sentences that compete with each other: all but repeats and fragments."""
    return pool.distinct & ~pool.fragment


def shares(values: np.ndarray, pool: Pool) -> np.ndarray:
    """Scale the values of the choosable sentences to add up to 1, and set the others to 0."""
    values = values * choosable(pool)
    return values / (values.sum() or 1)
