"""What a PDF shows: hidden, struck-out, raised, turned and right-to-left text."""

import textwrap

import pytest
from pdf_drawing import (
    ALPHABET,
    PICTURE,
    SURVEY,
    box,
    column,
    line,
    pdf,
    prose,
)

from entailsum import summarize
from entailsum.readers import read_file
from entailsum.readers.pdf.characters import BACK, UP, typed

NOT = line(54, 100, "The pier will not open in May.", font="any")  # "not" runs from 138 to 156


SECRET = line(54, 130, "Bids are secret.")


@pytest.mark.parametrize(
    ("drawing", "more"),
    [
        (box(138, 96.7, 18, 0.6), {}),
        ("138 695 m 156 695 l S", {}),
        ("q 1 0 0 1 100 0 cm /form Do Q", {"form": [box(38, 96.7, 18, 0.6)]}),
        (
            "",
            {
                "entries": "/Annots[<</Subtype/StrikeOut/Rect[138 690 156 700]"
                "/QuadPoints[138 700 156 700 138 690 156 690]>>]"
            },
        ),
    ],
)
def test_struck_out_words_are_dropped(drawing, more):
    assert prose([NOT, drawing], **more) == ["The pier will open in May."]


@pytest.mark.parametrize(
    "drawing", [box(138, 101, 18, 0.6), box(20, 97, 570, 0.5), box(138, 91, 18, 12, grey=0.8)]
)
def test_an_underline_a_long_rule_and_a_highlight_strike_nothing(drawing):
    assert prose([drawing, NOT]) == ["The pier will not open in May."]


@pytest.mark.parametrize(
    "unseen",
    [
        line(54, 130, "Bids are secret.", state="1 g"),
        line(54, 130, "Bids are secret.", state="3 Tr"),
        line(54, 130, "Bids are secret.", size=0.5),
        line(54, 130, "Bids are secret.", state="7 Tr"),
        line(54, 130, "Bids are secret.", state="0.97 g"),
        line(60, 100, "Bids are secret, and lie on the line.", state="1 g"),
        line(50, 100, "Bids are secret, and lie on the line.", state="1 g"),
        line(700, 130, "Bids are secret."),
        line(100, 130, "Bids are secret.", size=20, angle=15),
        line(54, 104, "Bids are secret.", size=40, state="0.85 g"),
    ],
)
def test_unseen_text_and_watermarks_are_not_prose(unseen):
    assert prose([line(54, 100, SURVEY[0]), unseen]) == SURVEY[:1]


@pytest.mark.parametrize(
    ("hidden", "more"),
    [
        ([SECRET, box(50, 120, 200, 14, grey=1)], {}),
        (["q 0 0 50 792 re W n", SECRET, "Q"], {}),
        (["/OC /off BDC", SECRET, "EMC"], {}),
        (["/OC /off BDC /form Do EMC"], {"form": [SECRET]}),
        (["q 0 0 50 792 re W n /form Do Q"], {"form": [SECRET]}),
        (["/form Do"], {"form": [SECRET], "form_entries": "/OC 7 0 R"}),
        (["/form Do", box(50, 120, 200, 14, grey=1)], {"form": [SECRET]}),
    ],
)
def test_covered_clipped_and_switched_off_text_is_not_read(hidden, more):
    assert prose([line(54, 100, SURVEY[0]), *hidden], **more) == SURVEY[:1]


@pytest.mark.parametrize(
    ("kind", "form", "sentence", "text"),
    [
        ("Widget", line(138, 100, "not", font="any"), "The pier will     open in May.", "not "),
        ("Line", "138 695 m 156 695 l S", "The pier will not open in May.", ""),
        ("Square", box(137, 91, 20, 12), "The pier will not open in May.", "\ufffd" * 3 + " "),
    ],
)
def test_what_is_filled_in_or_drawn_on_a_page_is_part_of_it(kind, form, sentence, text):
    entries = f"/Annots[<</Subtype/{kind}/Rect[0 0 612 792]/AP<</N 4 0 R>>>>]"
    found = prose([line(54, 100, sentence, font="any")], entries=entries, form=[form])
    assert found == [f"The pier will {text}open in May."]


def test_a_word_typed_over_a_white_patch_replaces_the_old_one():
    patch = [box(137, 91, 20, 12, grey=1), line(138, 100, "now", font="any")]
    assert prose([NOT, *patch]) == ["The pier will now open in May."]


@pytest.mark.parametrize(
    "page",
    [
        [NOT, PICTURE],  # a scan on top of its text
        [NOT, "40 680 m 300 680 l 300 720 l 299 681 l f"],  # its box covers the text; it does not
        ["q 40 680 m 900 680 l 40 900 l W n", NOT, "Q"],
        ["/P <</MCID 0>> BDC", NOT, "EMC"],
    ],
)
def test_text_that_might_have_been_hidden_is_read(page):
    assert prose(page) == ["The pier will not open in May."]


@pytest.mark.parametrize(
    ("before", "top", "script", "after", "text"),
    [
        ("We took log", 102, "2", "8 as true.", "We took log₂8 as true."),
        ("We took CO", 102, "2", " as true.", "We took CO2 as true."),
        ("We dated with ", 96, "14", "C as usual.", "We dated with ¹⁴C as usual."),
        ("We took piles ", 96, "14", " as usual.", "We took piles as usual."),
        ("We took piles", 96, "a", " as usual.", "We took piles as usual."),
    ],
)
def test_raised_and_lowered_text(before, top, script, after, text):
    x = 54 + 6 * len(before) - 3 * before.endswith(" ")
    page = [line(54, 100, before, font="any"), line(x, top, script, size=7, font="any")]
    assert prose([*page, line(x + 4.2 * len(script), 100, after, font="any")]) == [text]


@pytest.mark.parametrize(("behind", "state"), [(box(50, 80, 500, 40), "1 g"), (PICTURE, "3 Tr")])
def test_white_on_black_and_the_ocr_layer_of_a_scan_are_text(behind, state):
    assert prose([behind, line(54, 100, SURVEY[0], state=state)]) == SURVEY[:1]


@pytest.mark.parametrize(
    "damaged",
    [
        [NOT, box(138, 91, 18, 12)],  # a redaction
        [box(138, 91, 18, 12), NOT],
        [NOT, box(138, 91, 18, 12, grey=0.6)],
        [line(54, 100, "The pier will take \2 40 boats in May.")],
        [
            line(54, 100, "The cost of the pier in May is given by"),
            line(200, 120, "c = n + 2"),
            line(54, 140, "where n is the number of piles."),
        ],
    ],
)
def test_a_sentence_that_cannot_be_read_whole_is_left_out_and_noted(tmp_path, damaged):
    path = pdf(tmp_path / "a.pdf", [[*damaged, line(54, 200, SURVEY[0])]])
    summary = summarize(path, words=20, method="lead")
    assert summary.text.strip() == SURVEY[0]
    assert "cannot be read in 1 of its paragraphs" in summary.notes[0]


@pytest.mark.parametrize(
    ("sign", "meaning"),
    [
        (line(114, 100, "-", font="symbol"), "−"),
        (line(114, 100, "m", font="symbol"), "μ"),
        (line(114, 100, chr(33 + ALPHABET.find("m")), font="mislabelled"), "μ"),
        (line(114, 100, "2", font="signs"), "\ufffd"),
        (line(114, 100, "\uf06d", font="any"), "μ"),  # as Word stores it
    ],
)
def test_a_symbol_drawn_after_its_line_keeps_its_place(sign, meaning):
    page = [line(54, 100, "We wrote x 2 on the quay.", font="any"), line(54, 200, "Yes."), sign]
    assert prose(page)[0].replace("µ", "μ") == f"We wrote x{meaning}2 on the quay."


def test_text_drawn_twice_is_read_once():
    page = column(54, 100, SURVEY[:7], 30)
    assert prose(page + column(54.4, 100.3, SURVEY[:7], 30)) == SURVEY[:7]


@pytest.mark.parametrize("rotation", [0, 90, 270])
@pytest.mark.parametrize("matrix", ["0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -300 700"])
def test_a_turned_page_is_read(matrix, rotation):
    text = " ".join(SURVEY[:3])
    page = [f"{matrix} cm", *column(54, 300, textwrap.wrap(text, 60))]
    assert prose(page, entries=f"/Rotate {rotation}") == [text]


def test_right_to_left_text_is_in_logical_order():
    shown = ["250 הנוק (ןשיה) למנה תצעומ", ".Blue Water תרבחמ םידומע"]  # from left to right
    page = [line(500 - 6 * len(s), 100 + 12 * i, s, font="any") for i, s in enumerate(shown)]
    assert prose(page) == ["מועצת הנמל (הישן) קונה 250 עמודים מחברת Blue Water."]


@pytest.mark.parametrize("vertical", [False, True])
def test_chinese_lines_are_joined_without_spaces(vertical):
    text = "港口修好了。船回来了。" * 3
    places = [(400 - 14 * (i // 17), 100 + 10 * (i % 17)) for i in range(len(text))]
    if not vertical:
        places = [(54 + 6 * (i % 17), 100 + 14 * (i // 17)) for i in range(len(text))]
    assert prose([line(*xy, c, font="any") for xy, c in zip(places, text, strict=True)]) == [text]


def test_footnote_marks_go_and_powers_stay(tmp_path):
    page = [
        *(line(54, 100, "We saw 10"), line(98, 96, "4", size=7)),
        *(line(104, 100, "birds."), line(127, 96, "2", size=7)),
    ]
    assert read_file(pdf(tmp_path / "a.pdf", [page])) == "We saw 10⁴ birds."


def test_a_fraction_keeps_its_digits():
    from_page = f"about 34{UP}1{BACK}⁄2 miles, or{UP}3{BACK}⁄4 of the way"
    assert typed(from_page) == "about 34 1/2 miles, or 3/4 of the way"


def test_an_accent_stays_on_the_letter_that_it_is_drawn_over():
    page = [
        line(54, 100, "The boat left Ko"),
        line(117.5, 100, "¨"),
        line(121.8, 100, "ln at noon."),
    ]
    assert prose(page) == ["The boat left Köln at noon."]


def test_a_footnote_mark_that_the_font_raises_is_dropped():
    # The glyph has the size and baseline of the text, but its ink is small and high.
    text = line(54, 100, "We saw terns.1 They fed.", font="marks")
    assert prose([text]) == ["We saw terns. They fed."]


def test_a_white_speck_takes_no_letter_out_of_a_word():
    assert prose([NOT, box(144, 91, 6, 12, grey=1)]) == ["The pier will not open in May."]
