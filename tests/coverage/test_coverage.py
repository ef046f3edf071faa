from dataclasses import replace
from itertools import combinations, pairwise
from time import monotonic

import numpy as np
import pytest

from entailsum import Document, Language, summarize
from entailsum.budget import Budget
from entailsum.coverage import Tuning
from entailsum.coverage.coherence import conversational, dangles, points_away, with_context
from entailsum.coverage.exact import exact_coverage
from entailsum.coverage.method import TIMED_OUT
from entailsum.coverage.objective import coverage_problem
from entailsum.coverage.pieces import find_pieces, row
from entailsum.coverage.problem import greedy_coverage
from entailsum.coverage.salience import piece_weights, prominence
from entailsum.coverage.shortlist import alike
from entailsum.documents import read_document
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
    return plain_value(problem, chosen) / (problem.cost(chosen) + 2 * problem.limit)


def prominences(source, **constants):
    pool = pool_sentences(source)
    pieces = find_pieces(pool.texts, pool.language)
    return prominence(pool, pieces, conversational(pool), Tuning(**constants))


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
    weights = piece_weights(pool, pieces, np.array([2.0, 1, 1]), topic=1)
    assert sorted(weights) == [
        3,
        3,
        3,
        6,
        9,
    ]  # "boats" is in three sentences; "red boats" has 2 + 1


def test_prominence_by_hand():
    text = "One boat left. Two boats came. We recommend a third boat."
    expected = 1 + np.array([1, 1 / 2, 1 / 3 + 1 / (1 + 2 / 3)]) * 2
    assert prominences(text, opening=1, long=3) == pytest.approx(expected)


def test_talk_withdraws_the_trust_in_position():
    written, spoken = (" ".join(f"{who} sold boat {n}." for n in range(50)) for who in ("Al", "I"))
    assert prominences(written)[0] > 2 and prominences(spoken)[0] < 1.1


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


@pytest.mark.parametrize(
    "markdown",
    [
        "# Minutes\n\n## Talk\n\n{body}\n\n## Conclusion\n\n{point}",
        "# New library opens in the harbour\n\n{body} {point}",
    ],
)
def test_a_summary_section_or_the_title_marks_the_main_point(markdown):
    point = "A new library opens beside the harbour next spring."
    assert point not in summarize(f"{BODY} {point}").text
    document = read_document(markdown.format(body=BODY, point=point).encode(), "a.md")
    assert point in summarize(document).text


def test_a_cue_marks_the_main_point():
    assert "We affirm" in summarize(f"{BODY} We affirm the judgment of the trial judge.").text
    assert "We admire" not in summarize(f"{BODY} We admire the judgment of the trial judge.").text


def test_small_talk_does_not_outweigh_what_a_meeting_decides():
    talk = ["Yeah, we could do that.", "So we have to do that.", "I think that would be good."]
    said = ["The handset gets a rubber case.", "Speech control costs too much."]
    lines = [f"Speaker {n}: {line}" for n in range(4) for line in talk]
    lines[10:10] = [f"Speaker 1: {line}" for line in said]
    assert summarize(Document(sentences=lines), words=16).text == "\n".join(lines[10:12])


@pytest.mark.parametrize("words", [30, 60, 100, 200])
@pytest.mark.parametrize("source", [ARTICLE, CLUSTER, STORY])
def test_a_sentence_comes_with_the_one_that_it_needs(source, words):
    summary = summarize(source, words=words)
    for before, i in pairwise([None, *summary.chosen]):
        assert before == i - 1 or not dangles(summary.pool.texts[i])


def test_context_by_hand():
    pool = pool_sentences("Ann Lee sailed today. She won the cup. But it leaked. Bo came second.")
    assert [with_context(i, pool, 3) for i in range(4)] == [[0], [0, 1], [0, 1, 2], [3]]
    assert with_context(2, pool, 2) == []
    assert with_context(0, pool.subset(np.array([1, 3])), 3) == []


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
    ],
)
def test_dangling_sentences(sentence, expected):
    assert dangles(sentence) == expected


def test_english_rules_stay_in_english():
    pool = pool_sentences("El barco llegó ayer. He visto el puerto y me gusta.", "es")
    assert with_context(1, pool, 3) == [1] and not conversational(pool).any()


def test_pointers():
    assert points_away("Figure 2 shows the gain.") and points_away('"We won the cup.')
    assert not points_away("Section 230 shields websites.")


@pytest.mark.parametrize("constants", [{"breadth": 0}, {"opening": 0.5}, {"talk": -1}])
def test_bad_constants_are_refused(constants):
    with pytest.raises(ValueError, match=next(iter(constants))):
        Tuning(**constants)
