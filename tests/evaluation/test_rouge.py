import runpy
import subprocess
import sys
import unicodedata
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from entailsum import Language, rouge
from entailsum.corpora import load
from entailsum.evaluation import subsequences

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "rouge_script.py"))


def test_each_metric_by_hand():
    scores = rouge("the cat sat on the mat", ["the cat lay on a mat today"])
    assert list(scores) == ["rouge-1", "rouge-2", "rouge-l", "rouge-su4"]
    assert astuple(scores["rouge-1"]) == pytest.approx((4 / 6, 4 / 7, 8 / 13))
    assert astuple(scores["rouge-2"]) == pytest.approx((1 / 5, 1 / 6, 2 / 11))
    assert astuple(scores["rouge-l"]) == pytest.approx((4 / 6, 4 / 7, 8 / 13))
    # Six pairs of the, cat, on, mat, and three unigrams: the summary's last word is left out.
    assert astuple(scores["rouge-su4"])[:2] == pytest.approx((9 / (15 + 5), 9 / (20 + 6)))


def test_references_are_pooled():
    assert astuple(rouge("a b", ["a b", "a x y z"])["rouge-1"])[:2] == (3 / 4, 3 / 6)


def test_a_line_is_a_sentence():
    assert rouge("c d\na b", ["a b c d"])["rouge-l"].recall == 1
    assert rouge("c d a b", ["a b c d"])["rouge-l"].recall == 0.5


def test_the_limit_cuts_both_sides_before_tokenizing():
    assert astuple(rouge("a-b c\nd", ["a b d c"], words=2)["rouge-1"])[:2] == (2 / 3, 1)


def test_stemming_spares_short_words_and_follows_the_language():
    assert rouge("ferries running", ["ferry runs"])["rouge-1"].f1 == 1
    assert rouge("ferries running", ["ferry runs"], stem=False)["rouge-1"].f1 == 0
    assert rouge("its", ["it"])["rouge-1"].f1 == 0
    assert rouge("cantaron", ["cantando"], language="es")["rouge-1"].f1 == 1
    assert rouge("abx", ["aby"], language=Language(stem=lambda w: w[:2]))["rouge-1"].f1 == 1


@pytest.mark.parametrize(
    "text, near, far",
    [
        ("el niño pequeño", "el niño grande", "ni o peque"),
        ("Паром ходит зимой", "паром ходит летом", "мост закрыт"),
        ("नाव सर्दियों में चलती है", "नाव गर्मियों में चलती है", "नव चल"),
        ("图书馆今天开门", "图书馆明天关闭", "火车晚点了"),
    ],
)
def test_any_script_gets_a_meaningful_score(text, near, far):
    assert {s.f1 for s in rouge(unicodedata.normalize("NFD", text), [text]).values()} == {1}
    assert 0 < rouge(near, [text])["rouge-2"].f1 < 1
    assert rouge(far, [text])["rouge-1"].f1 == 0


def test_the_limit_cuts_text_without_spaces():
    assert rouge("图书馆今天开门", ["图书馆明天关闭"], words=1)["rouge-1"].f1 == 1


def test_a_bare_reference_an_empty_summary_and_chosen_metrics():
    assert rouge("a b", "a c") == rouge("a b", ["a c"])
    assert {astuple(score) for score in rouge("", ["a b"]).values()} == {(0, 0, 0)}
    assert rouge("a b", "b a", metrics=["rouge-l"]) == {"rouge-l": rouge("a b", "b a")["rouge-l"]}


@pytest.mark.parametrize(
    "arguments, options, message",
    [
        (("a", []), {}, "at least one"),
        (("a", ["a", " . "]), {}, "must have a word"),
        (("a", None), {}, "reference 1 must be a str"),
        ((["a"], ["a"]), {}, "summary must be a str"),
        (("a", ["a"]), {"words": 0}, "words must be"),
        (("a", ["a"]), {"metrics": ["rougeL"]}, "rouge-l"),
        (("a " * 40_000, ["a " * 40_000]), {}, "past the limit"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        rouge(*arguments, **options)


line = st.lists(st.sampled_from("abcde"), min_size=1, max_size=12).map(" ".join)
text = st.lists(line, min_size=1, max_size=4).map("\n".join)


@settings(max_examples=300)
@given(text, text)
@pytest.mark.slow
def test_equals_rouge_score_on_one_ascii_reference(summary, reference):
    theirs = RougeScorer(["rouge1", "rouge2", "rougeLsum"]).score(reference, summary)
    ours = rouge(summary, [reference], stem=False)
    for mine, other in zip(ours.values(), theirs.values(), strict=False):
        assert astuple(mine) == pytest.approx(tuple(other))


@pytest.fixture(scope="module")
def real_pairs():
    """500 extracts of papers: half with their own reference, half with two more."""
    items, pairs = load("aclsum"), []
    for n, item in enumerate(items):
        sentences = [s for s in item.documents[0].split("\n\n") if s.isascii()]
        references = [
            items[n - k].references[0].encode("ascii", "ignore").decode() for k in range(3)
        ]
        pairs += [
            ("\n".join(sentences[:4]), references[:1]),
            ("\n".join(sentences[-3:]), references),
        ]
    return pairs


AWKWARD = [
    ("  an indent a-b - c\n\n$5 x_y 3.5% don't", ["an indent\n\tb c 5 x y", "-- a b don t"]),
    ("one", ["one"]),
    ("a a a b a\nb a a", ["a b a b\na a", "b"]),
]


@pytest.mark.parametrize("count, words", [(500, None), (60, 30), (0, 4)])
@pytest.mark.slow
def test_equals_the_perl_script_to_its_printed_precision(real_pairs, count, words):
    if not SCRIPT["script_folder"]():
        pytest.skip("needs the rouge-metric wheel, and Perl with XML::DOM")
    pairs = AWKWARD + real_pairs[:count]
    for pair, printed in zip(pairs, SCRIPT["perl_rouge"](pairs, words=words), strict=True):
        for metric, score in rouge(*pair, stem=False, words=words).items():
            p, r = round(score.precision, 5), round(score.recall, 5)
            f1 = p * r / (0.5 * p + 0.5 * r) if p else 0  # the script starts from the rounded two
            assert (p, r, round(f1, 5)) == printed[metric], (metric, pair)
            assert score.f1 == pytest.approx(printed[metric][2], abs=2e-5)


@pytest.mark.slow
def test_rouge_imports_no_heavy_library():
    code = "from entailsum import rouge; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "entailsum.evaluation.metrics" in loaded
    assert not {"pandas", "nltk", "sklearn"} & set(loaded.split())


def test_rouge_l_compares_only_lines_that_can_add_a_match(monkeypatch):
    calls, real = [], subsequences.lcs_places
    monkeypatch.setattr(subsequences, "lcs_places", lambda *given: calls.append(1) or real(*given))
    summary, reference = ("\n".join(f"the w{n}" for n in range(k, k + 2000)) for k in (0, 1000))
    assert rouge(summary, reference)["rouge-l"].recall == 0.75
    assert len(calls) <= 2 * 2000
