"""All that can be learnt about a claim without a model, and what the model is then to read."""

import re
from dataclasses import dataclass

from entailsum.prose.wordlists import any_word
from entailsum.verification import passages
from entailsum.verification.amounts import (
    Amount,
    claimed_amounts,
    in_source_form,
    source_amounts,
    spelt_amounts,
)
from entailsum.verification.claims import Statement
from entailsum.verification.copies import Copies
from entailsum.verification.dates import with_dates_in_words
from entailsum.verification.evidence import Source
from entailsum.verification.names import missing_names

# A summary may count a few things that the source only lists: "six principles".
SMALL_COUNTS = {"0", "1", "2", "3"}
LARGEST_SPELT_COUNT = 12
FRACTION = re.compile(any_word("fractions"), re.IGNORECASE)
MOST_OTHER_FORMS = 3  # of one number, which are added to the search


@dataclass(frozen=True)
class Reading:
    """A passage for the model, the entries to show for it, and the claim's overlap with those."""

    passage: str
    shown: list[int]
    overlap: float


@dataclass(frozen=True)
class Case:
    """A claim that is ready to be judged.

    Attributes:
        statement: the claim as the summary has it.
        hypothesis: the claim as the model reads it, with numbers and dates in the source's form.
        reading: what the source says about it.
        newer: if that is quoted mail, what the newer messages say about it.
        missing: its names and numbers that are nowhere in the source.
        is_unfounded: whether one of those rules out "supported".
        may_be_calculated: whether it has a number that the passage lacks, such as a sum.
        is_copy: whether it has the very words of the entry that is shown.
        is_plain_copy: whether, besides, no word above that entry denies it or limits it.
    """

    statement: Statement
    hypothesis: str
    reading: Reading
    newer: Reading | None
    missing: list[str]
    is_unfounded: bool
    may_be_calculated: bool
    is_copy: bool
    is_plain_copy: bool


def prepare(statement: Statement, source: Source, copies: Copies, language: str) -> Case:
    """Find the evidence and the passage for a claim that is written in ``language``."""
    claim = with_dates_in_words(str(statement), language)
    original = copies.original(statement)
    numbers = _numbers_to_find(claim, language) if original is None else []
    forms = [[other.text for other in source.distinct_amounts if n.agrees(other)] for n in numbers]
    query = _query(str(statement), claim, numbers, forms)

    evidence = passages.find_evidence(source, query) if original is None else [original]
    is_plain_copy = original is not None and not copies.is_out_of_context(statement, original)
    if is_plain_copy:  # in a wide passage, models lose sight of even a word-for-word copy
        read = evidence + passages.following(source, evidence[0])
    else:
        read = passages.widen(source, query, evidence)
    in_passage = [amount for i in read for amount in source.amounts[i]]
    in_passage += source_amounts(_passage(source, read), source.code)  # in its headings too
    hypothesis = in_source_form(claim, in_passage, language)

    quoted = [i for i in evidence if source.evidence[i].quoted]
    newer = passages.newer_mail(source, query, quoted[0]) if quoted else []

    has_fraction = any(FRACTION.search(source.entries[i].text) for i in evidence)
    missing_numbers = [
        number.text
        for number, found in zip(numbers, forms, strict=True)
        if not found and not (has_fraction and f"{number.text}%" in claim)  # "half" is 50%
    ]
    names = missing_names(statement.text, source.stems, source.language) if original is None else {}
    lacks_name = language == source.code and any(names.values())
    return Case(
        statement,
        hypothesis,
        reading=_reading(source, read, evidence, hypothesis),
        newer=_reading(source, newer, newer, hypothesis) if newer else None,
        missing=list(dict.fromkeys([*names, *missing_numbers])),
        is_unfounded=lacks_name or bool(missing_numbers),
        may_be_calculated=not all(any(map(n.agrees, in_passage)) for n in numbers),
        is_copy=original is not None,
        is_plain_copy=is_plain_copy,
    )


def _numbers_to_find(claim: str, language: str) -> list[Amount]:
    """Return the claim's numbers that the source must have too."""
    in_digits = [a for a in claimed_amounts(claim, language) if a.text not in SMALL_COUNTS]
    in_words = [a for a in spelt_amounts(claim, language) if max(a.values) > LARGEST_SPELT_COUNT]
    return in_digits + in_words


def _query(typed: str, claim: str, numbers: list[Amount], forms: list[list[str]]) -> str:
    """Return the words to search for: the claim's, and the source's forms of its numbers."""
    parts = list(dict.fromkeys([typed, claim]))
    for number, found in zip(numbers, forms, strict=True):
        if number.text not in found:
            parts += found[:MOST_OTHER_FORMS]
    return " ".join(parts)


def _passage(source: Source, entries: list[int]) -> str:
    return with_dates_in_words(passages.as_text(source, entries), source.code)


def _reading(source: Source, read: list[int], shown: list[int], hypothesis: str) -> Reading:
    text = " ".join(str(source.evidence[i]) for i in sorted(shown))
    overlap = source.overlap(hypothesis, with_dates_in_words(text, source.code))
    return Reading(_passage(source, read), sorted(shown), overlap)
