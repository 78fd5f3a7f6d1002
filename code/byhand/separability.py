"""Whether a hyperplane separates two classes, counting points that lie on it.

This decides whether logistic regression has a maximum-likelihood fit.
"""

import numpy as np
from scipy.optimize import nnls

from byhand.arrays import Matrix, Vector, with_ones
from byhand.factoring import (
    independent_columns,
    rounding_noise,
    triangular_factor,
)
from byhand.sampling import is_tall, sample_rows


def is_separable(X: Matrix, y: Vector) -> bool:
    """Whether some θ makes no signed score negative, and at least one positive.

    Scaling such a θ up lowers the logistic loss forever. X has shape (n, d),
    and y holds n labels, 0 or 1.
    """
    X = np.asarray(X, dtype=float)
    if is_tall(X):
        rows = sample_rows(len(X))
        X_sample, y_sample = X[rows], y[rows]
        # Rows that overlap in every direction settle it for all the rest.
        has_full_rank = essential_features(X_sample).shape == X_sample.shape
        if has_full_rank and not is_separable(X_sample, y_sample):
            return False
    signs = 2.0 * y - 1
    return not can_balance(signs[:, None] * with_ones(essential_features(X)))


def can_balance(A: Matrix) -> bool:
    """Whether the rows of A, each with a positive weight, can add up to zero.

    If they can, no θ has Aθ ≥ 0 and Aθ ≠ 0; if they cannot, one does
    (Stiemke's lemma). The columns of A must be independent.
    """
    Q, _ = np.linalg.qr(A / abs(A).max(axis=1, keepdims=True))
    # With orthonormal columns and weights of 1 or more, the shortest sum has
    # length 0 or at least 1, so the verdict needs no delicate tolerance.
    extra_weights, length = nnls(Q.T, -Q.sum(axis=0))
    # Enormous weights would mean that only rounding errors strike the balance.
    return bool(length < 0.5 and extra_weights.max() < 1e13)


def essential_features(X: Matrix) -> Matrix:
    """Independent columns of X, in units where a typical entry is about 1."""
    # Medians, unlike means, are not dragged away by one far point.
    origin = np.median(X, axis=0)
    deviations = X - origin
    R = triangular_factor(deviations - deviations.mean(axis=0))
    kept = independent_columns(R, rounding_noise(R, origin, len(X)))
    sizes = abs(deviations.T[kept])
    return deviations[:, kept] / [np.median(size[size > 0]) for size in sizes]
