"""Tables in HTML and Markdown. The other formats' tables are made HTML first."""

import pytest
from reader_samples import ONE, TWO, prose, rows

from entailsum.readers.html import read_html
from entailsum.readers.markdown import read_markdown
from entailsum.support import checks


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<tr><th>Pack<th>Price<tr><td>Small<td>$6", ["Pack: Small; Price: $6"]),
        ("<tr><td><b>Day<td><b>Boat<tr><td>Mon<td>Tern", ["Day: Mon; Boat: Tern"]),
        ("<tr><td>Day<td>Boat<td>Crew<tr><td>Mon<td><td>4", ["Day: Mon; Crew: 4"]),
        ("<tr><td>Day<td>Crew<tr><td>Mon<td>4", ["Day: Mon; Crew: 4"]),
        ("<tr><td>Date<td>4 May<tr><td>Place<td>Hall", ["Date; 4 May", "Place; Hall"]),
        ("<tr><th>Date<td>4 May<tr><th>Place<td>Hall", ["Date; 4 May", "Place; Hall"]),
        ("<tr><td>Oak<td>4<td>5<tr><td>Ash<td>6<td>7", ["Oak; 4; 5", "Ash; 6; 7"]),
        (
            "<tr><td><td colspan=2>Sales<tr><td><td>2025<td>2026<tr><td>Tea<td>4<td>5",
            ["Tea; Sales 2025: 4; Sales 2026: 5"],
        ),
        (
            "<tr><td><td colspan=3>Loss<tr><td>Tea<td>$<td>(4<td>)<tr><td>Jam<td><td>5<td>%",
            ["Tea; Loss: $(4)", "Jam; Loss: 5%"],
        ),
        (
            "<tr><th>Boat<th>Day<tr><td rowspan=2>Tern<td>Mon<tr><td>Tue<tr><td>Gull<td>Wed",
            ["Boat: Tern; Day: Mon", "Boat: Tern; Day: Tue", "Boat: Gull; Day: Wed"],
        ),
        (
            "<tr><th colspan=2>Fares<tr><th>Age<th>Fare<tr><td>Child<td><p>£2<p>return",
            ["Fares", "Age: Child; Fare: £2 return"],
        ),
        ("<tr><th>Day<th>Boat<tr><td colspan=x>Mon<td rowspan=-1>Tern", ["Day: Mon; Boat: Tern"]),
    ],
)
def test_a_row_is_one_block_with_its_headers(html, expected):
    content = read_html(f"<p>{ONE}</p><table>{html}</table><p>{TWO}</p>")
    assert (rows(content), prose(content)) == (expected, [ONE, TWO])


def test_a_markdown_row_keeps_its_cells_even_if_one_is_a_sentence():
    [row] = read_markdown(f"| Place | News |\n|---|---|\n| *Pier* | {ONE} |").blocks
    assert row.cells == (("Place", "Pier"), ("News", ONE))


@pytest.mark.parametrize(
    "html",
    [
        f"<tr><td>{ONE}<tr><td>{TWO}",
        f"<tr><td>•<td>{ONE}<tr><td>•<td>{TWO}",
        f"<tr><td>(a)<td><p>{ONE}<tr><td>(b)<td><p>{TWO}",
        f"<tr><td>Home<td><table><tr><td>{ONE}</table>{TWO}",
    ],
)
def test_a_table_that_only_lays_out_prose_is_prose(html):
    assert prose(read_html(f"<table>{html}")) == [ONE, TWO]


def test_headers_cannot_make_a_small_file_grow_past_the_limit(monkeypatch):
    monkeypatch.setattr(checks, "MAX_CHARACTERS", 5000)
    with pytest.raises(ValueError, match="limit"):
        read_html(f"<table><tr><th>{ONE}" + "<tr><td>1" * 100)


def test_a_title_row_and_a_tall_header_do_not_hide_the_headers_below():
    html = """<table><tr><td><b>Harbour Trust</b><td><td>
        <tr><td><td colspan=2 rowspan=2>Year to June<tr><td>
        <tr><td><td>2026<td>2025<tr><td>Fees<td>120<td>100</table>"""
    assert [block.text for block in read_html(html).blocks] == [
        "Harbour Trust",
        "Fees; Year to June 2026: 120; Year to June 2025: 100",
    ]
