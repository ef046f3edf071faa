"""Citation marks, which are taken out of a sentence only when they cannot be part of it.

Keeping a mark is better than losing a figure: "The lease lasts [12] months" stays as it is.
"""

import re
from collections.abc import Sequence

from entailsum.languages import stop_words
from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import FOOTNOTE_AFTER_END, RAISED_DIGITS
from entailsum.prose.wordlists import word_list

BRACKETS = re.compile(  # a run of brackets, and the word or mark before it: sank [3], [5-7]
    r"(?P<before>\b\w+|\S|^)(?P<gap> ?)(?P<marks>\[[^][]{1,40}\](?:[,–-]? ?\[[^][]{1,40}\])*)"
)
BRACKET = re.compile(r"\[([^][]{1,40})\]")
NUMBERS = re.compile(r"[1-9]\d{,2}(?: ?[,–-] ?\d{1,3})*")  # 3, 5-7
FOOTNOTE_NUMBER = re.compile(
    rf"""(?<=[a-z]{{4}}) [¹⁴-⁹][{RAISED_DIGITS}]*      # faster¹², but not miles²
    | (?<=[a-z]{{3}}[.,]) [{RAISED_DIGITS}]+           # It sank.²
    | {FOOTNOTE_AFTER_END} $                           # It failed.12""",
    re.VERBOSE,
)
PUNCTUATION = '.,;:!?"”’)。'
NEED_THE_MARK = stop_words("en") | word_list("cited_things")
SHORTEST_SERIES = 3
LEAST_CITED = 0.7  # of the numbers from 1 to the highest, in a text that numbers its sources


def citation_keys(blocks: Sequence[Block], sentences: Sequence[str]) -> set[str]:
    """Return what a document cites its sources by, such as "3" or "Roe19".

    These are the labels of its reference list, and the numbers in brackets if they count up from 1.
    """
    entries = [block for block in blocks if "reference" in (block.kind, *block.doubts)]
    labels = [BRACKET.match(block.text) for block in entries]
    keys = {label[1] for label in labels if label}
    if not any(map(has_sure_mark, sentences)):  # a draft contract may have [1], [2] and [3] too
        return keys
    inside = [text for sentence in sentences for text in BRACKET.findall(sentence)]
    numbers = {int(n) for text in inside if NUMBERS.fullmatch(text) for n in split_numbers(text)}
    for highest in sorted(numbers, reverse=True):
        series = {str(number) for number in numbers if number <= highest}
        if len(series) >= max(LEAST_CITED * highest, SHORTEST_SERIES):
            return keys | series
    return keys


def has_sure_mark(sentence: str) -> bool:
    """Return True if a bracket stands where no figure does: beside a comma or a full stop."""
    for run in BRACKETS.finditer(sentence):
        ends_phrase = sentence[run.end() : run.end() + 1] in PUNCTUATION
        if run["before"] in PUNCTUATION or (ends_phrase and run["before"] not in NEED_THE_MARK):
            return True
    return False


def split_numbers(text: str) -> list[str]:
    return text.replace(",", " ").replace("–", " ").replace("-", " ").split()


def without_marks(sentence: str, keys: set[str]) -> str:
    """Return a sentence without the citation marks in brackets that it does not need.

    >>> without_marks("Boats [4] sink,[8] as in [4], for [12] months.", {"4"})
    'Boats sink, as in [4], for [12] months.'
    >>> without_marks("The tide [Pg 77] rose.", set())
    'The tide rose.'
    """
    return BRACKETS.sub(lambda run: run["before"] if can_go(run, keys) else run[0], sentence)


def is_editors_mark(text: str) -> bool:
    """Return True for what an editor puts in brackets: "citation needed", or a page's number."""
    return text == "citation needed" or (text.startswith("Pg ") and text[3:].isdigit())


def can_go(run: re.Match[str], keys: set[str]) -> bool:
    """Return True if every bracket in a run is a citation mark, and no word leads into it."""
    before = run["before"]
    inside = [text for text in BRACKET.findall(run["marks"]) if not is_editors_mark(text)]
    if not inside:
        return True
    if not before:  # the mark may be the sentence's subject
        return False
    is_numeric = all(map(NUMBERS.fullmatch, inside))
    if before in PUNCTUATION and not run["gap"]:
        after_digit = run.string[: run.start()][-1:].isdigit() and before == ","  # 1,[500]
        return is_numeric and not after_digit
    if before.lower() in NEED_THE_MARK or not run["gap"]:  # as in [12], or argv[1]
        return False
    next_word = run.string[run.end() :].lstrip().partition(" ")[0].rstrip(PUNCTUATION)
    if next_word == "%" or next_word in word_list("quantities"):
        return False
    cited = split_numbers(" ".join(inside)) if is_numeric else inside
    return (before.isalnum() or before in PUNCTUATION) and keys.issuperset(cited)


def without_footnote_numbers(sentence: str) -> str:
    return FOOTNOTE_NUMBER.sub("", sentence)
