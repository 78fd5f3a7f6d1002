"""Whether a hyperplane separates two classes, counting points that lie on it.

This decides whether logistic regression has a maximum-likelihood fit.
"""

import numpy as np
from scipy.optimize import nnls

from byhand.arrays import Matrix, Vector, with_ones
from byhand.centering import typical_row
from byhand.factoring import factor_features, independent_columns
from byhand.sampling import is_tall, sample_rows


def is_separable(X: Matrix, y: Vector) -> bool:
    """Whether some θ makes no signed score negative, and at least one positive.

    Scaling such a θ up lowers the logistic loss forever. X has shape (n, d),
    and y holds n labels, 0 or 1.
    """
    X = np.asarray(X, dtype=float)
    if is_tall(X):
        rows = sample_rows(len(X))
        # A sample that overlaps, in every direction that X has, settles it.
        rank = len(essential_columns(X[rows]))
        is_complete = rank == X.shape[1] or rank == len(essential_columns(X))
        if is_complete and not is_separable(X[rows], y[rows]):
            return False
    features = in_typical_units(X[:, essential_columns(X)])
    signs = 2.0 * y - 1
    return not can_balance(signs[:, None] * with_ones(features))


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


def essential_columns(X: Matrix) -> Vector:
    """Positions of features from which, with a constant, the rest follow."""
    return independent_columns(*factor_features(X))


def in_typical_units(X: Matrix) -> Matrix:
    """Features that vary, shifted and scaled to a typical size of 1."""
    deviations = X - typical_row(X)
    sizes = abs(deviations.T)
    return deviations / [np.median(size[size > 0]) for size in sizes]
