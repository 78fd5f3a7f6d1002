"""Fit a linear SVM to data of any position, scale, rank and length.

``X`` is (n, d) and ``signs`` (±1) is (n,).
"""

import warnings
from contextlib import suppress

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector, with_ones
from byhand.factoring import rounding_noise, row_basis, triangular_factor
from byhand.hulls import NOT_SEPARABLE, hard_margin
from byhand.interior_point import interior_point
from byhand.margins import (
    kkt_residuals,
    recover_intercept,
    saturating_cost,
    slacks,
)
from byhand.wide_svm import fit_by_dual, is_wide

LARGEST_C = 1e60
"""For data of size 1, a larger C changes w by less than rounding does."""


def principal_axes(X: Matrix, origin: Vector) -> Matrix:
    """Orthonormal columns that span the rows of X, the widest axis first.

    The best w is a sum of rows, so turning to these axes loses nothing, and
    does away with constant, repeated and surplus features. X has been
    measured from ``origin``, which tells how coarsely it was rounded.
    """
    R = triangular_factor(X)
    noise = rounding_noise(R, origin, len(X))
    if len(X) > X.shape[1]:
        _, spreads, axes = np.linalg.svd(R)
        if spreads[-1] > np.linalg.norm(noise):  # the usual case: full rank
            return axes.T
    basis = row_basis(R, noise)
    if basis.size == 0:  # the rows are all the same, and any one axis will do
        return np.eye(X.shape[1], 1)
    return basis @ np.linalg.svd(R @ basis, full_matrices=False).Vh.T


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


def rebalance(
    X: Matrix, signs: Vector, C: float, w: Vector, alpha: Vector
) -> Vector:
    """Nudge the free α so that Σᵢ αᵢ sᵢ (xᵢ, 1) is (w, 0)."""
    pulls = signs * with_ones(X).T
    room = np.minimum(alpha, C - alpha)
    error = np.append(w, 0) - pulls @ alpha
    nudge, *_ = np.linalg.lstsq(pulls * room, error, rcond=1e-8)
    return alpha + room * nudge.clip(-0.5, 0.5)


def settle_ties(
    X: Matrix, signs: Vector, C: float, w: Vector, alpha: Vector
) -> tuple[Vector, Vector]:
    """Of the w that tie with this one for the least slack, find the shortest.

    Beside a huge C Σᵢ ξᵢ, rounding hides the ½‖w‖² that should break the tie.
    But w stops changing once C is large enough to reach the least slack, so
    a smaller C that reaches it gives the same w, with more digits.
    """

    def total_slack(w: Vector) -> float:
        # The best b has as many residuals below it as there are positives.
        b = np.sort(signs - X @ w)[np.count_nonzero(signs > 0)]
        return slacks(X, signs, w, b).sum()

    least = total_slack(w)
    for smaller in 100.0 ** np.arange(4, np.log10(C / 5) / 2):
        v, shares = soft_margin(X, signs, smaller)
        if total_slack(v) <= least * (1 + 1e-11):
            b = recover_intercept(X @ v, signs, shares, smaller)
            beyond = signs * (X @ v + b) - 1
            # Restore any α that was too small to be seen beside C.
            alpha = np.maximum(alpha, np.minimum(shares, 1e-14 * C))
            alpha = np.select([beyond > 1e-8, beyond < -1e-8], [0, C], alpha)
            return v, rebalance(X, signs, C, v, alpha)
    return w, alpha


def any_margin(X: Matrix, signs: Vector, C: float) -> tuple[Vector, Vector]:
    """Return w and α for a finite C, however large."""
    if C > 1e20:
        # If the hard margin needs no α near C, it is the soft margin too.
        with suppress(ValueError):  # the classes may not be separable
            w, alpha = hard_margin(X, signs)
            if alpha.max() < 1e-8 * C:
                return w, alpha
    w, alpha = soft_margin(X, signs, C)
    if alpha.max() == C > 1e10:
        return settle_ties(X, signs, C, w, alpha)
    return w, alpha


def standard_position(X: Matrix) -> tuple[Matrix, Vector, float, Matrix]:
    """Return Z = (X - center) / scale @ axes, the center, scale and axes."""
    # A median, even of a few rows, stays among the data despite outliers.
    sample = np.sort(X[:: len(X) // 100 + 1], axis=0)
    center = sample[len(sample) // 2]
    Z = np.subtract(X, center, dtype=float, order="F")
    scale = float(np.abs(Z).max()) or 1.0
    Z /= scale
    axes = principal_axes(Z, center / scale)
    return np.matmul(Z, axes, order="F"), center, scale, axes


def fit_linear_svm(
    X: Matrix, signs: Vector, C: float
) -> tuple[Vector, float, Vector]:
    """Minimize ½‖w‖² + C Σᵢ ξᵢ, and return w, b and α.

    ``C = np.inf`` is the hard margin. Prefer this w to Σᵢ αᵢ sᵢ xᵢ, whose
    terms nearly cancel when C or the features are large.
    """
    if is_wide(X) and (answer := fit_by_dual(X, signs, C)):
        return answer
    Z, center, scale, axes = standard_position(X)
    # Dividing the data by a number multiplies C and α by its square.
    scaled_C = C * scale * scale
    if np.isinf(C):
        solved_C = np.inf
        v, alpha = hard_margin(Z, signs)
    else:
        least = saturating_cost(len(X), X.shape[1])
        solved_C = min(max(scaled_C, least), LARGEST_C)
        v, alpha = any_margin(Z, signs, solved_C)
        if scaled_C < solved_C:
            v *= scaled_C / solved_C
    w = axes @ v / scale
    b = recover_intercept(Z @ v, signs, alpha, solved_C) - float(center @ w)
    # A gap that is finer than the rounding of X itself is no gap.
    if np.isinf(C) and np.abs(center) @ np.abs(w) > 1e15:
        raise ValueError(NOT_SEPARABLE)
    kkt = kkt_residuals(X @ w + b, signs, alpha, solved_C)
    if not max(kkt.inside, kkt.outside) < 1e-2:
        message = "Rounding spoiled the fit. Scale the features or lower C."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    # With slack, α grows in step with C. Without, C no longer matters.
    has_slack = alpha.max() == solved_C
    alpha = C * (alpha / solved_C) if has_slack else alpha / scale / scale
    return w, b, alpha
