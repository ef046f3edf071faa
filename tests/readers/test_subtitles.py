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
        (["Ana: We cast", "Ana: off.", "Ben: Good."], ["We cast off.", "Good."]),
    ],
)
def test_subtitles_keep_signs_and_turns(cues, turns):
    assert prose(read_subtitles(vtt(*cues))) == turns


def turns_of(*cues):
    return [(block.speaker, block.text) for block in read_subtitles(vtt(*cues)).blocks]


@pytest.mark.parametrize("form", ["{}: {}", "<v {}>{}</v>", "<v.loud {}>{}"])
@pytest.mark.parametrize(
    "name", ["Cy Wu (she/her)", "Roe, Bob", "Émile Zola", "Speaker 2", "ann's iPad", "王伟"]
)
def test_every_form_of_name_starts_a_turn(form, name):
    said = [("Ann Roe", "We sail at six, and"), (name, "I will bring"), (name, "the charts.")]
    turns = turns_of(*(form.format(*cue) for cue in said))
    assert turns == [("Ann Roe", "We sail at six, and"), (name, "I will bring the charts.")]


def test_a_colon_in_speech_names_no_speaker():
    turns = turns_of("We need two things.", "First: a boat.", "Then a crew.", "That is all.")
    assert " ".join(text for _, text in turns).count("First: a boat.") == 1
    assert {speaker for speaker, _ in turns} == {""}


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\n00:01.000 --> 00:04.000\nWe lost\n47\n\n00:04.000 --> 00:07.000\nboats.\n",
        "1\n0:00:01,0 --> 0:00:03,0\nWe lost\n47\n\n2\n0:00:03,0 --> 0:00:04,0\nboats.",
        "WEBVTT\n\n00:01.000 --> 00:04.000\n\nWe lost 47\n\n00:04.000 --> 00:07.000\n\nboats.\n",
    ],
)
def test_speech_is_kept_on_a_line_of_digits_and_after_a_blank_line(text):
    assert prose(read_subtitles(text)) == ["We lost 47 boats."]
