"""Text that runs on without punctuation, such as automatic captions, cut into pieces."""

import re

from entailsum.prose.blocks import Span
from entailsum.words import has_word

PAUSE = re.compile(r"[,;.!?](?!\w)|[，、；。،]")
PIECE = re.compile(  # about 10 to 30 words
    r"""\S.{0,159}$                                   # all that is left
    | \S.{60,160}? (?: [,;\u0e01-\u0e5b](?=\s) | [，、；]  # up to a pause, or a space in Thai
        | (?=\s(?:and|but|so|then|because|okay|now|if|when)\s) )
    | \S.{0,160}(?=\s) | \S.{0,160}(?!\W) | \S+       # or else wherever it can be cut""",
    re.DOTALL | re.VERBOSE,
)
UNPUNCTUATED = 300  # characters that a sentence may have with no pause
PER_PAUSE = 500  # characters more, for each comma or the like
LONGEST = 2000  # characters


def pieces(text: str, start: int, end: int) -> list[Span]:
    """Return the span as it is, or in pieces if it is too long to be one sentence."""
    pauses = len(PAUSE.findall(text, start, end))
    if end - start <= min(UNPUNCTUATED + PER_PAUSE * pauses, LONGEST):
        return [(start, end)]
    found = [piece for piece in PIECE.finditer(text, start, end) if has_word(piece[0])]
    return [(piece.start(), piece.start() + len(piece[0].rstrip())) for piece in found]
