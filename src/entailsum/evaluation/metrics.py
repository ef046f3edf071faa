"""ROUGE (Lin, 2004), as the ROUGE-1.5.5 script defines it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import Stemmer

from entailsum.budget import cut
from entailsum.evaluation.subsequences import union_lcs
from entailsum.languages import Language, as_language
from entailsum.support.checks import check_choice, check_whole
from entailsum.words import count_words, tokenize

MAX_WORD_PAIRS = 1_000_000_000  # summary words times reference words, which ROUGE-L's cost follows
LONGEST_SKIP = 4  # words between the two of a pair, in ROUGE-SU4
LONGEST_UNSTEMMED = 3  # letters
REMEMBERED_STEMS = 100_000


@dataclass(frozen=True)
class Score:
    """The matched share of the summary, that of the references, and their harmonic mean."""

    precision: float
    recall: float
    f1: float


def unigrams(tokens: list[str]) -> Counter[Any]:
    """Count each word."""
    return Counter(tokens)


def bigrams(tokens: list[str]) -> Counter[Any]:
    """Count each pair of neighbouring words."""
    return Counter(zip(tokens, tokens[1:], strict=False))


def skip_bigrams(tokens: list[str]) -> Counter[Any]:
    """Count each word with each of the next five, and each word but the last by itself."""
    pairs = [zip(tokens, tokens[gap:], strict=False) for gap in range(1, LONGEST_SKIP + 2)]
    return Counter(chain(tokens[:-1], *pairs))


METRICS = {"rouge-1": unigrams, "rouge-2": bigrams, "rouge-l": unigrams, "rouge-su4": skip_bigrams}


def hits(ours: Counter[Any], theirs: Counter[Any]) -> int:
    """Return how many units match, when each can be used only once on either side."""
    return sum([min(ours[unit], theirs[unit]) for unit in ours.keys() & theirs.keys()])


def pooled(ours: Counter[Any], references: list[Counter[Any]], matched: int) -> Score:
    """Return one score from the counts of all the references added together."""
    if not matched:
        return Score(0.0, 0.0, 0.0)
    precision = matched / (ours.total() * len(references))
    recall = matched / sum(theirs.total() for theirs in references)
    return Score(precision, recall, 2 * precision * recall / (precision + recall))


def rouge(
    summary: str,
    references: str | Iterable[str],
    stem: bool = True,
    words: int | None = None,
    *,
    language: Language | str | None = None,
    metrics: Iterable[str] = tuple(METRICS),
) -> dict[str, Score]:
    """Return ROUGE-1, ROUGE-2, summary-level ROUGE-L and ROUGE-SU4. Each line is a sentence.

    ``words`` first cuts the summary and every reference to that length. ``stem`` uses Porter's
    stemmer, or that of ``language`` if it is not English.

    >>> rouge("The ferry runs.", ["The ferry ran all winter."])["rouge-1"].recall
    0.4
    """
    texts = _checked_texts(summary, references)
    if words is not None:
        check_whole("words", words)
        texts = [first_words(text, words) for text in texts]
    summary_lines, *reference_lines = [token_lines(text, stem, language) for text in texts]
    ours = list(chain.from_iterable(summary_lines))
    theirs = [list(chain.from_iterable(lines)) for lines in reference_lines]
    if not theirs or not all(theirs):
        raise ValueError("references must hold at least one text, and each must have a word")
    if len(ours) * sum(map(len, theirs)) > MAX_WORD_PAIRS:
        raise ValueError(f"summary words × reference words is past the limit of {MAX_WORD_PAIRS:,}")

    scores = {}
    for metric in [metrics] if isinstance(metrics, str) else metrics:
        check_choice("metric", metric, METRICS)
        count_units = METRICS[metric]
        given = count_units(ours)
        wanted = [count_units(tokens) for tokens in theirs]
        if metric == "rouge-l":  # only the words on a longest common subsequence can match
            usable = [unigrams(union_lcs(lines, summary_lines)) for lines in reference_lines]
        else:
            usable = wanted
        matched = sum(hits(given, units) for units in usable)
        scores[metric] = pooled(given, wanted, matched)
    return scores


def _checked_texts(summary: object, references: object) -> list[str]:
    """Return the summary and then each reference, or raise an error if one is not a string."""
    texts: list[Any] = [summary]
    if isinstance(references, Iterable) and not isinstance(references, str):
        texts.extend(references)
    else:
        texts.append(references)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            name = f"reference {number}" if number else "summary"
            raise ValueError(f"{name} must be a str, not a {type(text).__name__}")
    return texts


def first_words(text: str, words: int) -> str:
    """Return the first ``words`` words, in their lines. As in the script, an indent is a word."""
    kept = []
    for line in filter(str.strip, text.splitlines()):
        if line[0].isspace():
            words -= 1
        if words <= 0:
            break
        length = count_words(line)
        kept.append(line if length <= words else cut(line, words))
        words -= length
    return "\n".join(kept)


def token_lines(
    text: str, stem: bool = True, language: Language | str | None = None
) -> list[list[str]]:
    """Return the tokens that ROUGE compares, in a list for each line."""
    lines = [tokenize(line) for line in text.splitlines()]
    if not stem:
        return lines
    if isinstance(language, Language) and language.stem:
        return [language.stems(line) for line in lines]
    stemmer = _stemmer(language.code if isinstance(language, Language) else language)
    return [list(map(stemmer, line)) for line in lines]


@cache
def _stemmer(code: str | None) -> Callable[[str], str]:
    """Return a function that stems a word as the script does, and remembers its answers."""
    language = as_language(code)
    is_english = language.code in (None, "en")
    stems = Stemmer.Stemmer("porter", maxCacheSize=0).stemWords if is_english else language.stems

    @lru_cache(REMEMBERED_STEMS)
    def stem(word: str) -> str:
        return stems([word])[0] if len(word) > LONGEST_UNSTEMMED else word

    return stem
