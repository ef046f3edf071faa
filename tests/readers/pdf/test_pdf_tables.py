"""The rows of a PDF's tables."""

import textwrap

import pytest
from pdf_drawing import (
    SURVEY,
    box,
    column,
    line,
    prose,
    read,
)

PRICES = [["Berth", "Length", "Fee"], ["North", "12 m", "$40"], ["South", "9 m", "$25"]]
ROWS = ["Berth: North; Length: 12 m; Fee: $40", "Berth: South; Length: 9 m; Fee: $25"]


def cells(rows, top=140, header_font="body"):
    return [
        line(60 + 100 * j, top + 20 * i, text, font="body" if i else header_font)
        for i, row in enumerate(rows)
        for j, text in enumerate(row)
    ]


def across(*tops, width=300):
    return [box(54, top, width, 0.5) for top in tops]


def grid(rows, columns, top=126):
    walls = [box(54 + 100 * j, top, 0.5, 20 * rows) for j in range(columns + 1)]
    return walls + across(*(top + 20 * i for i in range(rows + 1)), width=100 * columns)


def rows_of(*pages):
    return [block.text for block in read(*pages).blocks if block.cells]


FRAMES = [f"{54 + 100 * j} {646 - 20 * i} 100 20 re S" for i in range(3) for j in range(3)]


@pytest.mark.parametrize(
    "rules",
    [grid(3, 3), FRAMES, across(126, 146, 166, 186), across(126, 146, 186)],
    ids=["grid", "frames", "under each row", "under the header"],
)
def test_each_row_is_one_block_with_its_header(rules):
    page = [line(54, 100, SURVEY[0]), *cells(PRICES), *rules, line(54, 220, SURVEY[1])]
    assert [block.text for block in read(page).blocks] == [SURVEY[0], *ROWS, SURVEY[1]]


def test_a_header_holds_on_the_next_page():
    more = [["East", "long", "free"], ["West", "short", "free"]]
    found = rows_of(cells(PRICES) + grid(3, 3), cells(more) + grid(2, 3))
    assert found[2:] == [f"Berth: {a}; Length: {b}; Fee: {c}" for a, b, c in more]


def test_a_list_of_fields_has_no_header():
    fields = [["Boat", "Heron"], ["Owner", "Ann Roe"]]
    assert rows_of(cells(fields) + grid(2, 2)) == ["Boat; Heron", "Owner; Ann Roe"]
    assert rows_of(cells(fields, header_font="bold") + grid(2, 2)) == [
        "Boat: Owner; Heron: Ann Roe"
    ]


def test_a_cell_may_wrap():
    page = [*cells([PRICES[0], ["North", "for boats with a", "$40"]]), line(160, 172, "deep keel")]
    page += [*across(126, 146, 180), *(box(x, 126, 0.5, 54) for x in (54, 154, 254, 354))]
    assert rows_of(page) == ["Berth: North; Length: for boats with a deep keel; Fee: $40"]


def test_figures_with_no_rules_keep_their_label():
    accounts = [["Dues ......", "1,200", "(35)"], ["Repairs", "800", "4.5%"]]
    assert rows_of(cells(accounts)) == ["Dues; 1,200; (35)", "Repairs; 800; 4.5%"]


def test_two_columns_between_a_pages_rules_are_no_table():
    text = " ".join(SURVEY[:16])
    lines = textwrap.wrap(text, 50)
    page = [line(54, 70, "Shore Notes"), line(480, 70, "Spring"), *across(55, 78, 700, width=500)]
    page += column(54, 130, lines[:15]) + column(320, 130, lines[15:])
    assert text in prose(page)
