"""The linear SVM by SMO, for data with many features for their rows.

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
    """Whether SMO is likely to be quicker than the interior point method."""
    n, d = X.shape
    return d >= max(100, n / 3) and n <= MOST_ROWS


@np.errstate(over="ignore", invalid="ignore")
def fit_by_dual(
    X: Matrix, signs: Vector, C: float
) -> tuple[Vector, float, Vector] | None:
    """Return w, b and α, or None unless the duality gap is below 1e-8 ‖w‖².

    The square of w's error is at most twice the gap. The Gram matrix squares
    away digits, so hard data fail this test and need the other method.
    """
    (n, d), center = X.shape, column_means(X)
    Z = X - center
    gram = Z @ Z.T
    largest = float(gram.diagonal().max())
    # With a tiny C, the scores would be lost beside b.
    if not (1e-100 < largest < 1e100 and saturating_cost(n, largest) <= C):
        return None
    # A larger α would leave too few digits in w.
    most = min(C, 1e5 / largest)
    # Give up after about the time that the other method would take.
    max_steps = 200 + n * int(np.clip(d / 80, 2, 20))
    beta, residuals = np.zeros(n), np.array(signs, dtype=float)
    bounds = beta_bounds(signs, most)
    steps = solve_dual(gram, beta, residuals, *bounds, 1e-12, max_steps)
    alpha = snap_to_bounds(abs(beta), most, largest)
    if steps == max_steps or (most < C and alpha.max() == most):
        return None
    w = recover_weights(Z, signs, alpha)
    b = recover_intercept(Z @ w, signs, alpha, most)
    dual = alpha.sum() - w @ w / 2
    # A hair's stretch clears the slack that rounding leaves and C magnifies.
    stretch = 1 + 1e-11
    gap = primal_objective(Z, signs, stretch * w, stretch * b, most) - dual
    # Far from the origin, the rounding of X itself may be all that separates.
    is_proven = gap <= 1e-8 * (w @ w) and abs(center) @ abs(w) < 1e12
    return (w, b - float(center @ w), alpha) if is_proven else None
