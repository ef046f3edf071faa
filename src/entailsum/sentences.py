"""Text to sentences.

Within each block, every end mark is a candidate, judged by the word before it and the word
after it. sentencex knows each language's abbreviations. It is asked about one word at a time,
so that a quotation mark which never closes cannot swallow the rest of an article.
"""

import re
from functools import lru_cache
from itertools import filterfalse

import sentencex

from entailsum.languages import stop_words
from entailsum.prose.blocks import Span
from entailsum.prose.plain import read_text
from entailsum.prose.punctuation import CITATION_AFTER_END, END_MARKS, SURE_MARKS, is_in_brackets
from entailsum.prose.runs import UNPUNCTUATED, pieces
from entailsum.prose.wordlists import any_of, word_list
from entailsum.support.checks import MAX_SENTENCES, check_length
from entailsum.words import has_word, is_unspaced

OPENERS = word_list("openers")
LEADING = word_list("leading_abbreviations")
ABBREVIATIONS = word_list("abbreviations")
LONG_WORD = 5  # lower-case letters; such a word is an abbreviation only if our lists say so
LOOSE_LISTS = ("en", "es", "it", "nl", "da")  # in these sentencex takes "me." for Maine, and so on
NOT_AN_ABBREVIATION = "".join(
    rf"(?<!{word[-LONG_WORD:]}\.)"
    for word in sorted(LEADING | ABBREVIATIONS)
    if len(word) >= LONG_WORD
)
# The usual ends, which need no further look. ``ends_sentence`` would accept every one of them.
PLAIN_END = rf"""
    (?: (?<=[a-z]{{{LONG_WORD}}}\.) {NOT_AN_ABBREVIATION}   # after a long word,
        | (?<=\w\.) (?=["”'’]) | (?<=\w[!?]) (?=\s) )       # in a quotation, or with ! or ?
    (?= ["”'’]? \s+ ["“'‘]? [A-Z]                           # before a capital,
        (?! [^()]{{,100}}+ \) ) )                           # and not in brackets
"""
END = re.compile(  # as in: left. The    left?") She    left.[3] It
    rf"""(?P<marks> [{END_MARKS}] (?P<plain>{PLAIN_END})? (?: [!?…！？] | \ ?\.(?!\w) | \. )*+ )
    (?P<closers> (?: [”’)\]」』）] | ["'“‘«»]++(?![^\W\d]) | {CITATION_AFTER_END}
        | \s(?:[”»)]|'')(?!\w) )*+ )
    (?P<gap> \s*+ )
    (?= \W{{0,6}}+ (?P<after> \w{{0,20}}+\.? ) )  # the next word""",
    re.VERBOSE,
)
LIKE_AN_ABBREVIATION = re.compile(
    r"""[^\W\d_]                                       # an initial
    | (?:[^\W\d]{1,2}\.-?)+ [^\W\d]{1,2}               # U.S
    | [B-DF-HJ-NP-TV-Z] [b-df-hj-np-tv-xz]{1,4}        # Sgt, which has no vowel""",
    re.VERBOSE,
)
NEW_SUBJECT = re.compile(  # at 5 p.m. Crews who    in the U.K. Buyers from
    r"""(?: [ap]\.m | \bin\ the\ U\.[SK] ) \.\s+       # a time or a country
    [A-Z][a-z]+(?<![siu])(?<!day)s\ [a-z]              # and then a plural noun""",
    re.VERBOSE,
)
SPEECH_TAG = re.compile(  # Old Tom said    Tom shouted.
    rf"(?:[A-Z][\w.]*\s){{1,2}}(?:{any_of('speech_verbs')}|\w+ed(?=[.,]))\b"
)
AFTER_A_LABEL = re.compile(  # what follows the full stop in: Tab. 2    No. B-12    Wash. — July 4
    r"\W{,6}\d | (?<=No\.\s)[A-Z]+[-–]?\d | [—–]\ ", re.VERBOSE
)
ASIDE_END = re.compile(r"[^()]{0,100}(?<![.!?])\)")
CONTEXT = 80  # characters to look at before a mark
SAMPLE = 1000  # characters to look at to guess the language
GUESSED = ("en", "de", "es", "fr", "it", "nl", "pt", "ru")
LONGEST_SHORTENING = 4  # letters, in an abbreviation that no list has


def sentence_spans(text: str, language: str | None = None) -> list[Span]:
    """Return where each sentence starts and ends in a plain text, headings and the like included.

    >>> sentence_spans("Dr. Ames left. Why?")
    [(0, 14), (15, 19)]
    """
    language = language or likely_language(text)
    spans = []
    for block in read_text(text).blocks:
        at = block.start or 0
        spans += [(at + start, at + end) for start, end in split_block(block.text, language)]
    return spans


def likely_language(text: str) -> str:
    """Return the language that has the most stop words near the start. English wins a tie.

    >>> likely_language("The α and β rays; see below."), likely_language("Πού είναι το λιμάνι;")
    ('en', 'el')
    """
    words = {word for word in text[:SAMPLE].lower().split() if len(word) > 1}
    greek_words = ["ά" <= word[1] <= "ώ" for word in filterfalse(str.isascii, words)]
    if sum(greek_words) > len(words) / 2:
        return "el"
    return max(GUESSED, key=lambda code: len(words & stop_words(code)))


def split_block(text: str, language: str) -> list[Span]:
    """Return where each sentence starts and ends in one block, such as a paragraph."""
    if language == "el":
        text = text.replace(";", "?")  # the Greek question mark
    size = len(text.rstrip())
    start = len(text) - len(text.lstrip())
    spans: list[Span] = []
    for mark in END.finditer(text, start, size):
        end, following = mark.span("gap")
        if mark["plain"] is not None and end - start <= UNPUNCTUATED:
            spans.append((start, end))
        elif following == size or ends_sentence(text, start, mark, language):
            spans += as_sentences(text, start, end)
        else:
            continue
        start = following
        if len(spans) > MAX_SENTENCES:
            check_length(len(spans))
    if start < size:
        spans += as_sentences(text, start, size)
    return spans


def as_sentences(text: str, start: int, end: int) -> list[Span]:
    """Return a span as one sentence, in pieces if it runs on, or as none if it has no word."""
    if end - start > UNPUNCTUATED:
        return [(a, b) for a, b in pieces(text, start, end) if has_word(text[a:b])]
    return [(start, end)] if has_word(text[start:end]) else []


def ends_sentence(text: str, start: int, mark: re.Match[str], language: str) -> bool:
    """Return True if the sentence that began at ``start`` ends at this mark."""
    marks, _, closers, gap, after = mark.groups()
    at, following = mark.span()
    if marks[0] in SURE_MARKS:
        return not (closers and text[following] in "とっ、，,")  # 「…。」と言った
    before = text[max(start, at - CONTEXT) : at]
    if text[following] in ",;:" or not before:
        return False
    if "(" in before and is_in_brackets(before) and ASIDE_END.match(text, at):
        return ")" in closers and after[:1].isupper()  # inside brackets
    word = "" if before[-1].isspace() else before.rsplit(None, 1)[-1]
    if not gap:  # a number or an address, unless the script has no spaces or a typist dropped one
        if is_unspaced(word[-1:]) and is_unspaced(after[:1]):
            return True
        return word.isalpha() and len(word) > 2 and after in OPENERS
    if marks == "." and not closers:
        return full_stop_ends(text, start, mark, word, language)
    if after.islower():  # "Why?" she asked.
        return not closers and marks[0] in "!?" and (text[start].islower() or word.islower())
    if marks[0] in "!?":
        return not (closers and SPEECH_TAG.match(text, following))
    return bool(closers) or after != "I"  # But... I do.


def full_stop_ends(text: str, start: int, mark: re.Match[str], word: str, language: str) -> bool:
    """Return True if a lone full stop, between ``word`` and a space, ends the sentence."""
    at, following = mark.span()
    after = mark["after"]
    word = word.lstrip("\"'“‘„«([")
    is_first_word = at - start == len(word)
    if is_abbreviation(word, language):
        if word in LEADING or is_first_word:
            return False
        nearby = text[max(at - len("in the U.K"), 0) : following + CONTEXT // 4]
        return after in OPENERS or bool(NEW_SUBJECT.search(nearby))
    if after.islower():  # in text that has capitals, a short word here is an abbreviation
        if text[start].islower():
            return True
        if not word:  # text with spaces round its marks
            return "\n" in mark["gap"] or text[max(at - 1 - LONG_WORD, start) : at - 1].isalpha()
        is_number = word.isdigit()  # and 2. we mended it
        return len(word) > LONGEST_SHORTENING or (after.title() in OPENERS and not is_number)
    if word.isdigit():
        is_ordinal = language == "de" and len(word) < len("1990") and after not in OPENERS
        return not is_first_word and not is_ordinal  # im 13. Jahrhundert
    is_label = word == "no" or (len(word) <= LONGEST_SHORTENING and word.istitle())
    return not (is_label and AFTER_A_LABEL.match(text, following))


@lru_cache(maxsize=4096)
def is_abbreviation(word: str, language: str) -> bool:
    """Return True if a full stop after ``word`` may be part of the word."""
    if word in LEADING or word.lower() in ABBREVIATIONS or LIKE_AN_ABBREVIATION.fullmatch(word):
        return True
    ending = word[-LONG_WORD:]
    if len(ending) == LONG_WORD and ending.isascii() and ending.islower():
        return False
    if word in word_list("not_abbreviations") or (word.islower() and language in LOOSE_LISTS):
        return False
    return word.isalpha() and len(sentencex.segment(language, f"x {word}. Xy")) == 1
