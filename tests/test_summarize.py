"""What every method promises."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailsum import Document, Language, summarize
from entailsum.entailment import entailment_matrix
from entailsum.methods import METHODS
from entailsum.samples import sample_path
from entailsum.support import checks
from entailsum.support.files import csv_text, write_whole
from entailsum.words import count_words

ARTICLE = sample_path("article")
every_method = pytest.mark.parametrize("method", METHODS)
WORDS = ["the", "mill", "river", "He", "floods", "new", "bridge", "closed", "of", "7", "图书馆"]
sentence = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(
    lambda w: " ".join(w) + "."
)
texts = st.lists(st.lists(sentence, min_size=1, max_size=8), min_size=1, max_size=3)


def key(text):
    return "".join(text.lower().split())


@pytest.mark.slow
@every_method
@settings(max_examples=60)
@given(texts, st.integers(1, 90))
def test_the_word_cap(method, texts, words):
    summary = summarize([Document(sentences=text) for text in texts], method, words=words)
    keys = [key(s.text) for s in summary.sentences]
    assert 0 < count_words(summary.text) <= words
    assert len(set(keys)) == len(keys)
    for s in summary.sentences:
        assert summary.documents[s.document].text[s.start : s.end] == s.text
        if s.text != texts[s.document][s.index]:
            assert len(keys) == 1 and "was cut" in " ".join(summary.notes)
            assert method == "lead" or all(summary.pool.lengths[summary.pool.preferred] > words)
    places = [(s.document, s.index) for s in summary.sentences]
    if method == "coverage":  # it may interleave documents, but not reorder within one
        places.sort(key=lambda place: place[0])
    assert places == sorted(places)
    distinct = list({key(t): t for text in texts for t in text}.values())
    if sum(map(count_words, distinct)) <= words:
        assert sorted(keys) == sorted(map(key, distinct))


@pytest.mark.slow
@every_method
@pytest.mark.parametrize("count", [1, 4, 12])
def test_the_sentence_cap(method, count):
    alike = [f"The red ferry crossed the wide bay on day {n}." for n in range(20)]
    for source in (ARTICLE, sample_path("cluster"), Document(sentences=alike)):
        assert len(summarize(source, method, sentences=count).sentences) == count


@pytest.mark.slow
@every_method
@pytest.mark.parametrize("name", ["article", "cluster", "story", "spanish", "chinese"])
def test_the_default_cap_is_well_filled(method, name):
    fewest = 60 if method == "coverage" else 80  # coverage stops before a much weaker sentence
    assert fewest <= count_words(summarize(sample_path(name), method).text) <= 100


@every_method
def test_fragments_do_not_fill_the_cap(method):
    fragments = ["Yes.", "Photo: Harbour Trust/Archive", "Ferry News Today", "Ames et al., 2020)."]
    body = [f"The ferry trust met on day {n} and argued about fares until late." for n in range(5)]
    summary = summarize(Document(sentences=fragments + body), method, words=22)
    assert len(summary.sentences) == 1
    assert summary.text in body


@every_method
def test_a_sentence_with_a_lost_character_is_left_out_even_if_all_fits(method):
    text = "The pier opens in May. It will take \ufffd 40 boats. Yes."
    assert summarize(text, method).text == "The pier opens in May.\nYes."


def test_a_text_of_mostly_fragments_gets_a_note():
    lines = [
        "The pier opens in May.",
        *(f"Then came boat {n}, which carried these:" for n in range(30)),
    ]
    assert "is fragments" in summarize(Document(sentences=lines), words=20).notes[-1]


@every_method
def test_only_an_overlong_sentence_is_cut(method):
    text = "Yes.\n\nThe  old\nferry crossed the bay in thick fog."
    summary = summarize(text, method, words=3)
    assert summary.text == "The old ferry"
    assert text[summary.sentences[0].start : summary.sentences[0].end] == "The  old\nferry"


@every_method
def test_overshoot_passes_the_cap_by_less_than_a_sentence(method):
    lengths = [len(s.text.split()) for s in summarize(ARTICLE, method, overshoot=True).sentences]
    assert sum(lengths) - max(lengths) < 100 <= sum(lengths)


@pytest.mark.parametrize(
    "share, words", [("10%", 20), (" 12.5 % ", 25), ("100%", 200), ("29%", 55)]
)
def test_a_cap_as_a_share_of_the_text(share, words):
    text = Document(sentences=[f"Boat number {n} sailed today." for n in range(40)])
    assert count_words(summarize(text, "lead", words=share).text) == words


@every_method
@pytest.mark.parametrize("sections", [False, True])
def test_a_share_always_allows_one_whole_sentence(method, sections):
    lines = ["The ferry will run all winter this year.", "The ferry will carry twelve cars."]
    summary = summarize(" ".join(lines), method, words="10%", sections=sections)
    assert summary.text in lines
    assert summary.notes[0] == "10% of the text is 1 word, so one sentence was allowed."


def test_the_docstring_lists_every_method_with_its_options():
    methods = summarize.__doc__.split("Args:")[0].split("- ``")[1:]
    listed = [re.findall(r"``([\w-]+)``", f"``{entry}") for entry in methods]
    assert listed == [[name, *method.options] for name, method in METHODS.items()]


@pytest.mark.slow
def test_every_process_gives_the_same_summaries():
    program = (
        "from entailsum import summarize, methods, samples\n"
        "for m in methods.METHODS: print(ascii(summarize(samples.sample_path('cluster'), m)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_mixed_sources_keep_their_numbers(tmp_path):
    (tmp_path / "a.txt").write_text("Rain fell all day.", encoding="utf-8")
    (tmp_path / "b.txt").touch()
    summary = summarize([tmp_path, "The river rose.", Document(sentences=["", "Roads were shut."])])
    assert [(s.document, s.index) for s in summary.sentences] == [(0, 0), (2, 0), (3, 1)]
    assert summary.notes == [f"{tmp_path / 'b.txt'} is empty: skipped."]


def test_wrapped_chinese_reads_as_unwrapped():
    text = "这座图书馆共有三层，藏书超过八万册。每天开放到晚上九点。"
    assert summarize(f"{text[:12]}\n{text[12:24]}\n{text[24:]}").text == summarize(text).text


def test_a_language_of_your_own():
    text = "owls hunt mice at night/the owls hunted voles/dogs sleep by the fire"
    own = Language(split=lambda t: t.split("/"), stem=lambda w: w[:4], stop_words=["The"])
    assert summarize(text, language=own).text == text.replace("/", "\n")
    assert own.stems(["hunted"]) == ["hunt"] and own.stops() == {"the"}
    assert Language("pt-BR").stems(["meninos"]) == ["menin"]
    assert Language("zh").stems(["图书"]) == ["图书"]
    with pytest.raises(ValueError, match="parts of the text"):
        summarize(text, language=Language(split=lambda t: ["not there"]))


@pytest.mark.parametrize(
    "source, options, cause",
    [
        (" \n", {}, "is empty"),
        ([], {}, "is empty"),
        (Path("no-such-file.txt"), {}, "does not exist"),
        (str(ARTICLE), {}, "pass Path"),
        (b"bytes", {}, "cannot summarize a bytes"),
        (ARTICLE, {"words": 0}, "words must be a whole number"),
        (ARTICLE, {"words": "9"}, "words must be a whole number"),
        (ARTICLE, {"words": "0%"}, "such as '10%'"),
        (ARTICLE, {"words": "120%"}, "such as '10%'"),
        (ARTICLE, {"sentences": True}, "sentences must be a whole number"),
        (ARTICLE, {"words": 9, "sentences": 1}, "not both"),
        (ARTICLE, {"method": "best"}, "choose from coverage, wmvc"),
        (ARTICLE, {"method": "lead", "clusters": 3}, "methods that have it: atesc"),
        (ARTICLE, {"method": "atesc", "clusters": 0}, "clusters must be"),
        (ARTICLE, {"method": "atesc", "seed": 2**40}, "seed must be"),
        (ARTICLE, {"method": "wmvc", "threshold": "median"}, "or 'mean'"),
        (ARTICLE, {"method": "wmvc", "threshold": float("nan")}, "threshold must be"),
        (ARTICLE, {"method": "wmvc", "threshold": 50}, "from 0 to 1"),
        (ARTICLE, {"method": "greedy", "entailment": "magic"}, "choose from lexical"),
        (ARTICLE, {"language": "English"}, "ISO 639-1"),
        (ARTICLE, {"units": "words"}, "choose from sentences"),
        (ARTICLE, {"solver": "fast"}, "choose from greedy"),
    ],
)
def test_bad_input_names_its_cause(source, options, cause):
    with pytest.raises((ValueError, OSError), match=cause):
        summarize(source, **options)


@pytest.mark.parametrize("given", [{"text": ["a"]}, {"sentences": "a"}, {"sentences": [1]}])
def test_a_document_takes_only_text(given):
    with pytest.raises(ValueError, match="must be"):
        Document(**given)


@pytest.mark.slow
def test_size_limits(monkeypatch):
    lines = Document(sentences=[f"Line {n} here." for n in range(20_001)])
    with pytest.raises(ValueError, match="limit of 20,000; use method='coverage'"):
        summarize(lines, "wmvc")
    with pytest.raises(ValueError, match="limit of 5,000"):
        summarize(lines, "atesc", entailment=lambda sentences: pytest.fail("it was called"))
    with pytest.raises(ValueError, match="limit of 5,000.*entailment_operator"):
        entailment_matrix(lines.sentences)
    monkeypatch.setattr(checks, "MAX_SENTENCES", 2)
    for source in ("Rain fell. Snow fell. Hail fell.", ["Rain fell."] * 3, lines):
        with pytest.raises(ValueError, match="limit of 2 sentences"):
            summarize(source)
    monkeypatch.setattr(checks, "MAX_CHARACTERS", 10)
    with pytest.raises(ValueError, match="limit of 10 characters"):
        summarize(["Rain fell.", "Snow fell."])


def test_outputs_spare_inputs_and_hold_no_formula(tmp_path):
    write_whole(path := tmp_path / "a.txt", "first")
    with pytest.raises(ValueError, match="is an input"):
        write_whole(path, "second", inputs=[tmp_path / "." / "a.txt"])
    with pytest.raises(UnicodeError):
        write_whole(path, "half \ud800")
    assert [p.read_text() for p in tmp_path.iterdir()] == ["first"]
    assert csv_text(["a", "b"], [["=1+1", -2]]) == "a,b\r\n'=1+1,-2\r\n"
