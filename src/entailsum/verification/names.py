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


def missing_names(claim: str, known_stems: set[str], language: Language) -> dict[str, bool]:
    """Return the claim's names that the source lacks, each with whether it is surely a new name.

    That is not sure of an acronym, which the source may spell out; nor of a claim's first word;
    nor of a title before a name that the source has, as in "President Okafor".
    """
    if language.code in CAPITALIZES_NOUNS:
        return {}
    missing = {}
    for name in NAME.findall(claim):
        words = name.split()
        lacking = [w for w in words if not known_stems.issuperset(language.stems(tokenize(w)))]
        if words[-1] in lacking:
            missing[name] = not words[-1].isupper() and not claim.startswith(f"{name} ")
        elif lacking:
            missing[" ".join(lacking)] = False
    return missing
