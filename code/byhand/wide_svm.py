"""The linear SVM with so many features that the dual is the smaller problem.

``X`` is (n, d) and ``signs`` (±1) is (n,).
"""

import numpy as np

from byhand.active_set import solve_dual
from byhand.arrays import Matrix, Vector
from byhand.centering import column_means
from byhand.kernel_svm import snap_to_bounds
from byhand.margins import (
    primal_objective,
    recover_intercept,
    recover_weights,
    saturating_cost,
)
from byhand.smo import beta_bounds
from byhand.working_sets import MOST_ROWS


def is_wide(X: Matrix) -> bool:
    """Whether SMO on the Gram matrix would beat the interior point method."""
    n, d = X.shape
    return d >= max(100, n / 4) and n <= MOST_ROWS


@np.errstate(over="ignore", invalid="ignore")
def fit_by_dual(
    X: Matrix, signs: Vector, C: float
) -> tuple[Vector, float, Vector] | None:
    """Return w, b and α, if the duality gap proves them right.

    The Gram matrix squares away digits, so on hard data the proof fails.
    """
    n, center = len(X), column_means(X)
    Z = X - center
    gram = Z @ Z.T
    largest = float(gram.diagonal().max())
    if not (1e-100 < largest < 1e100 and saturating_cost(n, largest) <= C):
        return None
    beta, residuals = np.zeros(n), np.array(signs, dtype=float)
    # An α beyond this would leave too few digits in the scores.
    most = min(C, 1e8 / largest)
    solve_dual(gram, beta, residuals, *beta_bounds(signs, most), 1e-12, 12 * n)
    alpha = snap_to_bounds(abs(beta), most, largest)
    if alpha.max() == most < C or not alpha.any():
        return None
    w = recover_weights(Z, signs, alpha)
    b = recover_intercept(Z @ w, signs, alpha, most)
    dual = alpha.sum() - w @ w / 2
    # A hair's stretch clears the slack that rounding leaves and C magnifies.
    stretch = 1 + 1e-11
    gap = primal_objective(Z, signs, stretch * w, stretch * b, most) - dual
    # Far from the origin, the rounding of X itself may be all that separates.
    is_proven = gap <= 1e-8 * dual and abs(center) @ abs(w) < 1e12
    return (w, b - float(center @ w), alpha) if is_proven else None
