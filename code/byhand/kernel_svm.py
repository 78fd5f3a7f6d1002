"""Fit an SVM with any kernel, in memory that grows only as fast as n.

``X`` is (n, d) and ``signs`` (±1) is (n,).
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.active_set import solve_dual
from byhand.arrays import Matrix, Vector
from byhand.kernels import Kernel
from byhand.margins import recover_intercept, saturating_cost
from byhand.smo import beta_bounds
from byhand.working_sets import solve_in_parts

MOST_ROWS = 1000
"""Up to this many rows, the whole Gram matrix is held and solved exactly."""


def largest_entry(kernel: Kernel, X: Matrix) -> float:
    """The largest kernel value, which lies on the Gram matrix's diagonal."""
    blocks = np.array_split(X, len(X) // 64 + 1)
    return max(float(np.abs(kernel(block, block)).max()) for block in blocks)


def snap_to_bounds(alpha: Vector, C: float, largest: float) -> Vector:
    """Put each α that is within a rounding error of 0 or C exactly there."""
    error = 1e-14 * alpha.max() + 1e-11 * min(alpha.max(), 1 / (largest or 1))
    return np.where(alpha < error, 0, np.where(alpha > C - error, C, alpha))


def fit_kernel_svm(
    kernel: Kernel, X: Matrix, signs: Vector, C: float, max_steps: int = 10**6
) -> tuple[Vector, float]:
    """Maximize the dual for a finite C, and return α and b.

    The KKT conditions are met to 1e-9 for up to 1,000 rows, and beyond that
    to 1e-3, which is the default of ``SVC``.
    """
    n = len(X)
    gram = kernel(X, X) if n <= MOST_ROWS else None
    largest = largest_entry(kernel, X) if gram is None else np.abs(gram).max()
    solved_C = max(C, saturating_cost(n, largest))
    beta = np.zeros(n)
    residuals = np.array(signs, dtype=float)
    state = (beta, residuals, *beta_bounds(signs, solved_C))
    if gram is None:
        steps = solve_in_parts(kernel, X, *state, 1e-3, max_steps)
    else:
        steps = solve_dual(gram, *state, 1e-9, max_steps)
    if steps >= max_steps:
        problem = f"SMO did not converge in {max_steps} steps."
    elif 1e-15 * largest * np.linalg.norm(beta) > 1e-2:
        problem = "Rounding errors spoiled the fit."
    else:
        problem = ""
    if problem:
        message = f"{problem} Scale the features or lower C."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    alpha = C * (snap_to_bounds(np.abs(beta), solved_C, largest) / solved_C)
    scores = (signs - residuals) * (C / solved_C)
    return alpha, recover_intercept(scores, signs, alpha, C)
