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
from byhand.conjugate import conjugate_step
from byhand.smo import smo_steps


def newton_direction(
    gram: Matrix, residuals: Vector, total: float, ridge: float
) -> Vector | None:
    """The change in β, summing to ``total``, that evens out the residuals.

    It overwrites ``gram``, and returns None if it finds no peak.
    """
    # A constant changes no step of a fixed sum, and lets kernels that are valid
    # only for such steps, such as -‖x - z‖, be factored.
    gram -= 2 * min(0, gram.min())
    np.fill_diagonal(gram, (1 + 1e-15) * gram.diagonal() + ridge)
    sides = np.ones((2, len(gram)))
    sides[0] = residuals
    _, solved, failed = dposv(gram.T, sides.T, lower=True, overwrite_a=True)
    if failed:
        return None
    climb, shift = solved.T
    return climb + shift * ((total - climb.sum()) / shift.sum())


def newton_step(
    gram: Matrix,
    beta: Vector,
    residuals: Vector,
    lower: Vector,
    upper: Vector,
    damping: float,
) -> bool:
    """Move the free multipliers to their peak, in place, if that raises D.

    Those that would pass a bound stop there, and the rest move again.
    """
    (free,) = ((lower < beta) & (beta < upper)).nonzero()
    b = residuals[free[0]]
    new, slopes = beta.copy(), residuals - b
    # Where D is nearly flat, a ridge keeps the step to about β / damping.
    ridge = damping * abs(slopes[free]).max() / abs(beta).max()
    while len(free):
        rows, start = gram[free], new[free]
        total = (beta - new).sum()
        change = newton_direction(
            rows.take(free, 1), slopes[free], total, ridge
        )
        if change is None:
            break
        wanted = start + change
        new[free] = allowed = wanted.clip(lower[free], upper[free])
        slopes -= (allowed - start) @ rows
        fits = allowed == wanted
        if fits.all():
            # D is quadratic, so it changes by the step times the mean slope.
            if (new - beta) @ (slopes + (residuals - b)) <= 0:
                break
            beta[:], residuals[:] = new, slopes + b
            return True
        free = free[fits]
    return False


def head_start(
    gram: Matrix, beta: Vector, residuals: Vector, lower: Vector, upper: Vector
) -> None:
    """From β = 0, guess which multipliers end at C, and put them there.

    SMO would spend a step on every two. Comparing the class means ranks the
    examples roughly, and each mistake in that ranking suggests a few of them.
    """
    positive = upper > 0
    order = (gram @ (positive - positive.mean())).argsort()
    mistakes = np.count_nonzero(positive[order[: np.count_nonzero(~positive)]])
    up, down = order[positive[order]], order[~positive[order]][::-1]
    count = min(5 * int(mistakes) // 2, len(up), len(down))
    up, down = up[:count], down[:count]
    beta[up], beta[down] = upper[up], lower[down]
    residuals -= gram @ beta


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
    # A wrong guess moves the scores by C K, which takes SMO long to undo.
    if not beta.any() and upper.max() * gram.diagonal().max() < 200:
        head_start(*state)
    steps, last_exact, last_rough, damping = 0, 0, 0, 0.05
    burst = len(beta) // 8 + 1
    while steps < max_steps:
        burst = min(burst, max_steps - steps)
        taken = len(list(islice(smo_steps(*state, tolerance), burst)))
        steps += taken
        if taken < burst:
            break
        n_free = int(np.count_nonzero((lower < beta) & (beta < upper)))
        # Before a costly step, give SMO about as much time as it will take.
        # An exact one costs n_free³, and a rough one the Gram matrix's size.
        if n_free > 1 and steps - last_exact >= n_free**3 / 400_000:
            last_exact = steps
            helped = newton_step(*state, damping)
            damping = damping / 3 if helped else min(10 * damping + 1e-9, 1e3)
        elif n_free > 300 and steps - last_rough >= len(beta) ** 2 / 15_000:
            last_rough = steps
            conjugate_step(*state)
        burst = 4 + n_free // 8
    return steps
