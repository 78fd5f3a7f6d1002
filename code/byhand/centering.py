"""Moving the origin to the mean of the data."""

import numpy as np


def center(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the deviations of A's columns from their means, and the means.

    The mean of values near 1e8, or of many copies of 0.1, is rounded.
    Measuring from the first row keeps that error out of the deviations, so
    those of a constant column are exactly 0.
    """
    deviations = np.subtract(A, A[0], dtype=float)
    shift = np.ones(len(A)) @ deviations / len(A)
    deviations -= shift
    return deviations, A[0] + shift
