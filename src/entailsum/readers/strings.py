"""A ``str`` is always a text. One that was meant as a path or an address gets a clear error."""

import os
import re

from entailsum.readers.formats import FORMATS

LONGEST_PATH = 1000  # characters
MOST_WORDS_IN_NAME = 5
URL_OPENINGS = ("http://", "https://", "ftp://", "file://", "www.")
ONE_WORD_PATH = re.compile(r"[!-~]*[/\\][!-~]*|[!-~]+\.[a-z]{2,4}")  # reports/q3, or q3.xlsx


def check_is_text(text: str) -> None:
    """Refuse a str that is a URL or a path, which would come back as its own summary."""
    if len(text) > LONGEST_PATH or "\n" in text:
        return
    lower = text.lower()
    words = len(text.split())
    if words == 1 and lower.startswith(URL_OPENINGS):
        raise ValueError(f"{text!r} is a URL, and nothing is downloaded: save it and pass its Path")
    if os.path.exists(text):  # noqa: PTH110 (Path.exists raises if the name is too long)
        raise ValueError(f"{text!r} names a file, but a str is read as text; pass Path({text!r})")
    is_file_name = words <= MOST_WORDS_IN_NAME and lower.endswith(tuple(FORMATS))
    if is_file_name or ONE_WORD_PATH.fullmatch(lower):
        raise ValueError(
            f"{text!r} looks like a path, and does not exist; pass a Path to read a file, "
            "or Document(text) to summarize these very words"
        )
