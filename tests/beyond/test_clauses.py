import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailsum import Document, summarize
from entailsum.beyond.clauses import clause_pool
from entailsum.corpora import load
from entailsum.display import highlighted
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences

A = "the council closed the old bridge on Monday"
B = "the ferry will not carry any cars this winter"
FIRST, SECOND = f"T{A[1:]}.", f"T{B[1:]}."
LONG = "The council closed the old bridge over the river Wend on Monday after a week of storms"


def parts(sentence, language=None):
    sentence = sentence[0].upper() + sentence[1:]
    return clause_pool(pool_sentences(Document(sentences=[sentence]), language)).texts


@pytest.mark.parametrize("joint", [", and", ", but", ";", "; but", ", while", " , whereas"])
def test_two_statements_come_apart(joint):
    assert parts(f"{A}{joint} {B}.") == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (f"However, {B}.", [SECOND]),
        (f"In this paper we show that {B}.", [f"We show that {B}."]),
        ("The council closed the old bridge (a listed monument) on Monday.", [FIRST]),
        (
            f"{A}, and eBay has sold all its rubber boats.",
            [FIRST, "eBay has sold all its rubber boats."],
        ),
        (f"{LONG}, which stranded about 9,000 people.", [f"{LONG}."]),
        (f"{LONG}, leaving the island with a single road.", [f"{LONG}."]),
        (f"Police said t{LONG[1:]}, which stranded two buses.", [f"Police said t{LONG[1:]}."]),
    ],
)
def test_other_safe_cuts(sentence, expected):
    assert parts(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        # Attributions
        f"Police said that {A}, and {B}.",
        f"Police said {A}, but {B}.",
        f"Smith reckons the bridge is closed for good, and {B}.",
        f"According to the police, {A}, and {B}.",
        f"{A}; {B}, police said.",
        f"{A}, and {B}, the mayor cautioned in a letter to residents.",
        f"{A}, and {B}, said Ann Lee, the mayor.",
        f"{A}, and {B} police said.",
        f"{A}, and {B} police said on Tuesday.",
        f"{A}, and {B} (Lee, 2020).",
        f"{A}, and {B}, which the mayor denies.",
        f"{A}, and {B}, which is a lie.",
        f"{A}; {B}, or so the mayor put it to us all.",
        f"The council allegedly closed the old bridge on Monday, and {B}.",
        f"{LONG}, which stranded two buses, police said.",
        f"Mayor: {A}, and {B}.",
        "The council closed the old bridge (police said) on Monday.",
        "The council closed the old bridge on Monday (Reuters).",
        f"{LONG}, citing a survey by engineers.",
        # Conditions, and phrases that hold for both clauses
        f"If the river rises, {A}, and {B}.",
        f"Should the river rise, the council will close the bridge, and {B}.",
        f"Without aid, the council will close the old bridge, and {B}.",
        f"{A}, and {B} unless the fog lifts.",
        f"{A}, and {B} should the fog return.",
        f"Close the old bridge for a week, and {B}.",
        f"{A} because the pier is weak, and {B}.",
        f"{LONG}, assuming the engineers were right.",
        "Drivers can cross the old bridge (if insured) on Monday.",
        "Drivers can cross the old bridge (except lorries) on Monday.",
        f"Otherwise, {B}.",
        # Negations
        "The council closed the old bridge (not the tunnel) on Monday.",
        f"{LONG}, denying a rumour of fraud.",
        f"It is not true that {A}, and {B}.",
        f"Nobody believes {A}, and {B}.",
        f"Not only did the council close the bridge, but {B}.",
        f"{LONG}, which did not help at all.",
        # Quotations, brackets and questions
        f'"{A}, and {B}."',
        f"The sign reads ‘{A}, and {B}’ in red.",
        f"The town is quiet now (the bridge closed on Monday; {B}) and dull.",
        f"{A}, and {B}?",
        f"{LONG}, e.g., flooding the lanes.",
        "The model has an error rate of 24% (under the mobile setting) on images.",
        # What follows is no statement of its own
        f"{A}, and opened a new one on the next day.",
        f"{A}, but it will open again in the spring.",
        f"{A}, but the county across the river did not.",
        "A man was arrested on the bridge, and a woman charged with fraud in town.",
        "We proposed a simple metric for translation, and several supervised metrics for speech.",
        "The flood hit the bridge, the school, and the road we all took to work.",
        "It was the storm over the river Wend, which shut the one road on to the isle for a week.",
        f"{LONG}, which stranded two buses.The ferry still runs.",
        "Anna will morgen nach Berlin fahren; Peter will lieber zu Hause bleiben.",
    ],
)
def test_what_is_not_safe_stays_whole(sentence):
    assert parts(sentence) == [sentence[0].upper() + sentence[1:]]


def test_an_aside_on_what_the_text_returns_to_stays():
    text = (
        "The Harbour Rescue Service (HRS) bought a second boat. Volunteers have run HRS for years."
    )
    assert clause_pool(pool_sentences(text)).texts == pool_sentences(text).texts


def test_other_languages_stay_whole():
    assert len(parts(f"{A}, and {B}.", "de")) == 1 and len(parts(f"{A}, and {B}.", "en-GB")) == 2


def check_parts_are_the_source(whole):
    pool, last = clause_pool(whole), (0, 0)
    owners = dict(
        zip(zip(whole.document, whole.index, strict=True), range(len(whole)), strict=True)
    )
    for i, text in enumerate(pool.texts):
        document, start, end = pool.document[i], pool.start[i], pool.end[i]
        source = " ".join(pool.documents[document].text[start:end].split())
        owner = owners[document, pool.index[i]]
        letters = iter(f"{source}.".lower())
        assert all(letter in letters for letter in text.lower())  # only deletions, and a full stop
        assert pool.lengths[i] == len(text.split())
        assert whole.start[owner] <= start < end <= whole.end[owner] and last <= (document, start)
        last = (document, end)
    assert set(zip(pool.document, pool.index, strict=True)) == set(owners)
    return len(set(pool.texts) - set(whole.texts))


@given(st.lists(st.sampled_from([A, B, LONG, ", and ", ";\n", ", which ", ". ", " ", "(", "é"])))
def test_parts_are_disjoint_pieces_of_their_sentence(pieces):
    check_parts_are_the_source(pool_sentences([FIRST + " " + "".join(pieces), f"{A},\n  and {B}"]))


@pytest.mark.slow
def test_the_same_holds_for_real_papers():
    papers = [Document(item.documents[0]) for item in load("aclsum", 40)]
    assert check_parts_are_the_source(pool_sentences(papers)) >= 10


@pytest.mark.parametrize("method", METHODS)
def test_a_clause_fits_where_its_sentence_does_not(method):
    summary = summarize(f"T{A[1:]}, and {B}.", method, words=10, units="clauses")
    assert summary.text in (FIRST, SECOND) and summary.sentences[0].index == 0
    assert ", and " in highlighted(summary)


def test_a_dropped_aside_still_shows_in_the_source():
    summary = summarize(f"{LONG}, which stranded two buses.", words=18, units="clauses")
    assert summary.text == f"{LONG}." and "</mark>, which stranded two buses." in highlighted(
        summary
    )
