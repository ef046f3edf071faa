"""The one rule by which every method's ranking becomes a summary of the right length."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from entailsum.pool import Pool
from entailsum.prose.symbols import UNKNOWN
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
        """Return True if there is a cap, and the whole text without its repeats is within it."""
        costs = self.costs(pool)
        if self.limit == np.inf or costs[pool.distinct & pool.own_prose].sum() > self.limit:
            return False
        return bool(costs[whole_text(pool)].sum() <= self.limit)

    def candidates(self, pool: Pool) -> np.ndarray:
        """Return which sentences are no repeats or fragments, and fit the cap with any lead-ins."""
        own_costs = self.costs(pool)
        costs = own_costs.copy()
        for i in np.flatnonzero(pool.lead_in >= 0).tolist():
            costs[i] += own_costs[pool.lead_ins_of(i)].sum()
        fits = self.overshoot | (costs <= self.limit)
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


def whole_text(pool: Pool) -> list[int]:
    """Return the summary of a text that fits its cap: all its own prose, without repeats.

    Fragments are kept, since they have their context, unless they have lost a character.
    """
    rows = np.flatnonzero(pool.distinct & pool.own_prose).tolist()
    readable = [i for i in rows if not (pool.fragment[i] and UNKNOWN in pool.texts[i])]
    return pool.with_lead_ins(readable)


def fill(order: Iterable[int], pool: Pool, budget: Budget) -> list[int]:
    """Take sentence numbers from ``order``, skipping repeats, fragments and what does not fit.

    An item of a list brings its lead-in. Doubtful sentences are taken only if all the others fit.
    """
    if budget.holds_all(pool):
        return whole_text(pool)
    if budget.limit == np.inf:
        return take(order, pool, budget, [])
    order = list(order)
    chosen = take([i for i in order if pool.preferred[i]], pool, budget, [])
    left_over = budget.candidates(pool) & pool.preferred
    left_over[pool.first_copy[chosen]] = False
    if left_over.any() or not chosen:
        return chosen
    doubtful = pool.own_prose & ~pool.fragment & ~pool.preferred
    return take([i for i in order if doubtful[i]], pool, budget, chosen)


def take(order: Iterable[int], pool: Pool, budget: Budget, already: list[int]) -> list[int]:
    """Add to the sentences ``already`` chosen each one of ``order`` that fits, with its lead-in."""
    costs = budget.costs(pool).tolist()
    first_copy = pool.first_copy.tolist()
    chosen = dict.fromkeys(already)  # a set that keeps its order
    seen = {first_copy[i] for i in chosen}
    room = budget.limit - sum(costs[i] for i in chosen)
    shortest = 1
    for i in order:
        if room < shortest:
            break
        if first_copy[i] in seen:
            continue
        passage = [j for j in [*pool.lead_ins_of(i), i] if j not in chosen]
        cost = sum(costs[j] for j in passage)
        if cost > room and not budget.overshoot:
            shortest = SHORTEST_FILLER if budget.words else 1  # from here on, only gaps are filled
        elif cost >= shortest:
            chosen |= dict.fromkeys(passage)
            seen.add(first_copy[i])
            room -= cost
    return list(chosen)


def choose(ranking: Ranking, pool: Pool, budget: Budget) -> list[int]:
    """Like ``fill``, but never empty: the best sentence that fits, or else the best, to be cut.

    No item is chosen without its lead-in, even if the method has applied the cap itself.
    """
    if ranking.final:
        ranked = set(ranking.order)
        chosen = [i for i in ranking.order if ranked.issuperset(pool.lead_ins_of(i))]
    else:
        chosen = fill(ranking.order, pool, budget)
    if chosen:
        return chosen
    if ranking.selective:
        order = list(ranking.order)
    else:
        order = [i for i in [*ranking.order, *best_first(ranking.scores)] if pool.preferred[i]]
    costs = budget.costs(pool)
    for i in order:
        passage = [*pool.lead_ins_of(i), i]
        if costs[passage].sum() <= budget.limit:
            return passage
    alone = [i for i in order if not pool.lead_ins_of(i)]
    return alone[:1] or pool.lead_ins_of(order[0])[:1]


def cut(text: str, words: int) -> str:
    """The start of a sentence, at most ``words`` long."""
    start = " ".join(text.split()[:words])
    if is_unspaced(text) or is_unspaced(start):
        start = start[: words * CHARACTERS_PER_WORD].rstrip()
    return start
