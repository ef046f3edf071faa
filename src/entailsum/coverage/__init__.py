"""The default method: weighted coverage of a text's pairs of words, under a cap."""

from dataclasses import dataclass
from pathlib import Path

from entailsum.support.checks import check_number, check_whole


@dataclass(frozen=True)
class Tuning:
    """The settings of the default method. Each has one job.

    Attributes:
        topic: the exponent by which a pair of words gains from holding a frequent word.
        talk: the share of conversational sentences at which a text counts as half talk.
        overlap: the share of a sentence's words past which it only restates another.
        recall: how many times weaker than the best sentences another may be, and still be added.
        breadth: how many different first passages the greedy solver tries.
        weights: a file of weights of your own, as ``python -m entailsum.learning`` writes it.
    """

    topic: float = 0.33
    talk: float = 0.15
    overlap: float = 0.65
    recall: float = 3
    breadth: int = 1
    weights: Path | None = None

    def __post_init__(self) -> None:
        for name in ("topic", "talk", "overlap", "recall"):
            check_number(name, getattr(self, name), "a number of 0 or more")
        check_whole("breadth", self.breadth)
        if self.recall < 1:
            raise ValueError(f"recall must be 1 or more, not {self.recall!r}")


TUNING = Tuning()
