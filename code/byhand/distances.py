"""Distances between every pair of points from two sets."""

import numpy as np
from scipy.spatial.distance import cdist

from byhand.arrays import Matrix, Vector


def squared_distances(X: Matrix, Z: Matrix) -> Matrix:
    """Squared distance from each row of ``X`` to each row of ``Z``.

    Since ‖x - z‖² = ‖x‖² - 2 x·z + ‖z‖², one matrix product gives them all.
    ``X`` is (n, d), ``Z`` is (m, d) and the result is (n, m). Every entry is
    right to about eight digits, however far the points are from the origin.
    """
    X = np.asarray(X, dtype=float)
    Z = np.asarray(Z, dtype=float)
    if X.size * len(Z) < 100_000:  # too few to repay setting up the product
        return cdist(X, Z, "sqeuclidean")
    # Moving the origin into the data keeps the three terms small.
    left, u_squared = shifted(X, Z[0])
    right, v_squared = shifted(Z, Z[0])
    if not max(u_squared.max(), v_squared.max()) < 1e300:
        return cdist(X, Z, "sqeuclidean")  # the terms would overflow
    # The three terms are the dot product of (-2u, ‖u‖², 1) and (v, 1, ‖v‖²).
    left *= -2
    left[:, -2], left[:, -1] = u_squared, 1
    right[:, -2], right[:, -1] = 1, v_squared
    squared = left @ right.T
    # Where the terms still nearly cancel, subtract the points themselves.
    doubtful = np.flatnonzero(squared <= 1e-6 * u_squared.max(initial=0))
    if len(doubtful) * X.shape[1] > squared.size + X.size + Z.size:
        return cdist(X, Z, "sqeuclidean")  # slower, but needs no memory
    i, j = np.divmod(doubtful, len(Z))
    squared[i, j] = ((X[i] - Z[j]) ** 2).sum(axis=1)
    return squared


def shifted(X: Matrix, origin: Vector) -> tuple[Matrix, Vector]:
    """X - origin with two spare columns, and its rows' squared lengths."""
    rows = np.zeros((len(X), len(origin) + 2))
    np.subtract(X, origin, out=rows[:, :-2])
    return rows, np.einsum("ij,ij->i", rows, rows)
