"""Sequential minimal optimization: climb the dual two multipliers at a time.

In the signed multipliers βᵢ = sᵢαᵢ, the dual problem is to maximize
D = s·β - ½ βᵀKβ with Σᵢ βᵢ = 0 and each βᵢ between ``lower[i]`` and
``upper[i]``. The gradient of D is s - Kβ, the vector of ``residuals``.
Matrices here are (n, n) and vectors are (n,).
"""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector


def beta_bounds(signs: Vector, C: float) -> tuple[Vector, Vector]:
    """0 ≤ α ≤ C in terms of β: [0, C] if s = +1, and [-C, 0] if s = -1."""
    lower = np.where(signs > 0, 0.0, -C)
    upper = np.where(signs > 0, C, 0.0)
    return lower, upper


def pair_distances(gram: Matrix) -> Matrix:
    """‖Φ(xᵢ) - Φ(xⱼ)‖ for all pairs: the square root of Kᵢᵢ - 2Kᵢⱼ + Kⱼⱼ."""
    squared = -2.0 * gram
    squared += gram.diagonal()
    squared += gram.diagonal()[:, None]
    # Duplicates give 0, and an invalid kernel gives less. D then has no
    # peak along the pair, and a tiny distance sends the step to a bound.
    np.maximum(squared, 1e-100, out=squared)
    return np.sqrt(squared, out=squared)


def choose_pair(
    residuals: Vector,
    distances: Matrix,
    can_rise: Vector,
    can_fall: Vector,
    tolerance: float,
) -> tuple[int, int] | None:
    """Choose βᵢ to raise and βⱼ to lower, or None if no pair helps.

    Along the pair, D has slope rᵢ - rⱼ and peaks higher by half the square
    of slope / distance. So take the largest rᵢ, then the j with the largest
    such ratio. Only the part of a slope above ``tolerance`` counts.
    """
    i = np.where(can_rise, residuals, -np.inf).argmax()
    slopes = (residuals[i] - tolerance) - residuals
    ratios = np.where(can_fall, slopes / distances[i], 0)
    j = ratios.argmax()
    return (int(i), int(j)) if ratios[j] > 0 else None


def move_pair(
    beta: Vector, i: int, j: int, peak: float, lower: Vector, upper: Vector
) -> float:
    """Raise βᵢ and lower βⱼ, in place, by ``peak`` or until a bound is met.

    Returns the length of the step.
    """
    room_i = upper[i] - beta[i]
    room_j = beta[j] - lower[j]
    step = min(peak, room_i, room_j)
    # Assign the bound itself, which adding the step may miss by rounding.
    beta[i] = upper[i] if step == room_i else beta[i] + step
    beta[j] = lower[j] if step == room_j else beta[j] - step
    return step


def smo_steps(
    gram: Matrix,
    beta: Vector,
    residuals: Vector,
    lower: Vector,
    upper: Vector,
    tolerance: float,
) -> Iterator[tuple[int, int]]:
    """Improve ``beta`` and ``residuals`` in place until no pair helps.

    Yields the pair (i, j) after each step. The caller limits the steps.
    """
    distances = pair_distances(gram)
    while pair := choose_pair(
        residuals, distances, beta < upper, beta > lower, tolerance
    ):
        i, j = pair
        peak = (residuals[i] - residuals[j]) / distances[i, j] ** 2
        step = move_pair(beta, i, j, peak, lower, upper)
        residuals -= step * (gram[i] - gram[j])
        yield pair


def smo_path(
    gram: Matrix,
    signs: Vector,
    C: float,
    tolerance: float = 1e-12,
    max_steps: int = 10_000,
) -> Matrix:
    """Run SMO from α = 0. Row t of the result is α after t steps.

    The last row is the answer, unless a ``ConvergenceWarning`` says that
    the steps ran out.
    """
    lower, upper = beta_bounds(signs, C)
    beta = np.zeros(len(signs))
    residuals = np.array(signs, dtype=float)
    path = [np.abs(beta)]
    for _ in smo_steps(gram, beta, residuals, lower, upper, tolerance):
        if len(path) > max_steps:
            message = f"SMO did not converge in {max_steps} steps."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
            break
        path.append(np.abs(beta))
    return np.array(path)
