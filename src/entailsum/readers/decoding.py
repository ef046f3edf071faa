"""Bytes to text."""

import re
from collections.abc import Iterator

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")  # left in text that was piped from a terminal
ISO_2022 = b"\x1b$"  # opens Japanese text whose bytes would also pass for UTF-8


def decode(data: bytes, name: str, encoding: str | None = None, declared: str | None = None) -> str:
    """Bytes as text, with ``\\n`` line ends and no byte order mark or colour codes.

    The first of these that fits is used: UTF-8, the byte order mark, the ``declared`` label (or
    with "html", the page's own), ``encoding``. If none does, a ValueError cites ``name``.
    """
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise ValueError(
            f"encoding={encoding!r} is not a text encoding: try utf-8, cp1252 or utf-16"
        ) from None
    for candidate in filter(None, _encodings(data, declared, encoding)):
        try:
            text = data.decode(candidate)
        except UnicodeError:
            continue
        if "\0" not in text:
            text = COLOUR_CODE.sub("", text).replace("\ufeff", "")
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    cause = "is a binary file, or UTF-16 with no byte order mark"
    if b"\0" not in data:
        cause = f"is not {encoding or 'UTF-8'} text"
    raise ValueError(
        f"{name} {cause}: save it as UTF-8 text, or name its encoding with the encoding option, "
        "such as cp1252 or utf-16-le"
    )


def _encodings(data: bytes, declared: str | None, encoding: str | None) -> Iterator[str | None]:
    if ISO_2022 not in data:
        yield "utf-8"
    from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding

    yield read_bom(data)[0]
    if declared == "html":
        yield html_body_declared_encoding(data)
    elif declared and declared != "us-ascii":  # which many e-mail programs claim for anything
        yield resolve_encoding(declared)
    yield encoding or "utf-8"
