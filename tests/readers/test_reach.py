"""Real documents from outside the repository: little of what they say is out of reach.

The settings ENTAILSUM_KEYPOINTS and ENTAILSUM_DOCUMENTS name their folders.
"""

import os
import re
import runpy
from pathlib import Path

import pytest

from entailsum import summarize
from entailsum.documents import as_documents
from entailsum.pool import pool_sentences

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (os.environ.get("ENTAILSUM_KEYPOINTS") and os.environ.get("ENTAILSUM_DOCUMENTS")),
        reason="set ENTAILSUM_KEYPOINTS and ENTAILSUM_DOCUMENTS to local folders to run this test",
    ),
]
FOLDER = Path(os.environ.get("ENTAILSUM_KEYPOINTS", ""))


@pytest.fixture(scope="module")
def reach():
    pytest.importorskip("pypdf")
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "reach.py"))


def test_few_plain_sentences_are_out_of_every_summary_s_reach(reach):
    results = reach["measure_all"](reach["real_files"]())
    assert len(results) > 100
    assert reach["share_lost"](results) < 0.025
    assert len([result.path.name for result in results if result.is_large_loss]) <= 3


@pytest.mark.parametrize(
    "name, phrase, least_words",
    [
        ("ruling-sichuan.pdf", "permanent injunction", 5000),
        ("minutes-rust.md", "budget", 800),
        ("minutes-boston.pdf", "GRANTED", 350),
        ("policy-shere.pdf", "per sheet", 400),
        ("report-berkshire-letter-1977.txt", "equity capital", 2500),
        ("mail-fstc-projects.eml", "call for participation", 300),
        ("copernico.pptx", "Cracovia", 100),
        ("party-support.pptx", "political parties", 100),
        ("scisumm-task.pptx", "summarization", 100),
        ("statistics-report.odt", "missing data", 500),
        ("eel-recruitment.odt", "glass eel", 500),
        ("solar-system.rtf", "terrestrial planets", 500),
    ],
)
def test_a_file_that_is_hard_to_read_gives_what_it_says(name, phrase, least_words):
    pool = pool_sentences(FOLDER / "unread" / name)
    assert pool.lengths[~pool.fragment].sum() > least_words
    assert any(phrase in text for i, text in enumerate(pool.texts) if not pool.fragment[i])


def test_every_sentence_of_a_real_text_has_the_words_and_numbers_of_its_source():
    """Only bracketed marks, footnote numbers and the hyphens of broken words may be missing."""
    for path in sorted([*FOLDER.glob("*.txt"), *FOLDER.glob("*.md"), *FOLDER.glob("*.docx")]):
        [document] = as_documents(path, "cp1252")
        pool = pool_sentences(document)
        for text, start, end in zip(pool.texts, pool.start, pool.end, strict=True):
            if "Page" not in document.text[start:end]:  # a page header may lie inside a sentence
                assert letters(text) == letters(document.text[start:end]), path.name


def letters(text):
    without_marks = re.sub(r"\[[^][]*\]|[⁰¹²³⁴-⁹]|(?<=[.!?\"”])\d+$", "", text)
    return re.sub(r"\W", "", without_marks)


def test_a_figure_in_a_list_comes_with_its_quarter():
    summary = summarize(FOLDER / "earnings-msft.docx", "lead", words=150)
    first_item = next(i for i, sentence in enumerate(summary.sentences) if sentence.depth)
    assert "quarter" in summary.sentences[first_item - 1].text
