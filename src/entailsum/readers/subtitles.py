"""SubRip, WebVTT and YouTube's SBV subtitles: what is said, in a block for each speaker's turn."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape

from entailsum.prose.blocks import Block, Content
from entailsum.prose.plain import read_text
from entailsum.prose.speakers import split_speaker

TIME = r"\d++(?::\d++)++(?:[.,]\d++)?"
TIMES = re.compile(  # 00:01.000 --> 00:04.000    0:00:01.000,0:00:04.000
    rf"^(?:[ \t]*+{TIME}[ \t]*-+>[ \t]*|{TIME},){TIME}.*", re.MULTILINE
)
TAG = re.compile(  # only the formats' own, so that "p < 5 and q > 2" stays
    r"""<rt>[^<]* | <s>[^<]*(?=</s>)                  # a pronunciation, or struck text
    | </?(?:[biusc]|ruby|rt)(?:\.[\w.-]*)?>           # <i>  <c.yellow>
    | </?(?:v|font|lang|span)\b[^<>]*>                # <font color="red">
    | <\d+:[\d:.]+> | \{\\[^{}]*\}                    # <00:01.500>  {\an8}""",
    re.IGNORECASE | re.VERBOSE,
)
LINE_BREAKS = ("\\N", "[br]", "<br>", "<br/>", "<br />")
SOUND = re.compile(
    r"""^(?: \[[^\[\]]*\] | \([^()]*\) | [♪♫].* )$    # a whole line in brackets, or a song
    | [\[(] (?i:music|applause|laugh\w+|cough\w+|sighs) [\])]""",
    re.VERBOSE,
)
NEW_TURN = re.compile(r">>+ *|[-–] +|-(?=[^\W\d])")  # >> Yes    - Yes
VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")  # <v Ann Roe>
SCREEN_LINES = 4
LEAST_OVERLAP = 3  # words; fewer may have been said twice
LONGEST_LINE = 100  # words
LONGEST_NAME = 8  # words


@dataclass
class Turn:
    speaker: str = ""
    lines: list[str] = field(default_factory=list)


def read_subtitles(text: str) -> Content:
    """Return the speech in a subtitle file. A line that rolling captions repeat is read once."""
    header, *cues = TIMES.split(text)
    if not cues:
        return read_text(text)
    is_numbered = header.rstrip().rpartition("\n")[2].strip().isdecimal()
    cues = [without_next_name(cue, is_numbered) for cue in cues[:-1]] + cues[-1:]
    speeches = list(map(without_comments, cues)) if "WEBVTT" in header else cues
    turns = find_turns([spoken_lines(speech) for speech in speeches])
    has_several = len({turn.speaker for turn in turns}) > 1  # a lone speaker needs no name
    blocks = [
        Block("paragraph", " ".join(turn.lines), speaker=turn.speaker if has_several else "")
        for turn in turns
    ]
    return Content(blocks)


def without_next_name(cue: str, is_numbered: bool) -> str:
    """Return what stands between two lines of times, less the next cue's number or name."""
    above, _, last_line = cue.rstrip().rpartition("\n")
    is_next_number = is_numbered and last_line.strip().isdecimal()
    stands_apart = above.endswith("\n") and not cue.endswith("\n\n")
    return above if is_next_number or (stands_apart and " " not in last_line) else cue


def without_comments(cue: str) -> str:
    """Return a WebVTT cue's first paragraph, even after a blank line. The others are comments."""
    speech = cue.lstrip("\n").partition("\n\n")[0]
    return "" if cue.startswith("\n\nNOTE") else speech


def spoken_lines(speech: str) -> list[tuple[str, str]]:
    """Return each line of a cue without tags and sounds, after the name in its voice tag or ""."""
    for line_break in LINE_BREAKS:
        speech = speech.replace(line_break, "\n")
    found = []
    parts = ["", *VOICE.split(speech)]  # each name, and then what follows its tag
    for name, part in zip(parts[::2], parts[1::2], strict=True):
        voice = unescape(name).strip()
        for line in unescape(TAG.sub("", part)).split("\n"):
            words = SOUND.sub("", line.strip()).split()
            if words:
                found.append((voice, " ".join(words)))
    return found


def find_turns(cues: list[list[tuple[str, str]]]) -> list[Turn]:
    """Group the lines by who says them."""
    labels = Counter(any_label(lines[0][1])[0] for lines in cues if lines)
    mostly_labelled = labels[""] < labels.total() / 2  # as Zoom writes them
    turns = [Turn()]
    shown: list[str] = []
    for lines in cues:
        for number, (voice, line) in enumerate(lines):
            if line in shown and voice in ("", turns[-1].speaker):
                continue
            if shown:
                line = without_overlap(shown[-1], line)
            if NEW_TURN.match(line):
                turns.append(Turn())
                line = NEW_TURN.sub("", line, count=1)
            name, speech = split_speaker(line)
            if mostly_labelled and number == 0 and not name:
                name, speech = any_label(line)
            if name and not voice and (mostly_labelled or name.isupper() or labels[name] > 1):
                voice = name
                line = speech
            elif name and not voice and number == 0:  # it may be a speaker, so it keeps its label
                turns.append(Turn())
            if voice and voice != turns[-1].speaker:
                turns.append(Turn(voice))
            turns[-1].lines.append(line)
        shown = [line for _, line in lines[-SCREEN_LINES:]] or shown
    return [turn for turn in turns if turn.lines]


def any_label(line: str) -> tuple[str, str]:
    """Split off a display name of any form, such as "ann's iPad", where every cue has one."""
    name, colon, speech = line.partition(": ")
    return (name, speech) if colon and len(name.split()) <= LONGEST_NAME else ("", line)


def without_overlap(earlier: str, line: str) -> str:
    """Return a line less the words that it keeps from the earlier one, as it grows or slides."""
    words = earlier.split()[-LONGEST_LINE:]
    for start in range(max(len(words) - LEAST_OVERLAP, 0) + 1):
        overlap = " ".join(words[start:]) + " "
        if line.startswith(overlap):
            return line.removeprefix(overlap)
    return line
