"""Pieces: the pairs of neighbouring words that a sentence entails, and what each one weighs."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from entailsum.languages import Language
from entailsum.pool import Pool
from entailsum.prose.speakers import split_speaker
from entailsum.prose.wordlists import word_list
from entailsum.words import Tokens, number_words


@dataclass(frozen=True)
class Pieces:
    """What N sentences hold.

    Attributes:
        pairs: an N × pieces array of booleans. Piece p is stem ``first[p]``, then ``second[p]``.
        words: an N × stems array of booleans, without stop words.
        stems: the number of each stem.
        tokens: all the words in order, unstemmed.
        is_number: for each token, whether it is made of digits.
    """

    pairs: csr_array
    words: csr_array
    first: np.ndarray
    second: np.ndarray
    stems: dict[str, int]
    tokens: Tokens
    is_number: np.ndarray


def find_pieces(sentences: list[str], language: Language) -> Pieces:
    """Find each sentence's pieces and content words, leaving out speakers' labels and fillers."""
    unlabelled = [split_speaker(text)[1] if ":" in text else text for text in sentences]
    tokens = number_words(unlabelled)
    stems: dict[str, int] = {}
    numbers = [stems.setdefault(stem, len(stems)) for stem in language.stems(tokens.vocabulary)]

    # These arrays have an entry for each token.
    stem = np.array(numbers, int)[tokens.word]
    is_kept = ~is_listed(tokens, word_list("fillers", language.code or "en"))
    is_content = is_kept & ~is_listed(tokens, language.stops())
    is_number = np.fromiter(map(str.isdigit, tokens.vocabulary), bool)[tokens.word]
    is_content[1:] &= ~(is_number[1:] & is_number[:-1])  # 9,000 and 5:40 are one word each

    same_sentence = tokens.sentence[:-1] == tokens.sentence[1:]
    both_kept = is_kept[:-1] & is_kept[1:]
    starts = np.flatnonzero(same_sentence & both_kept & (stem[:-1] != stem[1:]))
    grid = (len(stems) + 1, len(stems) + 1)  # it has a cell for each possible pair
    cells = np.ravel_multi_index((stem[starts], stem[starts + 1]), grid)
    used_cells, piece = np.unique(cells, return_inverse=True)
    first, second = np.unravel_index(used_cells, grid)

    pairs = incidence(tokens.sentence[starts], piece, (len(sentences), len(used_cells)))
    words = incidence(tokens.sentence[is_content], stem[is_content], (len(sentences), len(stems)))
    return Pieces(pairs, words, first, second, stems, tokens, is_number)


def piece_weights(pool: Pool, pieces: Pieces, topic: float) -> np.ndarray:
    """Weigh each piece by the number of sentences, and of documents, that hold it.

    A piece also gains from the frequency of its commoner word, raised to the power ``topic``.
    """
    document_words = np.bincount(pool.document, pool.lengths)[pool.document]
    mean_words = pool.lengths.sum() / len(pool.filled)
    votes = pool.distinct * np.minimum(mean_words / document_words, 1)  # none outvotes the rest
    frequency = column_sums(pieces.words, pool.distinct)
    commoner = np.maximum(frequency[pieces.first], frequency[pieces.second]).clip(1)
    weights = column_sums(pieces.pairs, votes) * commoner**topic
    if len(pool.filled) > 1:
        weights *= by_document(pool.document, pieces.pairs).sign().sum(0)
    return weights


def is_listed(tokens: Tokens, words: frozenset[str]) -> np.ndarray:
    """Return, for each token, whether it is one of the words."""
    return np.fromiter(map(words.__contains__, tokens.vocabulary), bool)[tokens.word]


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """Make a sparse array that is True at each of these rows and columns."""
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


def by_document(document: np.ndarray, array: csr_array) -> csr_array:
    """Sum the rows of a sparse array for each document."""
    return csr_array((np.ones(len(document)), (document, np.arange(len(document))))) @ array


def column_sums(array: csr_array, weights: np.ndarray) -> np.ndarray:
    """Compute ``weights @ array`` for a boolean array, without scipy's cost of transposing it."""
    return np.bincount(array.indices, weights.repeat(np.diff(array.indptr)), array.shape[1])


def row(array: csr_array, i: int) -> list[int]:
    """List the columns in which row i of a sparse array has an entry."""
    return array.indices[array.indptr[i] : array.indptr[i + 1]].tolist()
