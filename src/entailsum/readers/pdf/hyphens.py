"""Joining the lines of a paragraph, and deciding whether a hyphen at a line's end stays."""

import re
from itertools import pairwise

from entailsum.prose.punctuation import join_unspaced_lines
from entailsum.prose.wordlists import word_list

NEW_PAGE = "\ufdd2"  # a non-character, which marks where a paragraph turns the page
HYPHENS = ("-", "‐")
DASHES = ("—", "–")
BREAK = "_"  # stands for a hyphen at a line's end, so that a broken word stays one word
WORD = re.compile(r"\w+(?:-\w+)?")
NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W¹²³⁰-⁹]")
BREAK_IN_ADDRESS = re.compile(  # as in "https://example.\norg/tides"
    r"""((?:https?:|www\.|@) \S{0,200} (?<=[./:_-])) \n
    (?= [a-z\d/]\S*[./]\w  # more of an address
    | (?<=\.\n)[a-z] )  # or the last part of its name""",
    re.VERBOSE,
)
LINES_PER_BREAK = 30  # a typesetter that hyphenates does so more often than this
SHORTEST_PART = 3  # letters of each word of a compound


def vocabulary(texts: list[str]) -> set[str]:
    """Return a document's words and compounds in lower case, without the halves of broken words."""
    tokens = {token for text in texts for token in text.replace("-\n", BREAK).lower().split()}
    words = set(WORD.findall(" ".join(token for token in tokens if not token.endswith(HYPHENS))))
    broken = {word for word in words if BREAK in word}
    line_count = sum(text.count("\n") for text in texts)
    seen_whole = sum(word.replace(BREAK, "") in words for word in broken)
    if LINES_PER_BREAK * len(broken) < line_count and seen_whole < len(broken) / 3:
        words |= {word.replace(BREAK, "-") for word in broken}  # this typesetter breaks no words
    return words


def unwrap(text: str, words: set[str]) -> str:
    """Join lines, keeping a hyphen at a line's end only where the word has one of its own.

    >>> unwrap("a long-\\nterm count of the estu-\\nary", {"long-term"})
    'a long-term count of the estuary'
    """
    if "\n" not in text:
        return text
    lines = BREAK_IN_ADDRESS.sub(r"\1", text).split("\n")
    parts = [line_before(line, below, words) for line, below in pairwise(lines)]
    joined = join_unspaced_lines("".join([*parts, lines[-1]]))
    return joined.replace("\n", " ")


def line_before(line: str, below: str, words: set[str]) -> str:
    """Return a line with its line break, or without it at a broken word or an unspaced dash."""
    ends_in_tight_dash = line.endswith(DASHES) and not line[:-1].endswith(" ")
    starts_with_tight_dash = below.startswith("—") and not below.startswith("— ")
    if ends_in_tight_dash or starts_with_tight_dash:
        return line
    if not line.endswith(HYPHENS):
        return line + "\n"
    head = line.rpartition(" ")[2][:-1]
    tail = below.lstrip(NEW_PAGE).partition(" ")[0]
    if not head or tail in word_list("after_open_hyphens"):
        return line + "\n"
    return line if keeps_hyphen(head, tail, words) else line[:-1]


def keeps_hyphen(head: str, tail: str, words: set[str]) -> bool:
    """Return True if the hyphen between two halves of a word belongs to the word."""
    before = NOT_A_LETTER_OR_DIGIT.split(head)[-1]
    after = NOT_A_LETTER_OR_DIGIT.split(tail)[0]
    start = before.lower()
    end = after.lower()
    if not (start.isalpha() and end.isalpha()):
        return True
    if start + end in words:
        return False
    is_name = not (before[-1] + after).islower() and not (before + after).isupper()
    is_phrase = "-" in head + tail  # as in "state-of-the-art"
    is_known = f"{start}-{end}" in words
    is_usual = start in word_list("compound_starts") or end in word_list("compound_ends")
    are_words = all(part in words and len(part) >= SHORTEST_PART for part in (start, end))
    is_compound = are_words and end not in word_list("suffixes")
    return is_name or is_phrase or is_known or is_usual or is_compound
