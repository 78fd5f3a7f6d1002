"""Names for the shapes of arrays, and the column of ones."""

from typing import TypeAlias

import numpy as np

Vector: TypeAlias = np.ndarray
"""An array with one axis."""

Matrix: TypeAlias = np.ndarray
"""An array with two axes. Data has one example a row."""


def with_ones(X: Matrix) -> Matrix:
    """Append a column of ones, whose weight is the intercept."""
    return np.column_stack([X, np.ones(len(X))])
