import numpy as np
import pytest

from entailsum import summarize
from entailsum.coverage.subjects import find_subjects
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))
BODY = " ".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[1:])


def test_the_cluster_opens_with_the_crash_and_tells_it_once():
    for source in (CLUSTER, sorted(CLUSTER.iterdir())[:2], sorted(CLUSTER.iterdir())[::-1]):
        assert "cargo ship struck" in summarize(source).sentences[0].text
    assert summarize(CLUSTER, words=60).text.count("struck") == 1


def test_each_unrelated_document_gets_a_sentence_or_is_named():
    sources = [ARTICLE, STORY, sample_path("spanish")]
    for words in (45, 70, 100, 250):
        summary = summarize(sources, words=words)
        assert {s.document for s in summary.sentences} == {0, 1, 2} and not summary.notes
    summary = summarize(sources, words=20)
    named = {n for n, path in enumerate(sources) if path.name in summary.notes[0]}
    assert named == {0, 1, 2} - {s.document for s in summary.sentences}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_documents_and_options_keeps_the_cap(seed):
    rng = np.random.default_rng(seed)
    lines = [*pool_sentences([ARTICLE, STORY]).texts[::6], "Yes.", "It is so.", "But why not now?"]
    texts = [" ".join(rng.choice(lines, rng.integers(1, 5))) for _ in range(rng.integers(1, 6))]
    for words in (3, 15, 40):
        for options in ({}, {"query": "dam"}, {"solver": "exact"}, {"coherent": False}):
            summary = summarize(texts, words=words, **options)
            assert 0 < len(summary.text.split()) <= words
            assert len({s.text for s in summary.sentences}) == len(summary.sentences)
    assert len(summarize(texts, sentences=2).sentences) <= 2
    assert summarize(texts, words=15, overshoot=True).text


QUAKE = [
    """A magnitude 6.4 earthquake struck the coast of Veloria early on Tuesday, killing at least 31
    people and flattening hundreds of homes. The tremor hit at 4:12 a.m. near the fishing
    town of Sarn. Rescuers dug through rubble with their hands as aftershocks continued. The
    main coastal highway was blocked by landslides. President Ilse Maro declared three days
    of mourning.""",
    """At least 31 people are dead after a powerful quake shook western Veloria before dawn,
    officials said on Tuesday. Hospitals in Sarn treated more than 400 injured residents in
    car parks. Doctors appealed for blood donors and generators. The earthquake measured
    6.4, according to the national seismic institute. Power was cut to 90,000 households.""",
    """Rescue teams searched collapsed buildings in Veloria on Tuesday after the strongest
    earthquake in forty years left dozens dead. Neighbouring countries sent sniffer dogs and
    field kitchens. Insurers put the damage at two billion crowns. Engineers blamed weak
    building rules for the collapse of two schools. The quake was centred off the town of
    Sarn.""",
]
RATES = [
    """The Central Bank of Norland raised its key interest rate by half a point to 4.5 percent on
    Thursday, the highest level in fifteen years. Governor Eva Lind said inflation remained
    far too high. Prices rose 7.1 percent in the year to March. The bank signalled one more
    increase before the summer. Two of the seven board members voted for a smaller step.""",
    """Borrowing costs in Norland climbed to a fifteen-year high on Thursday as the central bank
    stepped up its fight against inflation. A family with an average mortgage will pay 180
    crowns more each month. House prices have already fallen by a tenth since last spring.
    Estate agents expect sales to slow further. The key rate now stands at 4.5 percent.""",
    """Norland's central bank surprised markets with a half-point rate increase on Thursday. The
    crown gained two percent against the euro within minutes. Bank shares led the stock
    market higher. Most economists had forecast a quarter-point move. Exporters warned that
    a stronger currency would cost jobs.""",
]


@pytest.mark.parametrize("words", [70, 100])
@pytest.mark.parametrize("stories", [QUAKE, RATES])
def test_three_stories_state_their_event_once_and_each_gets_a_sentence(stories, words):
    summary = summarize([" ".join(story.split()) for story in stories], words=words)
    assert [sentence.index for sentence in summary.sentences].count(0) == 1
    assert summary.sentences[0].index == 0
    assert {sentence.document for sentence in summary.sentences} == {0, 1, 2}


def test_an_event_is_stated_once_though_one_story_opens_with_a_scene():
    stories = [
        """A fire destroyed the historic Harbor Mill early Sunday, and two firefighters were hurt.
        The blaze began about 3 a.m. in a storage room. The mill was built in 1891 and had stood
        empty for a decade. Investigators have not found a cause. A developer had planned to turn
        it into 80 flats.""",
        """Residents woke to sirens. Flames tore through Harbor Mill on Sunday morning, leaving the
        19th-century landmark in ruins and injuring two firefighters. More than 60 crew members
        from five towns fought the blaze. Smoke closed Route 9 until noon. The mayor called it a
        terrible loss for the town.""",
    ]
    summary = summarize([" ".join(story.split()) for story in stories], words=70)
    assert summary.text.count("Sunday") == 1


def test_a_short_document_beside_a_long_one_on_its_subject_gets_a_sentence():
    short = "The river trust praised the plan for the dam. Its members will count the salmon."
    summary = summarize([ARTICLE, short], words=60)
    assert {sentence.document for sentence in summary.sentences} == {0, 1}


def test_a_copy_gets_neither_a_sentence_nor_a_note():
    summary = summarize([ARTICLE, ARTICLE])
    assert {sentence.document for sentence in summary.sentences} == {0} and not summary.notes


def test_a_long_document_is_a_subject_of_its_own():
    log = " ".join(f"On day {n} the council checked the dam for salmon." for n in range(120))
    assert len(find_subjects(pool_sentences([ARTICLE, log[:1000]]))) == 1
    assert len(find_subjects(pool_sentences([ARTICLE, log]))) == 2
