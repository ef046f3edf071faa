import pytest

from entailsum import summarize
from entailsum.coverage.method import NO_MATCH, NO_ROOM_FOR_ANSWER
from entailsum.documents import read_document
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))
BODY = " ".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[1:])


@pytest.mark.parametrize("words", [40, 100, 1000])
def test_a_query_leaves_out_what_has_nothing_to_do_with_it(words):
    text = f"{BODY}\nThe bakery sells rye bread on Fridays."
    summary = summarize(text, words=words, query="Which breads?")
    assert summary.text == "The bakery sells rye bread on Fridays."


def test_a_query_that_matches_nothing_has_no_effect():
    missed = summarize(ARTICLE, query="the zebras")
    assert missed.text == summarize(ARTICLE).text and missed.notes == [NO_MATCH]


@pytest.mark.parametrize(
    "text, query, language",
    [
        ("The dam is old.", "dam: zebras", "en"),
        ("Ann: The vote is off.", "Ann", "en"),
        ("The WHO met today.", "WHO", "en"),
        ("Sube el empleo juvenil.", "empleo", "es"),
        ("Det tar en timme.", "timme zebror tar", "sv"),
        ("Det finns tillräckligt vatten.", "tillräckligt zebror", "sv"),
    ],
)
def test_the_query_is_found(text, query, language):
    summary = summarize(f"Abc def ghi jkl mno.\n\n{text}", query=query, language=language)
    assert summary.text == text and not summary.notes


def test_all_of_a_query_counts_for_more_than_the_opening_of_a_long_text():
    filler = [f"Rule {n} puts service {n} in folder {n}." for n in range(600)]
    wanted = "Temporary files are deleted whenever the system starts."
    text = " ".join(["This standard describes where the files of a system go.", *filler, wanted])
    assert summarize(text, query="temporary files", words=11).text == wanted


PRICES = b"""# Ferry fares

The trust has set new fares for the winter. Fares for lorries were discussed at length.

| Vehicle | Single | Return |
|---|---|---|
| Bicycle | $2 | $3 |
| Lorry | $40 | $70 |

## Timetable

The first boat leaves the island at dawn every day.
"""


@pytest.mark.parametrize("sections", [False, True])
def test_a_question_finds_a_row_of_a_table(sections):
    document = read_document(PRICES, "fares.md")
    summary = summarize(document, query="How much is a return for a bicycle?", sections=sections)
    row = summary.sentences[0]
    assert row.text == "Vehicle: Bicycle; Single: $2; Return: $3" and row.section == "Ferry fares"
    assert summary.documents[0].text[row.start : row.end] == row.text
    assert "Bicycle" in summary._repr_html_()
    assert "Bicycle" not in summarize(document).text  # the caller's document is as it was


def test_a_question_for_a_number_prefers_a_sentence_with_one():
    text = "The ferry carries cars in comfort. The ferry carries up to 12 cars. Rain fell all day."
    assert "12" in summarize(text, query="How many cars does the ferry carry?", sentences=1).text


def test_an_answer_is_kept_though_its_context_does_not_fit():
    text = f"{BODY}\nAnn Lee spoke for an hour about the harbour. She paid $40 for the zebra."
    assert summarize(text, query="zebra", words=8).text == "She paid $40 for the zebra."


@pytest.mark.parametrize("words", [4, 100])
def test_an_item_of_a_list_answers_with_its_lead_in(words):
    text = f"{BODY}\n\nThe zoo has bought these animals:\n\n- two young zebras\n- a pair of lions"
    summary = summarize(text, query="zebras", words=words)
    assert summary.text.startswith("The zoo has bought")
    assert ("zebras" in summary.text) == (words == 100)


def test_a_sentence_with_the_word_beats_one_that_only_stands_under_it():
    text = b"## Fares and fuel\n\nFares rose by a tenth in May. The tanks now hold cleaner fuel."
    summary = summarize(read_document(text, "a.md"), query="fuel", sentences=1)
    assert summary.text == "The tanks now hold cleaner fuel."


def test_a_note_says_when_the_answer_is_too_long_for_the_cap():
    answer = "A written offer stays valid for three years after the day on which the shop made it."
    text = f"{answer} Keep the written offer. {BODY}"
    query = "How long does a written offer stay valid?"
    assert summarize(text, query=query, words=8).notes == [NO_ROOM_FOR_ANSWER]
    assert not summarize(text, query=query, words=30).notes


@pytest.mark.parametrize("when", ["in July", "on the first Monday", "every two years", "on 3 May"])
def test_a_date_in_words_answers_as_well_as_one_in_digits(when):
    answer = f"The annual meeting is held {when}."
    others = "Names are due 60 days before the annual meeting. The annual meeting may be held here."
    summary = summarize(
        f"{others} {BODY} {answer}", query="When is the annual meeting held?", sentences=1
    )
    assert summary.text == answer
