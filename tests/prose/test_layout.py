"""Headings, lists and line breaks, on invented texts."""

import textwrap

import pytest

from entailsum.pool import pool_sentences
from entailsum.prose.layout import block_spans
from entailsum.prose.plain import plain_line_ends
from entailsum.sentences import sentence_spans


def split(text):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


STORY = [
    "The bakery on Quay Street was sold on Friday to Marta Olsen and Piet Van Dam, who came from "
    "North Holland in 2019.",
    "Its ovens - all three of them - were built when the number of staff had risen to 12.",
    "Dr. Olsen says that I may keep the old sign.",
    "Bread will cost the same.",
]


@pytest.mark.parametrize("width", range(30, 121, 3))
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_wrapping_changes_nothing(width, case):
    text = case(" ".join(STORY))
    assert split(textwrap.fill(text, width)) == split(text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\u2028", "\n\f", " \n  "])
def test_every_line_end_is_alike(line_end):
    text = "\ufeffBakery Sold\n" + textwrap.fill(" ".join(STORY), 60)
    assert split(text.replace("\n", line_end)) == ["Bakery Sold", *STORY]
    assert len(plain_line_ends(text.replace("\n", line_end))) == len(text.replace("\n", line_end))


@pytest.mark.parametrize(
    "text",
    [
        "河边的旧市场在去年冬天关闭，商户们都搬到了新建的Hall里。大厅比旧市场宽敞得多，也更加暖和。",
        "أغلق السوق القديم قرب النهر في الشتاء الماضي وانتقل الباعة إلى القاعة. القاعة واسعة.",
        "Die Stadt feiert mit Bürgern und Gästen am 3. Mai das Ende der Arbeiten. Alle kommen.",
    ],
)
def test_wrapped_text_in_other_languages(text):
    for width in (24, 30, 38, 41):
        assert len(split(textwrap.fill(text, width))) == 2


@pytest.mark.parametrize(
    "heading",
    [
        "Results",
        "RESULTS AND NEXT STEPS",
        "What we found",
        "Why the old mill by the river had to close its doors for good",
        "Findings:",
        "Results\n=======",
        "-------\nResults\n-------",
        "## Results",
        "2.1 Results",
        "结果",
    ],
)
@pytest.mark.parametrize("before", ["", "We begin here.\n", "We begin here.\n\n"])
def test_a_heading_is_never_glued(heading, before):
    for body in (" ".join(STORY), textwrap.fill(" ".join(STORY), 64)):
        assert split(f"{before}{heading}\n{body}")[-4:] == STORY


def test_a_title_stands_apart_from_a_lower_case_or_short_line():
    assert split("Setup\npip fetches the package for you.")[0] == "Setup"
    assert split("The Long Closure Of The River Road\nDrivers fumed.")[1] == "Drivers fumed."


@pytest.mark.parametrize(
    "markers",
    [
        *([bullet] * 3 for bullet in ["- ", "* ", "•", "•\t", "– ", "  - ", "- [x] ", "・"]),
        ["1. ", "2. ", "3. "],
        ["9) ", "10) ", "11) "],
        ["(a) ", "(b) ", "(c) "],
        ["a. ", "b. ", "c. "],
        ["i) ", "ii) ", "iii) "],
        ["II. ", "III. ", "IV. "],
        ["1.1. ", "1.2. ", "1.3. "],
    ],
)
@pytest.mark.parametrize("case", [str, str.lower])
def test_list_items_stand_alone_without_their_markers(markers, case):
    items = [case(x) for x in ("Dry socks for the walk home", "A map to refer to", "Water")]
    lines = ["Things that you should bring", *map(str.__add__, markers, items), "We leave at six."]
    assert split("\n".join(lines)) == [lines[0], *items, lines[-1]]


def test_a_wrapped_item_stays_whole():
    text = "- Buses leave from the stop in\n  Mill Lane every hour\n- Trains do not run\non Sundays"
    assert split(text) == [
        "Buses leave from the stop in Mill Lane every hour",
        "Trains do not run on Sundays",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Battery lasts all day", "Screen is rather dim", "Keys feel very solid"],
        ["Battery lasts all day.", "Screen is rather dim", "Keys feel solid", "Fans whine", "Good"],
        ["battery lasts all day even with the radio on", "dim screen", "keys feel solid", "cheap"],
        ["电池可以用一整天", "屏幕有一点点暗", "键盘的手感很好"],
        ["ANA: shall we start with the roof", "BEN LI: yes it leaks again", "ANA: since when"],
        ["Speaker 1: We met. ", "Speaker 2: and then we left for lunch", "Speaker 1: Right."],
    ],
)
def test_one_unit_a_line(lines):
    assert split("\n".join(lines)) == [line.strip() for line in lines]


def test_a_long_heading_stands_apart_in_a_text_that_is_not_wrapped():
    lines = ["Frost damage in the lower orchard", "Growers lost half the crop."]
    assert split("Report\n\n" + "\n".join(lines) + "\n\nCosts rose.")[1:3] == lines


def test_a_quoted_e_mail_is_wrapped_text():
    text = "> We are glad that the\n> roof is done.\n>\n> Come soon"
    assert split(text) == ["We are glad that the > roof is done.", "Come soon"]


def test_invisible_marks_hide_no_end():
    assert split("Ana left.\u200f Ben came.\u200b Go.") == ["Ana left.", "Ben came.", "Go."]


def test_time_stamps_are_left_out():
    text = "[00:01] we start at the gate\n[00:04] the path turns left\n"
    assert " ".join(pool_sentences(text).texts) == "we start at the gate the path turns left"


@pytest.mark.parametrize(
    "text",
    [
        "10:30:00 The alarm went off in the boiler room.",
        "(30) days is the longest loan that we allow.",
        "The balance at the end of the year was 400 pounds\n- 250 pounds less than we had planned.",
    ],
)
def test_a_lone_number_or_sign_is_no_marker(text):
    assert pool_sentences(f"We met.\n\n{text}").texts == ["We met.", " ".join(text.split())]


def test_a_number_that_opens_a_sentence_is_no_marker():
    assert split("3.5 tonnes fell.\n\n-4 was the low.") == ["3.5 tonnes fell.", "-4 was the low."]


def test_a_formula_s_sign_is_no_marker():
    assert split("Let y\n\n+ x 1 = 20.") == ["Let y", "+ x 1 = 20."]


def test_blocks_end_at_blank_lines_and_rules():
    text = "one two\n \nthree four\n-----\nfive six"
    assert [text[a:b] for a, b in block_spans(text)] == [
        "one two",
        "three four",
        "-----",
        "five six",
    ]


def test_a_broken_word_is_mended_only_if_the_text_has_it_whole():
    text = "The payment is late. We sent a pay-\nment for the pre-\nand post-war boats."
    assert pool_sentences(text).texts[1] == "We sent a payment for the pre- and post-war boats."
