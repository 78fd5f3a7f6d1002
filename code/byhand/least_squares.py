"""Least squares: the line, or hyperplane, with the smallest squared error."""

import numpy as np
from scipy.linalg import solve_triangular

from byhand.arrays import Matrix, Vector
from byhand.centering import column_means
from byhand.factoring import (
    factor_centered,
    independent_columns,
    rounding_noise,
    row_basis,
    triangular_factor,
)


def half_squared_error(residuals: Vector) -> float:
    """Half the sum of the squared residuals."""
    return float(np.square(residuals, dtype=float).sum() / 2)


def fit_line(x: Vector, y: Vector) -> tuple[float, float]:
    """Slope w and intercept b of the least-squares line y = w x + b."""
    if x.min() == x.max():
        raise ValueError("Every x is the same, so no slope is best.")
    x_deviations = x - x.mean()
    y_deviations = y - y.mean()
    S_xy = x_deviations @ y_deviations
    S_xx = x_deviations @ x_deviations
    w = S_xy / S_xx
    b = y.mean() - w * x.mean()
    return float(w), float(b)


def fit_least_squares(
    X: Matrix, y: Vector, fit_intercept: bool = True
) -> tuple[Vector, float]:
    """Find the w and b that minimize ½‖y - Xw - b‖².

    X has shape (n, d), y has shape (n,) and w has shape (d,).
    If many w fit equally well, return the shortest.
    """
    n, d = X.shape
    means = column_means(X, y) if fit_intercept else np.zeros(d + 1)
    # Factoring [X y] - means gives [R Qᵀy], so Q itself is never needed.
    factor = factor_centered(X, y, means=means)
    R, Qty = factor[:d, :d], factor[:d, d]
    if has_full_rank(R, means[:d], n):
        w = solve_triangular(R, Qty)
    else:
        w = shortest_solution(R, Qty, means[:d], n)
    b = means[d] - means[:d] @ w
    return w, float(b)


def has_full_rank(R: Matrix, means: Vector, n: int) -> bool:
    """Whether no column of R follows from the others, up to rounding."""
    d, noise = len(means), rounding_noise(R, means, n)
    return n >= d and len(independent_columns(R, noise)) == d


def shortest_solution(R: Matrix, Qty: Vector, means: Vector, n: int) -> Vector:
    """The shortest w that minimizes ‖Qᵀy - Rw‖, when R's rank is short.

    It is the one that lies in the span of R's rows.
    """
    noise = rounding_noise(R, means, n)
    basis = row_basis(R, noise)
    rank = basis.shape[1]
    factor = triangular_factor(np.column_stack([R @ basis, Qty]))
    if factor.diagonal()[:rank].all():
        w = basis @ solve_triangular(factor[:rank, :rank], factor[:rank, rank])
        if fits_small_columns(R, Qty, w, noise):
            return w
    raise ValueError(
        "Some features repeat others, and their rounding errors swamp a "
        "feature in far smaller units. Scale the features."
    )


def fits_small_columns(
    R: Matrix, Qty: Vector, w: Vector, noise: Vector
) -> bool:
    """Whether the residual is perpendicular to the tiny columns too."""
    sizes = abs(R).max(axis=0)
    is_tiny = (1e8 * noise < sizes) & (sizes < 1e-12 * sizes.max())
    slopes = (Qty - R @ w) @ (R[:, is_tiny] / sizes[is_tiny])
    return not np.any(abs(slopes) > 1e-7 * abs(Qty).sum())
