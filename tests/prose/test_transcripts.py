"""Transcripts and chats as people paste them, on invented texts."""

import pytest

from entailsum import Document, summarize
from entailsum.documents import read_document
from entailsum.pool import pool_sentences

TURNS = [
    ("Ann Roe", "The channel is too shallow for the ferry."),
    ("Émile Zola", "I will resign as treasurer in March."),
    ("Ann Roe", "We will need a new treasurer by April."),
]
NAMED = {
    "labels": "{name}: {text}\n",
    "Otter": "{name}  {n}:1{n}  \n{text}\n\n",
    "Rev": "{name} (0{n}:1{n}):\n{text}\n\n",
    "Rev, on one line": "{name} (0{n}:1{n}): {text}\n\n",
    "Teams": "{name}\n{n} minutes 1{n} seconds{n}:1{n}\n{name} {n} minutes 1{n} seconds\n{text}\n",
    "Teams, older": "0:0:{n}.0 --> 0:0:{n}.9\n{name}\n{text}\n",
    "Teams chat": "[10:0{n} AM] {name}\n{text}\n",
    "name above the time": "{name}\n00:00:1{n}\n{text}\n\n",
    "Zoom": "[{name}] 10:0{n}:13\n{text}\n\n",
    "Zoom chat": "00:0{n}:13\t{name}:\t{text}\n",
    "Slack": "{name}  9:4{n} AM\n{text}\n",
    "WhatsApp": "04/05/2026, 10:0{n} - {name}: {text}\n",
    "WhatsApp, 12 hours": "5/4/26, 9:0{n}\u202fPM - {name}: {text}\n",
    "WhatsApp, copied": "[10:0{n}, 04/05/2026] {name}: {text}\n",
    "WhatsApp, edited": "04/05/2026, 10:0{n} - {name}: {text} <This message was edited>\n",
    "Zoom chat, saved": "10:0{n}:13 From {name} to Everyone:\n\t{text}\n",
    "WhatsApp, iPhone": "[04.05.26, 10:0{n}:13] {name}: {text}\n",
}
UNNAMED = {
    "Whisper": "[00:0{n}.000 --> 00:0{n}.900]  {text}\n",
    "Whisper, in seconds": "[{n}.00s -> {n}.90s] {text}\n",
    "a video's panel": "0:0{n}\n{text}\n",
    "a panel with spoken times": "0:0{n}{n} seconds{text}\n",
    "spoken times from the middle": "1:1{n}1 minute, 1{n} seconds{text}\n",
    "a panel from the middle": "12:3{n}\n{text}\n",
    "times in front": "0:0{n} {text}\n",
}


def written(form, turns=TURNS):
    return "".join(form.format(name=name, text=text, n=n) for n, (name, text) in enumerate(turns))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("form", NAMED)
def test_each_sentence_is_printed_after_its_speaker(form, line_end):
    text = written(NAMED[form]).replace("\n", line_end)
    summary = summarize(text)
    assert summary.text.split("\n") == [f"{name}: {said}" for name, said in TURNS]
    assert [(s.speaker, text[s.start : s.end]) for s in summary.sentences] == TURNS


@pytest.mark.parametrize("form", UNNAMED)
def test_a_sentence_runs_on_past_a_time_stamp(form):
    halves = [("", "The channel is too"), ("", "shallow. We need"), ("", "a dredger.")]
    summary = summarize(written(UNNAMED[form], halves))
    assert summary.text == "The channel is too shallow.\nWe need a dredger."


@pytest.mark.parametrize("form", ["Otter", "Teams", "WhatsApp"])
def test_the_hard_spaces_of_a_web_page_change_nothing(form):
    text = written(NAMED[form])
    assert summarize(text.replace(" ", "\xa0")).text == summarize(text).text


def test_a_video_s_chapter_titles_are_headings_and_its_sounds_are_dropped():
    said = ["We need a", "ferry.", "[Music]", "We need a", "pier.\nThe cost", "It is", "too high."]
    summary = summarize(written(UNNAMED["a video's panel"], [("", text) for text in said]))
    assert summary.text == "We need a ferry.\nWe need a pier.\nIt is too high."
    assert summary.sentences[-1].section == "The cost"


def test_a_time_that_is_spoken_stays():
    said = ["We meet again at", "10:30 on Friday."]
    text = written(UNNAMED["a video's panel"], [("", text) for text in said])
    assert summarize(text).text == "We meet again at 10:30 on Friday."


def test_a_program_s_own_lines_are_not_speech():
    text = f"Board meeting\n14m 8s\nAnn Roe started transcription\n{written(NAMED['Otter'])}"
    read = Document(text + "Transcribed by https://example.org")
    assert summarize(read).text.split("\n") == [f"{name}: {said}" for name, said in TURNS]
    assert read.title == "Board meeting"


def test_a_chat_keeps_a_message_of_several_lines_and_drops_the_program_s():
    text = "04/05/2026, 10:00 - Ann added you\n04/05/2026, 10:01 - Ann: <Media omitted>\n"
    text += "04/05/2026, 10:02 - +44 20 7946 0000: We sail at six\nBring a coat.\n"
    lines = summarize(text).text.split("\n")
    assert lines == ["+44 20 7946 0000: We sail at six", "+44 20 7946 0000: Bring a coat."]


def test_a_transcript_is_read_in_any_format():
    html = "".join(f"<p><b>{a}</b> 0:1{n}<br>{b}</p>" for n, (a, b) in enumerate(TURNS))
    read = read_document(html.encode(), "a.html")
    assert read.text == "\n\n".join(f"{name}: {said}" for name, said in TURNS)


@pytest.mark.parametrize(
    "text",
    [
        "9:00 The doors open to all visitors.\n10:30 The mayor gives a talk.",
        "14:02 The first server went down.\n14:17 The second one followed it.",
        "Opening Talk 9:00\nThe mayor speaks first.\nLunch Break 12:30\nWe eat on the pier.",
    ],
)
def test_the_times_of_an_agenda_or_a_timeline_are_content(text):
    blocks = Document(text).blocks
    assert " ".join(block.text for block in blocks).split() == text.split()


def test_the_terms_of_a_glossary_are_no_speakers():
    pool = pool_sentences("Bow: The front of a boat.\nStern: The back of one.\nKeel: Its spine.")
    assert pool.texts[0] == "Bow: The front of a boat."


@pytest.mark.parametrize("words", range(3, 30, 4))
def test_the_names_count_towards_the_cap(words):
    assert len(summarize(written(NAMED["Otter"]), words=words).text.split()) <= words
