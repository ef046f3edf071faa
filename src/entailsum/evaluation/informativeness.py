"""Semantic informativeness: the ATESC paper's score, which needs no reference."""

from collections import Counter
from dataclasses import dataclass

from entailsum.documents import Sources
from entailsum.languages import Language
from entailsum.pool import pool_sentences
from entailsum.words import idf, tokenize, word_counts


@dataclass(frozen=True)
class Informativeness:
    """``score = brevity * idf_share``.

    An extract of a share x of the words keeps about x of the idf, so it scores about x(1 - x).
    """

    score: float
    brevity: float  # 1 - the summary's length / the source's
    idf_share: float  # the idf of the summary's words / that of the source's


def source_words(sentences: list[str]) -> dict[str, tuple[float, float]]:
    """Return for each word how often the source has it, and its idf over the sentences."""
    counts, vocabulary = word_counts(sentences)
    pairs = zip(counts.sum(axis=0).tolist(), idf(counts).tolist(), strict=True)
    return dict(zip(vocabulary, pairs, strict=True))


def score_against(summary: str, source: dict[str, tuple[float, float]]) -> Informativeness:
    """Score a summary against ``source_words``. A word counts at most as often as it is there."""
    used = Counter(tokenize(summary))
    source_length = sum(count for count, _ in source.values())
    source_idf = sum(count * weight for count, weight in source.values())
    kept_idf = 0.0
    for word, times in used.items():
        count, weight = source.get(word, (0, 0))
        kept_idf += min(times, count) * weight
    brevity = 1 - used.total() / max(source_length, 1)
    idf_share = kept_idf / source_idf if source_idf else 0.0
    return Informativeness(brevity * idf_share, brevity, idf_share)


def informativeness(
    summary: str, documents: Sources, *, language: Language | str | None = None
) -> Informativeness:
    """Return the share of the documents' idf that a summary keeps, times how short it is."""
    return score_against(summary, source_words(pool_sentences(documents, language).texts))
