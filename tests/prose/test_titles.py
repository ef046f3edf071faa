"""Titles, from the metadata, the opening or the file's name."""

import pytest

from entailsum import Document
from entailsum.documents import read_document
from entailsum.prose.blocks import Block, Content
from entailsum.prose.selection import select

BODY = Block("paragraph", "The ferry to Skerrin will run through the winter this year. " * 3)


def title(stated, *opening):
    blocks = [Block("heading", *line) if isinstance(line, tuple) else line for line in opening]
    return select(Content([*blocks, BODY, Block("heading", "Costs", 2), BODY], stated)).title


@pytest.mark.parametrize(
    "stated, expected",
    [
        ("The Winter Ferry", "The Winter Ferry"),
        ("The Winter Ferry | Harbour News", "The Winter Ferry"),
        ("The Winter\0 Ferry\n", "The Winter Ferry"),
        ("Microsoft Word - draft7.doc", "THE WINTER FERRY"),
        ("Last Year's Template", "THE WINTER FERRY"),
        ("", "THE WINTER FERRY"),
    ],
)
def test_the_metadata_counts_only_if_the_first_page_agrees(stated, expected):
    assert title(stated, ("THE WINTER FERRY", 1)) == expected


@pytest.mark.parametrize(
    "heading", ["UNITED STATES", "Exhibit 99.1", "Background:", "April 5", "1. Plans", "M-16-19"]
)
def test_a_heading_that_says_nothing_is_no_title(heading):
    assert title("", (heading, 1)) == ""
    assert title("", (heading, 1), ("Tarn Ferries Buys a Boat", 2)) == "Tarn Ferries Buys a Boat"


def test_a_memo_s_subject_is_its_title():
    subject = Block("paragraph", "SUBJECT: The winter ferry")
    assert title("", ("Harbour Office", 1), subject) == "The winter ferry"


def test_a_file_with_no_title_gets_its_name():
    untitled = read_document(BODY.text.encode(), "plans/winter ferry.txt")
    titled = read_document(f"Winter ferry\n\n{BODY.text}".encode(), "plans/a.txt")
    assert (untitled.title, untitled.title_is_name) == ("winter ferry", True)
    assert (titled.title, titled.title_is_name) == ("Winter ferry", False)
    assert Document(BODY.text).title == read_document(b"It sails.", "standard input").title == ""
