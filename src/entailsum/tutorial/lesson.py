"""The reader's own text in a lesson: reading it, cutting it down to size, and describing it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from entailsum.budget import best_first
from entailsum.documents import Document
from entailsum.entailment import MAX_DENSE
from entailsum.jobs.parameters import as_sources
from entailsum.pool import Pool, pool_sentences
from entailsum.readers.finding import source_paths
from entailsum.samples import sample_path
from entailsum.support.messages import plural
from entailsum.tutorial.show import Shown, say, table
from entailsum.words import idf, word_counts

FEWEST = 3  # sentences, for a lesson to have anything to show
DRAWABLE = 40  # sentences that a drawing of a graph has room for
TIE_DIGITS = 9  # scores that agree to this many decimals are tied


def find_sources(source: object) -> list[Path | Document]:
    """Return the pasted texts in a parameter, and then the files that it names."""
    given = as_sources(source)
    texts = [part for part in given if isinstance(part, Document)]
    names = [part for part in given if isinstance(part, Path)]
    files = source_paths(names) if names else []
    return [*texts, *files]


def read_source(
    source: object, sample: str, language: str | None = None, encoding: str | None = None
) -> Pool:
    """Return the sentences of a notebook's ``source``, or of the sample if that is ``None``."""
    documents = find_sources(sample_path(sample) if source is None else source)
    pool = pool_sentences(documents, language, encoding)
    if not FEWEST <= len(pool) <= MAX_DENSE:
        raise ValueError(
            f"a lesson draws the whole matrix, so it takes {FEWEST} to {MAX_DENSE:,} sentences, "
            f"not {len(pool):,}; 00_summarize.ipynb summarizes a text of any length"
        )
    return pool


def describe(pool: Pool, cap: int = 0) -> Shown:
    """Say how much text there is, and whether a summary of ``cap`` words would hold all of it."""
    size = f"{plural(len(pool), 'sentence')} and {plural(pool.lengths.sum(), 'word')}"
    told = f"The source has {size}, in {plural(len(pool.documents), 'document')}."
    if pool.lengths.sum() <= cap:
        told += " It all fits the cap, so every method keeps it whole. Lower words to see a choice."
    return say(told)


def sentence_table(pool: Pool, rows: Iterable[int] | None = None, **columns: Sequence) -> Shown:
    """Show these sentences, or all of them. Each of ``columns`` has a value for each row."""
    numbers = list(range(len(pool)) if rows is None else rows)
    return table({"no.": numbers, **columns, "sentence": [pool.texts[i] for i in numbers]})


def excerpt(pool: Pool) -> Pool:
    """Return as many of the first sentences as a drawing of a graph has room for."""
    return pool.subset(np.arange(min(len(pool), DRAWABLE)))


def key_words(pool: Pool, clusters: Sequence[Sequence[int]], most: int = 4) -> list[str]:
    """Label each cluster with the words that it repeats and the rest of the text uses less."""
    counts, vocabulary = word_counts(pool.texts)
    stops = pool.language.stops()
    is_content = [word not in stops for word in vocabulary]
    weights = idf(counts) * is_content
    labels = []
    for cluster in clusters:
        holders = counts[list(cluster)].sign().sum(axis=0)  # the cluster's sentences with each word
        scores = (holders**2 * weights).round(TIE_DIGITS)
        best = best_first(scores)[:most]
        labels.append(", ".join(vocabulary[word] for word in best if scores[word] > 0))
    return labels
