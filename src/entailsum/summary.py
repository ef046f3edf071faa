"""A summary: the chosen sentences in reading order, and where each came from."""

from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import Any

import numpy as np

from entailsum.budget import Budget, Ranking, choose, cut
from entailsum.documents import Document
from entailsum.pool import Pool
from entailsum.prose.losses import ADVICE
from entailsum.support.messages import plural

NOTABLE_WORDS = 50  # leaving this many out of a text that fits its cap deserves a note
MOST = 3 / 4  # so does a text of which more than this share cannot be chosen


@dataclass(frozen=True)
class Sentence:
    """Sentence ``index`` of document ``document`` (both from 0), at ``start:end`` in its text.

    In a conversation, ``text`` opens with the name of the ``speaker``. For an item of a list,
    ``depth`` is the number of lead-ins that are printed above it.
    """

    text: str
    document: int
    index: int
    start: int
    end: int
    score: float
    page: int | None = None
    section: str = ""
    speaker: str = ""
    depth: int = 0

    @property
    def line(self) -> str:
        """The text, indented under its lead-in if it has one."""
        return "  " * self.depth + self.text


@dataclass(frozen=True)
class Summary:
    """The sentences, and notes on anything unusual.

    ``pool`` holds all the source's sentences, ``scores`` a score for each of them, and ``chosen``
    the places of ``sentences`` in it. ``is_cut`` says that the one sentence was cut to fit the cap.
    """

    sentences: list[Sentence]
    notes: list[str]
    method: str
    pool: Pool = field(repr=False, compare=False)
    scores: np.ndarray = field(repr=False, compare=False)
    chosen: list[int] = field(repr=False, compare=False)
    by_section: bool = False
    is_cut: bool = False

    @property
    def groups(self) -> list[tuple[str, list[Sentence]]]:
        """Each heading with its sentences; without ``sections=True``, one group headed ``""``."""
        if not self.by_section:
            return [("", self.sentences)]
        sentences = dict(zip(self.chosen, self.sentences, strict=True))
        runs = groupby(
            self.chosen, key=lambda i: (sentences[i].document, self.pool.main_section(i))
        )
        return [(heading, [sentences[i] for i in run]) for (_, heading), run in runs]

    @property
    def text(self) -> str:
        """The summary, with one sentence on each line, and a blank line before each heading."""
        parts = [[heading, *(s.line for s in sentences)] for heading, sentences in self.groups]
        return "\n\n".join("\n".join(filter(None, lines)) for lines in parts)

    @property
    def documents(self) -> list[Document]:
        return self.pool.documents

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data, ready for JSON."""
        return {
            "text": self.text,
            "sentences": [asdict(sentence) for sentence in self.sentences],
            "notes": self.notes,
            "method": self.method,
            "documents": [document.name for document in self.documents],
        }

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from entailsum.display import highlighted

        return highlighted(self)


def assemble(ranking: Ranking, pool: Pool, budget: Budget, method: str = "") -> Summary:
    """Apply the budget to a ranking, and put the sentences that it keeps in document order."""
    chosen = sorted(choose(ranking, pool, budget))
    notes = [*ranking.notes, *ranking.cap_notes]
    if ranking.rearrange:
        chosen = ranking.rearrange(chosen, pool)
    sentences = [_sentence(i, pool, ranking.scores.item(i)) for i in chosen]
    is_cut = bool(budget.costs(pool)[chosen[0]] > budget.limit) and not budget.overshoot
    if budget.words and is_cut:
        sentences = [_cut(sentences[0], budget.words, pool)]
        cap = plural(budget.words, "word")
        notes.append(f"The best sentence does not fit in {cap}, so it was cut.")
    notes += _left_out_notes(pool, budget)
    for number, document in enumerate(pool.documents):
        notes += document.notes
        if number not in pool.filled:
            notes.append(f"{document.name or f'Document {number}'} is empty: skipped.")
    return Summary(sentences, notes, method, pool, ranking.scores, chosen, is_cut=is_cut)


def _left_out_notes(pool: Pool, budget: Budget) -> list[str]:
    """Say so if a guess, and not the cap, has kept much of the text out of the summary."""
    if budget.holds_all(pool):
        words = pool.lengths[pool.distinct & ~pool.own_prose].sum()
        if words >= NOTABLE_WORDS:
            return [f"{words} words that do not look like the text's own are left out. {ADVICE}"]
    elif pool.lengths[pool.fragment | ~pool.own_prose].sum() > MOST * pool.lengths.sum():
        return [f"Most of the text is fragments, or does not look like its own prose. {ADVICE}"]
    return []


def _sentence(i: int, pool: Pool, score: float) -> Sentence:
    return Sentence(
        pool.printed(i),
        document=pool.document.item(i),
        index=pool.index.item(i),
        start=pool.start.item(i),
        end=pool.end.item(i),
        score=score,
        page=pool.page(i),
        section=pool.section(i),
        speaker=pool.blocks[i].speaker,
        depth=len(pool.lead_ins_of(i)),
    )


def _cut(sentence: Sentence, words: int, pool: Pool) -> Sentence:
    """Return the first words of a sentence, with the offset at which they end in the source."""
    text = cut(sentence.text, words)
    end = sentence.start
    source = pool.documents[sentence.document].text
    for word in text.removeprefix(f"{sentence.speaker}: ").split():  # spaced in any way
        found = source.find(word, end, sentence.end)
        end = max(found, end) + len(word)
    return replace(sentence, text=text, end=end)
