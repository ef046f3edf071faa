"""Fitting the weights of the prominence: a softmax over each document's sentences."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array


def softmax(scores: np.ndarray, document: np.ndarray) -> np.ndarray:
    """Turn scores into probabilities that add up to 1 within each document.

    >>> softmax(np.log([1, 3, 7]), np.array([0, 0, 1])).round(2).tolist()
    [0.25, 0.75, 1.0]
    """
    odds = np.exp(scores - scores.max())
    return odds / np.bincount(document, odds)[document]


def fit_weights(
    features: np.ndarray | csr_array, targets: np.ndarray, document: np.ndarray, penalty: float = 1
) -> np.ndarray:
    """Find the weights under which the key sentences are most probable.

    Args:
        features: a row for each sentence, and a column for each feature.
        targets: how much each sentence should be chosen. A document counts by its targets' sum.
        document: the number of each sentence's document.
        penalty: the strength of the L2 penalty, which keeps the weights small.
    """
    importance = np.bincount(document, targets)[document]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities = softmax(features @ weights, document)
        loss = -targets @ np.log(probabilities) + penalty / 2 * weights @ weights
        gradient = features.T @ (importance * probabilities - targets) + penalty * weights
        return loss, gradient

    start = np.zeros(features.shape[1])
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
