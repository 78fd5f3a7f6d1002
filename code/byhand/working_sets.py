"""SMO on more rows than one Gram matrix could hold."""

import numpy as np

from byhand.active_set import solve_dual
from byhand.arrays import Matrix, Vector
from byhand.kernels import Kernel, kernel_scores

SIZE = 256


def solve_in_parts(
    kernel: Kernel,
    X: Matrix,
    beta: Vector,
    residuals: Vector,
    lower: Vector,
    upper: Vector,
    tolerance: float,
    max_steps: int,
) -> int:
    """Maximize D in place, one working set of rows at a time."""
    steps = 0
    while steps < max_steps:
        rising = np.where(beta < upper, residuals, -np.inf)
        falling = np.where(beta > lower, residuals, np.inf)
        violation = rising.max() - falling.min()
        if violation <= tolerance:
            break
        rows = np.union1d(
            np.argpartition(-rising, SIZE // 2)[: SIZE // 2],
            np.argpartition(falling, SIZE // 2)[: SIZE // 2],
        )
        part = beta[rows]
        state = (part, residuals[rows], lower[rows], upper[rows])
        goal = max(tolerance / 2, violation / 10)
        steps += solve_dual(kernel(X[rows], X[rows]), *state, goal, SIZE)
        change = part - beta[rows]
        moved = change != 0
        beta[rows] = part
        residuals -= kernel_scores(kernel, X, X[rows[moved]], change[moved])
    return steps
