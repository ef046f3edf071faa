"""Salience: how prominent each sentence is, and what each piece is worth."""

import re
from itertools import pairwise

import numpy as np

from entailsum.coverage import Tuning
from entailsum.coverage.coherence import ITSELF
from entailsum.coverage.pieces import Pieces, by_document, column_sums, row
from entailsum.pool import Pool
from entailsum.words import tokenize

SUMMARY_HEADING = re.compile(
    r"(?i)\W*(?:\S+ ){,3}?(?:abstract|summary|synopsis|tl;?dr|findings|highlights|key points"
    r"|takeaways|conclusi[oó]n(?:e?s)?|decisions?|resumen|resumo|résumé|zusammenfassung|fazit|摘要)"
    r"(?:\W*$| and | of changes)"
)
VERBS = (  # the stems of English verbs with which a text states its own point
    "propos present introduc describ outlin cover develop report show find found demonstr suggest "
    "discuss investig explor examin conclud recommend decid agre affirm revers hold grant deni"
)
CUE = re.compile(
    rf" (?:[Ww]e|[Tt]his (?i:{ITSELF})|results"
    r"|[Tt]he (?:[Cc]ourt|[Cc]ommittee|[Bb]oard|Company|[A-Z]+))"
    r"(?: \w+ly| therefore| hereby| have| has|(?: are|['’]re) (?:going to|gonna))? "
    rf"(?:{VERBS.replace(' ', '|')}|deny)(?:at)?(?:e?[sd]|e)? "
    r"| [Ii]n (?:this (?:paper|work|study|report|article)|conclusion|summary)"
    r"|^ (?i:summary|abstract|conclusions?):"
)
CUE_STEMS = f"{VERBS} paper work studi articl conclus summari abstract".split()


def prominence(pool: Pool, pieces: Pieces, talk: np.ndarray, tuning: Tuning) -> np.ndarray:
    """For each sentence, 1 plus the signals that it states its document's main point."""

    def fading(marked: np.ndarray, part: np.ndarray) -> np.ndarray:
        """1 for the first marked sentence of each part, and 1/2 after ``opening`` more."""
        counted = marked & ~pool.fragment
        before = counted.cumsum() - counted
        return counted / (1 + (before - before[part.searchsorted(part)]) / tuning.opening)

    headings = [block.section for block in pool.blocks]
    summaries = {heading for heading in set(headings) if SUMMARY_HEADING.match(heading)}
    in_summary = np.array([heading in summaries for heading in headings])
    section = pool.document + np.cumsum([a != b for a, b in pairwise(["", *headings])])
    has_cue = np.zeros(len(pool), bool)
    if pool.language.code == "en":  # for speed, search only the sentences with one of these stems
        wanted = np.zeros(len(pieces.stems), bool)
        wanted[[pieces.stems[stem] for stem in CUE_STEMS if stem in pieces.stems]] = True
        for i in np.flatnonzero(pieces.words @ wanted).tolist():
            has_cue[i] = bool(CUE.search(f" {pool.texts[i]}"))
    # Talk, fiction and piles of reviews do not open by summing up. A few such lines prove little.
    talk_share = (talk.sum() - np.sqrt(talk.sum())) / len(pool)
    trust = tuning.talk**2 / (tuning.talk**2 + talk_share**2) if talk_share else 1

    opens_section = np.append(False, section[1:] > section[:-1]) & (pool.index > 0)
    signals = trust * fading(np.ones(len(pool), bool), pool.document) * (1 + opens_section)
    # The other signals recur in the details, so they fade faster.
    signals += trust * fading(has_cue, pool.document) ** 2 / (1 + pool.index / tuning.long)
    signals += fading(echoes_title(pool, pieces, tuning.overlap**2), pool.document) ** 2
    signals += fading(in_summary, section) ** 2
    # The longer a document, the more rivals its main point has.
    return 1 + signals * (1 + np.bincount(pool.document)[pool.document] / tuning.long)


def echoes_title(pool: Pool, pieces: Pieces, overlap: float) -> np.ndarray:
    """Which sentences hold much of their document's title."""
    echoes, stops = np.zeros(len(pool), bool), pool.language.stops()
    for d in pool.filled:
        if words := [word for word in tokenize(pool.documents[d].title) if word not in stops]:
            title = {pieces.stems.get(stem, stem) for stem in pool.language.stems(words)}
            for i in range(*pool.document.searchsorted([d, d + 1])):
                echoes[i] = len(title.intersection(row(pieces.words, i))) > overlap * len(title)
    return echoes


def piece_weights(pool: Pool, pieces: Pieces, votes: np.ndarray, topic: float) -> np.ndarray:
    """For each piece, the ``votes`` of its sentences, and more if it holds a frequent word."""
    size = np.bincount(pool.document, pool.lengths)[pool.document]
    mean_size = pool.lengths.sum() / len(pool.filled)
    votes = votes * pool.distinct * np.minimum(mean_size / size, 1)  # no document outvotes the rest
    frequency = column_sums(pieces.words, pool.distinct)
    commoner = np.maximum(frequency[pieces.first], frequency[pieces.second]).clip(1)
    weights = column_sums(pieces.pairs, votes) * commoner**topic
    if len(pool.filled) > 1:
        weights *= by_document(pool.document, pieces.pairs).sign().sum(0)
    return weights
