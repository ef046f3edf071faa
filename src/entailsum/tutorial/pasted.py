"""The reader's own summary in a lesson, which may be as short as a few words."""

import os
from pathlib import Path, PurePath

from entailsum.documents import Document
from entailsum.readers import FORMATS
from entailsum.tutorial.lesson import find_sources


def find_texts(value: object) -> list[Path | Document]:
    """Return the files or the pasted text in a parameter, taking even a few words for text.

    A string is text if it has a line break or starts with ``**``, or if it has several words and
    neither names a file nor ends like one.
    """
    if isinstance(value, str) and not os.path.lexists(value):
        is_pattern = value.startswith(("**/", "**\\"))
        has_marks = "\n" in value or (value.startswith("**") and not is_pattern)
        is_like_path = PurePath(value).suffix.lower() in FORMATS or value.startswith(
            ("~", "/", "[")
        )
        if has_marks or (" " in value.strip() and not is_like_path):
            return [Document(value, name="pasted text")]
    return find_sources(value)
