import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailsum import summarize
from entailsum.documents import read_document
from entailsum.methods import METHODS
from entailsum.words import count_words

TOPICS = {"Harbour": "ferry", "Roads and bridges": "lorry", "Schools": "teacher"}


@pytest.fixture
def minutes(tmp_path):
    parts = ["# Minutes of the council"]
    for heading, noun in TOPICS.items():
        lines = [f"The council heard report {n} about the new {noun} today." for n in range(6)]
        parts += [f"## {heading}", " ".join(lines[:3]), "### Details", " ".join(lines[3:])]
    (tmp_path / "minutes.md").write_text("\n\n".join(parts), encoding="utf-8")
    return tmp_path / "minutes.md"


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [35, 70, 182, 1000])
def test_each_main_heading_gets_its_own_sentences_within_the_cap(minutes, method, words):
    summary = summarize(minutes, method, words=words, sections=True)
    assert [heading for heading, _ in summary.groups] == list(TOPICS)
    for heading, sentences in summary.groups:
        assert all(TOPICS[heading] in sentence.text for sentence in sentences)
        assert f"{heading}\n{sentences[0].text}" in summary.text
    assert count_words(summary.text) <= words


def test_a_cap_in_sentences_does_not_count_the_headings(minutes):
    summary = summarize(minutes, "lead", sentences=4, sections=True)
    assert [len(sentences) for _, sentences in summary.groups] == [2, 1, 1]


def test_sections_left_out_are_named(minutes):
    summary = summarize(minutes, words=24, sections=True)
    assert len(summary.groups) == 2
    assert summary.notes == ["The cap left no room for 1 section: Schools."]


def test_without_headings_or_room_it_is_an_ordinary_summary(minutes):
    text = "The ferry will run all winter. It will carry twelve cars."
    plain = summarize(text, words=6, sections=True)
    assert plain.text == summarize(text, words=6).text and "no headings" in plain.notes[-1]
    tight = summarize(minutes, words=10, sections=True)
    assert tight.text == summarize(minutes, words=10).text and "as a whole" in tight.notes[-1]


def test_a_query_keeps_only_its_sections(minutes):
    summary = summarize(minutes, words=60, sections=True, query="lorry")
    assert ([heading for heading, _ in summary.groups], summary.notes) == (
        ["Roads and bridges"],
        [],
    )
    unmatched = summarize(minutes, words=60, sections=True, query="zebras")
    assert len(unmatched.groups) == 3 and "No word of the query" in unmatched.notes[0]


def markdown(*sections):
    text = "\n\n".join(f"## {heading}\n\n{body}" for heading, body in sections)
    return read_document(text.encode(), "report.md")


WORDS = ["the", "ferry", "council", "closed", "new", "bridge", "He", "But", "fares", "rose"]
SENTENCE = st.lists(st.sampled_from(WORDS), min_size=3, max_size=12).map(
    lambda words: " ".join(["Boats", *words]) + "."
)
BODY = st.lists(SENTENCE | st.just("The plan has two parts:\n\n- a pier\n- a ramp\n\n"), min_size=1)
HEADING = st.sampled_from(["Discussion", "Action items for the clerk", "Votes", "港口的新闻和消息"])
DOCUMENT = st.lists(st.tuples(HEADING, BODY.map(" ".join)), min_size=1, max_size=8)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"query": "fares"}, {"method": "lead"}, {"method": "tfidf"}]
)
@given(st.lists(DOCUMENT, min_size=1, max_size=2), st.integers(1, 120))
def test_the_cap_is_hard_even_when_headings_recur(options, documents, words):
    sources = [markdown(*sections) for sections in documents]
    summary = summarize(sources, words=words, sections=True, **options)
    assert 0 < count_words(summary.text) <= words
    assert len(set(summary.chosen)) == len(summary.chosen)


def test_a_recurring_heading_is_paid_for_each_time():
    headings = ["Discussion of the motion", "Vote on the motion"] * 4
    document = markdown(*[(h, f"The council met in room {n}.") for n, h in enumerate(headings)])
    summary = summarize(document, "lead", words=39, sections=True)
    assert [heading for heading, _ in summary.groups] == headings[:3]


def test_sections_are_chosen_by_their_best_sentences_and_not_by_length():
    appendix = " ".join(f"Gauge {n} stands at post {n + 100} on the bank." for n in range(40))
    document = markdown(
        ("Introduction", "This report asks whether the old dam protects the town from floods."),
        ("Conclusion", "We conclude that the old dam no longer protects the town from floods."),
        ("Appendix", appendix),
    )
    summary = summarize(document, words=15, sections=True)
    assert [heading for heading, _ in summary.groups] == ["Conclusion"]


def test_an_appendix_has_its_turn_last():
    document = markdown(
        ("1 Appendix A", "The gauge stands here."), ("Findings", "The dam is weak.")
    )
    assert summarize(document, "lead", sentences=1, sections=True).groups[0][0] == "Findings"


def test_without_a_cap_every_section_gets_a_sentence():
    body = "Ward {0} reported {0} new cases of flu in the last week. Ward {0} has enough beds now."
    document = markdown(*[(f"Ward {n}", body.format(n)) for n in range(30)])
    summary = summarize(document, sections=True)
    assert [len(sentences) for _, sentences in summary.groups] == [1] * 30
    assert not summary.notes


def test_a_query_brings_no_unrelated_sentence_of_a_matching_section():
    document = markdown(
        ("Harbour", "The pier was painted in May. The ferry needs a new engine. Gulls nest there."),
        ("Schools", "Two teachers retired in June. The roof was mended at last."),
    )
    summary = summarize(document, sections=True, query="engine")
    assert summary.text == "Harbour\nThe ferry needs a new engine." and not summary.notes


def test_notes_on_the_solver_stay_and_notes_on_its_cap_go(minutes):
    assert "time limit" in summarize(minutes, sections=True, solver="exact", time_limit=0).notes[0]
    assert summarize(minutes, "wmvc", words=70).notes
    assert not summarize(minutes, "wmvc", words=70, sections=True).notes


def headings(summary):
    return [heading for heading, _ in summary.groups]


def test_a_heading_over_most_of_the_text_gives_way_to_those_under_it(minutes):
    text = minutes.read_text("utf-8") + "\n\n# Sponsor\n\nThe town's bank paid for the hall."
    summary = summarize(read_document(text.encode(), "minutes.md"), sections=True)
    assert headings(summary) == [*TOPICS, "Sponsor"]


def test_an_appendix_does_not_take_the_room_of_a_section_that_was_left_out():
    document = markdown(
        ("Findings", "We found that the dam is weak."),
        ("Conclusion", "The town must build a new dam before the floods of the coming winter."),
        ("Appendix", "The gauge stands here."),
    )
    assert headings(summarize(document, "lead", words=14, sections=True)) == ["Findings"]


def test_references_get_a_sentence_only_from_a_query():
    body = " ".join(f"The dam lost stone {n} in the flood of that year." for n in range(9))
    document = markdown(
        ("Findings", body),
        ("References to the court", "The town has asked the court to rule."),
        ("7. Acknowledgements", "The bank of the town lent its boat to the survey."),
    )
    assert headings(summarize(document, sections=True)) == ["Findings", "References to the court"]
    assert headings(summarize(document, sections=True, query="boat")) == ["7. Acknowledgements"]
