"""What the command reads from files and standard input, and what it prints."""

import json
import sys
from typing import Any

from entailsum.documents import read_document
from entailsum.readers import MAX_MEGABYTES
from entailsum.readers.finding import Found, find_files
from entailsum.support.messages import one_line


def find_sources(names: list[Any], options: dict[str, Any]) -> list[Any]:
    """The files, and standard input. Patterns are expanded here too, since Windows does not."""
    paths, exclude = [name for name in names if name != "-"], options.pop("exclude", ())
    found = find_files(paths, exclude) if paths else Found()
    print_notes(found.notes)
    sources: list[Any] = list(found.files.values())
    if "-" in names:
        sources.insert(names.index("-"), piped_document(options))
    return sources


def piped_document(options: dict[str, Any]) -> object:
    return read_document(standard_input(), "standard input", options.get("encoding"))


def standard_input() -> bytes:
    if sys.stdin is None:
        raise ValueError("standard input is closed: give a file")
    return sys.stdin.buffer.read(max(MAX_MEGABYTES.values()) * 10**6 + 1)  # enough to be refused


def print_result(result: Any, as_json: bool) -> None:
    text = json.dumps(result.to_dict(), ensure_ascii=False, indent=2) if as_json else result
    print(text, flush=True)


def print_notes(notes: list[str]) -> None:
    sys.stderr.writelines(f"note: {one_line(note)}\n" for note in notes)
