"""A sample of the rows, for work that a part of the data can shorten."""

import numpy as np

from byhand.arrays import Matrix, Vector


def is_tall(X: Matrix) -> bool:
    """Whether an eighth of the rows would still be plenty for the columns."""
    n, d = X.shape
    return n >= max(4000, 100 * d)


def sample_rows(n: int) -> Vector:
    """One of each eight row numbers below n, the same ones on every call."""
    # Taking every eighth row could fall in step with a pattern in the data.
    runs = n // 8
    return 8 * np.arange(runs) + np.random.default_rng(0).integers(8, size=runs)
