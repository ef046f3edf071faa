"""Numbers as a reader takes them: "$4.18 million" is 4,180,000, and so is "about 4.2 million"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from text_to_num import alpha2digit

from entailsum.prose.wordlists import any_word, word_list

SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SPELT_LANGUAGES = ("en", "de", "es", "fr", "pt")  # in which text2num reads number words
BOUNDS = ("just_over", "just_under")
HEDGES = ("roughly", *BOUNDS)  # each is the name of a word list
MOST_ROUNDING = Decimal("0.1")  # of its size, by which a rounded number may differ from the true
MOST_UNDERSTATEMENT = Decimal("0.25")  # the same, after "more than" or "less than"
NUMBER = r"""(?<![\d.,])
    (?P<digits> \d{1,3} (?: [ \u00a0\u202f'’] \d{3} (?!\d) )+ (?: [.,]\d+ )?  # 4 180 000
              | \d+ (?: [.,]\d+ )*                                            # 4,180,000.50
              | (?<!\w) \.\d+ )                                               # .05"""
TIME_OR_DECADE = re.compile(  # these have other forms that only the model can match
    r"""\b \d\d? (?: :\d\d | (?:\.\d\d)? [ ]? [ap]\.?m\b )  # 15:00 or 3pm
    | \b \d+0 ['’]? s \b                                    # the 1960s""",
    re.IGNORECASE | re.VERBOSE,
)
SPACE_IN_NUMBER = re.compile(r"(?<=\d[.,]) (?=\d)")  # "1, 500", as tokenized text has it


@dataclass(frozen=True)
class Amount:
    """A number in a text.

    Attributes:
        text: its digits and any scale word, as written.
        values: what it may stand for. "1.200" has two readings in some languages.
        start: where it starts in the text.
        hedge: the word list of the hedge before it, such as "roughly"; or "".
        hedge_span: where that hedge stands in the text.
    """

    text: str
    values: tuple[Decimal, ...]
    start: int = 0
    hedge: str = ""
    hedge_span: tuple[int, int] = (0, 0)

    def equals(self, other: "Amount") -> bool:
        """Return True if the two may stand for the same value."""
        return any(value in other.values for value in self.values)

    def rounds(self, other: "Amount") -> bool:
        """Return True if a careful writer could have written this for the exact ``other``."""
        return any(self._rounds(value, exact) for value in self.values for exact in other.values)

    def agrees(self, other: "Amount") -> bool:
        """Return True if this is the other amount, exactly or rounded."""
        return self.equals(other) or self.rounds(other)

    def _rounds(self, value: Decimal, exact: Decimal) -> bool:
        # After a hedge, final zeros are rounding too: "about 1,200" may be 1,230.
        last_digit = (value.normalize() if self.hedge else value).as_tuple().exponent
        step = Decimal(10) ** int(last_digit)
        if self.hedge == "just_over":
            return 0 <= exact - value <= min(step, value * MOST_UNDERSTATEMENT)
        if self.hedge == "just_under":
            return 0 <= value - exact <= min(step, value * MOST_UNDERSTATEMENT)
        return abs(value - exact) <= min(step / 2, value * MOST_ROUNDING)


@cache
def _amount_pattern(language: str) -> re.Pattern[str]:
    hedges = "|".join(f"(?P<{name}>{any_word(name, language=language)})" for name in HEDGES)
    scales = sorted(_scale_words(language), key=len, reverse=True)
    # One letter is a scale only where it touches the number: "$5m", but not "5 m of rope".
    forms = [re.escape(word) if len(word) == 1 else f" ?{re.escape(word)}" for word in scales]
    scale = f"(?P<scale>{'|'.join(forms) or '(?!)'})(?![a-zà-ÿа-я])"
    currency = r"[^\w\s]{0,2} ?"
    return re.compile(f"(?:(?:{hedges}) {currency})?(?x:{NUMBER}\n)(?:{scale})?", re.IGNORECASE)


@cache
def _scale_words(language: str) -> dict[str, int]:
    return {word: size for name, size in SCALES.items() for word in word_list(name, language)}


def find_amounts(text: str, language: str, unit: int = 1) -> list[Amount]:
    """Return the numbers that a text writes in digits.

    A number with no scale word may also be in ``unit``, as in a table that is "in millions".

    >>> [amount.values for amount in find_amounts("$4.18 million, or 1,200 each", "en")]
    [(Decimal('4.18E+6'),), (Decimal('1200'),)]
    """
    if not any(map(str.isdigit, text)):
        return []
    amounts = []
    for found in _amount_pattern(language).finditer(text):
        word = (found["scale"] or "").strip().lower()
        scale = _scale_words(language).get(word, 1)
        scales = {scale}
        if not word:
            scales.add(unit)
        elif len(word) == 1:
            scales.add(1)  # "100m" may be metres
        readings = _readings(found["digits"], language)
        values = tuple(value.scaleb(len(str(s)) - 1) for s in sorted(scales) for value in readings)
        hedge = next((name for name in HEDGES if found[name]), "")
        start = found.start("digits")
        span = found.span(hedge) if hedge else (start, start)
        amounts.append(Amount(text[start : found.end()], values, start, hedge, span))
    return amounts


def _readings(digits: str, language: str) -> list[Decimal]:
    """Return the values that digits with commas, stops or spaces among them may have."""
    groups = re.split(r"\D", digits)
    marks = re.findall(r"\D", digits)
    as_whole = Decimal("".join(groups))
    if not marks:
        return [as_whole]
    as_fraction = Decimal(f"{''.join(groups[:-1])}.{groups[-1]}")
    if len(set(marks)) > 1:  # 1,234.5 or 1.234,5
        return [as_fraction]
    could_be_whole = len(groups[-1]) == 3 and groups[0] not in ("", "0")
    if len(marks) > 1 or marks[0] not in ".,":
        return [as_whole]
    if not could_be_whole:
        return [as_fraction]
    if language == "en":
        return [as_whole if marks == [","] else as_fraction]
    return [as_whole, as_fraction]


def spelt_amounts(text: str, language: str) -> list[Amount]:
    """Return the numbers that a text spells out, such as "thirty-one"."""
    if language not in SPELT_LANGUAGES:
        return []
    without_digits = _amount_pattern(language).sub(";", text) if re.search(r"\d", text) else text
    return find_amounts(alpha2digit(without_digits, language), language)


def source_amounts(text: str, language: str, unit: int = 1) -> list[Amount]:
    """Return every number that a sentence of the source may be read to hold."""
    amounts = find_amounts(text, language, unit) + spelt_amounts(text, language)
    if SPACE_IN_NUMBER.search(text):
        amounts += find_amounts(SPACE_IN_NUMBER.sub("", text), language, unit)
    if re.search(r"\d \d", text):  # the cells of a table, which only look like one number
        amounts += find_amounts(text.replace(" ", "  "), language, unit)
    return amounts


def claimed_amounts(claim: str, language: str) -> list[Amount]:
    """Return the claim's numbers, without times, decades and the digits in names such as "B12"."""
    times = [range(*found.span()) for found in TIME_OR_DECADE.finditer(claim)]
    return [
        amount
        for amount in find_amounts(claim, language)
        if not re.search("[A-Za-z]", claim[amount.start - 1 : amount.start])
        and not any(amount.start in time for time in times)
    ]


def stated_unit(text: str, language: str) -> int | None:
    """Return the unit that a text sets for the tables after it, as "(in millions)" does."""
    found = re.search(r"(?i)\b(?:in|en) (\w{3,})\b", text)
    return _scale_words(language).get(found[1].lower()) if found else None


def in_source_form(claim: str, amounts: list[Amount], language: str) -> str:
    """Return the claim with each number written as the first of ``amounts`` that it agrees with.

    The model then has only to judge whether that number belongs to that fact.

    >>> in_source_form("It was over $4 million.", find_amounts("$4,180,000", "en"), "en")
    'It was $4,180,000.'
    """
    for own in reversed(claimed_amounts(claim, language)):
        if any(own.text == other.text for other in amounts):
            continue
        equal = [other for other in amounts if own.equals(other)]
        # "Over 60" in the source may be a limit, which "over 50" does not round.
        exact = [other for other in amounts if other.hedge not in BOUNDS]
        agreeing = equal or [other for other in exact if own.rounds(other)]
        if agreeing:
            claim = claim[: own.start] + agreeing[0].text + claim[own.start + len(own.text) :]
        if agreeing and not equal and own.hedge:
            hedge_start, hedge_end = own.hedge_span
            claim = claim[:hedge_start] + claim[hedge_end:].lstrip()
    return claim
