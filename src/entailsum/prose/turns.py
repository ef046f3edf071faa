"""The lines of a transcript with time stamps, grouped into one block for each turn."""

from dataclasses import dataclass, replace
from itertools import pairwise

from entailsum.prose.blocks import Block
from entailsum.prose.headings import may_be_heading
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.speakers import split_speaker
from entailsum.prose.stamps import Stamp
from entailsum.prose.wordlists import word_list

MOST_TITLES = 1 / 8  # of the lines
LONGEST_NOTICE = 200  # characters
EDITED = "<This message was edited>"
PROGRAM_S_MARK = ("<", " ")  # WhatsApp's bracket, or the space in place of its invisible mark


@dataclass(frozen=True)
class Line:
    """A line that is not blank, its offset in the text, and the stamp that opens it."""

    text: str
    start: int
    stamp: Stamp | None


def turns(lines: list[Line], names: set[str]) -> list[Block]:
    """Return a block for each turn, and for each line that the program added."""
    groups: list[tuple[Block, list[Line]]] = []
    chapters = chapter_titles(lines) if not names else set()
    is_chat = any(line.stamp and line.stamp.is_chat for line in lines)
    speaker = ""
    starts_turn = True
    for line in lines:
        name, speech = split_line(line, names)
        if name:
            speaker = name
            starts_turn = True
        is_system_message = bool(line.stamp and line.stamp.is_chat and not name)
        if is_system_message or is_program_notice(speech.text):
            groups.append((Block("boilerplate", ""), [speech]))
            starts_turn = True
        elif line in chapters:
            groups.append((Block("heading", ""), [speech]))
            starts_turn = True
        elif not speech.text or speech.text.lower() in word_list("sounds"):
            continue
        elif starts_turn:
            groups.append((Block("paragraph", "", speaker=speaker), [speech]))
            starts_turn = is_chat  # nothing wraps the lines of a chat, so each break is meant
        else:
            groups[-1][1].append(speech)
    return [replace(block, text=in_place(own), start=own[0].start) for block, own in groups]


def split_line(line: Line, names: set[str]) -> tuple[str, Line]:
    """Return the speaker that a line names, or "", and the speech that is left of it."""
    name = line.stamp.name if line.stamp else ""
    rest = line.text[line.stamp.length :] if line.stamp else line.text
    if not name and is_name_line(rest, names):
        name = rest
        rest = ""
    elif not name and not names:  # the stamps name nobody, but a label under one may
        name, rest = split_speaker(rest)
    start = line.start + len(line.text) - len(rest)
    return name, Line(rest.removesuffix(EDITED).rstrip(), start, None)


def chapter_titles(lines: list[Line]) -> set[Line]:
    """Return the titles in a video's panel, where every other line follows a stamp of its own."""
    extra = {line for above, line in pairwise(lines[:-1]) if not above.stamp and not line.stamp}
    if len(extra) > MOST_TITLES * len(lines):
        return set()
    return {line for line in extra if may_be_heading(line.text) and not has_end_mark(line.text)}


def in_place(lines: list[Line]) -> str:
    """Join lines with as many spaces as lay between them, so that offsets stay true."""
    parts = [lines[0].text]
    for above, line in pairwise(lines):
        gap = line.start - above.start - len(above.text)
        parts.append("\n".ljust(gap) + line.text)
    return "".join(parts)


def is_name_line(line: str, names: set[str]) -> bool:
    """Return True if a line is only a speaker's name or initials, as Teams shows above a turn."""
    if line in names:
        return True
    is_short = line.isupper() and len(line) <= 3
    return is_short and any(line == "".join(w[0] for w in name.split()) for name in names)


def is_program_notice(line: str) -> bool:
    """Return True for a line that is no sentence and that a program adds: "<Media omitted>"."""
    lower_case = line.lower()
    phrases = word_list("transcript_notices")
    if len(line) > LONGEST_NOTICE or not any(phrase in lower_case for phrase in phrases):
        return False
    return line.startswith(PROGRAM_S_MARK) or not has_end_mark(line)
