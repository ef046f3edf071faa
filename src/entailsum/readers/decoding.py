"""Bytes to text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")  # left in text that was piped from a terminal
ISO_2022 = b"\x1b$"  # opens Japanese text whose bytes would also pass for UTF-8
SEVEN_BIT = ("utf-7", "hz", "iso2022_kr")  # so would these, so a mail's label for them comes first
STRAY_BYTES = "entailsum-stray-bytes"  # the name of our handler of decoding errors
FEW_BAD_BYTES = 3
BYTES_FOR_EACH_BAD_ONE = 5000  # a long page may have more


def decode(data: bytes, name: str, encoding: str | None = None, declared: str | None = None) -> str:
    """Return bytes as text, with ``\\n`` line ends and no byte order mark or colour codes.

    The first of these that fits is used: UTF-8, the byte order mark, the ``declared`` label (or
    with "html", the page's own), and ``encoding``. A page or a labelled text may have a few bad
    bytes, as it may in a browser. If nothing fits, a ValueError cites ``name``.
    """
    check_encoding(encoding)
    for candidate in filter(None, encodings(data, declared, encoding)):
        with suppress(UnicodeError):
            text = data.decode(candidate)
            if "\0" not in text:
                return cleaned(text)
    if declared:
        label = labelled_encoding(data, declared)
        expected = label or encoding or "utf-8"
        allowed = FEW_BAD_BYTES if label else 1  # without a label, more suggest another encoding
        if has_few_bad_bytes(data.decode(expected, "replace"), allowed):
            return cleaned(data.decode(expected, STRAY_BYTES).replace("\0", ""))
    cause = f"is not {encoding or 'UTF-8'} text"
    if b"\0" in data:
        cause = "is a binary file, or UTF-16 with no byte order mark"
    raise ValueError(
        f"{name} {cause}: save it as UTF-8 text, or name its encoding with the encoding option, "
        "such as cp1252 or utf-16-le"
    )


def check_encoding(encoding: str | None) -> None:
    """Raise an error unless this is the name of a text encoding, or None."""
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise ValueError(
            f"encoding={encoding!r} is not a text encoding: try utf-8, cp1252 or utf-16"
        ) from None


def encodings(data: bytes, declared: str | None, encoding: str | None) -> Iterator[str | None]:
    """Yield the encodings to try, in order. w3lib is imported only when it is needed."""
    if declared not in (None, "html") and labelled_encoding(data, declared) in SEVEN_BIT:
        yield labelled_encoding(data, declared)
    if ISO_2022 not in data:
        yield "utf-8"
    from w3lib.encoding import read_bom

    yield read_bom(data)[0]
    yield labelled_encoding(data, declared)
    yield encoding or "utf-8"


def labelled_encoding(data: bytes, declared: str | None) -> str | None:
    """Return the encoding that a label stands for in a browser, or with "html", the page's own."""
    from w3lib.encoding import html_body_declared_encoding, resolve_encoding

    if declared == "html":
        return html_body_declared_encoding(data)
    if not declared:
        return None
    with suppress(LookupError, ValueError):
        if codecs.lookup(declared).name in SEVEN_BIT:  # browsers have dropped these
            return codecs.lookup(declared).name
    return resolve_encoding(declared)


def has_few_bad_bytes(text: str, allowed: int) -> bool:
    """Return True if a text has stray bytes, and was not simply read in the wrong encoding."""
    bad_bytes = text.count("\ufffd") + text.count("\0")
    return bad_bytes <= max(allowed, len(text) / BYTES_FOR_EACH_BAD_ONE)


def read_stray_bytes(error: Any) -> tuple[str, int]:
    """Read a lone byte in UTF-8 as Windows-1252, as a browser does when a page has no label."""
    stray = error.object[error.start : error.end]
    is_lone = len(stray) == 1 and error.encoding == "utf-8"
    return stray.decode("cp1252", "replace") if is_lone else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, read_stray_bytes)


def cleaned(text: str) -> str:
    """Return text with ``\\n`` line ends and no byte order mark or colour codes."""
    text = COLOUR_CODE.sub("", text).replace("\ufeff", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
