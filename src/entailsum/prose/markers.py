"""The bullets and numbers that typists put before a line."""

import re

from entailsum.prose.wordlists import word_list

MONTHS = [month.title() for month in word_list("months", "de")]
AFTER_ORDINAL = "|".join(sorted([*MONTHS, *word_list("after_ordinals")]))
MARKER = re.compile(
    rf"""(?x: [•◦▪●■‣・☐☒]\s* | \d\d?、
        | (?: [-–*·] | \#{{1,6}} | \[[\ xX]\]                       # -   ##   [x]
            | \d{{1,3}} (?:\.\d\d?)* (?: \) | \.(?!\ (?:{AFTER_ORDINAL})\b) )  # 2)   2.1.
            | \(\d\d?\) | \(? (?:[a-z]|[ivx]{{2,4}}) \)\.?          # (2)   (b)   iv)
            | (?:[a-i]|[ivx]{{2,4}}|[IVX]{{2,4}}) \. (?!\s\w\.)     # b.   IV.   but not a. m.
        ) \s+
    ){{1,3}}"""
)


def marker_of(line: str) -> str:
    """Return the marker that opens a line, with the space after it, or "" if there is none.

    >>> marker_of("(b) Dry socks"), marker_of("3. Oktober ist frei"), marker_of("+ x = 20")
    ('(b) ', '', '')
    """
    found = MARKER.match(line)
    return found[0] if found else ""


def numbering_goes_on(marker: str, text: str) -> bool:
    """Return True if the next marker of the series stands inside the text, as (2) after (1)."""
    label = marker.strip("(). \t")
    if not label.isalnum():
        return False
    following = [str(int(label) + 1)] if label.isdecimal() else [chr(ord(label[-1]) + 1), "ii"]
    markers = {marker.strip().replace(label, other) for other in following}
    return not markers.isdisjoint(text.split()[1:])
