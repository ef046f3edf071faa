"""What the lines that frame a message look like: greetings, sign-offs, headers and notices."""

import re

from entailsum.prose.punctuation import COLONS, has_end_mark
from entailsum.prose.wordlists import word_list
from entailsum.sentences import sentence_spans
from entailsum.words import count_words, is_unspaced

SHORT_LINE = 6  # words in a greeting such as "Dear Ben and Cy Wu,"
SHORTEST_LINE = 2  # words in one such as "Hi Ben" or "Good morning,"
LONGEST_FRAME = 200  # characters in a separator or a "wrote:" line
LEAST_LEGAL_TERMS = 2
MANY_LEGAL_TERMS = 4
FOOTER_LISTS = ("this_message", "legal_footers", "mail_footers", "footer_openings", "footer_words")
SENTENCE_WORDS = 3
UNPUNCTUATED_WORDS = 6
LEAST_SIGNS_OF_HEADERS = 2  # among a subject, a date and an address
DIGITS_IN_STAMP = 7  # as in "5/4/26 9:30"; people leave out the year or the time
HEADER = re.compile(r"\s*\*?(?P<name>[\w-]+)\*?\s?[:：](?P<value>.*)")  # From: Ann, or *De :* Ann


def phrases_in(text: str, name: str) -> list[str]:
    """Return the phrases of a word list that a text holds."""
    plain = " ".join(text.lower().split())
    return [phrase for phrase in word_list(name) if phrase in plain]


def is_greeting(line: str) -> bool:
    """Return True for a line such as "Dear Ben,"."""
    words = line.lower().split()
    if not 0 < len(words) <= SHORT_LINE or is_sign_off(line):
        return False
    opens = words[0].strip(",!") in word_list("greetings")
    if len(words) <= SHORTEST_LINE:
        return opens or line.endswith(",")
    return opens and line.endswith((",", ":"))


def is_sign_off(line: str) -> bool:
    """Return True for a line such as "Best regards,", or the dashes above a signature."""
    words, _, name = line.partition(",")
    is_signed = all(word[0].isupper() for word in name.split())  # as in "Thanks, Ann"
    is_known = words.lower().strip(" .!") in word_list("sign_offs")
    return line.strip() == "--" or (is_known and is_signed)


def is_separator(line: str) -> bool:
    """Return True for a line such as "-----Original Message-----" or "Begin forwarded message:"."""
    is_marked = line.startswith("--") or line.endswith(COLONS)
    if not is_marked or len(line) > LONGEST_FRAME:
        return False
    words = line.lower().lstrip("- ")
    return words.startswith(tuple(word_list("forward_lines") | word_list("reply_lines")))


def is_attribution(text: str) -> bool:
    """Return True for a line such as "On 4 May, Ben wrote:"."""
    is_short = text.endswith(COLONS) and len(text) <= LONGEST_FRAME
    return is_short and bool(phrases_in(text, "wrote"))


def is_dated(text: str) -> bool:
    """Return True if an attribution has an address, or a full date and time, as from a program."""
    has_address = any("@" in word.strip("@") for word in text.split())
    return has_address or sum(map(str.isdigit, text)) >= DIGITS_IN_STAMP


def is_headers(text: str) -> bool:
    """Return True for the headers of an earlier message, but not a journey's or a memo's."""
    if not HEADER.match(text):
        return False
    fields = filter(None, map(HEADER.match, text.split("\n")))
    values = {field["name"].lower(): field["value"] for field in fields}
    senders = [values[name] for name in word_list("sender_headers") if name in values]
    has_subject = not word_list("subject_headers").isdisjoint(values)
    if not senders or senders[0].lstrip()[:1].isdigit():  # "From: 9:00" names a time
        return False
    others = values.keys() - word_list("sender_headers") - word_list("subject_headers")
    has_date = any(sign.isdigit() for name in others for sign in values[name])
    has_address = "@" in senders[0]
    return sum([has_subject, has_date, has_address]) >= LEAST_SIGNS_OF_HEADERS


def is_legal_notice(text: str) -> bool:
    """Return True for a paragraph that speaks of the message itself in several legal terms."""
    about_itself = bool(phrases_in(text, "this_message"))
    return about_itself and len(phrases_in(text, "legal_footers")) >= LEAST_LEGAL_TERMS


def is_like_footer(text: str) -> bool:
    """Return True if a paragraph has a phrase that servers and mailing lists add."""
    openings = tuple(word_list("footer_openings"))
    pieces = text.lower().replace(". ", "\n").split("\n")
    has_opening = any(piece.lstrip("-*[( ").startswith(openings) for piece in pieces)
    return has_opening or bool(phrases_in(text, "mail_footers"))


def is_all_formula(text: str) -> bool:
    """Return True if a paragraph is thick with legal terms, or each sentence has a footer's words.

    A sender who asks for confidence and then gives the news has written neither.
    """
    if len(phrases_in(text, "legal_footers")) >= MANY_LEGAL_TERMS:
        return True
    line = " ".join(text.split())
    sentences = [line[start:end] for start, end in sentence_spans(line)]
    return all(any(phrases_in(sentence, name) for name in FOOTER_LISTS) for sentence in sentences)


def is_sentence(text: str) -> bool:
    """Return True if a text reads as a sentence, and not as names, titles and numbers."""
    if is_unspaced(text):
        return has_end_mark(text)
    words = [word for word in text.split() if word[0].isalpha() and not {"@", "/"} & set(word)]
    plain = sum(not word[0].isupper() for word in words)
    if has_end_mark(text) or text.endswith(COLONS):
        return count_words(text) >= SENTENCE_WORDS and plain >= len(words) / 3 > 0
    return plain >= UNPUNCTUATED_WORDS and plain > len(words) / 2
