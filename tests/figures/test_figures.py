import io
import warnings
from dataclasses import replace

import matplotlib as mpl
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from entailsum import Document, summarize
from entailsum.clusters import spectral_embedding
from entailsum.entailment import connectivity, entailment_matrix
from entailsum.figures import clusters, evaluation, graphs, matrices, plots, scores
from entailsum.figures.overview import overview
from entailsum.graph import entailment_graph
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

STORY = [
    "The council voted to remove the old dam.",
    "The council voted.",
    "The old dam blocks the salmon.",
    "The salmon will return.",
]
SOURCES = {
    "five documents": sample_path("cluster"),
    "no word shared": Document(
        sentences=["Cats chase mice.", "Rain fell hard.", "Prices rose too."]
    ),
}


def charts_of(pool):
    matrix, n = entailment_matrix(pool.texts), len(pool)
    graph, groups = entailment_graph(matrix), [[0], list(range(1, n))]
    values, points = spectral_embedding(matrix, 3)
    return [
        matrices.heat_map(matrix),
        matrices.row_sums(matrix, [0]),
        matrices.reordered(matrix, groups),
        matrices.heat_map(matrix, blocks=np.bincount(pool.document)),
        plots.length_scatter(pool.lengths, connectivity(matrix), [0]),
        plots.histogram(matrix.ravel(), "scores", mark=(matrix.mean(), "the mean")),
        graphs.graph_panels({"mean": graph}),
        graphs.cover_panels(graph, {"one": [0], "none": [], "all": range(n)}),
        plots.curves(pd.DataFrame({"eigenvalues": values}), mark=(1.5, "gap")),
        clusters.embedding(points, groups),
        clusters.funnel(pool, [0, 1], [0]),
        scores.score_figure(summarize(pool.documents, "greedy", words=60)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_chart_draws_without_a_warning(source):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        warnings.simplefilter("error", RuntimeWarning)
        for chart in charts_of(pool_sentences(source)):
            assert Image.open(io.BytesIO(chart.png())).width > 600
            assert len(chart.alt) > 30


def test_a_chart_is_displayed_with_its_alt_text():
    chart = matrices.word_grid(STORY[:2], {"council": 1, "dam": 2})
    data, metadata = chart._repr_mimebundle_()
    assert metadata["image/png"]["alt"].endswith("add up to 3, 1.")
    assert chart.alt in data["text/plain"]


@pytest.mark.slow
@pytest.mark.parametrize("text", [r"$\frac{$", "$5 or $6", "图书馆", "हिन्दी", "\U00013000"])
def test_the_readers_text_stays_text(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        chart = plots.bars({text: 1.0}, "score")
        chart.png()
    (label,) = chart.figure.axes[0].get_yticklabels()
    assert (label.get_text(), label.get_parse_math()) == (text, False)


def test_a_lessons_own_sentence_replaces_the_alt_text():
    chart = plots.bars({"a": 1}, "score").described("First.").described("There is one bar.")
    assert chart.metadata["alt"] == "There is one bar."
    assert chart.metadata["drawn"] == "Bar chart of score: a, 1.00."


def test_the_alt_text_of_a_curve_names_its_peak():
    chart = plots.curves(pd.DataFrame({"components": [1, 5, 1], "edges": [9, 4, 1]}))
    assert "1.00 to 1.00, with a peak of 5.00; edges goes from 9.00 to 1.00." in chart.alt


def test_a_sentences_new_words_are_those_that_the_rest_of_the_summary_lacks():
    summary = summarize(Document(sentences=STORY), "lead", sentences=1)
    assert [scores.new_share(summary, i) for i in range(4)] == [1, 0, 2 / 4, 1]


def test_the_jobs_figure_says_whether_a_better_score_was_passed_over():
    summary = summarize(Document(sentences=STORY), "lead", sentences=2)
    falling = replace(summary, scores=np.array([4, 3, 2, 1]))
    assert "scores alone decide" in scores.what_decided(falling)
    told = scores.what_decided(replace(summary, scores=np.array([4, 2, 1, 3])))
    assert "sentence 3 was left out, though it scores at least as much as sentence 1" in told


def test_the_style_does_not_leak():
    before = dict(mpl.rcParams)  # reading every value settles the lazily chosen backend
    plots.bars({"a": 1}, "score").png()
    assert dict(mpl.rcParams) == before


def test_a_log_axis_has_plain_numbers():
    ax = plots.growth(pd.DataFrame({"a": [0.01, 10]}, [4, 64])).figure.axes[0]
    assert {"0.01", "10"} <= {label.get_text() for label in ax.get_yticklabels()}
    assert [label.get_text() for label in ax.get_xticklabels()] == ["4", "64"]


def test_the_heat_map_has_the_text_in_rows():
    ax = matrices.heat_map(entailment_matrix(STORY)).figure.axes[0]
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert (cells[1.5, 0.5], cells[0.5, 1.5]) == ("1.00", "0.25")


def test_uncovered_edges_are_drawn_apart():
    chart = graphs.cover_panels(nx.path_graph(4), {"guess": [0]})
    covered, missed = chart.figure.axes[0].collections[:2]
    assert (len(covered.get_segments()), len(missed.get_segments())) == (1, 2)
    assert "1 chosen, 2 edges uncovered" in chart.alt


def test_the_search_marks_its_steps_and_the_best_fit():
    lengths = pd.Series({0.9: 40, 0.7: 120, 0.5: 95, 0.3: 150})
    chart = graphs.threshold_search(lengths, 100, tried=[0.7, 0.9])
    marks = {line.get_label(): line.get_xydata().tolist() for line in chart.figure.axes[0].lines}
    assert marks["longest that fits"] == [[2, 95]]
    assert marks["binary search, by step"] == [[1, 120], [0, 40]]


def test_each_number_in_the_embedding_is_on_its_own_marker():
    points = np.array([[0, 1, 1], [0, 1, 1], [0, 0.99, 1], [0, -0.5, 0]])  # three nearly coincide
    ax = clusters.embedding(points, [[0, 3], [1, 2]]).figure.axes[0]
    numbers = np.array([text.get_position() for text in ax.texts])
    assert (np.vstack([line.get_xydata() for line in ax.lines]) == numbers[[0, 3, 1, 2]]).all()
    assert np.diff(np.sort(numbers[:, 0])).min() > 0.07


def test_the_grid_of_matches_counts_words_and_bigrams():
    chart = evaluation.match_grid(["the", "old", "dam", "the"], ["the", "old", "mill"])
    assert "3 dots mark equal words, and 1 diagonal" in chart.alt


@pytest.mark.slow
def test_the_embedding_looks_the_same_whatever_the_eigenvectors_signs():
    points = np.random.default_rng(0).normal(size=(6, 3))
    groups = [[0, 1, 2], [3, 4, 5]]
    assert clusters.embedding(points, groups).png() == clusters.embedding(-points, groups).png()


@pytest.mark.slow
def test_the_readme_figure_is_saved(tmp_path):
    overview().save(tmp_path / "overview.png")
    assert Image.open(tmp_path / "overview.png").size == (1575, 630)
