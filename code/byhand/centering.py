"""Finding the middle of the data, and going through it in blocks."""

import numpy as np

from byhand.arrays import Matrix, Vector


def column_means(*arrays: np.ndarray) -> Vector:
    """The mean of each column of the arrays, set side by side."""
    return np.hstack([careful_mean(A) for A in arrays])


@np.errstate(over="ignore", invalid="ignore")
def careful_mean(A: np.ndarray) -> np.ndarray:
    """The mean of A's rows.

    The mean of values near 1e8, or of many copies of 0.1, gathers rounding
    errors. Summing differences from the first row avoids them, so a constant
    column less its mean is exactly 0.
    """
    blocks, first = [A[rows] for rows in row_blocks(A)], A[0].astype(float)
    if len(blocks) > 1 and np.all(abs(first) <= abs(A[:99] - first).max(0)):
        # The differences would be as large as the values, and gain nothing.
        return np.sum([np.ones(len(B)) @ B / len(A) for B in blocks], axis=0)
    # NumPy subtracts whole blocks faster than it repeats one short row.
    firsts = np.full_like(blocks[0], first, dtype=float)
    total = sum(np.ones(len(B)) @ (B - firsts[: len(B)]) for B in blocks)
    return first + total / len(A)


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
