"""Words: counting them for a cap, and finding them for a score.

numpy and scipy are imported by the functions that use them. They are slow to load, and a job that
finds nothing new needs neither.
"""

from __future__ import annotations

import re
import string
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise
from math import ceil
from typing import TYPE_CHECKING
from unicodedata import normalize

import regex

if TYPE_CHECKING:
    import numpy as np
    from scipy.sparse import csr_array

CHARACTERS_PER_WORD = 3  # in scripts that are written without spaces
UNSPACED = regex.compile(
    r"(?:[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]\p{M}*)+"
)
MAYBE_UNSPACED = re.compile("[^\0-\u0dff\u1a00-\u2e7f]")  # all of those, and quicker to find
NOT_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # twice, since re finds this faster than +
SENTENCE_END = b" . "  # no word has a full stop in it
ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
LOWER_CASE_OR_SPACE = bytes.maketrans(
    string.ascii_uppercase.encode() + ASCII_MARKS,
    string.ascii_lowercase.encode() + b" " * len(ASCII_MARKS),
)


def has_word(text: str) -> bool:
    """Return True if the text has a letter or a digit."""
    return text[:1].isalnum() or text[1:2].isalnum() or any(map(str.isalnum, text))


def is_unspaced(text: str) -> bool:
    """Return True if a fifth or more of the text is in a script without spaces, like Chinese."""
    if text.isascii() or not MAYBE_UNSPACED.search(text):
        return False
    return sum(map(len, UNSPACED.findall(text))) >= len(text) / 5


def count_words(text: str) -> int:
    """Count the words between spaces. In a script without spaces, three characters are a word."""
    total = 0
    for line in text.splitlines():
        words = line.split()
        unspaced = ceil(sum(map(len, words)) / CHARACTERS_PER_WORD) if is_unspaced(line) else 0
        total += max(len(words), unspaced)
    return total


def fold_case(text: str) -> str:
    """Return the text in lower case. Turkish pairs I with ı and İ with i; all four become i."""
    return text.replace("İ", "i").replace("ı", "i").casefold()


def tokenize(text: str) -> list[str]:
    """Return the words of a text in lower case: runs of letters, their marks, and digits.

    A script without spaces gives each pair of neighbouring characters as a word.

    >>> tokenize("Niño's 2 图书馆")
    ['niño', 's', '2', '图书', '书馆']
    """
    return _spaced_words(text).decode().split()


def _spaced_words(text: str) -> bytes:
    """Return the words of a text in lower case and in UTF-8, with only spaces between them."""
    if not text.isascii():
        text = NOT_ASCII.sub(lambda run: _letters_and_spaces(run[0]), normalize("NFKC", text))
    return text.encode().translate(LOWER_CASE_OR_SPACE)


@lru_cache(maxsize=4096)
def _letters_and_spaces(run: str) -> str:
    run = regex.sub("[\u00ad\u200c\u200d\u2060]", "", run)  # soft hyphens and joiners
    run = regex.sub(r"[^\p{L}\p{M}\p{N}]", " ", run)
    return fold_case(UNSPACED.sub(_character_pairs, run))


def _character_pairs(run: regex.Match[str]) -> str:
    characters = regex.findall(r".\p{M}*", run[0])
    pairs = [a + b for a, b in pairwise(characters)]
    return f" {' '.join(pairs or characters)} "


@dataclass(frozen=True)
class Tokens:
    """All the words in order: token t is ``vocabulary[word[t]]``, in sentence ``sentence[t]``."""

    sentence: np.ndarray
    word: np.ndarray
    vocabulary: list[str]


def number_words(sentences: Sequence[str]) -> Tokens:
    """Tokenize the sentences, and number the words in the order that they first appear."""
    import numpy as np

    tokens = SENTENCE_END.join(map(_spaced_words, sentences)).split()  # quicker than one by one
    numbers = defaultdict(count().__next__, {SENTENCE_END.strip(): -1})  # a new word gets the next
    numbered = np.fromiter(map(numbers.__getitem__, tokens), int, len(tokens))
    is_word = numbered >= 0
    sentence = np.cumsum(~is_word)[is_word]
    vocabulary = b" ".join(numbers).decode().split()[1:]
    return Tokens(sentence, numbered[is_word], vocabulary)


def word_counts(sentences: Sequence[str]) -> tuple[csr_array, list[str]]:
    """Return a sparse (sentences × words) array of counts, and the word of each column."""
    import numpy as np
    from scipy.sparse import csr_array

    tokens = number_words(sentences)
    entries = (np.ones(len(tokens.word)), (tokens.sentence, tokens.word))
    return csr_array(entries, shape=(len(sentences), len(tokens.vocabulary))), tokens.vocabulary


def idf(counts: csr_array) -> np.ndarray:
    """Return ATESC's Eq. 2 for each column: log(N / the sentences that hold the word)."""
    import numpy as np

    n_sentences, n_words = counts.shape
    return np.log(n_sentences / np.bincount(counts.indices, minlength=n_words))


def scaled(counts: csr_array, *, rows: np.ndarray, columns: np.ndarray) -> csr_array:
    """Return a copy of ``counts`` with entry [i, j] multiplied by ``rows[i] * columns[j]``."""
    from scipy.sparse import csr_array

    entries_per_row = counts.indptr[1:] - counts.indptr[:-1]
    data = counts.data * rows.repeat(entries_per_row) * columns[counts.indices]
    return csr_array((data, counts.indices, counts.indptr), shape=counts.shape)
