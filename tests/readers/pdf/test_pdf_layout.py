"""How the lines of a PDF become paragraphs, headings, footnotes and a title."""

import random
import textwrap

import pytest
from pdf_drawing import (
    SURVEY,
    box,
    column,
    line,
    pdf,
    prose,
    read,
    sentences,
)

from entailsum.pool import pool_sentences
from entailsum.readers import read_file


@pytest.mark.parametrize(("columns", "width"), [(1, 100), (2, 52), (2, 45), (3, 34)])
@pytest.mark.parametrize("step", [12, 24])
def test_sentences_run_across_columns_and_pages(tmp_path, columns, width, step):
    lines, pages = textwrap.wrap(" ".join(SURVEY), width), []
    while lines:
        number = len(pages) + 1
        page = [line(250, 40, "Shore Birds of the Estuary"), line(300, 760, str(number))]
        page += [line(30, 500, "Draft of the spring survey.", size=18, angle=90)]
        for i in reversed(range(columns)):  # the order of drawing must not matter
            page += column(54 + 510 // columns * i, 100, lines[7 * i : 7 * i + 7], step)
        page += [line(54, 700, f"{number} Counts were made at low tide.", size=8)]
        pages.append(page)
        lines = lines[7 * columns :]
    assert sentences(pdf(tmp_path / "a.PDF", pages)) == SURVEY


def test_a_paper_gives_its_abstract_and_body_alone(tmp_path):
    body = textwrap.wrap(" ".join(SURVEY[:12]), 52)
    abstract = "We counted shore birds for a month and found that most of them feed at low tide."
    first = [
        line(180, 80, "Where Do Shore Birds Feed?", size=18, font="bold"),
        line(230, 105, "Estuary Field Station, Dept. of Birds."),
        line(270, 122, "Abstract", font="bold"),
        line(140, 135, abstract, size=9),
        line(54, 170, "1 Introduction", font="bold"),
        *column(54, 184, body[:10]),
        *column(320, 170, ["Table 1: Birds counted at each", "place on the shore."], size=9),
        *column(320, 200, ["Place", "Creek", "Dunes"]),
        *column(420, 200, ["Count", "12.5", "7.0"]),
        *column(320, 250, body[10:]),
    ]
    second = [
        *column(54, 100, ["birds = count(shore).", "print(birds)."], font="code"),
        line(54, 140, "References", font="bold"),
        line(54, 160, "A. Roe. Counting birds on open shores. Shore Notes, 2001."),
        line(54, 190, "A Weather", font="bold"),
        line(54, 210, "It rained on nine days."),
    ]
    pool = pool_sentences(pdf(tmp_path / "a.pdf", [first, second]))
    found = [text for text, doubts in zip(pool.texts, pool.doubts, strict=True) if not doubts]
    assert found == [abstract, *SURVEY[:12], "It rained on nine days."]


def test_broken_words_are_mended_and_real_hyphens_kept(tmp_path):
    lines = [
        "The \1rst long-term count of the estu-",
        "ary was a success, so a second long-",
        "term count will use a better tide-",
        "table from the harbour's own Anglo-",
        "Dutch office, at https://example.",
        "org/tides, with each tide in a table.",
    ]
    assert read_file(pdf(tmp_path / "a.pdf", [column(54, 100, lines)])) == (
        "The first long-term count of the estuary was a success, so a second long-term count will "
        "use a better tide-table from the harbour's own Anglo-Dutch office, at "
        "https://example.org/tides, with each tide in a table."
    )


@pytest.mark.parametrize(
    ("above", "below", "whole"),
    [
        ("state-of-", "the-art", "state-of-the-art"),
        ("state-", "of-the-art", "state-of-the-art"),
        ("third-", "party", "third-party"),
        ("EU-", "Funded", "EU-Funded"),
        ("30-", "metre", "30-metre"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("experi-", "mental", "experimental"),
        ("fully sound success and a success-", "fully", "fully sound success and a successfully"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(above, below, whole):
    page = column(54, 100, [f"The harbour board has bought a {above}", f"{below} crane."])
    assert prose(page) == [f"The harbour board has bought a {whole} crane."]


def test_blocks_have_kinds_levels_and_pages():
    first = [
        line(54, 100, "The North Pier", size=20),
        line(54, 130, "1 Repairs", font="bold"),
        line(54, 150, "1.1 Rules", font="bold"),
        line(54, 170, "Crews must not:"),
        *(line(60, 185, "•"), line(80, 185, "moor at the pier")),
        *(box(80, 195, 3.5, 3.5), line(90, 200, "not even at night")),  # as a browser draws it
        line(54, 230, "close(pier)", font="code"),
        line(54, 260, "Figure 1: The pier from the sea."),
        *column(
            54, 600, ["The board has agreed to close the pier to all", "lorries until the ro-"]
        ),
        line(54, 690, "Vans may use it.", size=8),
        line(300, 750, "1"),
    ]
    content = read(first, [line(54, 100, "tten piles have been replaced.")])
    assert content.title == "The North Pier"
    assert [(b.kind, b.level, b.text[:12]) for b in content.blocks] == [
        ("heading", 1, "The North Pi"),
        ("heading", 2, "1 Repairs"),
        ("heading", 3, "1.1 Rules"),
        ("paragraph", 0, "Crews must n"),
        ("list item", 1, "moor at the "),
        ("list item", 2, "not even at "),
        ("code", 0, "close(pier)"),
        ("paragraph", 0, "Figure 1: Th"),
        ("paragraph", 0, "The board ha"),
        ("paragraph", 0, "Vans may use"),
        ("boilerplate", 0, "1"),
    ]
    assert [set(block.doubts) for block in content.blocks[7:10]] == [
        {"caption"},
        set(),
        {"footnote"},
    ]
    block = content.blocks[8]
    assert block.page == 1
    assert [block.text[i - 2 :] for i in block.page_breaks] == ["rotten piles have been replaced."]


def test_cells_whose_rows_no_rule_shows_are_kept_with_a_doubt():
    page = [line(54, 100, SURVEY[0])]
    for i, place in enumerate(["Creek", "Dunes", "Marsh"]):
        page += [line(60, 140 + 20 * i, place), line(150, 140 + 20 * i, SURVEY[i + 1])]
    blocks = read(page).blocks
    assert [block.text for block in blocks if not block.doubts] == SURVEY[:1]
    cells = [block.text for block in blocks if block.doubts == {"table"}]
    assert cells == ["Creek", SURVEY[1], "Dunes", SURVEY[2], "Marsh", SURVEY[3]]


def test_a_numbered_heading_is_no_title():
    assert read([line(54, 60, "1. Introduction", size=18), line(54, 100, SURVEY[0])]).title == ""


@pytest.mark.parametrize(
    ("end", "start"), [("by Dr.", "Roe last year."), ("in", "Table 2. They were all rotten.")]
)
def test_a_page_may_end_at_an_abbreviation_or_before_a_tables_name(end, start):
    first = f"The piles of the north pier were counted and listed {end}"
    assert prose([line(54, 600, first)], [line(54, 100, start)]) == [f"{first} {start}"]


@pytest.mark.parametrize(("cap", "rest"), [("T", "he"), ("A", "nother"), ("A", " good")])
def test_a_drop_cap_starts_its_paragraph(cap, rest):
    lines = [f"{rest.strip()} pier was built of oak, and it has stood", "in good order since then."]
    page = [line(54, 112, cap, size=30), *column(78, 100, lines)]
    assert prose(page) == [
        f"{cap}{rest} pier was built of oak, and it has stood in good order since then."
    ]


def test_body_lines_that_repeat_are_not_running_heads(tmp_path):
    days = [f"On day {day} the tide came in over the mud flats." for day in range(150)]
    pages = [column(54, 60, days[i : i + 50], step=13) for i in (0, 50, 100)]
    assert sentences(pdf(tmp_path / "a.pdf", pages)) == days


def test_line_numbers_are_dropped(tmp_path):
    lines = textwrap.wrap(" ".join(SURVEY), 90)
    page = column(72, 100, lines) + column(30, 101, map(str, range(len(lines))), size=6)
    assert sentences(pdf(tmp_path / "a.pdf", [page])) == SURVEY


def test_slides_keep_their_fragments(tmp_path):
    points = ["Bird counts", "More terns", "Fewer geese"]
    assert sentences(pdf(tmp_path / "slides", [column(54, 200, points, 60, size=24)])) == points


def paragraph(x, top, text, width=90, **style):
    return column(x, top, textwrap.wrap(text, width), **style)


def outline(content):
    return [(block.level, block.text) for block in content.blocks if block.kind == "heading"]


TEXT = " ".join(SURVEY[:4])
LINES = textwrap.wrap(TEXT, 48)


@pytest.mark.parametrize("font", ["sans", "italic"])
def test_a_box_beside_a_broken_sentence_is_not_spliced_into_it(font):
    quote = "Nobody had ever seen so many terns on the sea wall as we did in that cold spring."
    first = column(54, 300, LINES[:3]) + paragraph(320, 300, quote, 40, font=font)
    assert prose(first, column(54, 300, LINES[3:])) == [TEXT, quote]


def test_a_label_in_a_figure_is_no_heading_and_cuts_no_sentence():
    page = column(54, 300, LINES[:3], 24) + [line(350, 310, "Birds per hour", font="bold")]
    content = read(page + column(320, 340, LINES[3:]))
    assert outline(content) == []
    assert content.blocks[0].text == TEXT


def test_a_lead_in_stays_next_to_its_list():
    lines = textwrap.wrap(f"{TEXT} It needs two things:", 48)
    first = column(54, 300, lines[:3]) + paragraph(320, 300, SURVEY[9], 40, font="sans")
    second = column(54, 300, [*lines[3:], "• a boat", "• a map"])
    texts = [block.text for block in read(first, second).blocks]
    assert texts == [SURVEY[9], " ".join(lines), "a boat", "a map"]


@pytest.mark.parametrize(("size", "rule"), [(8, ""), (10, box(54, 580, 144, 0.5))])
def test_a_footnote_follows_its_paragraph_with_a_doubt(size, rule):
    note = [line(54, 597, "1", size=6), line(58, 600, SURVEY[9], size=size), rule]
    blocks = read(column(54, 500, LINES[:3]) + note, column(54, 300, LINES[3:])).blocks
    assert [(b.text, set(b.doubts)) for b in blocks] == [(TEXT, set()), (SURVEY[9], {"footnote"})]


def test_small_notes_in_the_margin_are_doubted():
    page = paragraph(54, 300, TEXT, 70) + paragraph(450, 300, SURVEY[9], 25, size=7)
    assert [set(block.doubts) for block in read(page).blocks] == [set(), {"sidebar"}]


def test_headings_in_the_margin_go_before_the_text_beside_them():
    page = [line(54, 200, "Terns", font="bold"), *paragraph(150, 200, TEXT)]
    page += [line(54, 300, "Geese", font="bold"), *paragraph(150, 300, SURVEY[15])]
    assert [block.text for block in read(page).blocks] == ["Terns", TEXT, "Geese", SURVEY[15]]


@pytest.mark.parametrize(
    "heading",
    [
        line(54, 280, "Winter counts", font="italic"),
        line(54, 280, "WINTER COUNTS"),
        line(54, 280, "§ 2 Winter counts", font="bold"),
        line(250, 280, "IV."),
    ],
)
def test_a_heading_need_not_be_large(heading):
    page = [*paragraph(54, 200, TEXT), heading, *paragraph(54, 300, TEXT)]
    assert [block.kind for block in read(page).blocks] == ["paragraph", "heading", "paragraph"]


def test_a_bold_opening_is_a_heading():
    page = [line(54, 200, "Results.", font="bold"), line(92, 200, SURVEY[0])]
    assert [(b.kind, b.text) for b in read(page).blocks] == [
        ("heading", "Results"),
        ("paragraph", SURVEY[0]),
    ]


def test_numbered_items_that_fill_their_lines_stay_apart():
    items = [text.rstrip(".") for text in SURVEY[:2] * 2]
    page = column(54, 200, [f"{number}. {item}" for number, item in enumerate(items, 1)])
    assert [block.text for block in read(page).blocks] == items


def test_headings_that_differ_only_in_their_numbers_are_not_running_heads():
    names = ["2.1 The counts of 1990", "2.2 The counts of 2000"]
    pages = [[line(54, 60, name, font="bold"), *paragraph(54, 200, TEXT)] for name in names]
    assert [text for _, text in outline(read(*pages))] == names


def test_a_sentence_at_the_foot_of_every_page_is_kept_once():
    foot = line(54, 740, "All counts were made at low tide.")
    blocks = read(*([line(54, 300, text), foot] for text in SURVEY[:3])).blocks
    assert [block.kind for block in blocks if "low tide" in block.text] == [
        "paragraph",
        "boilerplate",
        "boilerplate",
    ]


def test_a_file_in_a_typewriter_font_is_not_code():
    assert prose(paragraph(54, 200, TEXT[:-1], 70, font="code")) == [TEXT[:-1]]


FRONT = [
    line(54, 70, "UNITED STATES DISTRICT COURT", size=20),
    line(54, 100, "Exhibit 99.1", size=18),
    line(54, 130, "Shore Birds in Decline", size=16),
    line(54, 160, "Ann Roe and Bo Tarn", size=13),
    line(54, 190, "Field Station, North Haven"),
    *paragraph(54, 230, TEXT),
]


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("", "Shore Birds in Decline"),
        ("Microsoft Word - draft3.docx", "Shore Birds in Decline"),
        (r"\376\377\330\000\000A", "Shore Birds in Decline"),  # half of a surrogate pair
        ("Field Station, North Haven", "Field Station, North Haven"),
    ],
)
def test_the_title_is_the_stated_one_if_page_one_shows_it_or_else_the_largest(stated, title):
    content = read(FRONT, title=stated)
    assert content.title == title
    assert outline(content) == [(1, title)]


def test_a_memo_takes_its_subject_as_its_title():
    fields = ["To: Harbour Board", "Subject: Repair of the north pier"]
    page = [line(54, 70, "Kelmouth Harbour", size=18), *column(54, 130, fields, 30)]
    assert read(page + paragraph(54, 230, TEXT)).title == "Repair of the north pier"


@pytest.mark.parametrize("seed", range(10))
def test_no_layout_changes_the_words_or_their_order(seed):
    rng = random.Random(seed)
    chosen = rng.sample(SURVEY, 20)
    columns = rng.choice([1, 2, 3])
    lines = textwrap.wrap(" ".join(chosen), 100 // columns)
    pages = []
    while lines:
        page = [line(250, 40, "Shore Notes"), line(300, 760, f"- {len(pages) + 1} -")]
        height = rng.randint(4, 9)
        for i in range(columns):
            page += column(54 + 510 // columns * i, 200, lines[:height])
            lines = lines[height:]
        rng.shuffle(page)
        pages.append(page)
    assert " ".join(prose(*pages)) == " ".join(chosen)


def test_a_quotation_set_into_a_column_stays_out_of_its_lines():
    above, *rest = textwrap.wrap(TEXT, 70)
    narrow = textwrap.wrap(" ".join(rest), 45)
    below = textwrap.wrap(" ".join(narrow[3:]), 70)
    quote = ["we never saw", "so many terns."]
    page = column(54, 300, [above, *narrow[:3], *below]) + column(
        265, 312, quote, size=11, font="sans"
    )
    assert prose(page) == [TEXT, " ".join(quote)]
