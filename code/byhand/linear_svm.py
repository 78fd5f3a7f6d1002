"""Fit a linear SVM to data of any position, scale, rank and length.

``X`` is (n, d) and ``signs`` (±1) is (n,).
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector
from byhand.factoring import triangular_factor
from byhand.hulls import hard_margin
from byhand.interior_point import interior_point
from byhand.margins import kkt_residuals, recover_intercept, saturating_cost


def principal_axes(X: Matrix) -> Matrix:
    """Orthonormal columns that span the rows of X, the widest axis first.

    The best w is a sum of rows, so turning to these axes loses nothing, and
    does away with constant, repeated and surplus features.
    """
    R = triangular_factor(X)
    _, spreads, axes = np.linalg.svd(R, full_matrices=False)
    rounding = 1e-13 * np.abs(axes) @ np.linalg.norm(R, axis=0)
    keep = spreads > rounding
    keep[0] = True  # one axis remains even if all the rows are the same
    return axes[keep].T


def soft_margin(X: Matrix, signs: Vector, C: float) -> tuple[Vector, Vector]:
    """Return w and α, leaving out the rows far beyond their margin line.

    They have α = 0, and in great numbers they slow the solver down. A fit
    to every eighth row says which they are, and the answer is checked on all.
    """
    if len(X) < 5000 + 50 * X.shape[1]:
        return interior_point(X, signs, C)
    rows = np.zeros(len(X), dtype=bool)
    for sign in (-1, 1):
        rows[np.flatnonzero(signs == sign)[::8]] = True
    w, alpha = soft_margin(X[rows], signs[rows], C)
    b = recover_intercept(X[rows] @ w, signs[rows], alpha, C)
    rows[rows] = alpha > 0
    signed_scores = signs * (X @ w + b)
    while True:  # each pass adds a row, so this ends
        rows |= signed_scores < 1.5
        alpha = np.zeros(len(X))
        w, alpha[rows] = interior_point(X[rows], signs[rows], C)
        b = recover_intercept(X[rows] @ w, signs[rows], alpha[rows], C)
        signed_scores = signs * (X @ w + b)
        if not (signed_scores[~rows] < 1).any():
            return w, alpha


def fit_linear_svm(
    X: Matrix, signs: Vector, C: float
) -> tuple[Vector, float, Vector]:
    """Minimize ½‖w‖² + C Σᵢ ξᵢ, and return w, b and α.

    ``C = np.inf`` is the hard margin. Prefer this w to Σᵢ αᵢ sᵢ xᵢ, whose
    terms nearly cancel when C or the features are large.
    """
    # A median, even of a few rows, stays among the data despite outliers.
    sample = np.sort(X[:: len(X) // 100 + 1], axis=0)
    center = sample[len(sample) // 2]
    Z = X - center
    scale = np.abs(Z).max() or 1.0
    Z /= scale
    axes = principal_axes(Z)
    Z = Z @ axes
    if np.isinf(C):
        v, alpha = hard_margin(Z, signs)
        alpha = alpha / scale / scale
    else:
        # Dividing the data by a number multiplies C by its square.
        scaled_C = C * scale * scale
        solved_C = max(scaled_C, saturating_cost(len(X), X.shape[1]))
        v, alpha = soft_margin(Z, signs, solved_C)
        v = v * (scaled_C / solved_C)
        alpha = C * (alpha / solved_C)
    scores = Z @ v
    b = recover_intercept(scores, signs, alpha, C)
    kkt = kkt_residuals(scores + b, signs, alpha, C)
    if not max(kkt.inside, kkt.outside) < 1e-3:
        warnings.warn(
            "Rounding errors spoiled the fit. Scale the features or lower C.",
            ConvergenceWarning,
            stacklevel=2,
        )
    w = axes @ v / scale
    return w, float(b - center @ w), alpha
