"""The default method: weighted coverage of a text's pairs of words, under a cap."""

from dataclasses import asdict, dataclass

from entailsum.support.checks import check_number, check_whole


@dataclass(frozen=True)
class Tuning:
    """All the method's constants. ``docs/coverage.md`` shows what each one earns."""

    topic: float = 0.33  # exponent: how much a pair gains from holding a frequent word
    opening: int = 5  # sentences; the gain from standing early halves after this many
    long: int = 200  # sentences; in a document this long, signals of the main point count double
    talk: float = 0.15  # the share of conversational sentences that halves the trust in position
    spoken: float = 0.8  # multiplies the quality of a conversational sentence
    overlap: float = 0.65  # the share of words past which two texts count as alike
    recall: int = 2  # the score is value / (words + recall * cap), so more fills more of the cap
    breadth: int = 4  # how many passages are tried first, and are shortlisted for each place

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            check_number(name, value, "a number of 0 or more")
            if name in ("opening", "long", "recall", "breadth"):
                check_whole(name, value)


TUNING = Tuning()
