"""Checks on the values that callers pass, with messages that say what would work."""

from collections.abc import Collection
from numbers import Integral, Real

MAX_SENTENCES = 250_000
MAX_CHARACTERS = 30_000_000
MAX_SEED = 2**32 - 1
MAX_NUMBER = 1e9  # a bound that refuses infinity, where a value has no bound of its own


def check_length(sentences: int = 0, characters: int = 0) -> None:
    """Refuse an input as soon as it is longer than any method takes."""
    if sentences > MAX_SENTENCES or characters > MAX_CHARACTERS:
        limit = f"{MAX_SENTENCES:,} sentences" if sentences else f"{MAX_CHARACTERS:,} characters"
        raise ValueError(
            f"the input is past the limit of {limit}; "
            "summarize it in parts, then summarize the summaries"
        )


def check_whole(name: str, value: object, least: int = 1) -> None:
    """Refuse anything but a whole number of at least ``least``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of {least} or more, not {value!r}")


def check_seed(seed: object) -> None:
    """Refuse anything but a seed that numpy and scikit-learn both take."""
    check_whole("seed", seed, least=0)
    check_number("seed", seed, "less than 2**32", most=MAX_SEED)


def check_number(name: str, value: object, expected: str, most: float = MAX_NUMBER) -> None:
    """Refuse anything but a number from 0 to ``most``."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= most:
        raise ValueError(f"{name} must be {expected}, not {value!r}")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse anything but one of ``choices``."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")
