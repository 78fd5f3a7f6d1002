import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning

from byhand.interior_point import factor, interior_point
from byhand.smo import smo_path

rng = np.random.default_rng(0)
X = rng.uniform(-1, 1, size=(40, 3))
signs = np.sign(X[:, 0] + rng.normal(scale=0.3, size=40))


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_it_agrees_with_smo(C):
    w, alpha = interior_point(X, signs, C)
    expected = smo_path(X @ X.T, signs, C)[-1]
    assert_allclose(alpha, expected, rtol=1e-8)
    assert_allclose(w, (signs * expected) @ X, rtol=1e-8)


def test_the_factor_keeps_a_penalty_that_the_product_would_lose():
    R = factor(np.ones((1, 2)), np.array([1e20]), np.ones(2))
    assert np.linalg.norm(R @ [1, -1]) == pytest.approx(np.sqrt(2))


def test_the_step_limit_warns():
    with pytest.warns(ConvergenceWarning, match="2 steps"):
        interior_point(X, signs, 1, max_steps=2)
