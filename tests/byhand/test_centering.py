from math import fsum

import numpy as np
import pytest

from byhand.centering import column_means


@pytest.mark.parametrize("n", [7, 30_000])
@pytest.mark.parametrize("offset", [0, 1, 1e8])
def test_means_are_right_to_the_last_digits_of_the_spread(n, offset):
    A = offset + np.random.default_rng(0).integers(-9, 10, size=(n, 3)) / 10
    exact = [fsum(column) / n for column in A.T]
    errors = abs(column_means(A[:, :2], A[:, 2]) - exact)
    assert errors.max() <= 1e-14 + 2 * np.spacing(offset)


@pytest.mark.parametrize("value", [0, 0.1, 1e8 + 0.1])
def test_the_mean_of_a_constant_is_exact(value):
    A = np.random.default_rng(0).normal(size=(30_000, 2))
    A[:, 1] = value
    assert column_means(A)[1] == value
