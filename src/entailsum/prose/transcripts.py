"""Transcripts and chats with time stamps, as people paste or export them.

Otter, Teams, Zoom, Whisper, WhatsApp and video sites all put a time, and often a name, before each
stretch of speech. The speech becomes one block for each turn, with spaces in place of the stamps.
"""

from bisect import bisect
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from entailsum.prose.blocks import Block, Content
from entailsum.prose.plain import plain_line_ends, read_text
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.speakers import SPEAKER_LABEL
from entailsum.prose.stamps import NAME, Stamp, count_times, read_stamp
from entailsum.prose.wordlists import word_list

FEWEST_STAMPS = 2
LONGEST_TURN = 3000  # characters, on average
LONGEST_HEAD = 0.5  # of the text: what stands before the first stamp
LONGEST_NOTICE = 200  # characters


@dataclass(frozen=True)
class Line:
    """A line that is not blank, its offset in the text, and the stamp that opens it."""

    text: str
    start: int
    stamp: Stamp | None


def read_timed_turns(content: Content) -> list[Block]:
    """Return the blocks of a transcript, or none if the content is not one."""
    raw = content.text or "\n".join(block.text for block in content.blocks)
    fewest = max(FEWEST_STAMPS, len(raw) / LONGEST_TURN)
    if count_times(raw) < fewest:
        return []
    text = plain_line_ends(raw)
    lines = split_lines(text)
    stamped = [line for line in lines if line.stamp]
    if len(stamped) < fewest:
        return []
    if not are_time_stamps([line.stamp for line in stamped if line.stamp]):
        return []
    names = speaker_names(lines)
    head = [line for line in lines if line.start < stamped[0].start]
    while head and is_name_line(head[-1].text, names):
        head.pop()
    body = lines[len(head) :]
    if body[0].start > max(LONGEST_HEAD * len(text), LONGEST_TURN):
        return []
    blocks = head_blocks(text[: body[0].start]) + turns(body, names)
    return blocks if content.text else with_pages(blocks, content.blocks)


def split_lines(text: str) -> list[Line]:
    lines = []
    position = 0
    for line in text.split("\n"):
        trimmed = line.strip()
        if trimmed:
            start = position + len(line) - len(line.lstrip())
            lines.append(Line(trimmed, start, read_stamp(trimmed)))
        position += len(line) + 1
    return lines


def are_time_stamps(stamps: list[Stamp]) -> bool:
    """Return True if a program wrote the times. In an agenda or a timeline, they are content."""
    if any(stamp.is_chat or "->" in stamp.time or stamp.time[0] in "[(" for stamp in stamps[:2]):
        return True
    hours = [stamp.time.partition(":")[0] for stamp in stamps if ":" in stamp.time]
    if not hours:
        return False
    names = [stamp.name for stamp in stamps if stamp.name]
    names_recur = len(names) > len(stamps) / 2 and len(set(names)) < len(names)
    are_round = all(stamp.time.rstrip("APMapm. ").endswith(("0", "5")) for stamp in stamps)
    are_alone = all(stamp.is_alone for stamp in stamps)
    starts_at_zero = hours[0] in ("0", "00") and (are_alone or hours[1:2] == hours[:1])
    return starts_at_zero or (not are_round and (are_alone or names_recur))


def speaker_names(lines: list[Line]) -> set[str]:
    """Return the names beside the stamps, or under them if every stamp has one on the next line."""
    names = {line.stamp.name for line in lines if line.stamp and line.stamp.name}
    below = [line.text for above, line in pairwise(lines) if above.stamp and above.stamp.is_alone]
    if not names and all(NAME.fullmatch(text) and not has_end_mark(text) for text in below):
        return set(below)
    return names


def is_name_line(line: str, names: set[str]) -> bool:
    """Return True if a line is only a speaker's name or initials, as Teams shows above a turn."""
    if line in names:
        return True
    is_short = line.isupper() and len(line) <= 3
    return is_short and any(line == "".join(w[0] for w in name.split()) for name in names)


def is_program_notice(line: str) -> bool:
    lower_case = line.lower()
    phrases = word_list("transcript_notices")
    is_sentence = has_end_mark(line) and "encrypted" not in lower_case
    return len(line) < LONGEST_NOTICE and not is_sentence and any(p in lower_case for p in phrases)


def head_blocks(head: str) -> list[Block]:
    """Return the blocks above the first turn: a title, and lines such as the date and duration."""
    blocks = read_text(head).blocks
    for number, block in enumerate(blocks):
        if is_program_notice(block.text):
            block.kind = "boilerplate"
        elif block.kind == "paragraph" and not has_end_mark(block.text):
            if number == 0:
                block.kind = "heading"
            else:
                block.doubts = frozenset({"label"})
    return blocks


def turns(lines: list[Line], names: set[str]) -> list[Block]:
    """Return a block for each turn, and for each line that the program added."""
    groups: list[tuple[Block, list[Line]]] = []
    speaker = ""
    starts_turn = True
    follows_bare_stamp = False
    for line in lines:
        stamp = line.stamp
        skipped = stamp.length if stamp else 0
        label = SPEAKER_LABEL.match(line.text) if follows_bare_stamp and not stamp else None
        if stamp and (stamp.name or stamp.is_chat):
            speaker = stamp.name
            starts_turn = True
        elif label:
            speaker = label["speaker"]
            skipped = label.end()
            starts_turn = True
        elif is_name_line(line.text, names):
            speaker = line.text
            starts_turn = True
            continue
        follows_bare_stamp = bool(stamp and stamp.is_alone and not stamp.name)
        speech = Line(line.text[skipped:], line.start + skipped, None)
        if is_program_notice(speech.text) or (stamp and stamp.is_chat and not stamp.name):
            groups.append((Block("boilerplate", ""), [speech]))
            starts_turn = True
        elif speech.text and starts_turn:
            groups.append((Block("paragraph", "", speaker=speaker), [speech]))
            starts_turn = False
        elif speech.text:
            groups[-1][1].append(speech)
    return [replace(block, text=in_place(own), start=own[0].start) for block, own in groups]


def in_place(lines: list[Line]) -> str:
    """Join lines with as many spaces as lay between them, so that offsets stay true."""
    parts = [lines[0].text]
    for above, line in pairwise(lines):
        gap = line.start - above.start - len(above.text)
        parts.append("\n".ljust(gap) + line.text)
    return "".join(parts)


def with_pages(blocks: list[Block], originals: list[Block]) -> list[Block]:
    """Give each new block the page of the block that it starts in, and tidy its spaces."""
    ends = list(accumulate(len(block.text) + 1 for block in originals))
    for block in blocks:
        block.page = originals[bisect(ends, block.start or 0)].page
        block.text = " ".join(block.text.split())
        block.start = None
    return blocks
