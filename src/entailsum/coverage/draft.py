"""A summary that is put together one passage at a time, within the cap and without repeats."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from entailsum.budget import Budget
from entailsum.pool import Pool
from entailsum.words import tokenize

RESTATING = 0.5  # the share of the shorter sentence's content words past which it repeats another
RESTATING_OPENING = 0.2  # the same for two opening sentences, each of which tells the main event
OPENING = 3  # sentences; one story may tell the event after a byline, or after setting the scene
FEWEST_SHARED = 3  # content words; two may be no more than the topic
RIVALS_PER_WORD = 8  # how many chosen sentences with a word are compared, to keep the time linear


class Draft:
    """The sentences chosen so far, and the room that they leave.

    Attributes:
        passage: gives sentence i with those that it needs, or nothing if they cannot be had.
    """

    def __init__(self, pool: Pool, budget: Budget, passage: Callable[[int], list[int]]) -> None:
        self.pool = pool
        self.passage = passage
        self.chosen: set[int] = set()
        self.quoted: set[int] = set()  # the documents that have a sentence
        self.room = budget.limit
        self._overshoot = budget.overshoot
        self._costs = budget.costs(pool)
        self._words: dict[int, set[str]] = {}
        self._holders: dict[str, list[int]] = defaultdict(list)  # each word's chosen sentences

    def cost(self, passage: Iterable[int]) -> int:
        """Return how much room the sentences would take, beyond those that are chosen already."""
        return sum(self._costs.item(i) for i in passage if i not in self.chosen)

    def add(self, passage: list[int], reserve: float = 0) -> bool:
        """Add a passage if it is not a repeat and leaves ``reserve`` free. Return True if so."""
        fits = self.cost(passage) <= self.room - reserve or (self._overshoot and self.room > 0)
        if not passage or not fits or self.repeats(passage):
            return False
        self.room -= self.cost(passage)
        for i in sorted(set(passage) - self.chosen):
            self.chosen.add(i)
            self.quoted.add(self.pool.document.item(i))
            for word in self._content_words(i):
                self._holders[word].append(i)
        return True

    def repeats(self, passage: list[int]) -> bool:
        """Return True if a sentence of the passage restates one chosen from another document."""
        for i in set(passage) - self.chosen:
            words = self._content_words(i)
            rivals = {j for word in words for j in self._holders[word][:RIVALS_PER_WORD]}
            if any(self._restates(i, j) for j in rivals):
                return True
        return False

    def _restates(self, i: int, j: int) -> bool:
        if self.pool.document[i] == self.pool.document[j]:
            return False
        shared = len(self._words[i] & self._words[j])
        shorter = min(len(self._words[i]), len(self._words[j]))
        earlier, later = sorted(self.pool.index[[i, j]])
        both_open = earlier == 0 and later < OPENING
        threshold = RESTATING_OPENING if both_open else RESTATING
        return shared >= FEWEST_SHARED and shared > threshold * shorter

    def _content_words(self, i: int) -> set[str]:
        if i not in self._words:
            stops = self.pool.language.stops()
            words = [word for word in tokenize(self.pool.texts[i]) if word not in stops]
            self._words[i] = set(self.pool.language.stems(words))
        return self._words[i]
