"""Features made of words: the cues in a sentence and in the headings above it."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array

from entailsum.coverage.features import DOUBT, Features
from entailsum.coverage.pieces import incidence
from entailsum.pool import Pool
from entailsum.samples import data_path
from entailsum.words import Tokens, tokenize

LONGEST_HEADING = 6  # words; a longer heading names a subject, and not a kind of section
# Cues that say more together, as in "we find" and "rose by 4".
COMBINATIONS = [
    ("we", "finding"),
    ("we", "ruling"),
    ("we", "proposal"),
    ("we", "conclusion"),
    ("self-reference", "purpose"),
]
WITH_NUMBERS = ["change", "comparison"]


class Terms:
    """A list of words and of pairs of words, ready to be looked for in many sentences."""

    def __init__(self, terms: Sequence[str]) -> None:
        self.terms = list(terms)
        words = sorted({word for term in terms for word in term.split()})
        self.word_numbers = {word: number for number, word in enumerate(words, start=1)}
        # The number of each term, or -1. Row and column 0 stand for any other word.
        self.singles = np.full(len(words) + 1, -1, np.int32)
        self.pairs = np.full((len(words) + 1, len(words) + 1), -1, np.int32)
        for number, term in enumerate(terms):
            place = tuple(self.word_numbers[word] for word in term.split())
            table = self.singles if len(place) == 1 else self.pairs
            table[place] = number

    def find(self, tokens: Tokens, sentences: int) -> csr_array:
        """Return a sentences × terms array of booleans: which sentence holds which term.

        >>> from entailsum.words import number_words
        >>> tokens = number_words(["So we find it.", "Find it we", "find"])
        >>> Terms(["we find", "it"]).find(tokens, 3).toarray().tolist()
        [[True, True], [False, True], [False, False]]
        """
        numbers = map(self.word_numbers.get, tokens.vocabulary, repeat(0))
        word = np.fromiter(numbers, int)[tokens.word]
        single = self.singles[word]
        at_single = np.flatnonzero(single >= 0)
        pair = self.pairs.take(word[:-1] * len(self.pairs) + word[1:])  # quicker than two indexes
        same_sentence = tokens.sentence[:-1] == tokens.sentence[1:]
        at_pair = np.flatnonzero(same_sentence & (pair >= 0))
        sentence = tokens.sentence[np.concatenate([at_single, at_pair])]
        term = np.concatenate([single[at_single], pair[at_pair]])
        return incidence(sentence, term, (sentences, len(self.terms)))


@cache
def cue_classes() -> dict[str, dict[str, list[str]]]:
    """Load the classes of cue words, under the keys "sentence" and "heading"."""
    return tomllib.loads(data_path("prominence", "cues.toml").read_text(encoding="utf-8"))


@cache
def cue_terms() -> tuple[Terms, np.ndarray]:
    """Return all the cues for sentences, and a cues × classes array of which is in which."""
    classes = [set(members) for members in cue_classes()["sentence"].values()]
    cues = sorted({cue for members in classes for cue in members})
    membership = np.array([[cue in members for members in classes] for cue in cues])
    return Terms(cues), membership


def cue_features(pool: Pool, tokens: Tokens, has_number: np.ndarray) -> Features:
    """Mark the sentences that hold a cue of each class. The cues are English."""
    terms, membership = cue_terms()
    found = terms.find(tokens, len(pool)) @ membership
    items = np.flatnonzero(pool.lead_in >= 0)
    found[items] |= found[pool.lead_in[items]]  # "We recommend:" is a cue for each item under it
    holds = dict(zip(cue_classes()["sentence"], found.T, strict=True))
    features = {f"cue: {name}": marked for name, marked in holds.items()}
    for first, second in COMBINATIONS:
        features[f"cue: {first} and {second}"] = holds[first] & holds[second]
    for name in WITH_NUMBERS:
        features[f"cue: {name} and a number"] = holds[name] & has_number
    features["cue: formality"] = DOUBT * holds["formality"]  # "The meeting was called to order."
    self_reference = holds["self-reference"]
    features["cue: early self-reference"] = self_reference / self_reference.cumsum().clip(1)
    return features


def heading_features(pool: Pool) -> Features:
    """Mark the sentences under each kind of heading, such as a summary or an appendix."""
    paths: dict[tuple[str, ...], int] = {}
    path = np.array([paths.setdefault(block.headings, len(paths)) for block in pool.blocks])
    nearest = [heading_words(headings[-1:]) for headings in paths]
    above = [heading_words(headings) for headings in paths]
    features = {}
    for name, cues in cue_classes()["heading"].items():
        is_nearest = np.array([not words.isdisjoint(cues) for words in nearest])
        is_above = np.array([not words.isdisjoint(cues) for words in above])
        features[f"nearest heading: {name}"] = is_nearest[path]
        features[f"any heading: {name}"] = is_above[path]
    return features


def heading_words(headings: Sequence[str]) -> set[str]:
    """Collect the words of those headings that are short enough to name a kind of section."""
    short = [words for words in map(tokenize, headings) if len(words) <= LONGEST_HEADING]
    return {word for words in short for word in words}
