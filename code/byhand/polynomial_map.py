"""The polynomial kernel's features, for data on which its values are huge.

On years near 2000, a cubic kernel's values agree in so many digits that what
tells the examples apart is rounded away. Its features are only as large as
the square roots of those values, and so lose half as many digits.
"""

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from scipy.special import factorial

from byhand.arrays import Matrix


def polynomial_features(
    degree: int, gamma: float, coef0: float, X: Matrix
) -> Matrix:
    """The map with Φ(x)·Φ(z) = (γ x·z + c₀) to the power ``degree``."""
    factors = np.vstack([np.sqrt(gamma) * X.T, np.full(len(X), np.sqrt(coef0))])
    features = []
    for chosen in combinations_with_replacement(range(len(factors)), degree):
        orderings = factorial(degree) / factorial(np.bincount(chosen)).prod()
        features.append(np.sqrt(orderings) * factors[list(chosen)].prod(axis=0))
    return np.transpose(features)


def needs_features(
    X: Matrix, C: float, degree: int, gamma: float, coef0: float
) -> bool:
    """Whether the kernel would lose digits that its features can keep."""
    if coef0 < 0 or not 1 <= degree <= 20:
        return False
    count = comb(X.shape[1] + degree, degree)
    with np.errstate(all="ignore"):
        largest = (gamma * np.einsum("ij,ij->i", X, X).max() + coef0) ** degree
        if not (1e9 < C * largest < 1e300 and count * len(X) < 1e7):
            return False
        varying = X[:, np.ptp(X, axis=0) > 0]
        lost = (abs(varying).max(axis=0) / varying.std(axis=0)) ** degree
    return bool((lost < 1e13).all())
