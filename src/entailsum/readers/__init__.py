"""Files to blocks of text. A format's library is imported when a file of that format is read.

``formats`` decides what a file is. The module that is named for that format reads it, and
``prose.selection`` then chooses the blocks that may enter a summary.
"""

from importlib import import_module
from pathlib import Path

from entailsum.prose.blocks import Content
from entailsum.prose.selection import select
from entailsum.readers.decoding import decode
from entailsum.readers.folders import list_files
from entailsum.readers.formats import FORMATS, MAX_MEGABYTES, TABLES, check_size, find_format
from entailsum.readers.strings import check_is_text

__all__ = [
    "FORMATS",
    "MAX_MEGABYTES",
    "TABLES",
    "check_is_text",
    "decode",
    "list_files",
    "read_bytes",
    "read_content",
    "read_file",
]


def read_file(path: Path, encoding: str | None = None, notes: list[str] | None = None) -> str:
    """Return a file's prose, with a blank line between its blocks. Plain text comes back as it is.

    A file that cannot be read raises a ValueError. If only a part cannot be read, a message about
    it is added to ``notes``.
    """
    content = read_content(read_bytes(path), str(path), encoding)
    if notes is not None:
        notes += content.notes
    return content.text


def read_bytes(path: Path) -> bytes:
    """Return a file's bytes, unless the file is too large for its format."""
    check_size(path.stat().st_size, FORMATS.get(path.suffix.lower(), "text"), str(path))
    return path.read_bytes()


def read_content(data: bytes, name: str, encoding: str | None = None) -> Content:
    """Read a file's bytes in their format, and select the blocks that may enter a summary."""
    kind = find_format(data, name) if data else "text"
    check_size(len(data), kind, name)
    content = select(read_format(kind, data, name, encoding), name)
    if name.lower().endswith(TABLES):
        advice = "For a summary of each row, use the command's --column."
        content.notes.append(f"{name} is a table, and was read as one text. {advice}")
    return content


def read_format(kind: str, data: bytes, name: str, encoding: str | None) -> Content:
    """Call the reader of one format, such as ``read_docx`` in the module ``docx``."""
    module = "entailsum.prose.plain" if kind == "text" else f"entailsum.readers.{kind}"
    read = getattr(import_module(module), f"read_{kind}")
    if kind in ("text", "markdown", "subtitles"):
        return read(decode(data, name, encoding))
    if kind == "html":
        return read(decode(data, name, encoding, "html"))
    if kind in ("mail", "mbox"):  # each part of a message may have an encoding of its own
        return read(data, name, encoding)
    return read(data, name)
