"""Subtitles, on invented files."""

import re

import pytest
from reader_samples import prose

from entailsum.readers.subtitles import read_subtitles


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"id\n00:01.000 --> 00:04.000 line:0\n{cue}\n\n" for cue in cues)


SRT = "1\n0:00:01,0 --> 0:00:03,0\n{\\an8}<i>We cast</i>\noff\n\n2\n0:00:03,0 --> 0:00:04,0\nat 6."


@pytest.mark.parametrize(
    "text",
    [
        SRT,
        SRT.replace(" --> ", "\t-->\t"),
        SRT.replace("\n", "\n\n"),
        re.sub(r"\n\n", "\n", SRT),
        "0:00:01.000,0:00:03.000\nWe cast off\n\n0:00:03.000,0:00:04.000\nat 6.\n",
        vtt("[Music]", "<v Ana>We cast off\n\nNOTE draft", "<v Ana><c.red>at</c> 6.</v>"),
        vtt(" \nWe<00:01.400><c> cast</c>", "We cast\n ", "We cast\noff at", "off at\n6."),
        vtt("We", "We cast", "We cast off", "at 6."),
        vtt("We cast off at", "cast off at 6."),
        vtt("(laughs) We <s>never</s> cast[br]off [Music] at\\N6."),
        "We cast off at 6.",
    ],
)
def test_subtitles_give_the_speech_once(text):
    assert prose(read_subtitles(text)) == ["We cast off at 6."]


@pytest.mark.parametrize(
    ("cues", "turns"),
    [
        (["So p < 5 and q > 2, or a &lt;b&gt;."], ["So p < 5 and q > 2, or a <b>."]),
        (["It fell to", "-2 degrees."], ["It fell to -2 degrees."]),
        (["<v Ana>Are we", "<v Ben>No"], ["Are we", "No"]),
        (["- Ready?\n- Yes.", "&gt;&gt; Go."], ["Ready?", "Yes.", "Go."]),
        (["Ana: We cast", "Ana: off.", "Ben: Good."], ["Ana: We cast off.", "Ben: Good."]),
    ],
)
def test_subtitles_keep_signs_and_turns(cues, turns):
    assert prose(read_subtitles(vtt(*cues))) == turns
