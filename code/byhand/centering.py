"""Moving the origin to the mean of the data."""

import numpy as np

from byhand.arrays import Matrix, Vector


def side_by_side(X: Matrix, y: Vector) -> Matrix:
    """A new matrix [X y] of floats, laid out for work on whole columns."""
    n, d = X.shape
    data = np.empty((n, d + 1), order="F")
    # Turning rows into columns is several times faster a few at a time.
    for i in range(0, n, 256):
        data[i : i + 256, :d] = X[i : i + 256]
    data[:, d] = y
    return data


def subtract_means(data: Matrix) -> Vector:
    """Subtract from each column its mean, in place, and return the means.

    The mean of values near 1e8, or of many copies of 0.1, is rounded. A second
    pass takes out that error, so that a constant column ends up as zeros.
    """
    rough = data.mean(axis=0)
    data -= rough
    error = data.mean(axis=0)
    data -= error
    return rough + error
