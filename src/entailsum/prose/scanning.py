"""Looking for fixed phrases in many texts at once."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate


class Texts:
    """Many texts in one string, which is far quicker to search than each of them in turn."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.joined = "\0".join(texts)

    @cached_property
    def ends(self) -> list[int]:
        return list(accumulate([len(text) + 1 for text in self.texts]))

    def holding(self, phrases: Iterable[str]) -> list[int]:
        """Return the numbers of the texts that hold any of the phrases, in order.

        >>> Texts(["a boat", "a pier", "two boats"]).holding(["boat", "ship"])
        [0, 2]
        """
        places = []
        for phrase in phrases:
            place = self.joined.find(phrase)
            while place >= 0:
                places.append(place)
                place = self.joined.find(phrase, place + len(phrase))
        return sorted({bisect(self.ends, place) for place in places})
