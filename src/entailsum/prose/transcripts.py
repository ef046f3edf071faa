"""Transcripts and chats with time stamps, as people paste or export them.

Otter, Teams, Zoom, Whisper, WhatsApp and video sites all put a time, and often a name, before each
stretch of speech. The speech becomes one block for each turn, with spaces in place of the stamps.
"""

from bisect import bisect
from dataclasses import replace
from itertools import accumulate

from entailsum.prose.blocks import Block, Content
from entailsum.prose.plain import plain_line_ends, read_text
from entailsum.prose.punctuation import has_end_mark
from entailsum.prose.speakers import TURNS_EACH, is_name
from entailsum.prose.stamps import Stamp, count_times, read_stamp
from entailsum.prose.turns import Line, is_name_line, is_program_notice, turns

LONGEST_TURN = 3000  # characters, on average
LONGEST_HEAD = 0.5  # of the text: what stands before the first stamp


def read_timed_turns(content: Content) -> list[Block]:
    """Return the blocks of a transcript, or none if the content is not one."""
    raw = content.text or "\n".join(block.text for block in content.blocks)
    fewest = len(raw) / LONGEST_TURN
    if count_times(raw) <= fewest:
        return []
    text = plain_line_ends(raw).replace("\xa0", " ")  # as pasted from a web page
    lines = keep_spoken_times(split_lines(text))
    stamped = [line for line in lines if line.stamp]
    structured = sum(block.kind in ("list item", "table", "code") for block in content.blocks)
    if len(stamped) <= max(fewest, structured):
        return []
    stamps = [line.stamp for line in stamped if line.stamp]
    names = speaker_names(lines)
    if not are_time_stamps(stamps, names):
        return []
    head = [line for line in lines if line.start < stamped[0].start]
    while head and is_name_line(head[-1].text, set(names)):
        head.pop()
    body = lines[len(head) :]
    if body[0].start > max(LONGEST_HEAD * len(text), LONGEST_TURN):
        return []
    blocks = head_blocks(text[: body[0].start]) + turns(body, set(names))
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


def keep_spoken_times(lines: list[Line]) -> list[Line]:
    """Where most stamps have a line to themselves, take a time that opens a line for speech."""
    stamps = [line.stamp for line in lines if line.stamp]
    if sum(stamp.is_alone for stamp in stamps) <= len(stamps) / 2:
        return lines
    return [replace(line, stamp=None) if may_be_speech(line.stamp) else line for line in lines]


def may_be_speech(stamp: Stamp | None) -> bool:
    return stamp is not None and not (stamp.is_alone or stamp.name or stamp.is_chat)


def are_time_stamps(stamps: list[Stamp], names: list[str]) -> bool:
    """Return True if a program wrote the times. In an agenda or a timeline, they are content."""
    first = stamps[0]
    if first.is_chat or "-->" in first.time or first.time.endswith("s]"):
        return True
    clocks = [stamp.time for stamp in stamps if ":" in stamp.time]
    if len(clocks) < 2:
        return False
    if clocks[0][0] in "[(" or any("second" in clock for clock in clocks):
        return True
    if len(names) > len(stamps) / 2 and len(names) >= TURNS_EACH * len(set(names)):
        return True
    are_alone = all(stamp.is_alone for stamp in stamps)
    start_at_zero = [clock.startswith(("0:", "00:")) for clock in clocks[:2]]
    are_round = all(clock.rstrip("APMapm. ").endswith(("0", "5")) for clock in clocks)
    return all(start_at_zero) or (are_alone and (start_at_zero[0] or not are_round))


def speaker_names(lines: list[Line]) -> list[str]:
    """Return the name of each turn: from its stamp, or from one same place beside every stamp."""
    stamps = {i: line.stamp for i, line in enumerate(lines) if line.stamp}
    names = [stamp.name for stamp in stamps.values() if stamp.name]
    if names:
        return names
    after = [lines[i].text[stamp.length :] for i, stamp in stamps.items()]
    above = [lines[i - 1].text if i else "" for i in stamps]
    below = [lines[i + 1].text if i + 1 < len(lines) else "" for i in stamps]
    for texts in (after, above, below):
        if all(is_name(text) and not has_end_mark(text) for text in texts):
            return texts
    return []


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


def with_pages(blocks: list[Block], originals: list[Block]) -> list[Block]:
    """Give each new block the page of the block that it starts in, and tidy its spaces."""
    ends = list(accumulate(len(block.text) + 1 for block in originals))
    for block in blocks:
        block.page = originals[bisect(ends, block.start or 0)].page
        block.text = " ".join(block.text.split())
        block.start = None
    return blocks
