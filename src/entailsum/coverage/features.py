"""Features that need no knowledge of the language: a sentence's place, its form and its topic.

``Features`` map the name of each feature to an array with a number for each sentence.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from entailsum.coverage.pieces import Pieces, column_sums, piece_weights
from entailsum.pool import Pool
from entailsum.words import tokenize

Features = dict[str, np.ndarray]

OPENING = 5  # sentences; nearness to the start has halved after this many
DOUBT = 3  # a doubt's value; being above 1, it lets a few examples teach a strong weight
SMALL = 0.02  # added before a logarithm, so that it stays finite
DEEPEST_LEVEL = 3  # headings below this level count as this level
SHORT_SENTENCE = 12  # words
LONG_SENTENCE = 40  # words
PRIOR_WORDS = 3  # added to a sentence's content words, so that a mean over few of them is modest
MARKS = {
    "percent sign": "%",
    "currency sign": "$€£",
    "bracket": "(",
    "colon": ":",
    "comma": ",，",
    "question mark": "?？",
    "quotation mark": '"“',
}


def place_features(pool: Pool) -> Features:
    """Describe where each sentence stands in its document, its section and its paragraph."""
    counted = pool.distinct & ~pool.fragment
    opens_document = np.diff(pool.document, prepend=-1) != 0
    new_headings = [a.headings != b.headings for a, b in pairwise(pool.blocks)]
    opens_section = opens_document | [True, *new_headings]
    opens_paragraph = np.array([True, *(a is not b for a, b in pairwise(pool.blocks))])

    before, after = neighbours(opens_document, counted)
    before_in_section, after_in_section = neighbours(opens_section, counted)
    sections_before, _ = neighbours(opens_document, opens_section)
    level = np.array([len(block.headings) for block in pool.blocks])
    return {
        "log of sentences before": np.log1p(before),
        "log of sentences after": np.log1p(after),
        "last sentence": after == 0,
        "log of sections before": np.log1p(sections_before),
        "log of section's length": np.log1p(before_in_section + after_in_section),
        "nearness to section's start": 1 / np.sqrt(1 + before_in_section),
        "last in section": after_in_section == 0,
        "depth of heading": np.minimum(level - level.min(), DEEPEST_LEVEL),
        "first in paragraph": opens_paragraph,
        "list item": np.array([block.kind == "list item" for block in pool.blocks]),
    }


def neighbours(opens_part: np.ndarray, counted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Count the ``counted`` sentences before each sentence in its part, and those after it.

    >>> neighbours(np.array([True, False, False, True]), np.array([True, True, True, True]))
    (array([0, 1, 2, 0]), array([2, 1, 0, 0]))
    """
    part = opens_part.cumsum() - 1
    earlier = counted.cumsum() - counted
    before = earlier - earlier[opens_part][part]
    in_part = np.bincount(part, counted).astype(int)[part]
    return before, in_part - before - counted


def form_features(pool: Pool, pieces: Pieces, talk: np.ndarray) -> Features:
    """Describe each sentence's length and punctuation, and the readers' doubts about it."""
    content_words = np.diff(pieces.words.indptr)
    numbers = np.bincount(pieces.tokens.sentence[pieces.is_number], minlength=len(pool))
    whole_text = "".join(pool.texts)
    features = {
        "log of length": np.log(pool.lengths),
        "shortness": np.log(SHORT_SENTENCE / pool.lengths).clip(0),
        "great length": np.log(pool.lengths / LONG_SENTENCE).clip(0),
        "share of content words": content_words / np.maximum(pool.lengths, content_words),
        "log of content words": np.log1p(content_words),
        "number": numbers > 0,
        "share of numbers": numbers / np.maximum(pool.lengths, numbers),
        "full stop": np.array([text[-1] in ".。" for text in pool.texts]),
        "conversational": talk,
    }
    for name, marks in MARKS.items():
        features[name] = np.zeros(len(pool), bool)
        for mark in marks:
            if mark in whole_text:
                features[name] |= np.fromiter([mark in text for text in pool.texts], bool)
    return features | doubt_features(pool)


def doubt_features(pool: Pool) -> Features:
    """Mark the sentences that may be a footnote, a reference, a signature and so on."""
    features: Features = defaultdict(lambda: np.zeros(len(pool)))
    for i in np.flatnonzero(pool.doubtful).tolist():
        for doubt in ("any", *pool.doubts[i]):
            features[f"doubt: {doubt}"][i] = DOUBT
    return dict(features)


def topic_features(pool: Pool, pieces: Pieces) -> Features:
    """Describe how close each sentence is to the whole text, its titles and its headings."""
    words = pieces.words
    frequency = column_sums(words, pool.distinct)
    idf = np.log((len(pool) + 1) / (frequency + 1))
    smoothed_count = np.diff(words.indptr) + PRIOR_WORDS
    log_frequency = words @ np.log(frequency.clip(1))
    elsewhere = (frequency - 1).clip(0) * idf  # the rest of the text, as a tf-idf vector
    closeness = words @ (elsewhere * idf) / np.sqrt(words @ idf**2 + 1)

    titles = " ".join(real_titles(pool))
    title_idf = holds(titles, pool, pieces) * (frequency > 0) * idf
    headings = " ".join({block.section for block in pool.blocks})
    return {
        "log of words' frequency": np.log1p(log_frequency),
        "mean frequency of words": standardized(log_frequency / smoothed_count),
        "closeness to the whole text": standardized(closeness),
        "share of words used once": words @ (frequency <= 1).astype(int) / smoothed_count,
        "share of the title": words @ title_idf / (title_idf.sum() + 1),
        "share of words in headings": words @ holds(headings, pool, pieces) / smoothed_count,
    }


def repetition_features(pool: Pool, pieces: Pieces, topic: float) -> Features:
    """Describe how often the rest of the text, and above all its opening, has the same pieces."""

    def log_per_word(piece_values: np.ndarray) -> np.ndarray:
        return np.log(pieces.pairs @ piece_values / pool.lengths + SMALL)

    is_content = np.bincount(pieces.words.indices, minlength=len(pieces.stems)) > 0
    is_phrase = is_content[pieces.first] & is_content[pieces.second]
    log_uses = np.log(column_sums(pieces.pairs, pool.distinct).clip(1))
    nearness_to_start = 1 / (1 + pool.index / OPENING)
    return {
        "weight of pieces": log_per_word(piece_weights(pool, pieces, topic)),
        "pieces of the opening": log_per_word(column_sums(pieces.pairs, nearness_to_start)),
        "recurring phrases": log_per_word(log_uses * is_phrase),
    }


def real_titles(pool: Pool) -> list[str]:
    """List the documents' titles, leaving out those that are only the name of a file."""
    documents = [pool.documents[number] for number in pool.filled]
    return [each.title for each in documents if each.title and not each.title_is_name]


def holds(text: str, pool: Pool, pieces: Pieces) -> np.ndarray:
    """Return 1 for each of the pool's stems that is in the text, and 0 for the others."""
    found = np.zeros(len(pieces.stems))
    stems = pool.language.stems(list(set(tokenize(text))))
    found[[pieces.stems[stem] for stem in stems if stem in pieces.stems]] = 1
    return found


def standardized(values: np.ndarray) -> np.ndarray:
    """Express values in standard deviations from their mean."""
    centred = values - values.mean()
    spread = np.sqrt(centred @ centred / len(values))
    return centred / spread if round(spread, 9) else np.zeros(len(values))
