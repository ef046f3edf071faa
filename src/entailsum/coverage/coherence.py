"""Coherence: which sentences need the one before them, and which read badly alone."""

import re

import numpy as np

from entailsum.pool import Pool

CONNECTIVE = (
    "But|And|Or|Nor|So|Yet|Then|Also|Thus|Hence|However|Therefore|Moreover|Furthermore|Further,"
    "|Additionally|Instead|Still|Meanwhile|Besides|Nevertheless|Nonetheless|Otherwise|Finally"
    "|(?:Next|Second|Secondly|Third|Here),|Similarly|Likewise|Consequently|Accordingly|Indeed"
    "|Specifically|Rather|Again|Afterwards?|Following the|As (?:a result|such)|To do so"
    "|For (?:example|instance)|In (?:addition,|contrast|particular|other words|fact)|On the other"
)
ITSELF = (  # "this paper" and "this year" point at no sentence
    r"(?:\w+ )?(?:paper|article|report|study|work|review|trial|document|draft|letter|e?book|notice"
    r"|agreement|policy|order|rule|case|court|guide|manual|memo|year|quarter|month|week|morning)\b"
)
DANGLING = re.compile(
    rf"\W*(?:{CONNECTIVE}|That|Those|Such|Another|Others|They|Their|Its|His|Her|He|She)(?![\w-])"
    r"|\W*It\b(?!(?: is| was|['’]s) (?:\w+ ){1,2}(?:to|that)\b)"  # not "It is hard to say"
    r"|\W*(?:In|On|At|By|As|After|Before|When|While|If|\w+ing)(?:\W+[a-z\d]\w*+){,15}?\W+s?he\b"
    r"|(?:\S+ ){1,3}(?:however|therefore|thus|later|that time|(?:of|after|despite) that(?=,))\b"
    rf"|(?:(?:\S+ ){{,5}}|[^,]*, )\W*(?i:this(?! {ITSELF})|these|the latter)\b"
    r"|.*[\"”’'],? (?:he|she|they) \w+\.$"
)
POINTER = re.compile(
    r"\b(?:Figure|Fig\.|Table) ?\d|[Tt]his section|(?:above|below)[,.:)]"
    r"|(?:described|discussed|mentioned|noted|shown|listed|[Ss]ee) (?:above|below)"
)
SPOKEN = re.compile(r" [\"“'‘]?(?:I|[Mm]y|me|[Uu][mh]|[Yy]eah|[Yy]ou know)\b(?![.-]\w)")


def dangles(sentence: str, language: str | None = "en") -> bool:
    """Whether a sentence needs the one before it: it ends a quotation, or points back in English.

    >>> dangles("He left."), dangles("He visto el puerto.", "es"), dangles('Go home," Ann said.')
    (True, False, True)
    """
    curly = "”" in sentence and sentence.count("”") > sentence.count("“") + sentence.count("„")
    straight = sentence.count('"') == 1 and re.search(r'[.,!?]"', sentence) is not None
    return curly or straight or (language == "en" and DANGLING.match(sentence) is not None)


def with_context(i: int, pool: Pool, most: int) -> list[int]:
    """Sentence i after those that it needs, or nothing if they are absent or too many."""
    if lead_ins := pool.lead_ins_of(i):
        return [*lead_ins, i]
    for start in range(i, max(i - most, -1), -1):
        if pool.index.item(start) == 0 or not dangles(pool.texts[start], pool.language.code):
            return pool.with_lead_ins(range(start, i + 1))
        follows = pool.index[start] - pool.index[start - 1] in (0, 1)  # 0 for a second clause
        if not follows or pool.section(start) != pool.section(start - 1):
            break
    return []


def conversational(pool: Pool) -> np.ndarray:
    """Which sentences are questions or direct speech, or are about their speaker."""
    marked = np.array(["?" in text[-3:] or text[0] in '"“«' for text in pool.texts])
    english = pool.language.code == "en"
    return marked | [english and bool(SPOKEN.search(f" {text}")) for text in pool.texts]


def points_away(sentence: str) -> bool:
    """Whether a sentence leaves a quotation open, or is about something that a summary lacks."""
    is_open = sentence.count('"') % 2 == 1 or sentence.count("“") > sentence.count("”")
    may_point = any(map(sentence.__contains__, ("Fig", "Table", "section", "above", "below")))
    return is_open or (may_point and POINTER.search(sentence) is not None)  # the pattern is slow


def main_event_first(chosen: list[int], pool: Pool) -> list[int]:
    """The sentences by document, and first the documents that are quoted nearest their start."""
    earliest = {pool.document[i]: pool.index[i] for i in sorted(chosen, reverse=True)}
    return sorted(chosen, key=lambda i: (earliest[pool.document[i]], i))
