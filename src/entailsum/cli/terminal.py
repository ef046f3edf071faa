"""Printing that is safe on a terminal, where a document's text must stay text."""

import re
import sys
from typing import TextIO

# A terminal obeys these characters: with them, a document could rewrite the screen or clipboard.
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_text(text: str, stream: TextIO | None = None) -> None:
    """Print to standard output, or to ``stream``. A terminal gets control characters spelt out."""
    stream = stream or sys.stdout
    if stream.isatty():
        text = CONTROL_CHARACTER.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    print(text, file=stream, flush=True)
