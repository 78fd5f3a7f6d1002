"""The road to the logistic objective's minimum.

Newton's method can fit any problem, but its Hessian is costly. So a large
problem first takes quasi-Newton steps, and is done if its gradient says so.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Vector, with_ones
from byhand.conditioning import better_coordinates, is_well_conditioned
from byhand.descent import newton, newton_step
from byhand.quasi_newton import Solve, inverse_of, quasi_newton
from byhand.sampling import is_tall, sample_rows
from byhand.separability import is_separable

if TYPE_CHECKING:
    from byhand.logistic import Problem


def best_theta(problem: Problem) -> Vector:
    """The best θ, whatever the shape, position and scale of the data."""
    X, y, C = problem.X, problem.y, problem.C
    n, d = X.shape
    if d >= 64 and n < 300 * d and feels_penalty(problem):
        # With many features, even one Hessian can cost more than a whole fit.
        theta, is_done = approach(problem, *rough_start(problem))
        if is_done:
            return theta
    is_safe = n > max(d, 1000) and feels_penalty(problem, 1e10)
    if is_safe or is_well_conditioned(X, C):
        return minimize(problem)
    origin, axes, new_C = better_coordinates(X, C)
    theta = minimize(type(problem)((X - origin) @ axes, y, new_C))
    w = axes @ theta[:-1]
    return np.append(w, theta[-1] - w @ origin)


def feels_penalty(problem: Problem, limit: float = 1e13) -> bool:
    """Whether the loss's curvature is below ``limit`` times the penalty's."""
    C = problem.C  # the other limits keep every square within range
    return 1e-50 < C < 1e50 and 1e-50 < C * problem.sum_of_squares < limit


def minimize(problem: Problem) -> Vector:
    """The best θ, by Newton's method, after cheaper steps if X is large."""
    theta = flat_start(problem)
    if problem.X.size > 50_000:
        near, is_done = approach(problem, *good_start(problem))
        if is_done:
            return near
        theta = min(theta, near, key=problem.objective)
    for _ in range(200):
        *_, before, theta = newton(
            problem.objective, problem.gradient, problem.hessian, theta
        )
        if has_settled(problem, before, theta):
            if not is_lost_in_rounding(problem, theta):
                return theta
            break
    message = "The scores did not settle. Try a smaller C, or remove outliers."
    warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return theta


def has_settled(problem: Problem, before: Vector, after: Vector) -> bool:
    """Whether a step left every score almost as it was.

    With a huge C or a wild outlier, J can look flat while a few scores still
    have far to go.
    """
    moves = abs(problem.scores(after - before))
    moved = moves > 1e-5
    return not moved.any() or all(
        moves[moved] < 1e-6 * abs(problem.scores(after)[moved])
    )


def is_lost_in_rounding(problem: Problem, theta: Vector) -> bool:
    """Whether the gradient's rounding errors could visibly move a score.

    They can when rows on the boundary pull hard against each other, and only
    rows with almost no loss are left to say how steep the fit should be.
    """
    scores = problem.scores(theta)
    if feels_penalty(problem, 1e10) or abs(scores).max() < 25:
        return False
    rows = with_ones(problem.X)
    pulls = problem.weight * abs(problem.errors(scores))
    noise = np.finfo(float).eps * (pulls @ abs(rows))
    steps = newton_step(np.diag(noise), problem.hessian(theta))
    moves = np.linalg.norm(rows @ steps.T, ord=1, axis=1)
    return any(moves > 1e-4 * np.maximum(1, abs(scores)))


def approach(
    problem: Problem, theta: Vector, solve: Solve
) -> tuple[Vector, bool]:
    """A θ near the best, and whether it is near enough to skip Newton's method.

    For that, the next step must promise to lower J by less than 1e-13. But a
    poor guess at the Hessian promises too little, so there is a second test.
    The penalty curves J by at least 1 along w, so w is no farther from the best
    w than the gradient is long. That must be less than 1e-5 of ‖w‖.
    """
    n, d = problem.X.shape
    can_finish = feels_penalty(problem)
    # Correcting b would change w's gradient too, by a typical row's length.
    lever = np.sqrt(problem.sum_of_squares / n)

    def error(theta: Vector, uphill: Vector, step: Vector) -> float:
        if not can_finish:  # get within one Newton step of the end
            return distance_left(uphill, step, 1e-9 * problem.weight)
        promised = distance_left(uphill, step, 1e-13 * min(problem.C, 1))
        slope = np.linalg.norm(uphill[:-1]) + lever * abs(uphill[-1])
        allowed = 1e-5 * np.linalg.norm(theta[:-1]) + 1e-100
        last_step = np.linalg.norm(step[:-1])
        return max(promised, float((slope + last_step) / allowed))

    # Newton's method gains a digit in the time of about this many gradients:
    # more with many features, and far more if they outnumber the rows.
    rank = min(n, d)
    patience = 4 + rank / 64 + rank / 8 * (rank / n) ** 2
    theta, has_arrived = quasi_newton(
        problem.gradient, theta, solve, error, patience
    )
    return theta, has_arrived and can_finish


def distance_left(uphill: Vector, step: Vector, unit: float) -> float:
    """The square root of the drop in J that a step promises, in some unit."""
    return float(np.sqrt(abs(uphill @ step) / 2 / unit))


def flat_start(problem: Problem) -> Vector:
    """The best θ that has w = 0."""
    positives, (n, d) = problem.y.sum(), problem.X.shape
    return np.append(np.zeros(d), np.log(positives / (n - positives)))


def rough_start(problem: Problem) -> tuple[Vector, Solve]:
    """The flat start, and its Hessian if X spread equally in all directions."""
    (n, d), p = problem.X.shape, problem.y.mean()
    means = np.ones(n) @ problem.X / n
    spread = abs(problem.sum_of_squares - n * means @ means) / min(n, d)
    curvature = problem.C * p * (1 - p)

    def solve(v: Vector) -> Vector:
        # Measured from the means, w and b can be solved for separately.
        w = (v[:-1] - v[-1] * means) / (1 + curvature * spread)
        return np.append(w, v[-1] / (curvature * n) - w @ means)

    return flat_start(problem), solve


def good_start(problem: Problem) -> tuple[Vector, Solve]:
    """A θ to start from, and roughly the Hessian there.

    With many rows, both come from a fit to a sample of them.
    """
    sample = sample_of(problem)
    if sample is None:
        theta = flat_start(problem)
        return theta, inverse_of(problem.hessian(theta))

    def error(theta: Vector, uphill: Vector, step: Vector) -> float:
        # A closer fit would only follow the luck of the draw.
        return distance_left(uphill, step, 9 * sample.weight)

    theta, _ = quasi_newton(sample.gradient, *good_start(sample), error)
    # An infinite C could not be made to count each row for eight.
    rest = 8 if np.isinf(sample.C) else 1
    return theta, inverse_of(rest * sample.hessian(theta))


def sample_of(problem: Problem) -> Problem | None:
    """An eighth of the rows, each counting for eight, if they would do."""
    if not is_tall(problem.X):
        return None
    rows = sample_rows(len(problem.X))
    X, y, C = problem.X.take(rows, axis=0), problem.y[rows], 8 * problem.C
    # The rarer class needs several examples for each weight.
    is_lopsided = min(y.sum(), len(y) - y.sum()) <= 2 * X.shape[1]
    if is_lopsided or (np.isinf(C) and is_separable(X, y)):
        return None
    return type(problem)(X, y, C)
