"""List items and their lead-ins, on invented texts."""

import pytest

from entailsum import summarize
from entailsum.documents import read_document
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences

A = "The ferry to Skerrin will run through the winter."
B = "Island families had asked the council for a heavier boat."
C = "Fares will stay the same for residents."


def lead_ins(source):
    """Each item's text, with that of its lead-in."""
    pool = pool_sentences(source)
    return {pool.texts[i]: pool.texts[j] for i, j in enumerate(pool.lead_in) if j >= 0}


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "lead_in, form, items",
    [
        ("Drivers must not:", "- {}\n- {}", ["Park here", "Smoke"]),
        ("Drivers must not:", "{}\n\n{}", ["Park here.", "Smoke."]),
        ("The tenant shall:", "{}\n\n{}", ["pay the rent; and", "keep the garden."]),
        ("Leon is barred from", "(a) {}\n\n(b) {}", ["selling the boat; and", "sailing it."]),
        ("The following claims are false.", "1. {}\n2. {}", ["The pier is safe.", "It is new."]),
        ("The committee recommends the following:", "- {}\n- {}", [B, C]),
        ("Results for the last quarter:", "- {}\n- {}", ["Sales were $5 million", "Costs fell"]),
        ("Fahrer dürfen nicht:", "- {}\n- {}", ["hier parken", "rauchen"]),
    ],
)
def test_each_item_is_a_sentence_that_knows_its_lead_in(name, lead_in, form, items):
    read = read_document(f"{A}\n\nIt is so. {lead_in}\n\n{form.format(*items)}".encode(), name)
    assert lead_ins(read) == dict.fromkeys(items, lead_in)
    assert pool_sentences(read).preferred.tolist() == [True, True, False, True, True]


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cap", [{"words": n} for n in (5, 8, 12, 20, 30)] + [{"sentences": 2}])
def test_no_method_parts_an_item_from_its_lead_in(method, cap):
    text = f"Crews must never:\n- Sail the ferry in winter.\n- Raise the fares.\n\n{A} {B} {C}"
    summary = summarize(text, method, **cap)
    if not summary.is_cut:
        assert ("never" in summary.text) == ("Sail" in summary.text or "Raise" in summary.text)
    assert len(summary.text.split()) <= cap.get("words", 99)
    assert len(summary.sentences) <= cap.get("sentences", 99)


@pytest.mark.parametrize("method", METHODS)
def test_an_item_is_chosen_without_the_rest_of_a_long_list(method):
    items = [f"- The board should repair pier {n} before the storms come." for n in range(30)]
    summary = summarize("The committee recommends the following:\n" + "\n".join(items), method)
    first, *rest = summary.text.split("\n")
    assert first == "The committee recommends the following:"
    assert 0 < len(rest) < 10 and all(line.startswith("  The board") for line in rest)


def test_every_sentence_of_an_item_needs_a_lead_in_that_denies_it():
    item = "- The pier is safe. It was built last year."
    assert len(lead_ins(f"These claims are false:\n{item}")) == 2
    assert len(lead_ins(f"We made one finding:\n{item}")) == 1


def test_a_list_after_a_whole_sentence_has_no_lead_in():
    assert lead_ins(f"{A}\n\n- {B}\n- {C}") == {}


def test_an_inner_list_brings_both_lead_ins():
    text = f"The rules are:\n- {A}\n- Dogs may not:\n  - Swim\n- {C}"
    assert summarize(text).text == f"The rules are:\n  {A}\n  Dogs may not:\n    Swim\n  {C}"


def test_a_heading_that_denies_its_items_is_their_lead_in():
    text = f"{A}\n\n# What not to do\n\n- Feed gulls.\n\n# What to do\n\n- Feed the crew."
    assert lead_ins(text) == lead_ins(read_document(text.encode(), "a.md"))
    assert lead_ins(text) == {"Feed gulls.": "What not to do"}


@pytest.mark.parametrize("between", [A, "Figure 1: The pier.", "Harbour Rules 2"])
def test_a_list_goes_on_past_an_interruption(between):
    text = f"Crews must not:\n\n1. Sail at night.\n\n{between}\n\n2. Raise the fares."
    assert lead_ins(text)["Raise the fares."] == "Crews must not:"


def test_a_later_list_is_neither_dropped_nor_given_the_earlier_lead_in():
    text = f"Crews must not:\n\n- smoke on deck\n\n{A}\n\n- {B}\n- {C}"
    assert lead_ins(text) == {"smoke on deck": "Crews must not:"}
    assert pool_sentences(text).preferred[-2:].all()


def test_repeated_words_are_printed_again_where_their_lists_need_them():
    text = f"Crews must:\n- swim\n\n{A}\n\nDogs must not:\n- swim\n\n{B}\n\nDogs must not:\n- bark"
    assert summarize(text).text.split() == text.replace("-", "").split()


def test_an_item_is_a_fragment_in_a_pool_that_lacks_its_lead_in():
    pool = pool_sentences(f"{A}\n\nCrews must not:\n- Sail at night.")
    assert pool.subset([1, 2]).lead_in.tolist() == [-1, 0]
    assert pool.subset([0, 2]).fragment.tolist() == [False, True]


def test_a_topic_in_minutes_is_printed_above_what_was_said_about_it():
    assert lead_ins(f"- Ferries\n  - {A}\n- Fares\n  - {C}") == {A: "Ferries", C: "Fares"}


def test_an_outcome_is_printed_under_the_request_that_it_answers():
    assert lead_ins(f"{A}\n\n{B}\n\nGRANTED\n\n{C}") == {"GRANTED": B}
