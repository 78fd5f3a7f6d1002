"""Finding the middle of the data, and going through it in blocks."""

import numpy as np

from byhand.arrays import Matrix, Vector


@np.errstate(over="ignore", invalid="ignore")
def column_means(*arrays: np.ndarray) -> Vector:
    """The mean of each column of the arrays, set side by side.

    The mean of values near 1e8, or of many copies of 0.1, gathers rounding
    errors. Summing differences from the first row avoids them, so a constant
    column less its mean is exactly 0.
    """
    means = []
    for A in arrays:
        # NumPy subtracts whole blocks faster than it repeats one short row.
        blocks = [A[rows] for rows in row_blocks(A)]
        firsts = np.full_like(blocks[0], A[0], dtype=float)
        total = sum(np.ones(len(B)) @ (B - firsts[: len(B)]) for B in blocks)
        means.append(A[0] + total / len(A))
    return np.hstack(means)


def row_blocks(A: np.ndarray, size: int = 8192) -> list[slice]:
    """Ranges of A's rows, each small enough for the processor's cache."""
    return [slice(i, i + size) for i in range(0, len(A), size)]


def typical_row(X: Matrix) -> Vector:
    """A point amid the rows: the median of some, which ignores outliers."""
    return np.median(X[:: 1 + len(X) // 100], axis=0)


def typical_distance(X: Matrix) -> float:
    """How far most rows are from the typical row, along any one axis."""
    deviations = X[:: 1 + len(X) // 100] - typical_row(X)
    return float(np.median(abs(deviations).max(axis=1)))
