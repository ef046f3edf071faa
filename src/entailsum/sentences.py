"""Text to sentences.

Within each block, every end mark is a candidate, judged by the word before it and the word
after it. sentencex knows each language's abbreviations. It is asked about one word at a time,
so that a quotation mark which never closes cannot swallow the rest of an article.
"""

import re
from functools import lru_cache

import sentencex

from entailsum.languages import Language
from entailsum.prose.layout import OPENERS, Span, pieces
from entailsum.prose.plain import read_text
from entailsum.support.checks import check_length

SURE_MARKS = "。！？｡।॥؟۔։።፧။។"  # these never mark an abbreviation, and need no space after them
END = re.compile(
    rf"""(?P<marks> [.!?…．{SURE_MARKS}] (?: [!?…！？] | \ ?\.(?!\w) | \.)*+ )
    (?P<closers> (?: [”’)\]」』）⁰¹²³⁴-⁹] | ["'“‘«»]++(?!\w) | \[\d[\d,–\ -]*\]
        | \s(?:[”»)]|'')(?!\w) )*+ )
    (?P<gap> \s*+ ) (?= \W{{0,6}}+ (?P<after> \w{{0,20}}+\.? ) )""",
    re.VERBOSE,
)
# The usual case, found quickly: a full stop between a longer word and a capital, not in brackets.
PLAIN_END = re.compile(r'(?<=[a-z]{5})(?<!approx|Messrs)\.\s+["“]?[A-Z](?![^()]{,100}+\))')
# Abbreviations that lead into the next word, and others that sentencex lacks.
LEADING = re.compile(
    r"[Mm]rs?|Ms|MRS?|Mme|Mlle|(?i:dr|prof|vs|cf|viz|e\.g|i\.e|vgl|bzw|bijv|dhr|sig|dott)|v|им|डॉ"
)
ABBREVIATION = re.compile(
    r"[^\W\d_]|(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}|[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{1,4}"
    r"|(?i:approx|incl|excl|dept|govt|univ|assoc|eqn?|figs?|resp|pp|vol|ca)|al|प्रो"
)
LOOSE_LISTS = ("en", "es", "it", "nl", "da")  # in these sentencex takes "me." for Maine, and so on
# A time or a country, and then a plural noun: "at 5 p.m. Crews who", "in the U.K. Buyers from".
NEW_SUBJECT = re.compile(r"(?:[ap]\.m|\bin the U\.[SK])\.\s+[A-Z][a-z]+(?<![siu])(?<!day)s [a-z]")
SPEECH_TAG = re.compile(
    r"(?:[A-Z][\w.]*\s){1,2}(?:said|says|ask(?:s|ed)|cried|recall(?:s|ed)|remembers|wr[io]tes?"
    r"|wonders|exclaims|replies|\w+ed(?=[.,]))\b"
)
NUMBER = re.compile(r"\W{,6}\d|(?<=No\.\s)[A-Z]+[-–]?\d")
ASIDE_END = re.compile(r"[^()]{0,100}(?<![.!?])\)")
CONTEXT, SAMPLE = 80, 1000  # characters to look at: before a mark, and to guess the language
GUESSED = ("en", "de", "es", "fr", "it", "nl", "pt", "ru")
GREEK_WORD = re.compile(r"[ά-ώ]{2}")


def sentence_spans(text: str, language: str | None = None) -> list[Span]:
    """Where each sentence starts and ends in a plain ``text``, headings and the like included.

    >>> sentence_spans("Dr. Ames left. Why?")
    [(0, 14), (15, 19)]
    """
    language = language or likely_language(text)
    blocks = [(block.start or 0, block.text) for block in read_text(text).blocks]
    return [(at + a, at + b) for at, block in blocks for a, b in split_block(block, language)]


def likely_language(text: str) -> str:
    """The language whose stop words are most frequent near the start; English wins a tie.

    >>> likely_language("The α and β rays; see below."), likely_language("Πού είναι το λιμάνι;")
    ('en', 'el')
    """
    words = [word for word in text[:SAMPLE].lower().split() if len(word) > 1]
    if words.count("the") > len(words) / 25:  # the usual case, found quickly
        return "en"
    if 2 * sum(map(bool, map(GREEK_WORD.match, words))) > len(words):
        return "el"
    return max(GUESSED, key=lambda code: sum(map(Language(code).stops().__contains__, words)))


def split_block(text: str, language: str) -> list[Span]:
    """Where each sentence starts and ends in one block, such as a paragraph."""
    text = text.replace(";", "?") if language == "el" else text  # the Greek question mark
    spans: list[Span] = []
    start = len(text) - len(text.lstrip())
    for mark in END.finditer(text):
        is_sure = mark.end() == len(text) or PLAIN_END.match(text, mark.start())
        if is_sure or ends_sentence(text, start, mark, language):
            spans += pieces(text, start, mark.start("gap"))
            start = mark.end()
            check_length(len(spans))
    return spans + pieces(text, start, len(text.rstrip())) if start < len(text) else spans


def ends_sentence(text: str, start: int, mark: re.Match[str], language: str) -> bool:
    """Whether the sentence that began at ``start`` ends at this mark."""
    marks, closers, gap, after = mark.groups()
    at, following = mark.span()
    if marks[0] in SURE_MARKS:
        return not (closers and text[following] in "とっ、，,")  # 「…。」と言った
    before = text[max(start, at - CONTEXT) : at]
    if text[following] in ",;:" or not before:
        return False
    if "(" in before and before.rfind("(") > before.rfind(")") and ASIDE_END.match(text, at):
        return ")" in closers and after[:1].isupper()  # inside brackets
    word = before.rsplit(None, 1)[-1] if not before[-1].isspace() else ""
    if not gap:  # a number or an address, unless the typist dropped a space
        unspaced_script = min(word[-1:], after[:1]) >= "\u3040" and not word[-1].isdigit()
        return unspaced_script or (word.isalpha() and len(word) > 2 and after in OPENERS)
    if marks != "." or closers:
        if after.islower():  # "Why?" she asked.
            return not closers and marks[0] in "!?" and (text[start].islower() or word.islower())
        if marks[0] in "!?":
            return not (closers and SPEECH_TAG.match(text, following))
        return bool(closers) or after != "I"  # But... I do.
    word = word.lstrip("\"'“‘„«([")
    if is_abbreviation(word, language):
        opens = after in OPENERS or NEW_SUBJECT.search(text, at - len("in the U.K"), following + 20)
        return bool(opens) and not LEADING.fullmatch(word) and word != before
    if after.islower():  # in text that has capitals, a short word here is an abbreviation
        if not word:  # text with spaces round its marks
            return text[start].islower() or "\n" in gap or before[-6:-1].isalpha()
        return len(word) > 4 or text[start].islower() or after.title() in OPENERS
    if word.isdigit():  # im 13. Jahrhundert
        return word != before and (language != "de" or len(word) > 3 or after in OPENERS)
    is_label = word == "no" or (len(word) < 5 and word.istitle())  # Tab. 2, No. B-12
    return not (is_label and NUMBER.match(text, following))


@lru_cache(maxsize=4096)
def is_abbreviation(word: str, language: str) -> bool:
    """Whether a full stop after ``word`` may be part of the word."""
    if LEADING.fullmatch(word) or ABBREVIATION.fullmatch(word):
        return True
    if word in ("No", "May", "Miss", "mich", "mag") or (word.islower() and language in LOOSE_LISTS):
        return False
    return word.isalpha() and len(sentencex.segment(language, f"x {word}. Xy")) == 1
