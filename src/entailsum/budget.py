"""The one rule by which every method's ranking becomes a summary of the right length."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from entailsum.pool import Pool
from entailsum.support.checks import check_whole
from entailsum.words import CHARACTERS_PER_WORD, is_unspaced

DEFAULT_WORDS = 100
SHORTEST_FILLER = 5  # words; a shorter sentence is not taken merely because it fits a gap
TIE_DECIMALS = 9  # scores that agree to this many places are tied
PERCENTAGE = re.compile(r"\s*(\d*\.?\d+)\s*%\s*")  # as in "10%" or "2.5 %"


@dataclass(frozen=True)
class Ranking:
    """What a method returns: sentence numbers in ``order``, best first, and N ``scores``.

    Attributes:
        notes: anything unusual about the text or the ranking.
        rearrange: changes the order of the chosen sentences, which is otherwise the documents'.
        final: the method has applied the cap itself, and ``order`` is the summary.
        cap_notes: notes on how the cap was filled. They are dropped when sections share it out.
        passage: gives sentence i with those that it needs, or nothing if it should not be printed.
        selective: only the sentences in ``order`` are relevant, as with a query.
    """

    order: Sequence[int]
    scores: np.ndarray
    notes: Sequence[str] = ()
    rearrange: Callable[[list[int], Pool], list[int]] | None = None
    final: bool = False
    cap_notes: Sequence[str] = ()
    passage: Callable[[int], list[int]] | None = None
    selective: bool = False


@dataclass(frozen=True)
class Budget:
    """A cap on words or on sentences; with neither, there is no cap.

    ``overshoot`` is DUC's protocol: the last sentence may pass the cap, for ROUGE to cut.
    """

    words: int | None = None
    sentences: int | None = None
    overshoot: bool = False

    def __post_init__(self) -> None:
        if self.words is not None and self.sentences is not None:
            raise ValueError("give words or sentences, not both")
        for name in ("words", "sentences"):
            if getattr(self, name) is not None:
                check_whole(name, getattr(self, name))

    @property
    def limit(self) -> float:
        """The cap, in words or in sentences; infinite if there is none."""
        return self.words or self.sentences or np.inf

    def costs(self, pool: Pool) -> np.ndarray:
        """How much of the limit each sentence uses."""
        return np.ones(len(pool), int) if self.sentences else pool.lengths

    def holds_all(self, pool: Pool) -> bool:
        """Whether there is a cap, and the whole text without its repeats is within it."""
        return bool(self.costs(pool)[pool.distinct].sum() <= self.limit < np.inf)

    def candidates(self, pool: Pool) -> np.ndarray:
        """N booleans: which sentences are not repeats, fragments or too long for the cap."""
        fits = self.overshoot | (self.costs(pool) <= self.limit)
        return pool.distinct & ~pool.fragment & fits


def word_cap(words: int | str, total: int) -> int:
    """A cap in words, from a number or from a percentage of a text of ``total`` words.

    >>> word_cap(80, 1234), word_cap("10%", 1234)
    (80, 123)
    """
    if not isinstance(words, str):
        check_whole("words", words)
        return words
    percent = PERCENTAGE.fullmatch(words)
    if not percent or not 0 < float(percent[1]) <= 100:
        raise ValueError(f"words must be a whole number, or a share such as '10%', not {words!r}")
    return max(1, total * Fraction(percent[1]) // 100)


def best_first(scores: np.ndarray) -> list[int]:
    """Sentence numbers by falling score. Ties, rounding errors aside, go to the earlier one."""
    return np.argsort(-scores.round(TIE_DECIMALS), kind="stable").tolist()


def fill(order: Iterable[int], pool: Pool, budget: Budget) -> list[int]:
    """Take sentence numbers from ``order``, skipping repeats, fragments and what does not fit."""
    if budget.holds_all(pool):  # then fragments have their context, unless a character was lost
        rows = np.flatnonzero(pool.distinct).tolist()
        return [i for i in rows if not (pool.fragment[i] and "\ufffd" in pool.texts[i])]
    costs, first_copy = budget.costs(pool).tolist(), pool.first_copy.tolist()
    chosen, seen = [], set()
    room, shortest = budget.limit, 1
    for i in order:
        if room < shortest:
            break
        if first_copy[i] in seen or (pool.fragment[i] and budget.limit < np.inf):
            continue
        if costs[i] > room and not budget.overshoot:
            shortest = SHORTEST_FILLER  # from here on, sentences only fill a gap
        elif costs[i] >= shortest:
            chosen.append(i)
            seen.add(first_copy[i])
            room -= costs[i]
    return chosen


def choose(ranking: Ranking, pool: Pool, budget: Budget) -> list[int]:
    """Like ``fill``, but never empty: the best sentence that fits, or else the best, to be cut."""
    chosen = list(ranking.order) if ranking.final else fill(ranking.order, pool, budget)
    if chosen:
        return chosen
    order = [i for i in [*ranking.order, *best_first(ranking.scores)] if not pool.fragment[i]]
    costs = budget.costs(pool)
    fitting = [i for i in order if costs[i] <= budget.limit]
    return (fitting or order)[:1]


def cut(text: str, words: int) -> str:
    """The start of a sentence, at most ``words`` long."""
    start = " ".join(text.split()[:words])
    if is_unspaced(text) or is_unspaced(start):
        start = start[: words * CHARACTERS_PER_WORD].rstrip()
    return start
