import numpy as np
import pytest

from entailsum import Document, summarize
from entailsum.coverage import Tuning
from entailsum.coverage.coherence import conversational
from entailsum.coverage.features import place_features
from entailsum.coverage.method import RAW_MEETING
from entailsum.coverage.model import kind_of_text
from entailsum.coverage.pieces import find_pieces
from entailsum.coverage.salience import prominence, sentence_features
from entailsum.documents import read_document
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))
BODY = " ".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[1:])
REPORT = """# Pier repairs

## Method

Divers looked at each pile. They took two days.

## Conclusion

We find that 40% of the pier has rotted.
"""


def markdown_pool(text):
    return pool_sentences(read_document(text.encode(), "a.md"))


def inputs(pool):
    return pool, find_pieces(pool.texts, pool.language), conversational(pool)


def test_places_by_hand():
    features = place_features(markdown_pool(REPORT))
    assert np.expm1(features["log of sentences before"]) == pytest.approx([0, 1, 2])
    assert np.expm1(features["log of sentences after"]) == pytest.approx([2, 1, 0])
    assert np.expm1(features["log of sections before"])[[0, 2]] == pytest.approx([0, 1])
    assert features["last in section"].tolist() == [False, True, True]
    assert features["first in paragraph"].tolist() == [True, False, True]


def test_places_are_counted_within_each_document():
    pool = pool_sentences(["One boat left today. Two boats came back.", "The pier is shut."])
    assert place_features(pool)["last sentence"].tolist() == [False, True, True]


def test_cues_by_hand():
    features = sentence_features(*inputs(markdown_pool(REPORT)), Tuning())
    for name in ("cue: we and finding", "percent sign", "nearest heading: conclusion"):
        assert features[name].tolist() == [False, False, True]
    assert (features["share of the title"] > 0).tolist() == [False, False, True]


def test_an_item_has_the_cues_of_its_lead_in():
    pool = pool_sentences("The pier is old.\n\nWe recommend:\n\n- a new deck\n- new piles below")
    assert sentence_features(*inputs(pool), Tuning())["cue: proposal"].tolist() == [0, 1, 1, 1]


def test_prominence_by_hand_with_weights_of_ones_own(tmp_path):
    weights = tmp_path / "weights.csv"
    rows = ["feature,document,bare text,talk", "percent sign,1,9,9", "word: two days,-2,9,9"]
    weights.write_text("\n".join(rows), encoding="utf-8")
    found = prominence(*inputs(markdown_pool(REPORT)), Tuning(weights=weights))
    assert found == pytest.approx(np.exp([-1, -3, 0]))


def test_a_file_that_is_not_of_weights_is_refused():
    with pytest.raises(ValueError, match="must have the columns"):
        summarize(ARTICLE, tuning=Tuning(weights=STORY))


def test_other_languages_use_no_english_cue():
    pool = pool_sentences("We find that the pier is old. El barco llegó ayer.", "es")
    assert not [name for name in sentence_features(*inputs(pool), Tuning()) if "cue" in name]


def test_the_kinds_of_text():
    def kind(pool):
        return kind_of_text(pool, conversational(pool), 0.15).round(2).tolist()

    written, spoken = (" ".join(f"{who} sold boat {n}." for n in range(50)) for who in ("Al", "I"))
    assert kind(markdown_pool(REPORT)) == [1, 0, 0]
    assert kind(pool_sentences(written)) == [0, 1, 0]
    assert kind(pool_sentences(spoken)) == [0, 0, 1]


def test_a_raw_meeting_gets_a_note_and_a_story_does_not():
    things = ["case", "button", "screen", "battery", "logo", "chip", "wheel", "strap", "cable"]
    turns = [
        f"{speaker}: Yeah, I think the {thing} could be {colour}."
        for thing in things
        for speaker, colour in [("Ann Roe", "blue"), ("Bo Lund", "red"), ("Cy Wu", "green")]
    ]
    assert summarize("\n".join(turns), words=40).notes == [RAW_MEETING]
    assert not summarize(STORY, words=40).notes


def last_prominence(title, ending):
    """The prominence of the sentence that ends the sample article, against the first sentence's."""
    scores = prominence(*inputs(markdown_pool(f"# {title}\n\n{BODY}\n\n{ending}")), Tuning())
    return scores[-1] / scores[0]


def test_a_conclusion_or_the_title_marks_the_main_point():
    point = "A new library opens beside the harbour next spring."
    plain = last_prominence("Town news", point)
    assert last_prominence("Town news", f"## Conclusion\n\n{point}") > 3 * plain
    assert last_prominence("New library opens in the harbour", point) > 1.5 * plain


def test_a_ruling_marks_the_main_point():
    ruling = last_prominence("Town news", "We affirm the judgment of the trial judge.")
    assert ruling > 2 * last_prominence("Town news", "We admire the judgment of the trial judge.")


def test_small_talk_does_not_outweigh_what_a_meeting_decides():
    talk = ["Yeah, we could do that.", "So we have to do that.", "I think that would be good."]
    said = ["The handset gets a rubber case.", "Speech control costs too much."]
    lines = [f"Speaker {n}: {line}" for n in range(4) for line in talk]
    lines[10:10] = [f"Speaker 1: {line}" for line in said]
    assert summarize(Document(sentences=lines), words=16).text == "\n".join(lines[10:12])
