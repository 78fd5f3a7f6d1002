"""Moving the origin into the data."""

import numpy as np

from byhand.arrays import Matrix, Vector


def side_by_side(X: Matrix, *columns: Vector) -> Matrix:
    """A new matrix such as [X y], of floats laid out for work on columns."""
    n, d = X.shape
    data = np.empty((n, d + len(columns)), order="F")
    # Turning rows into columns is several times faster a few at a time.
    for i in range(0, n, 256):
        data[i : i + 256, :d] = X[i : i + 256]
    for j, column in enumerate(columns):
        data[:, d + j] = column
    return data


def subtract_means(data: Matrix) -> Vector:
    """Subtract from each column its mean, in place, and return the means.

    The mean of values near 1e8, or of many copies of 0.1, is rounded. A second
    pass takes out that error, so that a constant column ends up as zeros.
    """
    ones = np.ones(len(data))
    rough = ones @ data / len(data)
    data -= rough
    error = ones @ data / len(data)
    data -= error
    return rough + error


def typical_row(X: Matrix) -> Vector:
    """A point amid the rows: the median of some, which ignores outliers."""
    return np.median(X[:: 1 + len(X) // 100], axis=0)
