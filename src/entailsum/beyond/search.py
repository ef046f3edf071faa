"""The search that ``query`` and ``verify`` share: sentences and table rows, by idf over stems."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from entailsum.pool import Pool
from entailsum.prose.blocks import Block, table_row
from entailsum.samples import data_path
from entailsum.sentences import split_block
from entailsum.words import number_words, tokenize

PAIR_WEIGHT = 0.5  # of two neighbouring words that match, beside the idf of each word
SHORTEST_KEYWORD = 4  # letters; a shorter word on a borrowed stop list is a function word


@dataclass(frozen=True)
class Entry:
    """Something that a search can find: a sentence, a heading, or a whole row of a table.

    Attributes:
        text: its words. A row has each cell after its column's header.
        document: the number of its document in the pool.
        block: the block that it starts in.
        page: the page that it starts on, if its format has pages.
        sentence: its number in the pool, or None if it is not among the pool's sentences.
    """

    text: str
    document: int
    block: Block
    page: int | None
    sentence: int | None = None


def pool_entries(pool: Pool) -> Iterator[Entry]:
    """Yield the pool's sentences, and between them all else that its documents say, in order."""
    sentences_of_block = defaultdict(list)
    for i, block in enumerate(pool.blocks):
        sentences_of_block[pool.document[i], id(block)].append(i)
    for number, document in enumerate(pool.documents):
        header: list[str] = []  # of the typed table that the block is in
        for block in document.blocks:
            cells = _typed_cells(block)
            text = block.text
            if header and len(cells) == len(header):
                text = table_row(list(zip(header, cells, strict=True))).text
            header = (header or cells) if block.kind == "table" else []
            for i in sentences_of_block[number, id(block)]:
                yield Entry(pool.texts[i], number, block, pool.page(i), i)
            if block.start is None:
                for part in _parts(text, block, pool.language.code or "en"):
                    yield Entry(" ".join(part.split()), number, block, block.page)


def _typed_cells(block: Block) -> list[str]:
    """Return the cells of a row that a plain text has typed as "| Small | $6 |", or else none."""
    if block.kind != "table" or not block.text.startswith("|"):
        return []
    return [cell.strip() for cell in block.text.strip("|").split("|")]


def _parts(text: str, block: Block, language: str) -> list[str]:
    """Return the text of a row or a heading whole, and that of any other block as sentences."""
    if block.kind in ("table", "heading"):
        return [text]
    return [text[start:end] for start, end in split_block(text, language)]


class Search:
    """A pool's entries, ready to be searched. Each is read with its heading and its speaker.

    ``speakers`` gives a name for each entry, for a caller that knows more of them than the blocks.

    >>> from entailsum.pool import pool_sentences
    >>> search = Search(pool_sentences("Ann keeps bees. Rain fell. Bo sells honey."))
    >>> [search.entries[i].text for i in search.best("Who sold the honey?")]
    ['Bo sells honey.']
    """

    def __init__(self, pool: Pool, speakers: Sequence[str] | None = None) -> None:
        self.pool = pool
        self.entries = list(pool_entries(pool))
        if speakers is None:
            speakers = [entry.block.speaker for entry in self.entries]
        texts = [
            f"{entry.block.section} {speaker} {entry.text}"
            for entry, speaker in zip(self.entries, speakers, strict=True)
        ]
        tokens = number_words(texts)
        stems = pool.language.stems(tokens.vocabulary)
        self._stem_numbers = {stem: number for number, stem in enumerate(dict.fromkeys(stems))}
        stem_of_word = np.array([self._stem_numbers[stem] for stem in stems], dtype=int)
        self._stem_of_token = stem_of_word[tokens.word]
        self._entry_of_token = tokens.sentence

    def keywords(self, query: str) -> list[str]:
        """Return the stems of the query's content words, or of all its words if it has none."""
        language = self.pool.language
        stops = language.stops()
        if not data_path("stop_words", f"{language.code}.txt").exists():
            stops = frozenset(word for word in stops if len(word) < SHORTEST_KEYWORD)
        words = tokenize(query)
        content = [word for word in words if word not in stops]
        return list(dict.fromkeys(language.stems(content or words)))

    def holders(self, *stems: str) -> np.ndarray:
        """Return the numbers of the entries in which these stems stand next to one another."""
        if not all(stem in self._stem_numbers for stem in stems):
            return np.zeros(0, dtype=int)
        first, *others = (self._stem_numbers[stem] for stem in stems)
        starts = np.flatnonzero(self._stem_of_token == first)
        starts = starts[starts + len(others) < len(self._stem_of_token)]
        for offset, stem in enumerate(others, 1):
            has_stem = self._stem_of_token[starts + offset] == stem
            is_same_entry = self._entry_of_token[starts + offset] == self._entry_of_token[starts]
            starts = starts[has_stem & is_same_entry]
        return np.unique(self._entry_of_token[starts])

    def matches(self, query: str) -> list[tuple[np.ndarray, float]]:
        """For each term of the query that is found, return the entries with it and its weight.

        The terms are the keywords, and each pair of neighbouring words that includes a keyword.
        """
        keywords = self.keywords(query)
        stems = self.pool.language.stems(tokenize(query))
        pairs = [pair for pair in pairwise(stems) if pair[0] in keywords or pair[1] in keywords]
        terms: dict[tuple[str, ...], float] = {(stem,): 1.0 for stem in keywords}
        terms.update(dict.fromkeys(pairs, PAIR_WEIGHT))
        found = []
        for term, weight in terms.items():
            holders = self.holders(*term)
            if len(holders):
                idf = np.log(1 + len(self.entries) / len(holders))
                found.append((holders, weight * idf))
        return found

    def scores(self, query: str) -> np.ndarray:
        """Return, for each entry, the total weight of the query's terms that it holds."""
        return self._totals(self.matches(query))

    def best(self, query: str) -> list[int]:
        """Return the numbers of the entries that hold a term of the query, best first."""
        scores = self.scores(query)
        order = np.argsort(-scores, kind="stable")
        return order[: np.count_nonzero(scores)].tolist()

    def cover(self, query: str, most: int) -> list[int]:
        """Choose up to ``most`` entries that together hold the most weight of the query's terms.

        This is the greedy rule for set cover: take the best entry, cross off its terms, repeat.
        """
        wanted = self.matches(query)
        chosen: list[int] = []
        while wanted and len(chosen) < most:
            best = int(self._totals(wanted).argmax())
            chosen.append(best)
            wanted = [(holders, weight) for holders, weight in wanted if best not in holders]
        return chosen

    def _totals(self, matches: list[tuple[np.ndarray, float]]) -> np.ndarray:
        totals = np.zeros(len(self.entries))
        for holders, weight in matches:
            totals[holders] += weight
        return totals.round(9)  # so that the order of the additions cannot break a tie
