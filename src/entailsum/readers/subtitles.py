"""SubRip, WebVTT and YouTube's SBV subtitles: what is said, in a block for each speaker's turn."""

import re
from html import unescape

from entailsum.prose.blocks import Block, Content
from entailsum.prose.layout import SPEAKER_NAME
from entailsum.prose.plain import read_text

TIME = r"\d++(?::\d++)++(?:[.,]\d++)?"
TIMES = re.compile(  # with the cue's number, if it has one
    rf"^(?:(?:\d+ *\n\n?)?[ \t]*+{TIME}[ \t]*-+>[ \t]*|{TIME},){TIME}.*", re.MULTILINE
)
TAG = re.compile(  # only the formats' own, so that "p < 5 and q > 2" stays
    r"<rt>[^<]*|<s>[^<]*(?=</s>)|</?(?:[biusc]|ruby|rt)(?:\.[\w.-]*)?>|</?(?:v|font|lang|span)\b[^<>]*>|<\d+:[\d:.]+>"
    r"|\{\\[^{}]*\}",
    re.IGNORECASE,
)
LINE_BREAK = re.compile(r"\n|\\N|\[br\]|<br ?/?>")
SOUND = re.compile(  # a whole line, or a usual one within a line
    r"^(?:\[[^\[\]]*\]|\([^()]*\)|[♪♫].*)$"
    r"|[\[(](?i:music|applause|laugh\w+|cough\w+|sighs)[\])]"
)
NEW_TURN = re.compile(r">>+ *|[-–] +|-(?=[^\W\d])")
VOICE = re.compile(rf"<v[ .][^<>]*>|{SPEAKER_NAME}: ")
SCREEN_LINES = 4
LEAST_OVERLAP, LONGEST_LINE = 3, 100  # words; fewer than three may have been said twice


def read_subtitles(text: str) -> Content:
    """The speech in a subtitle file. A line that rolling captions show again is read once."""
    turns: list[list[str]] = [[]]
    shown: list[str] = []
    speaker = ""
    header, *cues = TIMES.split(text)
    if "WEBVTT" in header:  # comments, styles and the next cue's name follow a blank line
        cues = [cue.partition("\n\n")[0] for cue in cues]
    elif not cues:
        return read_text(text)
    for cue in cues:
        named = VOICE.match(cue.lstrip())
        if named and named[0] != speaker:
            turns.append([])
            speaker = named[0]
        lines = LINE_BREAK.split(unescape(TAG.sub("", cue)))
        lines = [SOUND.sub("", line.strip()) for line in lines]
        lines = [" ".join(line.split()) for line in lines if line.strip()]
        for line in lines:
            if line in shown:
                continue
            line = without_overlap(shown[-1], line) if shown else line
            if NEW_TURN.match(line):
                turns.append([])
                line = NEW_TURN.sub("", line, count=1)
            turns[-1].append(line.removeprefix(speaker) if turns[-1] else line)
        shown = lines[-SCREEN_LINES:] or shown
    return Content([Block("paragraph", " ".join(turn)) for turn in turns if turn])


def without_overlap(earlier: str, line: str) -> str:
    """A line less the words that it keeps from the earlier one, as it grows or slides along."""
    words = earlier.split()[-LONGEST_LINE:]
    for start in range(max(len(words) - LEAST_OVERLAP, 0) + 1):
        overlap = " ".join(words[start:]) + " "
        if line.startswith(overlap):
            return line.removeprefix(overlap)
    return line
