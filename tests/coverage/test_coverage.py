from dataclasses import replace
from itertools import combinations
from time import monotonic

import numpy as np
import pytest

from entailsum import Document, Language, summarize
from entailsum.budget import Budget
from entailsum.coverage import Tuning
from entailsum.coverage.exact import exact_coverage
from entailsum.coverage.method import TIMED_OUT
from entailsum.coverage.objective import coverage_problem
from entailsum.coverage.pieces import find_pieces, piece_weights, row
from entailsum.coverage.problem import Problem, greedy_coverage
from entailsum.coverage.shortlist import alike
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

ARTICLE, CLUSTER, STORY = map(sample_path, ("article", "cluster", "story"))
BODY = " ".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[1:])


def random_problem(seed, n, words, openers=("Now",)):
    rng = np.random.default_rng(seed)
    sentences = [
        " ".join([rng.choice(openers), *(f"w{w % 60}" for w in rng.zipf(1.2, size))]) + "."
        for size in rng.integers(6, 16, n)
    ]
    return coverage_problem(pool_sentences(Document(sentences=sentences)), Budget(words))[0]


def plain_value(problem, chosen):
    pieces = {p for i in chosen for p in problem.worth[i]}
    return sum(max(problem.worth[i].get(p, 0) for i in chosen) for p in pieces)


def plain_score(problem, chosen):
    return plain_value(problem, chosen) - problem.price * problem.cost(chosen)


def test_pieces_by_hand():
    texts = ["The ferries ran, ferries ran.", "Chair: um, a ferry at 5:40", "..."]
    pieces = find_pieces(texts, Language("en"))
    stems = list(pieces.stems)
    names = [f"{stems[a]} {stems[b]}" for a, b in zip(pieces.first, pieces.second, strict=True)]
    assert [sorted(names[p] for p in row(pieces.pairs, i)) for i in range(3)] == [
        ["ferri ran", "ran ferri", "the ferri"],
        ["5 40", "a ferri", "at 5", "ferri at"],
        [],
    ]
    assert {stems[s] for s in row(pieces.words, 1)} == {"ferri", "5"}


def test_weights_by_hand():
    pool = pool_sentences("Red boats sail. Red boats sink. Old boats rot.")
    pieces = find_pieces(pool.texts, pool.language)
    weights = piece_weights(pool, pieces, topic=1)
    assert sorted(weights) == [3, 3, 3, 3, 6]  # "boats" is in three sentences, "red boats" in two


@pytest.mark.parametrize("seed", range(6))
def test_the_exact_solver_against_brute_force(seed):
    problem = random_problem(seed, 9, 40, ("Now", "Now", "But"))
    choices = [c for size in range(1, 6) for c in combinations(problem.passages, size)]
    summaries = [sorted({i for passage in choice for i in passage}) for choice in choices]
    best = max(plain_score(problem, s) for s in summaries if problem.cost(s) <= 40)
    chosen, proven = exact_coverage(problem, [], monotonic() + 60)
    assert proven and plain_score(problem, chosen) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(6))
def test_the_lazy_solver_equals_a_plain_greedy_loop(seed):
    problem, chosen = replace(random_problem(seed, 40, 80), breadth=1), []

    def rate(i):
        gain = plain_value(problem, [*chosen, i]) - plain_value(problem, chosen)
        return gain / problem.costs[i]

    while free := [
        i for i in problem.worth if i not in chosen and problem.cost([*chosen, i]) <= problem.limit
    ]:
        best = max(free, key=rate)
        if plain_score(problem, [*chosen, best]) <= plain_score(problem, chosen):
            break
        chosen.append(best)
    assert greedy_coverage(problem) == sorted(chosen)


def test_the_exact_solver_gives_the_greedy_summary_when_out_of_time():
    late = summarize(ARTICLE, solver="exact", time_limit=0)
    assert late.text == summarize(ARTICLE).text and late.notes == [TIMED_OUT]
    assert summarize(ARTICLE, solver="exact").notes == []
    assert len(summarize(ARTICLE, solver="exact", sentences=3).sentences) == 3


def test_a_near_repeat_is_left_out_though_there_is_room():
    lead = "A storm tore the roof off the town library on Monday night"
    texts = [
        f"{lead}. Volunteers carried wet books to a school gym.",
        f"{lead}, police said. Repairs will take until the spring.",
        f"{lead} in high winds. Insurers have sent an assessor already.",
    ]
    assert summarize(texts, words=55).text.count("A storm") == 1


def test_what_counts_as_a_near_repeat():
    assert alike({"battery", "life", "great"}, {"battery", "life", "amazing"}, 0.65)
    assert not alike({"battery", "life", "great"}, {"battery", "life", "fell", "winter"}, 0.65)


@pytest.mark.parametrize("constants", [{"breadth": 0}, {"recall": 0.5}, {"talk": -1}])
def test_bad_constants_are_refused(constants):
    with pytest.raises(ValueError, match=next(iter(constants))):
        Tuning(**constants)


def test_the_summary_stops_where_the_next_passage_is_much_weaker():
    worth = {0: {"a": 100.0}, 1: {"b": 30.0}, 2: {"c": 15.0}}
    problem = Problem([[0], [1], [2]], worth, [10, 10, 10], limit=100, recall=2, breadth=1)
    assert problem.price == pytest.approx((10 + 3 + 1.5) / 3 / 2)
    assert greedy_coverage(problem) == [0, 1]
    assert greedy_coverage(replace(problem, recall=4)) == [0, 1, 2]
    assert exact_coverage(problem, [], monotonic() + 60) == ([0, 1], True)


def test_a_larger_recall_fills_more_of_the_cap():
    short, long = (summarize(ARTICLE, tuning=Tuning(recall=r)).text.split() for r in (1, 100))
    assert len(short) < 80 < len(long) <= 100
