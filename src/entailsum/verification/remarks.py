"""The words with which a summary frames its claims: plain labels, greetings and offers of help.

Words are taken for framing only if they are on a list, so whatever else is said gets checked.
"""

import re

from entailsum.prose.wordlists import any_word, word_list
from entailsum.words import tokenize

FRAMING_WORD = any_word("framing", "framing_links", "presentations")
PRESENTATION = re.compile(any_word("presentations"), re.IGNORECASE)
FRAME = re.compile(  # as in: Sure! Based on the text, here are the 2 key points:
    rf"""(?: (?: {FRAMING_WORD.replace(" ", "[ ]")} | \d+ (?=[ -]{any_word("framing")}) )
             (?: [\s,:;!.'’-]+ | $ ) )+""",
    re.IGNORECASE | re.VERBOSE,
)
ATTRIBUTION = re.compile(  # as in: Additionally, the article also notes that
    r"""(?: \w+, [ ] )? the [ ] (?: passage | text | article | document ) [ ] (?: also [ ] )?
    (?: states | says | mentions | notes ) [ ] that [ ]""",
    re.IGNORECASE | re.VERBOSE,
)
OFFER = re.compile(any_word("offers"), re.IGNORECASE)
FURTHER_CLAUSE = re.compile(rf"[:;—–]| - |{any_word('clause_openers')}", re.IGNORECASE)


def is_plain_label(text: str) -> bool:
    """Return True if a label only says what kind of thing follows.

    >>> is_plain_label("Key points"), is_plain_label("Safe for children")
    (True, False)
    """
    framing = word_list("framing") | word_list("framing_links")
    return framing.issuperset(tokenize(text))


def statement_in(sentence: str) -> str:
    """Return what a sentence states, without any remark to the reader. It may be nothing.

    >>> statement_in("Sure! Here is a summary of the text:"), statement_in("Let me know if so.")
    ('', '')
    >>> statement_in("Here are the key points: the firm is bankrupt.")
    'the firm is bankrupt.'
    """
    offer = OFFER.match(sentence.lstrip("¿¡"))
    if offer:
        return _after_offer(sentence, offer.end())
    frame = FRAME.match(sentence.lstrip("¡"))
    if not frame or not PRESENTATION.search(frame[0]):
        attribution = ATTRIBUTION.match(sentence)
        return sentence[attribution.end() :] if attribution else sentence
    if frame.end() == len(frame.string):
        return ""
    remark, colon, _ = frame[0].rpartition(":")
    if colon:
        return frame.string[len(remark + colon) :].strip()
    names_itself = not word_list("framing").isdisjoint(tokenize(frame[0]))
    return frame.string[frame.end() :] if names_itself else sentence


def _after_offer(sentence: str, start: int) -> str:
    """Return any clause that follows an offer of help and says something of its own."""
    opener = FURTHER_CLAUSE.search(sentence, start)
    clause = sentence[opener.end() :].strip() if opener else ""
    is_about_reader = not word_list("addressees").isdisjoint(tokenize(clause))
    return "" if is_plain_label(clause) or is_about_reader or OFFER.match(clause) else clause
