"""Which blocks and sentences may enter a summary, on invented texts."""

from itertools import compress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailsum import Document, summarize
from entailsum.documents import read_document
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences
from entailsum.prose.blocks import Block, Content, table_row
from entailsum.prose.doubts import DOUBTS
from entailsum.prose.selection import select

A = "The ferry to Skerrin will run through the winter."
B = "Island families had asked the council for a heavier boat."
C = "Fares will stay the same for residents."


def usable(source):
    pool = pool_sentences(source)
    return list(compress(pool.texts, pool.preferred))


def document(*blocks):
    content = select(Content([b if isinstance(b, Block) else Block(*b) for b in blocks]), "a.pdf")
    return Document(content.text, notes=content.notes, blocks=content.blocks)


@pytest.mark.parametrize(
    "text",
    [
        "Table 2 shows how many crossings were lost.",
        "The licence of the old boat ran out in May.",
        "The pier reopened in May. All rights reserved for the crew were kept.",
        "eBay sold the log of the boat.",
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


@pytest.mark.parametrize("style", [str.lower, str.upper, lambda text: text.rstrip(".")])
def test_what_a_whole_text_does_is_no_fault(style):
    lines = [style(sentence) for sentence in (A, B, C)]
    assert usable(["\n\n".join(lines), f"{A} {B}"]) == [*lines, A, B]


def test_a_licence_is_left_out_as_an_appendix_and_read_as_a_document():
    licence = "# MIT License\n\nYou may copy this document as often as you like."
    assert usable(f"{A}\n\n{licence}") == [A]
    assert usable(licence) == ["You may copy this document as often as you like."]


def test_a_contract_s_clause_on_copyright_is_prose():
    clause = "The author keeps the copyright in the drawings."
    assert usable(f"{A}\n\n## Copyright\n\n{clause}") == [A, clause]


def test_rows_that_differ_only_in_their_numbers_are_no_page_headers():
    rows = "".join(f"Q{n}     {n}00     {n}50\n\n" for n in "1234")
    assert [block.kind for block in Document(f"{rows}{A}").blocks[:4]] == ["table"] * 4


def test_a_dateline_stays_with_its_sentence():
    assert usable(f"TARN, Wash. — July 4, 2023 — {A}") == [f"TARN, Wash. — July 4, 2023 — {A}"]


def test_a_speech_tag_stays_with_its_thought():
    text = "“Who sank the boat?” Roe recalls thinking at the time."
    assert usable(f"{A} {text} {C}") == [A, text, C]


def test_references_end_where_their_entries_do():
    entries = (
        "Roe, A. (2019). Boats in winter.\n\nAnon: piers and tides\n\nLi, B. 2020. Piers.\n\n" * 2
    )
    assert usable(f"{A}\n\nReferences\n\n{entries}{B}\n\n{C}") == [A, B, C]
    assert usable(f"{A}\n\nReferences\n\n{B}\n\n{C}") == [A, B, C]


@pytest.mark.parametrize("heading", ["References", "Contents", "Acknowledgements"])
def test_prose_under_such_a_heading_is_still_prose(heading):
    prose = "Members agreed in March 2022 to support the new ferry."
    assert usable(f"{A}\n\n{heading}\n\n{prose}") == [A, prose]


def test_front_matter_and_an_e_book_s_licence_are_left_out():
    assert usable(f"Ana Roe works at the harbour.\n\nAbstract\n\n{A}") == [A]
    assert summarize(f"Abstract. {A}\n\nSUMMARY: {B}").text == f"{A}\n{B}"
    mark = "\n\n*** {} OF THE PROJECT GUTENBERG EBOOK BOATS ***\n\n"
    assert usable(B + mark.format("START") + A + mark.format("END") + C) == [A]


def test_a_text_with_no_prose_keeps_what_it_has():
    assert document(("heading", "Boats", 1), ("boilerplate", "Page 1")).text == "Boats"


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


@pytest.mark.slow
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
    assert [block.headings[0] for block in pool.blocks] == ["1 Plans"] * 3 + ["2 Costs"]


def test_a_list_item_that_is_a_clause_needs_no_full_stop():
    text = f"{A} {B}\n\n- The plan remains at stage 3\n- Two painted piers\n- It was sold to the"
    assert usable(text) == [A, B, "The plan remains at stage 3"]


def test_a_formula_that_breaks_before_a_sign_loses_nothing():
    text = "The kernel is found in O(m\n\n+ n) average time for two trees."
    assert summarize(text).text.split() == text.split()


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "label, text",
    [
        ("heading", "Winter timetable"),
        ("heading", "2.1 Winter timetable"),
        ("heading", "4. Winter Timetable."),
        ("heading", "Background:"),
        ("heading", "Winter timetable\n================"),
        ("heading", "## Why the old boat had to go"),
        ("contents", "Why the old boat had to go . . . . . . . 12"),
        ("caption", "Figure 3: The new boat leaves the pier at dawn."),
        ("caption", "Table 2. Crossings that were lost to the weather."),
        ("caption", "Clockwise from top: the pier, the boat and the crew."),
        ("reference", "[4] A. Roe. Boats that cross in rough weather. Tarn Press, 2019."),
        ("notice", "Copyright 2020 Tarn Ferries. You may share this text with anyone."),
        ("label", "Keywords: ferries, winter, island life."),
        ("code", "```\nThe gauge prints this line.\n\nThen it prints this one.\n```"),
    ],
)
def test_what_is_not_prose_stays_out_even_when_all_would_fit(name, label, text):
    read = read_document(f"{A} {B}\n\n{text}\n\n{C}".encode(), name)
    summary = summarize(read, words=500)
    assert label in {read.blocks[1].kind, *summary.pool.doubts[2]}
    assert summary.text == f"{A}\n{B}\n{C}"


@pytest.mark.parametrize(
    "text",
    [
        "Permission is granted for forty homes on the old mill site.",
        "The inn is licensed under the act of 2003, and was sold without any warranty.",
        "Copyright law is preserved in the new treaty.",
        "Date: The next meeting is on the first Friday of May.",
        "Abstract: send yours to the secretary by the first of May.",
        "3. Oktober ist ein Feiertag in allen Städten.",
        "The board acts in two steps:\n(1) it inspects the wall, and (2) it repairs it.",
        "We did two things:\n1. we inspected the wall, and 2. we repaired it.",
        "1. FC Köln hat das Spiel am Samstag gewonnen.",
        "Source: the spring above the village feeds the harbour stream all year.",
        "The © sign must appear on every map that we print.",
        "GRANTED",
        "Motion Carried 5-2",
        "Balance: $5,400",
        "Saturday 14 June, St Mary's Hall\n\nFee: $5",
        "From: York\n\nTo: Leeds",
        "[12] The appellant was dismissed in 2019, and wrote to the board.",
        "Source: An audit found that forty of the invoices were copies.",
        "Credit: $500",
        "Put the © sign on every map.",
        "All trademarks pass to the buyer on that day.",
        "We waited..... 5 people came in the end.",
    ],
)
def test_a_guess_drops_no_word_of_the_prose(text):
    source = f"{A} {B}\n\n{text}\n\n{C}"
    assert summarize(source, words=500).text.split() == source.split()


DOUBTFUL = [
    ("unfinished", "and was never used again by the crew."),
    ("unfinished", "The council then voted to buy the"),
    ("unfinished", "Turning to the crew, she said,"),
    ("unfinished", "Whether the boat will sail."),
    ("unfinished", "The boat is registered in the state of ______ for now."),
    ("pointer", "The fares are set as follows."),
    ("pointer", "See Roe v. Tarn, 12 F.3d 345 (holding that the fare was fair)."),
    ("pointer", "Send your name to crew@example.org today."),
    ("names", "Roe v. Tarn Ferries, Inc., 555 U.S. 7, 20 (2008)."),
    ("aside", "Harbour Master Roe said."),
    ("aside", "(Roe et al., 2007; Li and Wu, 2010; and many others since then, 2019)."),
]


@pytest.mark.parametrize("doubt, text", DOUBTFUL)
def test_a_weak_sentence_is_doubted_and_stays_in_the_pool(doubt, text):
    pool = pool_sentences(f"{A}\n\n{B} {C}\n\n{text}")
    assert pool.texts == [A, B, C, text] and not pool.fragment.any()
    assert not any(pool.doubts[:3]) and doubt in pool.doubts[3] and doubt in DOUBTS


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"coverage"}))
def test_a_doubtful_sentence_comes_after_all_the_others(method):
    doubtful = [Block("paragraph", f"{A[:-1]} {n}.", doubts=frozenset({"footnote"})) for n in "12"]
    read = document(*doubtful, ("paragraph", f"{B} {C}"))
    assert summarize(read, method, sentences=2).text == f"{B}\n{C}"
    assert "Skerrin" not in summarize(read, method, words=16).text


def test_a_doubtful_sentence_is_taken_when_there_is_room():
    notes = [Block("paragraph", f"{A[:-1]} {n}.", doubts=frozenset({"footnote"})) for n in "12"]
    summary = summarize(document(*notes, ("paragraph", C)), "lead", sentences=2)
    assert summary.text == f"{A[:-1]} 1.\n{C}"


def test_a_pull_quote_does_not_stand_for_the_sentence_that_it_repeats():
    pool = pool_sentences(
        document(Block("paragraph", A, doubts=frozenset({"sidebar"})), ("paragraph", A))
    )
    assert pool.distinct.tolist() == [False, True]


@pytest.mark.parametrize("text", ["Yes indeed.", "Roe also said:", "The load is \ufffd tonnes."])
def test_a_fragment_cannot_be_chosen(text):
    assert pool_sentences(f"{A}\n\n{text}").fragment.tolist() == [False, True]


@pytest.mark.parametrize("gap", ["\n\n", "\r\r\n", "\n\nferry rules     [Page 7]\n\n"])
def test_a_sentence_goes_on_past_a_page_break_or_double_spacing(gap):
    text = f"The council has leased a heavier boat that can{gap}cross in rough weather. {C}\n\n"
    pool = pool_sentences(text * 3)
    assert pool.texts[:2] == [
        "The council has leased a heavier boat that can cross in rough weather.",
        C,
    ]
    assert (text * 3)[pool.start[3] : pool.end[3]] == C


def rows(*texts):
    return [table_row([("Item", str(n)), ("Minute", text)]) for n, text in enumerate(texts)]


def test_rows_with_sentences_are_the_prose_of_minutes_and_doubtful_elsewhere():
    minutes = document(("paragraph", "We met at six."), *rows(A, B, "None"))
    assert usable(minutes)[1:3] == [f"Item: 0; Minute: {A}", f"Item: 1; Minute: {B}"]
    report = pool_sentences(document(("paragraph", f"{A} {B}"), *rows(C, "None")))
    assert report.texts[2:] == [f"Item: 0; Minute: {C}"] and report.doubts[2] == {"table"}


def test_a_document_that_is_mostly_figures_gives_its_rows():
    prices = document(("paragraph", "Our prices rose."), *rows(*(f"${n}" for n in range(9))))
    assert usable(prices)[1:3] == ["Item: 0; Minute: $0", "Item: 1; Minute: $1"]


def test_a_long_row_is_read_cell_by_cell():
    assert usable(document(*rows(f"{A} {B} {C} " * 2 + A)))[:2] == [f"Minute: {A}", B]


def test_a_note_says_when_most_of_a_text_is_left_out():
    [note] = summarize(document(("paragraph", "a" * 200), ("code", "x" * 3800))).notes
    assert note.startswith("95% of a.pdf is left out, mostly as code.") and "--text" in note


def test_a_note_says_when_much_of_the_prose_is_left_out():
    [note] = document(("paragraph", A * 25), ("boilerplate", A * 25)).notes
    assert note.startswith("50% of a.pdf is left out, mostly as boilerplate.")


def test_a_note_names_a_run_of_pages_that_is_left_out():
    pages = [("contents" if 3 <= page <= 5 else "paragraph", A, 0, page) for page in range(1, 9)]
    [note] = document(*pages, ("code", "x = 1", 0, 9)).notes
    assert note.startswith("Pages 3-5 of a.pdf are left out, mostly as contents.")


def test_a_note_says_when_a_guess_shortens_a_text_that_fits():
    quoted = Block("paragraph", " ".join(f"{B[:-1]} {n}." for n in range(5)), doubts={"quoted"})
    summary = summarize(document(("paragraph", A), quoted))
    assert summary.text == A and summary.notes[0].startswith("55 words")


def test_the_manual_lists_every_doubt():
    page = (Path(__file__).parents[2] / "docs" / "how" / "reading.md").read_text(encoding="utf-8")
    assert [name for name in DOUBTS if f"| `{name}` |" not in page] == []
