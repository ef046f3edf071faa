"""The README's figure. ``python -m entailsum.figures.overview docs/overview.png`` draws it."""

import argparse
from pathlib import Path

import numpy as np

from entailsum.atesc import ranked_clusters
from entailsum.clusters import affinity, spectral_clusters
from entailsum.cover import minimum_cover
from entailsum.entailment import connectivity, entailment_matrix
from entailsum.figures.graphs import draw_graph
from entailsum.figures.matrices import draw_matrix
from entailsum.figures.style import Chart, canvas, style
from entailsum.graph import entailment_graph
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path


@style()
def overview(threshold: float = 0.18, clusters: int = 5) -> Chart:
    """Draw the sample article's entailment matrix, and what each paper does with it."""
    matrix = entailment_matrix(pool_sentences(sample_path("article")).texts)
    graph = entailment_graph(matrix, threshold)
    groups = ranked_clusters(spectral_clusters(matrix, clusters), connectivity(matrix))
    order = [i for group in groups for i in group]

    figure, (left, middle, right) = canvas(4.2, 10.5, ncols=3)
    draw_matrix(left, matrix)
    draw_graph(middle, graph, minimum_cover(graph).vertices)
    by_cluster = np.asarray(affinity(matrix))[np.ix_(order, order)]
    draw_matrix(right, by_cluster, blocks=[len(group) for group in groups])
    left.set_title("Entailment\nwhich sentences follow from which", loc="center")
    middle.set_title("WMVC\na few sentences that touch every link", loc="center")
    right.set_title("ATESC\nthe best sentence of each cluster", loc="center")
    for ax in (left, right):
        ax.set(xticks=[], yticks=[], aspect="equal")
    return Chart(figure, "An entailment matrix, a vertex cover of its graph, and its clusters.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw the README's figure.")
    parser.add_argument("output", type=Path)
    overview().save(parser.parse_args().output)
