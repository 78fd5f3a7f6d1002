"""SMO helped by Newton steps, for a Gram matrix that fits in memory.

SMO soon finds out which multipliers belong at a bound, but then zigzags
among the free ones, for millions of steps when C is large. D is quadratic,
so one Newton step puts all the free multipliers in place at once.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from byhand.arrays import Matrix, Vector
from byhand.smo import smo_steps


def newton_direction(gram: Matrix, residuals: Vector) -> Vector | None:
    """The change in β, summing to 0, that makes the residuals all equal.

    Returns None if D has no peak, which takes an invalid kernel.
    """
    # The first multiplier balances the others, so measure from its point.
    differences = gram[1:] - gram[0]
    curvature = differences[:, 1:] - differences[:, :1]
    slopes = residuals[1:] - residuals[0]
    # Where D is flat, this ridge gives a long step that a bound cuts short.
    sizes = np.abs(gram.diagonal())
    curvature.flat[:: len(gram)] += 1e-14 * (sizes[1:] + sizes[0])
    _, change, failed = dposv(curvature.T, slopes, overwrite_a=True)
    return None if failed else np.concatenate([[-change.sum()], change])


def newton_steps(
    gram: Matrix, beta: Vector, residuals: Vector, lower: Vector, upper: Vector
) -> int:
    """Move the free multipliers to their peak, in place.

    One that meets a bound on the way stays there, and the rest go on.
    Returns the work done, as a rough number of SMO steps.
    """
    work = 0
    while len(free := np.flatnonzero((lower < beta) & (beta < upper))) > 1:
        work += 5 + len(free) ** 2 // 1000
        rows = gram[free]
        direction = newton_direction(rows[:, free], residuals[free])
        if direction is None:
            break
        start = beta[free]
        bound = np.where(direction > 0, upper[free], lower[free])
        # How many times the whole step would cover the way to each bound.
        overshoot = direction / (bound - start)
        first = overshoot.argmax()
        change = direction / max(1, overshoot[first])
        beta[free] = (start + change).clip(lower[free], upper[free])
        residuals -= change @ rows
        if overshoot[first] < 1:
            break
        beta[free[first]] = bound[first]
    return work


def solve_dual(
    gram: Matrix,
    beta: Vector,
    residuals: Vector,
    lower: Vector,
    upper: Vector,
    tolerance: float,
    max_steps: int,
) -> int:
    """Maximize D in place, sharing the work between SMO and Newton steps.

    The arguments are those of :func:`byhand.smo.smo_steps`. Returns the
    number of SMO steps, which is ``max_steps`` if they ran out.
    """
    steps = 0
    next_newton = len(beta) // 4
    for _ in smo_steps(gram, beta, residuals, lower, upper, tolerance):
        steps += 1
        if steps >= max_steps:
            break
        if steps >= next_newton:
            work = newton_steps(gram, beta, residuals, lower, upper)
            next_newton = steps + 5 + work // 2
    return steps
