"""The time stamps and names that programs put before each turn of a transcript or a chat."""

import re
from dataclasses import dataclass

from entailsum.prose.speakers import SPEAKER_NAME, is_name

CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"  # 1:02:03  9:05 AM
SPOKEN_TIME = r"(?:\d+\ (?:hour|minute|second)s?,?\ ?){1,3}"  # 1 minute 5 seconds
STAMP = rf"""(?:
    \[ \d+\.\d+s \s*->\s* \d+\.\d+s \] |                            # [0.00s -> 8.00s]
    [\[(]? {CLOCK} \s*-+>\s* {CLOCK} [\])]?                           # [00:00.000 --> 00:08.000]
    | \d+:\d\d {SPOKEN_TIME} | {SPOKEN_TIME} (?:{CLOCK})?             # 0:033 seconds
    | [\[(] {CLOCK} [\])] | {CLOCK} (?!\w)
)"""
DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}"
CHAT_LINE = re.compile(  # 04/05/2026, 10:00 - Ann Roe: Hello    [10:00, 4.5.26] Ann: Hello
    rf"""\W{{,2}} (?P<date>{DATE},?\s+)? (?P<stamp>{CLOCK})
    (?(date) | ,\s{DATE} )                                # the date, unless it came first
    (?:\]|\s[-–])\s
    (?: (?P<name>[^:]{{1,40}}) :\s )?""",
    re.VERBOSE,
)
NAME_AND_STAMP = re.compile(  # Ann Roe  0:10    Ann Roe (00:10): Hello    [Ann Roe] 10:02:03
    rf"""\[? (?P<name> [^\W\d][^\d\t\[\]]{{,50}}? (?:\ \d\d?)?? ) \]? \s+
    (?P<stamp>{STAMP}) (?: :?\s*$ | (?<=[\])]):\s )""",
    re.VERBOSE,
)
STAMP_AND_NAME = re.compile(  # 0:10    [00:10] Hello    00:00:10 Ann Roe: Hello
    rf"""(?P<stamp>{STAMP}) \s* (?:[-–]\s+)?
    (?: (?P<sent>From\s+)? \[? (?P<name>{SPEAKER_NAME}) \]?
        (?(sent) \s+to\s[^:]{{1,50}} )                    # From Ann Roe to Everyone:
        \ ?: (?:\s+|$) )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Stamp:
    """What opens a line of a transcript: the time, any name, and the ``length`` of the two."""

    time: str
    name: str
    length: int
    is_alone: bool  # no speech follows on its line
    is_chat: bool


def read_stamp(line: str) -> Stamp | None:
    """Return the time and name that open a line, if it opens with a time stamp.

    >>> read_stamp("Ann Roe  0:10").name, read_stamp("We leave at 10:30")
    ('Ann Roe', None)
    """
    found = CHAT_LINE.match(line) or STAMP_AND_NAME.match(line)
    if not found:
        found = NAME_AND_STAMP.match(line)
        if not found or not is_name(found["name"]):
            return None
    name = (found["name"] or "").strip("~\u200e\u202a\u202c\u202f ")
    is_alone = found.end() == len(line)
    return Stamp(found["stamp"], name, found.end(), is_alone, found.re is CHAT_LINE)


def count_times(text: str) -> int:
    """Return how many times, such as 0:10 or 8.00s], a text holds anywhere."""
    clocks = sum(piece[:1].isdecimal() for piece in text.split(":")[1:])
    return clocks + sum(piece.endswith("s") for piece in text.split("]")[:-1])
