"""Which blocks and sentences may enter a summary, on invented texts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailsum import Document, summarize
from entailsum.documents import read_document
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences
from entailsum.prose.blocks import Block, Content
from entailsum.prose.selection import select

A = "The ferry to Skerrin will run through the winter."
B = "Island families had asked the council for a heavier boat."
C = "Fares will stay the same for residents."


def usable(source):
    pool = pool_sentences(source)
    return [text for text, fragment in zip(pool.texts, pool.fragment, strict=True) if not fragment]


def document(*blocks):
    content = select(Content([Block(*block) for block in blocks]), "a.pdf")
    return Document(content.text, notes=content.notes, blocks=content.blocks)


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "kind, text",
    [
        ("heading", "Winter timetable"),
        ("heading", "2.1 Winter timetable"),
        ("heading", "Winter timetable\n================"),
        ("heading", "## Why the old boat had to go."),
        ("contents", "Why the old boat had to go . . . . . . . 12"),
        ("caption", "Figure 3: The new boat leaves the pier at dawn."),
        ("caption", "Table 2. Crossings that were lost to the weather."),
        ("caption", "Clockwise from top: the pier, the boat and the crew."),
        ("reference", "[4] A. Roe. Boats that cross in rough weather. Tarn Press, 2019."),
        ("boilerplate", "Copyright 2020 Tarn Ferries. You may share this text with anyone."),
        ("boilerplate", "This report is licensed under a licence of our own."),
        ("boilerplate", "Keywords: ferries, winter, island life."),
        ("code", "```\nThe gauge prints this line.\n\nThen it prints this one.\n```"),
        ("table", "| The boat holds twelve cars. | It is new. |\n|---|---|"),
    ],
)
def test_what_is_not_prose_stays_out_even_when_all_would_fit(name, kind, text):
    read = read_document(f"{A} {B}\n\n{text}\n\n{C}".encode(), name)
    assert read.blocks[1].kind == kind
    assert summarize(read, words=500).text == f"{A}\n{B}\n{C}"


@pytest.mark.parametrize(
    "text",
    [
        "Table 2 shows how many crossings were lost.",
        "The licence of the old boat ran out in May.",
        "The pier reopened in May. All rights reserved for the crew were kept.",
        "grep finds the lines in the log of the boat.",
        "Ana Roe met Ben Li in North Holland.",
        "See your doctor if the pain lasts.",
        "The boat sailed again the following morning.",
    ],
)
def test_prose_that_looks_like_something_else_is_kept(text):
    assert text.split(". ")[0] in " ".join(usable(f"{A}\n\n{text}\n\n{C}"))


def test_an_address_and_a_signature_are_left_out():
    letter = f"12 Quay Street, Aldmouth AL1 4QS\n\n4 May 2020\n\n{A} {B}\n\nAna Roe, Harbour Master"
    assert summarize(letter).text == f"{A}\n{B}"


@pytest.mark.parametrize(
    "text",
    [
        "and was never used again by the crew.",
        "The council then voted to buy the",
        "Turning to the crew, she said,",
        "The fares are set as follows.",
        "See Roe v. Tarn, 12 F.3d 345 (holding that the fare was fair).",
        "Roe v. Tarn Ferries, Inc., 555 U.S. 7, 20 (2008).",
        "1.1 Sale and Use of the Boat.",
        "Harbour Master Roe said.",
        "(Roe et al., 2007; Li and Wu, 2010; and many others since then, 2019).",
        "Send your name to crew@example.org today.",
        "Whether the boat will sail.",
        "The council then wrote to the\n\nHarbour Master about the boat.",
        "Roe also said:\n- The boat is old.\n- The pier is new.",
        "The boat is registered in the state of ______ for now.",
        "The load is \ufffd tonnes at the most.",
        "The method in [12] counts the crossings.",
    ],
)
def test_a_fragment_cannot_be_chosen(text):
    assert usable(f"{A}\n\n{B} {C}\n\n{text}") == [A, B, C]


@pytest.mark.parametrize("style", [str.lower, str.upper, lambda text: text.rstrip(".")])
def test_what_a_whole_text_does_is_no_fault(style):
    lines = [style(sentence) for sentence in (A, B, C)]
    assert usable(["\n\n".join(lines), f"{A} {B}"]) == [*lines, A, B]


@pytest.mark.parametrize(
    "marked, plain",
    [
        ("It sank.[1][2] It rose.[3–5]", "It sank.\nIt rose."),
        ("Boats [4, 7] sink,[8] or so [9].", "Boats sink, or so [9]."),
        ("Ferries [2], [3] sink.[citation needed]", "Ferries sink."),
        (
            "It sank.² It rose faster¹² over 9 miles² or 10⁶ m³.",
            "It sank.\nIt rose faster over 9 miles² or 10⁶ m³.",
        ),
        ("It sank. [Roe, Boats, p. 4] Then it rose.", "It sank.\nThen it rose."),
        ("It reads argv[1] in the range [1, 10].", "It reads argv[1] in the range [1, 10]."),
    ],
)
def test_citation_marks_go_unless_the_sentence_needs_them(marked, plain):
    assert summarize(marked).text == plain


@pytest.mark.parametrize(
    "text, whole",
    [
        ("Drivers must not:\n- Park here\n- Smoke", "Drivers must not: Park here; Smoke."),
        ("Drivers must not:\n\nPark here.\n\nSmoke.", "Drivers must not: Park here. Smoke."),
        (
            "Leon is barred from\n(a) selling the boat; and\n(b) sailing it.",
            "Leon is barred from selling the boat; and sailing it.",
        ),
        (
            "The following claims are false.\n\n1. The pier is safe.\n2. The boat is new.",
            "The following claims are false. The pier is safe. The boat is new.",
        ),
        ("Please bring:\n- Dry socks\n- A map", "Please bring: Dry socks; A map."),
    ],
)
def test_items_that_need_their_lead_in_are_one_sentence_with_it(text, whole):
    source = f"{A}\n\n{text}\n\n# Next\n\n{C}"
    pool = pool_sentences(source)
    assert pool.texts == [A, whole, C]
    assert source[pool.start[1] : pool.end[1]] == text


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [10, 20, 30])
def test_no_method_parts_an_item_from_its_lead_in(method, words):
    text = f"Crews must never:\n- Sail the ferry in winter.\n- Raise the fares.\n\n{A} {B} {C}"
    summary = summarize(text, method, words=words).text
    assert ("never" in summary) == ("Sail" in summary) == ("Raise" in summary)


def test_items_that_are_whole_sentences_stand_alone_and_their_lead_in_does_not():
    assert usable(f"The council made three changes:\n- {A}\n- {B}\n- {C}") == [A, B, C]


def test_an_inner_list_joins_its_own_item():
    text = f"- {A}\n- Dogs may not:\n  - Swim\n  - Bark\n- {C}"
    assert pool_sentences(text).texts == [A, "Dogs may not: Swim; Bark.", C]


def test_items_under_a_heading_that_denies_them_are_joined_to_it():
    assert usable(f"{A}\n\n# What not to do\n\n- Feed gulls.") == [A, "What not to do: Feed gulls."]


def test_an_item_that_a_paragraph_parts_from_its_lead_in_is_left_out():
    text = f"Crews must not:\n\n1. Sail at night.\n\n{A}\n\n2. Raise the fares.\n\n{C}"
    assert usable(text) == ["Crews must not: Sail at night.", A, C]


def test_a_label_from_the_reference_list_is_a_citation_mark():
    text = "Boats use radios [VHF] in [FOG].\n\nReferences\n\n[VHF] Roe, A. Radios, 2019."
    assert usable(text) == ["Boats use radios in [FOG]."]


def test_a_licence_is_left_out_as_an_appendix_and_read_as_a_document():
    licence = "# MIT License\n\nYou may copy this document as often as you like."
    assert usable(f"{A}\n\n{licence}") == [A]
    assert usable(licence) == ["You may copy this document as often as you like."]


def test_a_list_goes_on_past_a_page_footer():
    blocks = [("paragraph", "Do not:"), ("boilerplate", "Page 2"), ("list item", "Swim here.", 1)]
    assert usable(document(*blocks)) == ["Do not: Swim here."]


def test_a_speech_tag_stays_with_its_thought():
    text = "“Who sank the boat?” Roe recalls thinking at the time."
    assert usable(f"{A} {text} {C}") == [A, text, C]


def test_references_end_where_their_entries_do():
    entries = "Roe, A. (2019). Boats in winter.\n\nIt has no year.\n\nLi, B. 2020. Piers.\n\n" * 2
    assert usable(f"{A}\n\nReferences\n\n{entries}{B}\n\n{C}") == [A, B, C]
    assert usable(f"{A}\n\nReferences\n\n{B}\n\n{C}") == [A, B, C]


def test_front_matter_and_an_e_book_s_licence_are_left_out():
    assert usable(f"Ana Roe works at the harbour.\n\nAbstract\n\n{A}") == [A]
    assert summarize(f"Abstract. {A}\n\nSUMMARY: {B}").text == f"{A}\n{B}"
    mark = "\n\n*** {} OF THE PROJECT GUTENBERG EBOOK BOATS ***\n\n"
    assert usable(B + mark.format("START") + A + mark.format("END") + C) == [A]


def test_a_table_is_read_when_it_holds_the_prose():
    cells = [("table", text) for text in ("Item", A, B, C)]
    assert usable(document(("paragraph", "We met at six."), *cells)) == ["We met at six.", A, B, C]
    assert usable(document(("paragraph", f"{A} {B}"), ("table", C))) == [A, B]


def test_a_text_with_no_prose_keeps_what_it_has():
    assert document(("heading", "Boats", 1), ("boilerplate", "Page 1")).text == "Boats"


def test_a_note_says_when_most_of_a_text_is_left_out():
    notes = summarize(document(("paragraph", "a" * 198), ("code", "x" * 3800))).notes
    assert notes == ["95% of a.pdf is not prose (mostly code): left out."]


def test_pages_sections_and_title():
    read = document(
        ("heading", "Ferries", 1, 1),
        ("paragraph", "We begin here.", 0, 1),
        ("heading", "Plans", 2, 1),
        ("heading", "Winter", 3, 1),
        ("paragraph", f"{A} {B}", 0, 1, (len(A) + 1,)),
        ("heading", "Costs", 2, 3),
        ("paragraph", C, 0, 3),
    )
    pool = pool_sentences(read)
    assert [pool.page(i) for i in range(4)] == [1, 1, 2, 3]
    assert [pool.section(i) for i in range(4)] == ["Ferries", "Winter", "Winter", "Costs"]
    assert [pool.main_section(i) for i in range(4)] == ["", "Plans", "Plans", "Costs"]
    assert pool.subset([2]).main_section(0) == "Plans"
    assert Document(f"Ferries\n\n{A}").title == "Ferries"


def test_your_own_sentences_are_kept_as_they_are():
    given = ["Figure 1: A boat.[2]", "Do not:", "swim"]
    assert pool_sentences(Document(sentences=given)).texts == given


PARTS = [
    *"\n\n\n :.-#|>[]",
    "\n\n",
    "\n- ",
    "1. ",
    "not",
    "References",
    "Abstract",
    "```",
    "[1]",
    A,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_any_text_gives_ordered_spans_that_hold_their_sentences(text):
    try:
        pool = pool_sentences(text)
    except ValueError as error:
        assert A not in text and ("empty" in str(error) or "path" in str(error).lower())
        return
    edges = [edge for span in zip(pool.start, pool.end, strict=True) for edge in span]
    assert edges == sorted(edges) and not pool.fragment.all()
    for sentence, start, end in zip(pool.texts, pool.start, pool.end, strict=True):
        assert sentence.count("Skerrin") == text[start:end].count("Skerrin")


def test_numbers_give_plain_headings_their_levels():
    text = f"1 Plans\n\n{A}\n\n1.1 Winter\n\n{B}\n\nReasons\n\n{B}\n\n2 Costs\n\n{C}"
    pool = pool_sentences(text)
    assert [pool.main_section(i) for i in range(4)] == ["1 Plans"] * 3 + ["2 Costs"]


def test_a_plain_text_s_page_headers_do_not_cut_a_list():
    pages = [
        f"\n\nferry rules      [Page {n}]\n\n- {item}" for n, item in enumerate(["a", "b", "c"])
    ]
    assert usable(f"{A}\n\nThe piers are:{''.join(pages)}") == [A, "The piers are: a; b; c."]


def test_a_writer_s_initials_are_no_sentence():
    assert summarize(f"{B} {A} (ar/dpa)").text == f"{B}\n{A}"


def test_a_list_item_that_is_a_clause_needs_no_full_stop():
    text = f"{A} {B}\n\n- The plan remains at stage 3\n- Two painted piers\n- It was sold, then"
    assert usable(text) == [A, B, "The plan remains at stage 3"]


def test_a_formula_that_breaks_before_a_sign_loses_nothing():
    text = "The kernel is found in O(m\n\n+ n) average time for two trees."
    assert summarize(text).text.split() == text.split()


def test_a_bracketed_number_that_names_something_stays():
    text = "We link to the player in sentence [2], as the model does."
    assert summarize(text).text == text
