"""The coverage problem, and its greedy solver."""

import heapq
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

BEST_PASSAGES = 3  # their mean rate is the standard by which the others are judged

Earnings = dict[Hashable, float]  # what each piece earns


@dataclass(frozen=True)
class Problem:
    """Choose passages so that their pieces earn the most, less a price for their length.

    Attributes:
        passages: the lists of sentences that may be chosen, each as a whole.
        worth: ``worth[i][p]`` is what piece p earns if sentence i states it. It earns only once.
        costs: how much of the limit each sentence uses.
        limit: the most that the summary may cost.
        recall: how many times weaker than the best passages another may be, and still be added.
        breadth: how many different first passages the greedy solver tries.
        overshoot: whether the last passage may pass the limit.
    """

    passages: list[list[int]]
    worth: Mapping[int, dict[Any, float]]
    costs: list[int]
    limit: float
    recall: float
    breadth: int
    overshoot: bool = False

    def cost(self, sentences: Iterable[int]) -> int:
        """Add up how much of the limit the sentences use."""
        return sum(self.costs[i] for i in sentences)

    def earnings(self, sentences: Iterable[int]) -> Earnings:
        """Find each piece's best worth among the sentences."""
        best: Earnings = {}
        for i in sentences:
            best = merged(best, self.worth[i])
        return best

    def value(self, sentences: Iterable[int]) -> float:
        """Add up what the sentences' pieces earn."""
        return sum(self.earnings(sentences).values())

    @cached_property
    def rates(self) -> dict[int, float]:
        """The value for its cost of each passage that fits, by its number in ``passages``."""
        return {
            number: self.value(passage) / self.cost(passage)
            for number, passage in enumerate(self.passages)
            if self.overshoot or self.cost(passage) <= self.limit
        }

    @cached_property
    def price(self) -> float:
        """What each unit of cost must earn. A summary stops where no passage earns this much."""
        best_rates = heapq.nlargest(BEST_PASSAGES, self.rates.values()) or [0]
        return fmean(best_rates) / self.recall

    def score(self, value: float, cost: int) -> float:
        """Compute what the solvers maximize, for a summary of this value and cost."""
        return value - self.price * cost


def merged(first: Earnings, second: Earnings) -> Earnings:
    """Combine two sets of earnings. A piece that is in both earns the larger amount."""
    in_both = first.keys() & second.keys()
    return first | second | {piece: max(first[piece], second[piece]) for piece in in_both}


def greedy_coverage(problem: Problem) -> list[int]:
    """Return the best of several greedy summaries, each begun with one of the best passages."""
    ranked = sorted((-rate, number) for number, rate in problem.rates.items())
    attempts = [grow(problem, first, ranked) for _, first in ranked[: problem.breadth]]

    def score(chosen: list[int]) -> float:
        return round(problem.score(problem.value(chosen), problem.cost(chosen)), 9)

    return max(attempts, key=score, default=[])


def grow(problem: Problem, first: int, ranked: list[tuple[float, int]]) -> list[int]:
    """Start with passage number ``first``, and keep adding the one with the best gain for its cost.

    ``ranked`` holds each passage's negated rate and its number, in order, which makes it a heap.
    Gains only fall as the summary grows, so only the top of the heap has to be worked out again.
    """
    heap = list(ranked)
    chosen = set(problem.passages[first])
    earned = problem.earnings(chosen)
    spent = problem.cost(chosen)
    while heap and spent < problem.limit and -heap[0][0] >= problem.price:
        _, number = heapq.heappop(heap)
        added = set(problem.passages[number]) - chosen
        cost = problem.cost(added)
        if cost == 0 or (spent + cost > problem.limit and not problem.overshoot):
            continue
        offered = problem.earnings(added)
        in_both = offered.keys() & earned.keys()
        gain = sum(offered.values()) - sum(min(offered[p], earned[p]) for p in in_both)
        renewed = (-gain / cost, number)
        if heap and renewed > heap[0]:
            heapq.heappush(heap, renewed)
        elif round(problem.score(gain, cost), 9) > 0:
            chosen |= added
            earned = merged(earned, offered)
            spent += cost
    return sorted(chosen)
