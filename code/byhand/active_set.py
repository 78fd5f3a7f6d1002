"""SMO helped by Newton steps, for a Gram matrix that fits in memory.

SMO soon finds out which multipliers belong at a bound, but then zigzags
among the free ones, for millions of steps when C is large. D is quadratic,
so one Newton step puts all the free multipliers in place at once. The
arguments are those of :func:`byhand.smo.smo_steps`.
"""

from itertools import islice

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
    slopes = residuals[1:] - residuals[0]
    sizes = np.abs(gram.diagonal()[1:]) + abs(gram[0, 0])
    # Where D is flat, a ridge gives a long step that a bound cuts short.
    # It has to outweigh the rounding errors in the kernel.
    for ridge in (1e-15, 1e-13, 1e-10, 1e-6):
        curvature = differences[:, 1:] - differences[:, :1]
        curvature.flat[:: len(gram)] += ridge * sizes
        _, change, failed = dposv(curvature.T, slopes, overwrite_a=True)
        if not failed:
            return np.concatenate([[-change.sum()], change])
    return None


def newton_step(
    gram: Matrix, beta: Vector, residuals: Vector, lower: Vector, upper: Vector
) -> bool:
    """Move the free multipliers toward their peak, in place.

    Returns whether one of them met a bound first, and so stopped the rest.
    """
    (free,) = ((lower < beta) & (beta < upper)).nonzero()
    if len(free) < 2:
        return False
    rows = gram[free]
    direction = newton_direction(rows[:, free], residuals[free])
    if direction is None:
        return False
    start, low, high = beta[free], lower[free], upper[free]
    bound = np.where(direction > 0, high, low)
    # How many times the whole step would cover the way to each bound.
    overshoot = direction / (bound - start)
    first = overshoot.argmax()
    change = direction / max(1, overshoot[first])
    beta[free] = np.minimum(np.maximum(start + change, low), high)
    residuals -= change @ rows
    if overshoot[first] < 1:
        return False
    beta[free[first]] = bound[first]
    return True


def solve_dual(
    gram: Matrix,
    beta: Vector,
    residuals: Vector,
    lower: Vector,
    upper: Vector,
    tolerance: float,
    max_steps: int,
) -> int:
    """Maximize D in place, and return the number of SMO steps taken."""
    state = (gram, beta, residuals, lower, upper)
    steps = waited = 0
    burst = len(beta) // 5 + 1
    while steps < max_steps:
        burst = min(burst, max_steps - steps)
        taken = len(list(islice(smo_steps(*state, tolerance), burst)))
        steps += taken
        if taken < burst:
            break
        waited += taken
        n_free = np.count_nonzero((lower < beta) & (beta < upper))
        # Newton steps cost n_free³, so first give SMO about as much time.
        if waited >= n_free**3 / 20_000:
            waited = 0
            while newton_step(*state):
                pass
        burst = 8 + int(n_free) // 4
    return steps
