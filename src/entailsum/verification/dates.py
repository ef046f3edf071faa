"""Dates and quarters in one written form, so that a model need not know that two forms agree."""

import re
from datetime import date

from babel import UnknownLocaleError
from babel.dates import format_date

NUMERIC_DATE = re.compile(
    r"""(?<![\w./-])
    (?: (?P<year>\d{4}) - (?P<month>\d\d) - (?P<day>\d\d)                  # 2026-09-30
      | (?P<first>\d\d?) (?P<mark>[./]) (?P<second>\d\d?) (?P=mark) (?P<last>\d{4})  # 30.9.2026
    ) (?![\w/-])""",
    re.VERBOSE,
)
QUARTER = re.compile(r"\bQ([1-4])\b")
ORDINALS = ("first", "second", "third", "fourth")
MONTHS = 12


def with_dates_in_words(text: str, language: str) -> str:
    """Return the text with each date's month by name, and with "Q3" spelt out in English.

    >>> with_dates_in_words("Q3 ended on 2026-09-30, not 3/4/2026.", "en")
    'third quarter ended on September 30, 2026, not 3/4/2026.'
    """
    if language == "en":
        text = QUARTER.sub(lambda found: f"{ORDINALS[int(found[1]) - 1]} quarter", text)
    return NUMERIC_DATE.sub(lambda found: _in_words(found, language), text)


def _in_words(found: re.Match[str], language: str) -> str:
    if found["year"]:
        year, month, day = map(int, found.group("year", "month", "day"))
    else:
        day, month, year = map(int, found.group("first", "second", "last"))
        if month > MONTHS:
            day, month = month, day
        elif found["mark"] == "/" and language == "en" and day <= MONTHS and day != month:
            return found[0]  # Britain and America read it differently
    try:
        return format_date(date(year, month, day), "long", language)
    except (ValueError, UnknownLocaleError):
        return found[0]
