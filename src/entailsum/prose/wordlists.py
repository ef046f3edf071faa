"""The word lists in ``data/word_lists``. Each file is one list, with an entry for each language."""

import re
import tomllib
from functools import cache

from entailsum.samples import data_path
from entailsum.words import is_unspaced


@cache
def word_list(name: str, language: str | None = None) -> frozenset[str]:
    """Return the words of a list in one language, or in all of them if no language is given.

    >>> "nicht" in word_list("negation"), "nicht" in word_list("negation", "en")
    (True, False)
    """
    path = data_path("word_lists", f"{name}.toml")
    by_language = tomllib.loads(path.read_text(encoding="utf-8"))
    if language:
        return frozenset(by_language.get(language, ()))
    return frozenset().union(*by_language.values())


def any_word(*names: str, language: str | None = None) -> str:
    """Return the text of a pattern that matches any whole word or phrase of the named lists.

    A ``*`` in a list stands for any letters, so ``avoid*`` matches "avoided".

    >>> re.findall(any_word("negation", "prohibition"), "notes don't say what to avoid")
    ["don't", 'avoid']
    """
    words = {word for name in names for word in word_list(name, language)}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    spaced = [re.escape(w).replace(r"\*", r"\w*") for w in longest_first if not is_unspaced(w)]
    unspaced = [re.escape(word) for word in longest_first if is_unspaced(word)]
    whole_words = [rf"\b(?:{'|'.join(spaced)})(?!\w)"] if spaced else []
    nothing = "(?!)"
    return f"(?:{'|'.join(whole_words + unspaced) or nothing})"


def any_of(name: str) -> str:
    """Return the text of a pattern that matches any entry of a list, even as part of a word."""
    longest_first = sorted(word_list(name), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
