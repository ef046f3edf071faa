"""What differs between languages: the splitter's rules, the stemmer and the stop words."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache

import Stemmer

from entailsum.samples import data_path
from entailsum.words import fold_case

LIBRARY_CODES = {"nb": "no", "nn": "no"}  # the libraries have one Norwegian


@dataclass(frozen=True)
class Language:
    """A language, and any parts of your own to use instead of that language's.

    Attributes:
        code: an ISO 639-1 code. Without one, the language is guessed from the text.
        split: turns a text into its sentences.
        stem: turns a lower-case word into its stem.
        stop_words: the words that carry no content.
    """

    code: str | None = None
    split: Callable[[str], Collection[str]] | None = None
    stem: Callable[[str], str] | None = None
    stop_words: Collection[str] | None = None

    def __post_init__(self) -> None:
        if self.code is not None:
            code = str(self.code).lower().replace("_", "-").partition("-")[0]  # "pt-BR" is "pt"
            if not (len(code) == 2 and code.isascii() and code.isalpha()):
                raise ValueError(
                    f"language must be an ISO 639-1 code such as 'en' or 'de', not {self.code!r}"
                )
            object.__setattr__(self, "code", code)

    def stems(self, words: list[str]) -> list[str]:
        """Return the stem of each word, or the word itself where the language has no stemmer."""
        if self.stem:
            return [self.stem(word) for word in words]
        code = self.code or "en"
        try:
            stemmer = Stemmer.Stemmer(LIBRARY_CODES.get(code, code), maxCacheSize=0)
        except KeyError:
            return words
        if code == "tr":
            return [fold_case(stemmer.stemWord(with_dotless_i(word))) for word in words]
        return stemmer.stemWords(words)

    def stops(self) -> frozenset[str]:
        """Return the stop words, in lower case."""
        if self.stop_words is not None:
            return frozenset(map(fold_case, self.stop_words))
        return stop_words(self.code or "en")


def with_dotless_i(word: str) -> str:
    """Restore the ı that the Turkish stemmer needs, if the word's last vowel is a, o or u."""
    vowels = [letter for letter in word if letter in "aoueöü"]
    return word.replace("i", "ı") if vowels and vowels[-1] in "aou" else word


def as_language(language: Language | str | None) -> Language:
    """Return a ``Language``, given a ``Language``, a code, or ``None``."""
    return language if isinstance(language, Language) else Language(language)


@cache
def stop_words(code: str) -> frozenset[str]:
    """Return the stop words of the language with this ISO 639-1 code."""
    # stopwordsiso's long lists hold content words ("world", "empleo", "Recht"), so ours go first.
    own = data_path("stop_words", f"{code}.txt")
    if own.exists():
        return frozenset(fold_case(own.read_text(encoding="utf-8")).split())
    from stopwordsiso import stopwords

    return frozenset(map(fold_case, stopwords(LIBRARY_CODES.get(code, code))))
