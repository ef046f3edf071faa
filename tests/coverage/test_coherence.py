from itertools import pairwise

import numpy as np
import pytest

from entailsum import summarize
from entailsum.coverage.coherence import conversational, dangles, find_passage, points_away
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))


@pytest.mark.parametrize("words", [30, 60, 100, 200])
@pytest.mark.parametrize("source", [ARTICLE, CLUSTER, STORY])
def test_a_sentence_comes_with_the_one_that_it_needs(source, words):
    summary = summarize(source, words=words)
    for before, i in pairwise([None, *summary.chosen]):
        assert before == i - 1 or not dangles(summary.pool.texts[i])


def passages(text, language=None):
    pool = pool_sentences(text, language)
    return [find_passage(i, pool) for i in range(len(pool))]


def test_context_by_hand():
    text = "Ann Lee sailed today. She won the cup. But it leaked badly. Bo came second."
    assert passages(text) == [[0], [0, 1], [0, 1, 2], [3]]
    assert find_passage(0, pool_sentences(text).subset(np.array([1, 3]))) == []


def test_a_passage_has_at_most_four_sentences():
    assert passages("Ann Lee sailed today. " + "".join(f"She won cup {n}. " for n in "ABCD"))[
        3:
    ] == [
        [0, 1, 2, 3],
        [],
    ]


def test_first_and_second_come_together_or_not_at_all():
    first, second = "First, the pier is too old.", "Second, the channel is too shallow."
    assert passages(f"{first} The piles have rotted. {second}") == [[0, 2], [1], [0, 2]]
    assert passages(f"{first} The piles have rotted.") == [[], [1]]


@pytest.mark.parametrize("opening", ["But", "By contrast,", "However,"])
def test_a_view_comes_with_its_rejection(opening):
    rejection = f"{opening} the survey found two cracks."
    assert passages(f"The owners argue that the dam is safe. {rejection}") == [[0, 1], [0, 1]]
    assert passages(f"The dam was built in 1912. {rejection}") == [[0], [0, 1]]


@pytest.mark.parametrize("coherent", [True, False])
def test_an_item_comes_with_its_lead_in(coherent):
    pool = pool_sentences("Visitors must not:\n\n- feed the seals\n- climb the sea wall")
    assert find_passage(2, pool, coherent) == [0, 2]


@pytest.mark.parametrize(
    "sentence, expected",
    [
        ("He left.", True),
        ('"But why?"', True),
        ('We won," Ann said.', True),
        ("This is new.", True),
        ("In light of that, we try again.", True),
        ("Following the prediction of labels in Task 2, we move on to Task 3.", True),
        ("With Ann Lee as leader, this release had 400 developers.", True),
        ("In 1990, after a long trial, she left.", True),
        ("Ann said she left.", False),
        ("Hens lay eggs.", False),
        ("So-called smart meters fail.", False),
        ("In this paper we try again.", False),
        ("It is hard to say.", False),
        ("The insurer will not be made to pay for such damage.", True),
        ("Floods damaged the pier, and the insurer will not pay for such damage.", False),
        ("The pier is open to small craft such as dinghies.", False),
        ("The lawyers for the two parties do not dispute this point.", True),
        ("This memorandum sets new rules for data centres.", False),
        ("Accordingly, we affirm the judgment.", False),
    ],
)
def test_dangling_sentences(sentence, expected):
    assert dangles(sentence) == expected


def test_english_rules_stay_in_english():
    pool = pool_sentences("El barco llegó ayer. He visto el puerto y me gusta.", "es")
    assert find_passage(1, pool) == [1] and not conversational(pool).any()


def test_pointers():
    assert points_away("Figure 2 shows the gain.") and points_away('"We won the cup.')
    assert not points_away("Section 230 shields websites.")
