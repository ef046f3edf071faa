"""Comparing a student's numbers with the right ones, so that rounding them costs nothing."""

import numpy as np
from numpy.typing import ArrayLike

TOLERANCE = 0.001  # enough for a calculation whose steps were rounded to three decimals
FEWEST_DECIMALS = 2
ROUNDING_ERROR = 0.005 + 1e-9  # the most that rounding to two decimals moves a number


def near(got: ArrayLike, want: ArrayLike) -> bool:
    """Return True if ``got`` is ``want``, perhaps rounded to two decimals or more.

    Both may be arrays, which must have the same shape.

    >>> [near(got, 4 / 7) for got in (0.5714, 0.571, 0.57, 0.6, 0.575)]
    [True, True, True, False, False]
    """
    if np.shape(got) != np.shape(want):
        return False
    numbers = np.asarray(got, dtype=float)
    is_rounded = np.allclose(numbers, numbers.round(FEWEST_DECIMALS), rtol=0)
    allowed = ROUNDING_ERROR if is_rounded else TOLERANCE
    return np.allclose(numbers, want, rtol=0, atol=allowed)
