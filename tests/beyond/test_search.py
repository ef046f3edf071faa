from math import log

import pytest

from entailsum import Document
from entailsum.beyond.search import Search
from entailsum.pool import pool_sentences
from entailsum.prose.blocks import Block, table_row


def found(search, numbers):
    return [search.entries[i].text for i in numbers]


def test_scores_by_hand():
    search = Search(pool_sentences("Red boats sail. Boats are red. Rain fell. A boat sank."))
    red, boat, red_boat = log(1 + 4 / 2), log(1 + 4 / 3), log(1 + 4 / 1) / 2
    expected = [red + boat + red_boat, red + boat, 0, boat]
    assert search.scores("the red boat") == pytest.approx(expected)
    assert search.best("the red boat") == [0, 1, 3]
    assert search.best("zebras") == search.best("") == search.cover("zebras", 3) == []


def test_a_pair_does_not_run_from_one_sentence_into_the_next():
    search = Search(pool_sentences("It was red. Boats sail. We saw red"))
    assert search.holders("red").tolist() == [0, 2]
    assert search.holders("red", "boat").tolist() == []


def test_rows_headings_and_speakers_are_searched():
    text = "It is cheap."
    blocks = [
        Block("heading", "Prices", level=1),
        table_row([("Pack", "Small. Boxed."), ("Cost", "$6")], page=2),
        Block("paragraph", text, headings=("Prices",), speaker="Ann", start=0),
    ]
    search = Search(pool_sentences(Document(text, blocks=blocks)))
    [row] = [search.entries[i] for i in search.best("What does the small pack cost?")]
    assert (row.text, row.page, row.sentence) == ("Pack: Small. Boxed.; Cost: $6", 2, None)
    assert found(search, search.best("price")) == ["Prices", text]
    assert search.scores("Ann").max() == pytest.approx(log(1 + 3 / 1))


def test_a_table_typed_in_plain_text_has_its_header_in_each_row():
    table = "| Pack | Cost |\n|---|---|\n| Small | $6 |\n| Large | $19 |"
    search = Search(pool_sentences(f"We sell the tablets in two packs.\n\n{table}"))
    assert found(search, search.best("small")) == ["Pack: Small; Cost: $6"]


def test_cover_takes_what_the_first_choice_lacks():
    text = "Ann keeps goats and hens. Ann keeps goats. Rain fell. Bo sells honey."
    search = Search(pool_sentences(text))
    query = "Ann keeps goats and hens near honey."
    assert search.best(query)[:2] == [0, 1]
    assert found(search, search.cover(query, 3)) == ["Ann keeps goats and hens.", "Bo sells honey."]
    assert search.cover(query, 1) == [0]
