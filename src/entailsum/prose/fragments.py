"""Fragments: the sentences that no summary takes by themselves."""

import numpy as np

from entailsum.prose.punctuation import COLONS, has_end_mark
from entailsum.prose.scanning import Texts
from entailsum.prose.symbols import UNKNOWN

FEWEST_WORDS = 3


def find_fragments(
    texts: list[str], lengths: np.ndarray, lead_in: np.ndarray, is_item: np.ndarray
) -> np.ndarray:
    """Return which sentences are too short, only lead into others, or have lost a character.

    An item of a list may be short, since it is printed with its lead-in. If that lead-in is missing
    or cannot be read, the item is a fragment.
    """
    is_unreadable = np.zeros(len(texts), bool)
    is_unreadable[Texts(texts).holding([UNKNOWN])] = True
    is_stranded = is_item & (lead_in < 0)
    only_leads_in = np.array([text.endswith(COLONS) for text in texts], bool)
    for item in np.flatnonzero(lead_in >= 0).tolist():
        above = lead_in.item(item)
        is_stranded[item] = is_stranded[above] or is_unreadable[above]
        only_leads_in[above] |= not has_end_mark(texts[above]) or texts[item][0].islower()
    is_short = (lengths < FEWEST_WORDS) & ~is_item
    return is_short | only_leads_in | is_unreadable | is_stranded
