import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.exceptions import ConvergenceWarning

from byhand import datasets
from byhand.arrays import with_ones
from byhand.hulls import bisector, hard_margin, hull_weights, nearest_points

leaves = datasets.leaves()


def test_the_leaves():
    u_plus, u_minus = nearest_points(leaves.X, leaves.signs)
    assert_allclose([u_plus, u_minus], [[6.2, 2.8], [5.6, 2.4]])
    w, b = bisector(u_plus, u_minus)
    assert_allclose([*w, b], np.array([30, 20, -229]) / 13)


def test_a_corner_facing_an_edge():
    X = np.uint8([[0, 0], [0, 4], [2, 1], [9, 9]])
    weights = hull_weights(X, np.array([-1, -1, 1, 1]))
    assert_allclose(weights, [0.75, 0.25, 1, 0])


@pytest.mark.parametrize(
    ("negatives", "positives"),
    [
        ([[0, 0], [1, 1]], [[0, 1], [1, 0]]),
        ([[0, 0], [1, 1]], [[1, 1], [2, 3]]),
        ([[0.1, 0.1], [0.7, 0.4]], [[0.3, 0.2], [0, 1]]),
        ([[1, 2]], [[1, 2]]),
    ],
    ids=["crossing", "shared corner", "corner on an edge", "one point"],
)
def test_hulls_that_meet(negatives, positives):
    signs = np.repeat([-1, 1], len(negatives))
    with pytest.raises(ValueError, match="not separable"):
        nearest_points(np.array(negatives + positives), signs)


@pytest.mark.parametrize("seed", range(40))
def test_optimal_just_when_a_linear_program_finds_a_separator(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(4, size=(12, rng.choice([2, 5, 6, 30])))
    signs = np.resize([-1, 1], 12)
    A = signs[:, None] * with_ones(X)
    program = linprog(0 * A[0], -A, -np.ones(12), bounds=(None, None))
    if not program.success:
        with pytest.raises(ValueError, match="not separable"):
            hard_margin(X, signs)
        return
    w, alpha = hard_margin(X, signs)
    same_w, b = bisector(*nearest_points(X, signs))
    assert_allclose([same_w, (signs * alpha) @ X], [w, w], atol=1e-9)
    signed_scores = signs * (X @ w + b)
    assert signed_scores.min() > 1 - 1e-9
    assert_allclose(signed_scores[alpha > 0], 1)


def test_the_step_limit_warns():
    with pytest.warns(ConvergenceWarning, match="did not converge"):
        hard_margin(leaves.X, leaves.signs, max_steps=1)
