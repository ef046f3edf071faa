"""The names in a claim, which are found by their capitals."""

import re

from entailsum.languages import Language
from entailsum.words import tokenize

CAPITALIZED = r"\b[A-ZÀ-ÖØ-Þ][^\W\d]+\b"
NAME = re.compile(
    rf"""(?: ^ (?= \w+ (?<!s) (?: ['’]s | [ ]said | [ ]will | [ ]\w+ed ) \b )  # Jensen said
           | ^ (?= \w+ [ ] [A-Z] )                                             # Ruth Okafor
           | (?<= [^.:;] [ ] ) )                                               # to Oban
    {CAPITALIZED} (?: [ ] {CAPITALIZED} )*+
    (?! : )                                                                    # but no label""",
    re.VERBOSE,
)
CAPITALIZES_NOUNS = ("de", "lb")


def missing_names(claim: str, known_stems: set[str], language: Language) -> list[str]:
    """Return the names in the claim that have a word which the source lacks."""
    if language.code in CAPITALIZES_NOUNS:
        return []
    names = dict.fromkeys(NAME.findall(claim))
    return [name for name in names if not known_stems.issuperset(language.stems(tokenize(name)))]


def is_surely_a_name(name: str, claim: str) -> bool:
    """Return False for an acronym, which the source may spell out, and for a claim's first word."""
    return not name.isupper() and not claim.startswith(f"{name} ")
