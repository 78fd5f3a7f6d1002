"""Fit an SVM with any kernel, in memory that grows only as fast as n.

``X`` is (n, d) and ``signs`` (±1) is (n,).
"""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.active_set import solve_dual
from byhand.arrays import Matrix, Vector
from byhand.kernels import Kernel, kernel_scores
from byhand.margins import recover_intercept, saturating_cost
from byhand.smo import beta_bounds
from byhand.working_sets import solve_in_parts

EXACT_ROWS = 1000
"""Up to this many rows, the whole Gram matrix is held and solved exactly."""


def diagonal_blocks(kernel: Kernel, X: Matrix, size: int) -> Iterator[Matrix]:
    """The Gram matrices of ``size`` rows at a time."""
    for start in range(0, len(X), size):
        yield kernel(X[start : start + size], X[start : start + size])


def is_accurate(
    kernel: Kernel, X: Matrix, beta: Vector, scores: Vector, largest: float
) -> bool:
    """Whether scores near 1 survived being sums of huge terms that cancel."""
    sample = slice(None, None, len(X) // 200 + 1)
    drift = kernel_scores(kernel, X[sample], X, beta) - scores[sample]
    return np.abs(drift).max() < 1e-2 and largest * np.abs(beta).max() < 1e15


def snap_to_bounds(alpha: Vector, C: float, largest: float) -> Vector:
    """Put each α that is within a rounding error of 0 or C exactly there."""
    error = 1e-15 * alpha.max() + 1e-11 * min(alpha.max(), 1 / (largest or 1))
    return np.where(alpha < error, 0, np.where(alpha > C - error, C, alpha))


def fit_kernel_svm(
    kernel: Kernel,
    X: Matrix,
    signs: Vector,
    C: float,
    max_steps: int | None = None,
) -> tuple[Vector, float]:
    """Maximize the dual for a finite C, and return α and b.

    The KKT conditions are met to 1e-9 for up to 1,000 rows, and beyond that
    to 1e-3, which is the default of ``SVC``. Rounding adds an error that
    grows with C. The default limit on SMO's steps grows with the rows.
    """
    n = len(X)
    max_steps = max_steps or 100_000 + 100 * n
    # A valid kernel takes its largest value on the Gram matrix's diagonal.
    with np.errstate(over="ignore", invalid="ignore"):
        gram = kernel(X, X) if n <= EXACT_ROWS else None
        blocks = diagonal_blocks(kernel, X, 64) if gram is None else [gram]
        largest = float(np.max([np.abs(block).max() for block in blocks]))
    if not largest < 1e300:
        raise ValueError("The kernel's values overflow. Scale the features.")
    solved_C = max(C, saturating_cost(n, largest))
    beta = np.zeros(n)
    residuals = np.array(signs, dtype=float)
    state = (beta, residuals, *beta_bounds(signs, solved_C))
    if gram is None:
        converged = solve_in_parts(kernel, X, *state, 1e-3, max_steps)
    else:
        converged = solve_dual(gram, *state, 1e-9, max_steps) < max_steps
    scores = signs - residuals
    is_delicate = solved_C * n * largest > 1e11
    if is_delicate and not is_accurate(kernel, X, beta, scores, largest):
        message = "Rounding spoiled the fit. Scale the features or lower C."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    elif not converged:
        message = f"SMO did not converge in {max_steps} steps."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    alpha = snap_to_bounds(np.abs(beta), solved_C, largest)
    b = recover_intercept(scores * (C / solved_C), signs, alpha, solved_C)
    return C * (alpha / solved_C), b
