"""What a line looks like: a run of names, a clause, or the second half of a sentence."""

import re

from entailsum.prose.wordlists import any_word, word_list

TITLE_WORDS = word_list("title_words")
TWO_PLAIN_WORDS = re.compile(r" [a-z]+ [a-z]{4}")
FINITE_VERB = re.compile(
    rf"""\w\ {any_word("auxiliaries")}\s                   # the plan is ready
    | \w\ [a-z]{{2,}}ed\ (?: (?:an?|the|to|that)\s | [A-Z\d] )  # Roe closed the pier""",
    re.VERBOSE,
)
FEW_PLAIN_WORDS = 1 / 8  # of all the words
LONGEST_DECISION = 30  # characters


def is_mostly_names(text: str) -> bool:
    """Return True if a text is nearly all capitals and numbers, like a title or an address."""
    if TWO_PLAIN_WORDS.search(text):
        return False
    words = text.split()
    plain = [w for w in words if w[0].isalpha() and not w[0].isupper() and w not in TITLE_WORDS]
    return len(plain) < FEW_PLAIN_WORDS * len(words)


def has_verb(text: str) -> bool:
    """Return True if the text surely holds a finite verb. Many verbs are not recognized."""
    return bool(FINITE_VERB.search(text))


def is_decision(text: str) -> bool:
    """Return True if a short line records an outcome, such as "GRANTED" or "Motion carried"."""
    if len(text) > LONGEST_DECISION or (text.endswith(".") and not text.isupper()):
        return False
    words = [word for word in text.lower().rstrip(".").split() if word.isalpha()]
    return bool(words) and words[-1] in word_list("outcomes")


def starts_in_lower_case(text: str) -> bool:
    """Return True if the text starts with a word in lower case, unlike "eBay" or "The"."""
    return text[:1].islower() and text.split(maxsplit=1)[0].islower()
