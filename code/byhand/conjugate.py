"""A rough Newton step for the dual, when too many multipliers are free.

The arguments are those of :func:`byhand.smo.smo_steps`.
"""

from functools import partial

import numpy as np
from scipy.linalg.blas import dsymv
from scipy.sparse.linalg import LinearOperator, cg

from byhand.arrays import Matrix, Vector


@np.errstate(all="ignore")  # a flat D gives NaN, and so no step
def conjugate_step(
    gram: Matrix, beta: Vector, residuals: Vector, lower: Vector, upper: Vector
) -> None:
    """Move the free multipliers toward their peak, in place, if D rises.

    Conjugate gradients need a few products with K, and no factorization.
    """
    is_free = (lower < beta) & (beta < upper)
    times_gram = partial(dsymv, 1.0, gram.T)  # BLAS would copy gram, not .T

    def level(change: Vector) -> Vector:
        """The part of a change that moves only free β, and keeps their sum."""
        return is_free * (change - change[is_free].mean())

    curvature = LinearOperator(
        gram.shape, lambda change: level(times_gram(change)), dtype=float
    )
    slopes = residuals - residuals[is_free].mean()
    # More iterations would be wasted, since the bounds then cut the step.
    new = beta + level(cg(curvature, level(slopes), maxiter=8)[0])
    # Those that passed a bound stop there, and the rest share the difference.
    while ((allowed := new.clip(lower, upper)) != new).any():
        is_free &= allowed == new
        if not is_free.any():
            return
        new = allowed + is_free * ((beta - allowed).sum() / is_free.sum())
    drop = times_gram(new - beta)
    if (new - beta) @ (slopes - drop / 2) > 0:
        beta[:] = new
        residuals -= drop
