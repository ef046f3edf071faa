"""Coherence: which other sentences a sentence needs, and which sentences read badly alone.

The rules about words know English only. Those about quotation marks and lists hold in any language.
"""

import re

import numpy as np

from entailsum.pool import Pool
from entailsum.prose.wordlists import any_word

LONGEST_PASSAGE = 4  # sentences
LONGEST_FIRST_POINT = 8  # sentences from "First," to "Second,"
STEM_LETTERS = 5  # "damaged" introduces "such damage"

# The openings and endings with which a sentence leans on the one before it.
DANGLING_OPENING = re.compile(
    rf"""
      \W* (?! Therefore | Accordingly )                         # a conclusion can be read alone
      {any_word("connectives", language="en")} (?!-)            # But it failed.
    | \W* (?! It\b | This\b | These\b )                         # these have rules of their own
      (?i: {any_word("pronouns", language="en")} | such | another | others ) (?![\w-])
    | \W* It\b                                                  # not "It is hard to say."
      (?! (?:\ is|\ was|['’]s) \ (?:\w+\ ){{1,2}} (?:to|that|for)\b )
    | \W* (?:In|On|At|By|As|After|Before|When|While|If|\w+ing)
      (?:\W+[a-z\d]\w*+){{,15}}? \W+ s?he\b                     # In 1990, she left.
    | (?:\S+\ ){{1,3}} (?: however | thus | later | that\ time
                         | (?:of|after|despite)\ that(?=,) )\b  # The plan, however, failed.
    | .* ["”’'],? \ (?:he|she|they) \ \w+ \.$                   # "We won," she said.
    """,
    re.VERBOSE,
)
# "this point" and "such damage", but not "this new report", "such as" or "in such a way"
POINTS_BACK = re.compile(
    rf"""
    \b(?: (?: [Tt]his | [Tt]hese ) \b (?! \ (?:[\w-]+\ ){{0,2}} (?i:{any_word("self_reference")}) )
        | [Tt]he\ latter\b
        | such \b (?! \ (?:as|that|an?)\b | [^,.]*\ as\b ) )
    \W* (?P<noun> \w* )
    """,
    re.VERBOSE,
)
# Figure 2 shows the gain.    The method is described below.
POINTS_AWAY = re.compile(
    r"""
      \b(?:Figure|Fig\.|Table) \ ?\d | [Tt]his\ section | (?:above|below)[.:)]
    | (?:described|discussed|mentioned|noted|shown|listed|[Ss]ee) \ (?:above|below)
    """,
    re.VERBOSE,
)
FIRST_POINT = re.compile(r"First(?:ly)?,")
SECOND_POINT = re.compile(r"Second(?:ly)?,")
VIEW = re.compile(any_word("attribution", "views", language="en"), re.IGNORECASE)
REJECTION = re.compile(any_word("rejections", language="en"))
SPOKEN = re.compile(r" [\"“'‘]?(?:I|[Mm]y|me|[Uu][mh]|[Yy]eah|[Yy]ou know)\b(?![.-]\w)")  # I, um
OPENING_WORDS = 6  # among these, "this" and "these" have nothing before them to point at
SHORT_SENTENCE = 18  # words; a longer sentence can be understood despite a late "this"


def dangles(sentence: str, language: str | None = "en") -> bool:
    """Return True if a sentence needs the one before it: it ends a quotation, or points back.

    >>> dangles("He left."), dangles("He visto el puerto.", "es"), dangles('Go home," Ann said.')
    (True, False, True)
    """
    if ends_quotation(sentence):
        return True
    return language == "en" and (bool(DANGLING_OPENING.match(sentence)) or points_back(sentence))


def ends_quotation(sentence: str) -> bool:
    """Return True if a sentence closes a quotation that it does not open."""
    if sentence.count("”") > sentence.count("“") + sentence.count("„"):
        return True
    return sentence.count('"') == 1 and any(f'{mark}"' in sentence for mark in ".,!?")


def points_back(sentence: str) -> bool:
    """Return True if "this", "these" or "such" refers to something that the sentence lacks.

    >>> points_back("The insurer will not pay for such damage.")
    True
    >>> points_back("Floods damaged the pier, and the insurer will not pay for such damage.")
    False
    """
    if sentence.endswith(":"):  # "We bought these boats:" points forward
        return False
    for found in POINTS_BACK.finditer(sentence):
        before = sentence[: found.start()].lower()
        if len(before.split()) < OPENING_WORDS:
            return True
        is_introduced = found["noun"][:STEM_LETTERS].lower() in before
        is_passing = len(sentence.split()) > SHORT_SENTENCE and not found[0].startswith("such")
        if not is_introduced and not is_passing:
            return True
    return False


def points_away(sentence: str) -> bool:
    """Return True if a sentence leaves a quotation open, or is about what a summary lacks."""
    is_open = sentence.count('"') % 2 == 1
    is_open |= sentence.count("“") > sentence.count("”") + sentence.count("„")
    return is_open or POINTS_AWAY.search(sentence) is not None


def find_passage(i: int, pool: Pool, coherent: bool = True) -> list[int]:
    """Return sentence i with all that it needs, or nothing if it cannot be made to read well.

    Without ``coherent``, the only thing that a sentence needs is the lead-in of its list.
    """
    passage = [i]
    for j in passage:  # this also visits the sentences that it appends
        is_lead_in = j in pool.lead_in[passage]
        if not is_lead_in and (pool.fragment[j] or not pool.distinct[j]):
            return []
        needed = needed_sentences(j, pool) if coherent else []
        if needed is None or points_away(pool.texts[j]):
            return []
        if pool.lead_in[j] >= 0:
            needed.append(pool.lead_in.item(j))
        passage += sorted(set(needed) - set(passage))
        if len(passage) > LONGEST_PASSAGE:
            return []
    return sorted(passage)


def needed_sentences(i: int, pool: Pool) -> list[int] | None:
    """List the sentences that sentence i needs directly. Return None if one of them is absent."""
    text = pool.texts[i]
    needed = []
    is_english = pool.language.code == "en"
    if is_english and SECOND_POINT.match(text):
        return find_point(FIRST_POINT, range(i - 1, i - LONGEST_FIRST_POINT, -1), i, pool)
    if is_english and FIRST_POINT.match(text):
        return find_point(SECOND_POINT, range(i + 1, i + LONGEST_FIRST_POINT), i, pool)
    if pool.index[i] > 0 and pool.lead_in[i] < 0 and dangles(text, pool.language.code):
        if not follows(i, pool):
            return None
        needed.append(i - 1)
    if is_english and follows(i + 1, pool) and is_rejected(text, pool.texts[i + 1]):
        needed.append(i + 1)
    return needed


def find_point(opening: re.Pattern[str], nearby: range, i: int, pool: Pool) -> list[int] | None:
    """Find the nearest sentence with this opening in the same document as sentence i."""
    for j in nearby:
        in_document = 0 <= j < len(pool) and pool.document[j] == pool.document[i]
        if in_document and opening.match(pool.texts[j]):
            return [j]
    return None


def follows(i: int, pool: Pool) -> bool:
    """Return True if sentence i comes directly after sentence i - 1, in the same section."""
    if not 0 < i < len(pool) or pool.document[i] != pool.document[i - 1]:
        return False
    step = pool.index[i] - pool.index[i - 1]  # 0 for the second clause of a sentence
    return step in (0, 1) and pool.section(i) == pool.section(i - 1)


def is_rejected(sentence: str, following: str) -> bool:
    """Return True if a sentence sets out a view, and the following one turns against it.

    >>> is_rejected("The owners argue that the dam is safe.", "But it has cracked twice.")
    True
    """
    return bool(REJECTION.match(following) and VIEW.search(sentence))


def conversational(pool: Pool) -> np.ndarray:
    """Mark the sentences that are questions or direct speech, or are about their speaker."""
    is_question_or_speech = np.array(["?" in text[-3:] or text[0] in '"“«' for text in pool.texts])
    if pool.language.code != "en":
        return is_question_or_speech
    return is_question_or_speech | [bool(SPOKEN.search(f" {text}")) for text in pool.texts]


def main_event_first(chosen: list[int], pool: Pool) -> list[int]:
    """Order the sentences by document, and put first the document quoted nearest its start."""
    earliest = {pool.document[i]: pool.index[i] for i in sorted(chosen, reverse=True)}
    return sorted(chosen, key=lambda i: (earliest[pool.document[i]], i))
