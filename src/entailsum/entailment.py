"""The entailment matrix: ``E[i, j]``, from 0 to 1, is how much sentence i entails sentence j."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from entailsum.lexical import DECIMALS, LexicalEntailment
from entailsum.support.checks import check_choice, check_number

MAX_DENSE = 5_000  # sentences, for anything that fills the whole N×N array
BLOCK_ROWS = 128  # how much of E is in memory at once, in a pass over all pairs
SCORER_DECIMALS = 5  # a scorer's cosine of 1.0000001 is only a rounding error

Scorer = str | Callable[[list[str]], ArrayLike]
Matrix = np.ndarray | LexicalEntailment


def entailment_matrix(sentences: Sequence[str], entailment: Scorer = "lexical") -> np.ndarray:
    """E as an N×N array with a zero diagonal.

    Args:
        sentences: N sentences.
        entailment: "lexical", "embedding", "nli", or a function from the list to such an array.

    >>> entailment_matrix(["red fox", "red", "owl"]).round(2).tolist()
    [[0.0, 1.0, 0.0], [0.27, 0.0, 0.0], [0.0, 0.0, 0.0]]
    """
    return dense(entailment_operator(sentences, entailment))


def entailment_operator(sentences: Sequence[str], entailment: Scorer = "lexical") -> Matrix:
    """Like ``entailment_matrix``, but a lexical E stays in sparse factors, for long texts."""
    if not callable(entailment):
        check_choice("entailment", entailment, ("lexical", "embedding", "nli"))
        if entailment == "lexical":
            return LexicalEntailment(sentences)
        from entailsum.beyond.meaning import named_scorer

        entailment = named_scorer(entailment)
    _check_dense(len(sentences), "use entailment='lexical', or method='coverage'")
    return _checked(entailment(list(sentences)), len(sentences))


def connectivity(matrix: Matrix) -> np.ndarray:
    """The N row sums of E (ATESC's Eq. 4): how much of the text each sentence entails."""
    sums = matrix @ np.ones(matrix.shape[0])
    return np.abs(sums.round(DECIMALS))  # abs turns -0.0 into 0.0


def resolve_threshold(matrix: Matrix, threshold: float | str) -> float:
    """A threshold as a number; ``"mean"`` is the mean of all N×N entries, as in the WMVC paper."""
    if threshold == "mean":
        mean = float(connectivity(matrix).sum()) / matrix.shape[0] ** 2
        return round(mean, DECIMALS)
    check_number("threshold", threshold, "a number from 0 to 1, or 'mean'", most=1)
    return float(threshold)


def dense(matrix: Matrix) -> np.ndarray:
    """E, in either form, as an N×N array."""
    _check_dense(matrix.shape[0], "use entailment_operator, which keeps no such array")
    return _rows(matrix, 0, matrix.shape[0])


def row_blocks(matrix: Matrix) -> Iterator[tuple[int, np.ndarray]]:
    """Yield E a few rows at a time: the number of the first row, and a (rows × N) array."""
    for start in range(0, matrix.shape[0], BLOCK_ROWS):
        yield start, _rows(matrix, start, start + BLOCK_ROWS)


def _rows(matrix: Matrix, start: int, stop: int) -> np.ndarray:
    return matrix[start:stop] if isinstance(matrix, np.ndarray) else matrix.rows(start, stop)


def _check_dense(n: int, advice: str) -> None:
    if n > MAX_DENSE:
        raise ValueError(
            f"{n:,} sentences are past the limit of {MAX_DENSE:,} for an N×N array; {advice}"
        )


def _checked(scores: Any, n: int) -> np.ndarray:
    """Return what a user's scorer gave as an N×N array, or say what is wrong with it."""
    expected = f"the entailment scorer must return a {n}×{n} array of scores from 0 to 1"
    try:
        matrix = np.array(scores.toarray() if issparse(scores) else scores, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{expected}: {error}") from error
    if matrix.shape != (n, n):
        raise ValueError(f"{expected}, but its shape is {matrix.shape}")
    np.fill_diagonal(matrix, 0)
    rounded = matrix.round(SCORER_DECIMALS)
    is_wrong = np.isnan(matrix) | (rounded < 0) | (rounded > 1)
    if is_wrong.any():
        i, j = np.argwhere(is_wrong)[0]
        value = "NaN" if np.isnan(matrix[i, j]) else f"{matrix[i, j]:g}"
        raise ValueError(f"{expected}, but the score at [{i}, {j}] is {value}")
    return matrix.clip(0, 1)
