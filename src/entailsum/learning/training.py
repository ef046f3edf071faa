"""From examples to a file of weights, with one fit for each kind of text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from entailsum.coverage.cues import Terms
from entailsum.coverage.model import KINDS, TERM_PREFIX, Weights
from entailsum.coverage.salience import is_english
from entailsum.learning.examples import DOCUMENTS, Example, choosable
from entailsum.learning.softmax import fit_weights
from entailsum.support.files import csv_text, write_whole

WRITTEN = ("newts", "aclsum", "mediqa_mas", "scitldr")
SPOKEN = ("fewsum", "opinosis", "squality", "qmsum")
CORPORA = (*WRITTEN, *SPOKEN)
# For each kind of text, how many documents each collection counts as, however many it has.
IMPORTANCE = {
    "document": {DOCUMENTS: 200},
    "bare text": {DOCUMENTS: 150, **dict.fromkeys(WRITTEN, 200)},
    "talk": {DOCUMENTS: 60, **dict.fromkeys(SPOKEN, 60)},
}
COMMON = 0.14  # a term must be in this share of the documents' sources, so that no topic is learned
TERM_VALUE = 0.3  # being below 1, it makes the penalty hold the many terms' weights down
MOST_TERMS = 800


def learn(examples: Sequence[Example]) -> Weights:
    """Fit the weights with all common terms, and then again with only the strongest of them."""
    features = sorted({name for example in examples for name in example.features})
    terms = common_terms(examples)
    first_fit = fit_each_kind(examples, features, terms)
    strength = np.abs(first_fit[len(features) :]) @ [2, 1, 1]  # documents matter most
    terms = sorted(terms[i] for i in np.argsort(-strength, kind="stable")[:MOST_TERMS])
    names = [*features, *(TERM_PREFIX + term for term in terms)]
    return dict(zip(names, fit_each_kind(examples, features, terms), strict=True))


def common_terms(examples: Sequence[Example]) -> list[str]:
    """List the English words and pairs of words that documents of many sources use."""
    used: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        if example.collection == DOCUMENTS and is_english(example.pool):
            tokens = example.tokens
            words = [tokens.vocabulary[number] for number in tokens.word.tolist()]
            starts = np.flatnonzero(tokens.sentence[:-1] == tokens.sentence[1:]).tolist()
            used[example.source].update(words, (f"{words[t]} {words[t + 1]}" for t in starts))
    sources = Counter(term for terms in used.values() for term in terms)
    common = [term for term, count in sources.items() if count >= COMMON * len(used)]
    return sorted(term for term in common if term.replace(" ", "").isalpha())


def fit_each_kind(examples: Sequence[Example], features: list[str], terms: list[str]) -> np.ndarray:
    """Return an array with a row for each feature and term, and a column for each kind of text."""
    finder = Terms(terms)
    matrix = vstack([design_matrix(example, features, finder) for example in examples], "csr")
    targets = [example.targets[choosable(example.pool)] for example in examples]
    text = np.repeat(np.arange(len(examples)), [len(own) for own in targets])
    sizes = Counter(example.collection for example in examples)

    columns = []
    for kind in KINDS:
        counts_as = [IMPORTANCE[kind].get(e.collection, 0) / sizes[e.collection] for e in examples]
        importance = np.array(counts_as)[text]
        rows = importance > 0
        weighted_targets = np.concatenate(targets) * importance
        columns.append(fit_weights(matrix[rows], weighted_targets[rows], text[rows]))
    weights = np.column_stack(columns)
    weights[len(features) :] *= TERM_VALUE  # so that the summarizer can count a term as 1
    return weights


def design_matrix(example: Example, features: list[str], terms: Terms) -> csr_array:
    """Lay out an example with a row for each choosable sentence: its features, then its terms."""
    absent = np.zeros(len(example.pool))
    values = np.column_stack([example.features.get(name, absent) for name in features])
    holds_term = terms.find(example.tokens, len(example.pool))
    term_value = TERM_VALUE if is_english(example.pool) else 0.0
    matrix = hstack([csr_array(values), holds_term * term_value], "csr")
    return matrix[choosable(example.pool)]


def write_weights(path: Path, weights: Weights) -> None:
    """Write the features and then the terms, each from the best to the worst for a document."""
    names = sorted(weights, key=lambda name: (name.startswith(TERM_PREFIX), -weights[name][0]))
    rows = [[name, *(weights[name].round(3) + 0).tolist()] for name in names]
    write_whole(path, csv_text(["feature", *KINDS], rows).replace("\r\n", "\n"))
