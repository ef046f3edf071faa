"""What the command reads from files and standard input, and what it prints."""

import json
import sys
from typing import Any

from entailsum.cli.terminal import print_text
from entailsum.documents import Document, read_document
from entailsum.readers import MAX_MEGABYTES
from entailsum.readers.finding import Found, find_files
from entailsum.support.messages import one_line


def find_sources(names: list[Any], options: dict[str, Any]) -> list[Any]:
    """Return the named files and any piped document. Patterns are expanded, as Windows does not."""
    paths = [name for name in names if name != "-"]
    exclude = options.pop("exclude", ())
    found = find_files(paths, exclude) if paths else Found()
    print_notes(found.notes)
    sources: list[Any] = list(found.files.values())
    if "-" in names:
        sources.insert(names.index("-"), piped_document(options))
    return sources


def piped_document(options: dict[str, Any]) -> Document:
    """Read standard input as a document, in the format that its content shows."""
    return read_document(standard_input(), "standard input", options.get("encoding"))


def standard_input() -> bytes:
    """Read standard input, but no more than it takes to see that it is past the size limit."""
    if sys.stdin is None:
        raise ValueError("standard input is closed: give a file")
    most_bytes = max(MAX_MEGABYTES.values()) * 10**6
    return sys.stdin.buffer.read(most_bytes + 1)


def print_result(result: Any, as_json: bool) -> None:
    """Print a summary or a report, as text or as JSON."""
    if as_json:
        print_text(json.dumps(result.to_dict(), ensure_ascii=False, indent=2))
    else:
        print_text(str(result))


def print_notes(notes: list[str]) -> None:
    """Print each note on a line of standard error."""
    for note in notes:
        print_text(f"note: {one_line(note)}", sys.stderr)
