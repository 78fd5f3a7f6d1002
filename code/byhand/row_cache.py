"""Rows of a Gram matrix that is too large to hold, with some of them kept."""

import numpy as np

from byhand.arrays import Matrix, Vector
from byhand.centering import row_blocks
from byhand.kernels import Kernel, kernel_scores

MOST_ENTRIES = 2**24
"""The most kernel values that are kept. They take 134 MB."""

FEWEST_FEATURES = 100
"""With fewer features, a kernel value is quicker to compute than to store."""


class RowCache:
    """The Gram matrix of X. Rows that are not kept are computed afresh."""

    def __init__(self, kernel: Kernel, X: Matrix) -> None:
        self.kernel, self.X = kernel, X
        n = len(X)
        room = MOST_ENTRIES // n if X[0].size >= FEWEST_FEATURES else 0
        self.store = np.zeros((min(n, room), n))
        self.slots = np.full(n, -1)  # where each row is kept, if it is

    def keep(self, is_wanted: Vector) -> None:
        """Forget the unwanted rows, and keep as many of the rest as fit."""
        self.slots[~is_wanted] = -1
        empty = np.setdiff1d(np.arange(len(self.store)), self.slots)
        new = np.flatnonzero(is_wanted & (self.slots < 0))[: len(empty)]
        self.slots[new] = empty[: len(new)]
        for block in row_blocks(new, size=500):
            rows = new[block]
            self.store[self.slots[rows]] = self.kernel(self.X[rows], self.X)

    def gram(self, rows: Vector) -> Matrix:
        """The Gram matrix of these rows alone."""
        slots, points = self.slots[rows], self.X[rows]
        if slots.max() < 0:
            return self.kernel(points, points)
        gram = np.empty((len(rows), len(rows)))
        if slots.min() < 0:
            gram[slots < 0] = self.kernel(points[slots < 0], points)
        for i in np.flatnonzero(slots >= 0):
            gram[i] = self.store[slots[i]][rows]
        return gram

    def scores(self, at: Vector, beta: Vector) -> Vector:
        """Σᵢ βᵢ K(x, xᵢ) at the rows numbered ``at``, for n values of β."""
        is_kept = self.slots >= 0
        weights = np.bincount(self.slots[is_kept], beta[is_kept])
        scores = (weights @ self.store[: len(weights)])[at]
        rest = (beta != 0) & ~is_kept
        if rest.any():
            X = self.X
            scores += kernel_scores(self.kernel, X[at], X[rest], beta[rest])
        return scores
