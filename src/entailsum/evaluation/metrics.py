"""ROUGE (Lin, 2004), as the ROUGE-1.5.5 script defines it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import Stemmer

from entailsum.budget import cut
from entailsum.languages import Language, as_language
from entailsum.support.checks import check_choice, check_whole
from entailsum.words import count_words, tokenize

MAX_WORD_PAIRS = 1_000_000_000  # summary words times reference words, which ROUGE-L's cost follows


@dataclass(frozen=True)
class Score:
    """The share of the summary that matched, of the references, and their harmonic mean."""

    precision: float
    recall: float
    f1: float


def unigrams(tokens: list[str]) -> Counter[Any]:
    """Each word, counted."""
    return Counter(tokens)


def bigrams(tokens: list[str]) -> Counter[Any]:
    """Each word with the next."""
    return Counter(zip(tokens, tokens[1:], strict=False))


def skip_bigrams(tokens: list[str]) -> Counter[Any]:
    """Each word with each of the next five, and alone. The script leaves the last word out."""
    pairs = [zip(tokens, tokens[gap:], strict=False) for gap in range(1, 6)]
    return Counter(chain(tokens[:-1], *pairs))


METRICS = {"rouge-1": unigrams, "rouge-2": bigrams, "rouge-l": unigrams, "rouge-su4": skip_bigrams}


def hits(ours: Counter[Any], theirs: Counter[Any]) -> int:
    """How many units match, when each can be used only once on either side."""
    return sum([min(ours[unit], theirs[unit]) for unit in ours.keys() & theirs.keys()])


def pooled(ours: Counter[Any], references: list[Counter[Any]], matched: int) -> Score:
    """One score from the counts of all the references added together."""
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
    """ROUGE-1, ROUGE-2, summary-level ROUGE-L and ROUGE-SU4. A line is a sentence.

    ``words`` first cuts the summary and every reference to that length. ``stem`` uses Porter's
    stemmer, or that of ``language`` if it is not English.

    >>> rouge("The ferry runs.", ["The ferry ran all winter."])["rouge-1"].recall
    0.4
    """
    is_list = isinstance(references, Iterable) and not isinstance(references, str)
    texts: list[Any] = [summary, *references] if is_list else [summary, references]
    for n, text in enumerate(texts):
        if not isinstance(text, str):
            name = f"reference {n}" if n else "summary"
            raise ValueError(f"{name} must be a str, not a {type(text).__name__}")
    if words is not None:
        check_whole("words", words)
        texts = [first_words(text, words) for text in texts]
    lines = [token_lines(text, stem, language) for text in texts]
    ours, *theirs = [list(chain.from_iterable(text)) for text in lines]
    if not theirs or not all(theirs):
        raise ValueError("references must hold at least one text, and each must have a word")
    if len(ours) * sum(map(len, theirs)) > MAX_WORD_PAIRS:
        raise ValueError(f"summary words × reference words is past the limit of {MAX_WORD_PAIRS:,}")

    scores = {}
    for metric in [metrics] if isinstance(metrics, str) else metrics:
        check_choice("metric", metric, METRICS)
        mine, wanted = METRICS[metric](ours), list(map(METRICS[metric], theirs))
        if metric == "rouge-l":  # only the words on a longest common subsequence can match
            usable = [unigrams(union_lcs(reference, lines[0])) for reference in lines[1:]]
        else:
            usable = wanted
        scores[metric] = pooled(mine, wanted, sum([hits(mine, units) for units in usable]))
    return scores


def union_lcs(reference: list[list[str]], summary: list[list[str]]) -> list[str]:
    """The tokens of each reference sentence that lie on its LCS with any summary sentence."""
    holders = defaultdict(set)  # the distinct summary sentences that have a token
    for other in map(tuple, summary):
        for token in other:
            holders[token].add(other)
    tokens = []
    for sentence, copies in Counter(map(tuple, reference)).items():
        places: dict[str, int] = {}  # where the sentence has a token, as bits
        for i, token in enumerate(sentence):
            places[token] = places.get(token, 0) | 1 << i
        union, tried = 0, set()
        for token, bits in places.items():
            for other in holders.get(token, ()):
                if union & bits == bits:  # no other sentence can add anything for this token
                    break
                if other not in tried:
                    tried.add(other)
                    union |= lcs_places(places, len(sentence), other)
        tokens += [token for i, token in enumerate(sentence) if union >> i & 1] * copies
    return tokens


def lcs_places(places: dict[str, int], length: int, other: Iterable[str]) -> int:
    """Which of a sentence's ``length`` places, as bits, lie on its LCS with ``other``.

    Down a column of the usual table, the length of the longest common subsequence rises by 0 or
    1. So one integer can hold a column, with bit i clear where it rises, and one addition gives
    the next column: the bit-vector LCS algorithm.
    """
    column = rows = (1 << length) - 1
    columns, previous = [], None
    for matches in map(places.get, other):
        if matches:
            shared = column & matches
            column = (column + shared) | (column - shared)
            columns.append((matches, column))
        elif previous:  # a run of tokens that match nothing acts as one such token
            columns.append((0, column))
        previous = matches

    # Walk back, going up each column to a match or a rise. Where several subsequences are
    # longest, that finds the one that ROUGE-1.5.5 and rouge-score take.
    found = 0
    for matches, column in reversed(columns):
        stops = (matches | ~column) & rows
        if not stops:
            break
        row = 1 << (stops.bit_length() - 1)
        found |= row & matches
        rows = row - 1 if row & matches else 2 * row - 1
    return found


def first_words(text: str, words: int) -> str:
    """The first ``words`` words, in their lines. As in the script, an indent counts as a word."""
    kept = []
    for line in filter(str.strip, text.splitlines()):
        words -= line[0].isspace()
        if words <= 0:
            break
        length = count_words(line)
        kept.append(line if length <= words else cut(line, words))
        words -= length
    return "\n".join(kept)


def token_lines(
    text: str, stem: bool = True, language: Language | str | None = None
) -> list[list[str]]:
    """The tokens that ROUGE compares, a list for each line."""
    lines = [tokenize(line) for line in text.splitlines()]
    if not stem:
        return lines
    if isinstance(language, Language) and language.stem:
        return [language.stems(line) for line in lines]
    stemmer = _stemmer(language.code if isinstance(language, Language) else language)
    return [list(map(stemmer, line)) for line in lines]


@cache
def _stemmer(code: str | None) -> Callable[[str], str]:
    language, porter = as_language(code), Stemmer.Stemmer("porter", 0)
    stems = porter.stemWords if language.code in (None, "en") else language.stems
    return lru_cache(100_000)(lambda word: stems([word])[0] if len(word) > 3 else word)
