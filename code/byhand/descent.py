"""Two ways downhill: gradient descent and Newton's method.

Both return their whole path, one row a point. The first row is the start and
the last is the answer.
"""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector


def gradient_descent(
    gradient: Callable[[Vector], Vector],
    start: Vector,
    step_size: float,
    steps: int,
) -> Matrix:
    """Repeat θ ← θ - η ∇J(θ), and return the steps + 1 points visited."""
    theta = np.array(start, dtype=float)
    path = [theta]
    for _ in range(steps):
        theta = theta - step_size * gradient(theta)
        path.append(theta)
    return np.array(path)


def newton(
    objective: Callable[[Vector], float],
    gradient: Callable[[Vector], Vector],
    hessian: Callable[[Vector], Matrix],
    start: Vector,
    max_steps: int = 1000,
    tolerance: float = 1e-12,
) -> Matrix:
    """Minimize a convex J by steps of -H⁻¹∇J, and return the points visited.

    Stops after a step that changes J, or θ, by a fraction below the tolerance.
    """
    theta = np.array(start, dtype=float)
    value = objective(theta)
    path = [theta]
    for _ in range(max_steps):
        uphill = gradient(theta)
        step = newton_step(uphill, hessian(theta))
        gain = -(uphill @ step) / 2  # the drop in J, if J were quadratic
        theta, value = backtrack(objective, theta, value, step, gain)
        path.append(theta)
        if has_converged(theta, step, value, gain, tolerance):
            return np.array(path)
    message = f"Newton's method did not converge in {max_steps} steps."
    warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return np.array(path)


def has_converged(
    theta: Vector, step: Vector, value: float, gain: float, tolerance: float
) -> bool:
    """Whether the gain is tiny beside J, or the step is tiny beside θ."""
    gain_is_tiny = gain <= tolerance * abs(value)
    step_is_tiny = all(abs(step) <= tolerance * abs(theta))
    return gain_is_tiny or step_is_tiny


def newton_step(gradient: Vector, hessian: Matrix) -> Vector:
    """Solve H step = -∇J, whatever the units and even if H is singular.

    Several gradients, one a row, give several steps.
    """
    # Change units so that H has ones on its diagonal.
    curvatures = hessian.diagonal()
    units = np.sqrt(np.where(curvatures > 0, curvatures, 1.0))
    scaled = hessian / units / units[:, None]
    # A trace of extra curvature keeps the step finite where J is flat.
    np.fill_diagonal(scaled, 1 + 1e-14)
    return np.linalg.solve(scaled, (-gradient / units).T).T / units


def backtrack(
    objective: Callable[[Vector], float],
    theta: Vector,
    value: float,
    step: Vector,
    gain: float,
) -> tuple[Vector, float]:
    """Halve the step until J falls by a tenth of the promised gain.

    ``value`` is J at ``theta``. Returns the new point and J there.
    """
    rounding = 1e-12 * abs(value)
    new_value = objective(theta + step)
    while new_value > value - gain / 10 + rounding:
        step = step / 2
        gain = gain / 2
        new_value = objective(theta + step)
    return theta + step, new_value
