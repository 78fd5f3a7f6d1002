"""Names for the shapes of arrays, and two small tools for them."""

from typing import TypeAlias

import numpy as np

Vector: TypeAlias = np.ndarray
"""An array with one axis."""

Matrix: TypeAlias = np.ndarray
"""An array with two axes. Data has one example a row."""


def with_ones(X: Matrix) -> Matrix:
    """Append a column of ones, whose weight is the intercept."""
    return np.column_stack([X, np.ones(len(X))])


def sum_of_squares(A: np.ndarray) -> float:
    """The sum of the squared entries, with no copy if A is in one piece."""
    entries = A.ravel(order="K")
    return float(np.vdot(entries, entries))
