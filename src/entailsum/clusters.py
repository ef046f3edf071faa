"""Spectral clustering: sentences that are connected, not merely close, go together."""

import warnings
from functools import cache
from inspect import signature

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, eigsh
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from entailsum.entailment import Matrix, connectivity, dense

SMALL = 200  # sentences; up to this many, the dense eigensolver is the faster one
RESTARTS = 10  # one run of k-means misses the paper's clusters on some seeds
TOLERANCE = 1e-4  # of the sparse eigensolver; k-means needs no more precision

_threads = cache(ThreadpoolController)  # finding the thread pools is slow, so do it once


def affinity(matrix: Matrix) -> np.ndarray | LinearOperator:
    """A = (E + Eᵀ) / 2: clustering needs a symmetric measure, and entailment is not one."""
    return (matrix + matrix.T) / 2


def laplacian(matrix: np.ndarray) -> np.ndarray:
    """The N×N normalized Laplacian of E: I − D^-½ A D^-½, where D holds A's row sums."""
    links = affinity(matrix)
    scale = _inverse_root(connectivity(links))
    return np.eye(len(matrix)) - scale * links * scale.T


def spectral_embedding(matrix: Matrix, k: int, *, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The Laplacian's k smallest eigenvalues, and an N×k array with a point for each sentence."""
    n = matrix.shape[0]
    if n <= max(SMALL, 2 * k):
        matrix = dense(matrix)
        values, vectors = eigh(laplacian(matrix), subset_by_index=(0, k - 1))
        return values, vectors * _inverse_root(connectivity(affinity(matrix)))
    # Lanczos iteration needs only the Laplacian's product with a vector, and no N×N array.
    links = affinity(matrix)
    scale = _inverse_root(connectivity(links)).ravel()
    operator = LinearOperator((n, n), lambda x: x - scale * (links @ (scale * x)), dtype=float)
    rng = np.random.default_rng(seed)
    seeded = {"rng": rng} if "rng" in signature(eigsh).parameters else {}  # since scipy 1.17
    start = rng.uniform(-1, 1, n)
    values, vectors = eigsh(operator, k, which="SA", tol=TOLERANCE, v0=start, **seeded)
    return values, vectors * scale[:, None]


def spectral_clusters(matrix: Matrix, k: int, *, seed: int = 0) -> np.ndarray:
    """N cluster labels, from 0 to k - 1: k-means on the spectral embedding of E."""
    k = min(k, matrix.shape[0])
    if k == 1 or not connectivity(matrix).any():
        return np.zeros(matrix.shape[0], int)
    # One thread is faster on so few dimensions, and always adds in the same order.
    with _threads().limit(limits=1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct points than k is fine
        _, points = spectral_embedding(matrix, k, seed=seed)
        return KMeans(k, n_init=RESTARTS, random_state=seed).fit_predict(points)


def _inverse_root(degrees: np.ndarray) -> np.ndarray:
    """D^-½ as a column. A sentence that is linked to nothing keeps a scale of 1."""
    return np.where(degrees > 0, degrees, 1)[:, None] ** -0.5
