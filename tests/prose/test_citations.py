"""Citation marks and footnote numbers, and the property that no other word or number is lost."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailsum import summarize
from entailsum.documents import read_document
from entailsum.methods import METHODS


@pytest.mark.parametrize(
    "marked, plain",
    [
        ("It sank.[1][2] It rose.[3–5]", "It sank.\nIt rose."),
        ("Boats [1, 2] sink,[8] or so [3].", "Boats sink, or so [3]."),
        ("Ferries [1], [2-3] sink.[citation needed]", "Ferries sink."),
        ("It sank.² It rose faster¹² over 9 miles².", "It sank.\nIt rose faster over 9 miles²."),
        ("The plan failed.12 Costs rose (a lot).3", "The plan failed.\nCosts rose (a lot)."),
        ("It sank. (Roe, 2019) It rose.", "It sank. (Roe, 2019)\nIt rose."),
        ("Boats use radios [VHF] in [FOG].\n\n[VHF] Roe, A. 2019.", "Boats use radios in [FOG]."),
    ],
)
def test_a_sure_citation_mark_goes(marked, plain):
    assert summarize(marked).text == plain


@pytest.mark.parametrize(
    "text",
    [
        "The fee is $[500] per month.",
        "The lease lasts [12] months.",
        "The fee rose to 1,[500] pounds in [3-5] days.",
        "The term is [3] years, notice takes [1] month, and we keep [2] boats.",
        "It reads argv[1] in the range [1, 10].",
        "We link to the player in sentence [2], as the model does.",
        "It holds 10⁶ m³ in version 2.5 Beta.",
    ],
)
def test_a_number_that_may_be_a_figure_stays(text):
    assert summarize(text).text == text


WORDS = """the ferry not Roe costs $[500] [12] 3.5 1,200 (2) 12:30 2019 -4 10% Dr. No. 7 Oktober
    Permission granted Abstract Table preserved copyright Thanks a) e.g. km² 3/4""".split()  # noqa: SIM905
PHRASES = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)
SENTENCES = st.builds(
    "{} {} boats{}".format,
    st.sampled_from(["The", "Some 40", "we saw", "Ann: Two", "3. Oktober", "12 new"]),
    PHRASES,
    st.sampled_from([".", ":", ";", "", ".[3]", ".¹²", ".45", "?"]),
)
JOINTS = st.sampled_from([" ", " ", "\n", "\n\n", "\r\n", "\n\n- ", "\n• "])
TEXTS = st.lists(st.builds(str.__add__, SENTENCES, JOINTS), min_size=1, max_size=12).map("".join)
MARKS_AFTER_END = re.compile(r"(?<=boats\.)(\[3\]|¹²|45)")


def tokens(text):
    return re.findall(r"\w+", MARKS_AFTER_END.sub("", text))


@pytest.mark.slow
@settings(max_examples=200)
@given(TEXTS, st.sampled_from(["a.txt", "a.md"]), st.sampled_from(sorted(METHODS)[:4]))
def test_a_printed_sentence_has_the_words_and_numbers_of_its_source(text, name, method):
    summary = summarize(read_document(text.encode(), name), method, words=60)
    read = summary.documents[0].text
    source = f" {' '.join(tokens(text))} "
    for sentence in summary.sentences:
        printed = tokens(sentence.text.removeprefix(f"{sentence.speaker}: "))
        assert printed == tokens(read[sentence.start : sentence.end])
        assert f" {' '.join(printed)} " in source
