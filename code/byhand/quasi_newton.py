"""Steps like Newton's, from gradients and a guess at the Hessian (L-BFGS)."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from byhand.arrays import Matrix, Vector
from byhand.descent import newton_step

Solve: TypeAlias = Callable[[Vector], Vector]
"""Multiplies a vector by the inverse of a guess at the Hessian."""


def quasi_newton(
    gradient: Callable[[Vector], Vector],
    theta: Vector,
    solve: Solve,
    error: Callable[[Vector, Vector, Vector], float],
    patience: float = 4,
) -> tuple[Vector, bool]:
    """Head for a convex J's minimum, and say whether the error fell to 1.

    ``error`` judges θ by its gradient and next step. The search gives up unless
    it loses a digit about every ``patience`` steps. J itself is never computed,
    so after giving up it may be higher than at the start.
    """
    history: deque[tuple[Vector, Vector]] = deque(maxlen=20)
    uphill = gradient(theta)
    least, allowed = np.inf, np.inf
    while True:
        step = corrected_step(uphill, solve, history)
        least = min(least, error(theta, uphill, step))
        if least <= 1:
            return theta + step, True
        if not least < allowed:
            return theta, False
        allowed = min(allowed, 30 * least) / 10 ** (1 / patience)
        step, change = shorten(gradient, theta, uphill, step)
        if not step @ change > 0:  # rounding has hidden the curvature
            return theta, False
        theta, uphill = theta + step, uphill + change
        history.append((step, change))


def inverse_of(hessian: Matrix) -> Solve:
    """Multiplication by the inverse of a Hessian."""
    return partial(np.matmul, -newton_step(np.eye(len(hessian)), hessian))


def corrected_step(
    uphill: Vector,
    solve: Solve,
    history: Sequence[tuple[Vector, Vector]],
) -> Vector:
    """-H⁻¹∇J, for a guessed H that past steps have corrected.

    ``history`` holds the steps, with the change each made in the gradient.
    """
    rest, amounts = -uphill, []
    for step, change in reversed(history):
        amounts.append(step @ rest / (step @ change))
        rest = rest - amounts[-1] * change
    result = solve(rest)
    if history:  # the last step tells how far off the guess is in size
        step, change = history[-1]
        result *= step @ change / (change @ solve(change))
    for step, change in history:
        result += (amounts.pop() - change @ result / (step @ change)) * step
    return result


def shorten(
    gradient: Callable[[Vector], Vector],
    theta: Vector,
    uphill: Vector,
    step: Vector,
) -> tuple[Vector, Vector]:
    """Cut a step that ends on a steeper slope than it began on.

    Returns the step and the gradient's change, both 0 if no cut helped.
    """
    for _ in range(10):
        change = gradient(theta + step) - uphill
        fall, rise = -(uphill @ step), change @ step
        if rise <= 2 * fall:
            return step, change
        step = step * max(0.01, fall / rise)  # where a parabola is level
    return np.zeros_like(step), np.zeros_like(step)
