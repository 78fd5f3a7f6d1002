"""Two quick ways to shortlist the rows that may be a query's neighbors.

A shortlist of ``count`` rows comes with a floor: a distance that no row left
off the list is nearer than.
"""

import numpy as np
from scipy.spatial import KDTree

from byhand.arrays import Matrix, Vector
from byhand.centering import typical_row

ALMOST = 1 - 1e-12
"""Distances with a ratio between this and 1 may differ by rounding alone."""

GROUP = 16
"""How many entries ``smallest`` rules out at a time."""


def best_shortlist(X: Matrix, count: int) -> "TreeShortlist | ProductShortlist":
    """The quickest method for X, for lists of about ``count`` rows."""
    n, d = X.shape
    if d < 5 or n > 2 ** (d + 6) or n <= count:
        return TreeShortlist(X)
    # Single precision is twice as fast, if most floors are tight on a trial.
    single = ProductShortlist(X, np.float32)
    trial = X[:: 1 + n // 16]
    rows, floors = single(trial, count)
    farthest = np.linalg.norm(X[rows] - trial[:, None], axis=2).max(axis=1)
    if np.mean(floors > 0.95 * farthest) > 0.7:
        return single
    return ProductShortlist(X, np.float64)


class TreeShortlist:
    """Shortlists from a k-d tree, which is quick with few features."""

    def __init__(self, X: Matrix) -> None:
        self.tree = KDTree(X, leafsize=16, balanced_tree=False)

    def __call__(self, Z: Matrix, count: int) -> tuple[Matrix, Vector]:
        distances, rows = self.tree.query(Z, count)
        return rows, distances[:, -1] * ALMOST

    def rank(
        self, Z: Matrix, k: int, in_order: bool
    ) -> tuple[Matrix, Matrix, Vector]:
        """The tree's own k nearest, and the queries with a close call.

        The tree breaks ties as it likes, but elsewhere its order is right.
        Unless ``in_order``, only a close call for the last place counts.
        """
        distances, rows = self.tree.query(Z, k + 1)
        places = distances if in_order else distances[:, -2:]
        is_close = places[:, :-1] >= places[:, 1:] * ALMOST
        return distances[:, :k], rows[:, :k], is_close.any(axis=1)


class ProductShortlist:
    """Shortlists from matrix products, which suit many features.

    ‖x - z‖² = ‖x‖² - 2 x · z + ‖z‖², and the last term is the same for every
    x. The sum can cancel, so the floor allows for the rounding of ``dtype``.
    """

    def __init__(self, X: Matrix, dtype: type[np.floating]) -> None:
        self.origin = typical_row(X)
        U = X - self.origin
        self.unit = abs(U).max() or 1.0
        U /= self.unit
        n, d = U.shape
        # Rows at a vast distance fill up the last group.
        self.terms = np.zeros((d + 1, n + -n % GROUP), dtype)
        self.terms[:d, :n] = -2 * U.T
        self.terms[d, :n] = np.einsum("ij,ij->i", U, U)
        self.terms[d, n:] = np.finfo(dtype).max / 2

    def __call__(self, Z: Matrix, count: int) -> tuple[Matrix, Vector]:
        limits = np.finfo(self.terms.dtype)
        # Moving a far query inward, an axis at a time, keeps its floor valid.
        V = np.clip((Z - self.origin) / self.unit, -1e15, 1e15)
        extended = np.ones((len(V), len(self.terms)), self.terms.dtype)
        extended[:, :-1] = V
        rows, last = smallest(extended @ self.terms, count)
        v_squared = np.einsum("ij,ij->i", V, V)
        squared = last + v_squared
        # A row that is nearer than this has ‖x‖ < ‖z‖ + √squared.
        sizes = (2 * np.sqrt(v_squared) + np.sqrt(abs(squared))) ** 2
        rounding = limits.eps / 2 + np.finfo(float).eps
        error = (len(self.terms) + 4) * (rounding * sizes + limits.tiny)
        return rows, self.unit * np.sqrt(np.maximum(squared - error, 0))


def smallest(A: Matrix, count: int) -> tuple[Matrix, Vector]:
    """Positions of the ``count`` smallest in each row, and the last's value.

    Deal a row's entries into groups. Those sought must lie in the ``count``
    groups with the smallest minima, so the other groups need no second look.
    """
    m, n = A.shape
    n_groups = n // GROUP
    minima = A.reshape(m, GROUP, n_groups).min(axis=1)
    groups = np.argpartition(minima, min(count, n_groups) - 1)[:, :count]
    members = (groups[:, :, None] + np.arange(0, n, n_groups)).reshape(m, -1)
    each = np.arange(m)[:, None]
    values = A.take(members + n * each)
    best = np.argpartition(values, count - 1)[:, :count]
    return members[each, best], values[each, best[:, -1:]].ravel()
