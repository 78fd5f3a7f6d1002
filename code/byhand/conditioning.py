"""Coordinates in which Newton's method can fit a linear model accurately.

The Hessian multiplies features together. That loses the digits of features
that are far from 0 or nearly repeat each other, and overflows for huge ones.
"""

import numpy as np

from byhand.arrays import Matrix, Vector, sum_of_squares
from byhand.centering import typical_row
from byhand.factoring import careful_qr, factor_features, row_basis
from byhand.sampling import is_tall, sample_rows


def is_well_conditioned(X: Matrix, C: float) -> bool:
    """Whether X and C are safe to use as they are."""
    n, d = X.shape
    if n <= d or not (1e-50 < C < 1e50 or np.isinf(C)):
        return False
    if is_tall(X):
        # A sample speaks for the other rows, unless they include a giant.
        sample = X[sample_rows(n)]
        is_typical = sum_of_squares(X) / 1e4 < sum_of_squares(sample)
        if is_typical and is_well_conditioned(sample, 8 * C):
            return True
    with np.errstate(over="ignore", invalid="ignore"):
        products = X.T @ X
    lengths = np.sqrt(products.diagonal())
    if not np.all((lengths > 1e-50) & (lengths < 1e50)):
        return False
    # The cosines between columns, less the part that the intercept explains.
    along_ones = np.ones(n) @ X / lengths / np.sqrt(n)
    cosines = products / np.outer(lengths, lengths)
    cosines -= np.outer(along_ones, along_ones)
    return bool(np.linalg.eigvalsh(cosines)[0] > 1e-6)


def better_coordinates(X: Matrix, C: float) -> tuple[Vector, Matrix, float]:
    """An origin, axes and a new C, for the same fit on (X - origin) @ axes.

    The new features are nearly uncorrelated, and none is redundant, so there
    are fewer than n. Their weights v give the original ones as ``axes @ v``.
    """
    origin = typical_row(X)
    R, noise = factor_features(X)
    # Rotating the axes changes neither ‖w‖ nor any score.
    basis = row_basis(R, noise)
    rotation, _ = careful_qr((R @ basis).T, pivoting=True)
    axes = basis @ rotation
    spreads = abs(R @ axes).max(axis=0)
    if np.isinf(C):
        if np.any(spreads < np.finfo(float).tiny):
            raise ValueError(
                "A feature is so small that its weight overflows. Scale it."
            )
        return origin, axes / spreads, C
    # Stretching them by √C turns C into 1. The cap keeps squares finite: it
    # acts only where the penalty is less than 1e-280 of the curvature.
    stretch = 1 / np.maximum(1 / np.sqrt(C), 1e-140 * spreads)
    return origin, axes * stretch, 1.0
