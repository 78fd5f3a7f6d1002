import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning

from byhand.descent import gradient_descent, newton, newton_step

pytestmark = pytest.mark.filterwarnings("error")

# From |t| > 1, a whole Newton step on this function lands farther out.
HYPERBOLA = (
    lambda t: np.sqrt(1 + t @ t),
    lambda t: t / np.sqrt(1 + t @ t),
    lambda t: np.array([[(1 + t @ t) ** -1.5]]),
)


def test_gradient_descent_returns_every_point():
    path = gradient_descent(lambda t: 2 * t, np.array([8, -4]), 0.25, steps=3)
    assert path.tolist() == [[8, -4], [4, -2], [2, -1], [1, -0.5]]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("least", [0, -5, 5])
def test_newton_solves_a_quadratic_in_one_step(seed, least):
    rng = np.random.default_rng(seed)
    A, best = rng.normal(size=(6, 3)), rng.normal(size=3)
    target = A @ best
    path = newton(
        lambda t: np.sum((A @ t - target) ** 2) / 2 + least,
        lambda t: A.T @ (A @ t - target),
        lambda t: A.T @ A,
        np.zeros(3),
    )
    assert_allclose(path[0], 0)
    assert_allclose(path[1:] - best, 0, atol=1e-10)
    assert len(path) < 8


def test_newton_shortens_steps_that_overshoot():
    path = newton(*HYPERBOLA, np.array([30.0]))
    assert np.all(np.diff(abs(path[:, 0])) <= 0)
    assert_allclose(path[-1], 0, atol=1e-14)


def test_newton_warns_at_its_step_limit():
    with pytest.warns(ConvergenceWarning, match="in 2 steps"):
        path = newton(*HYPERBOLA, np.array([30.0]), max_steps=2)
    assert len(path) == 3


def test_newton_step_in_wildly_different_units():
    units = np.array([1e-100, 1e100])
    hessian = np.array([[2, 1], [1, 2]]) * np.outer(units, units)
    assert_allclose(newton_step(3 * units, hessian), -1 / units)


def test_newton_step_with_a_singular_hessian():
    hessian = np.array([[1.0, 1, 0], [1, 1, 0], [0, 0, 0]])
    step = newton_step(np.array([2.0, 2, 0]), hessian)
    assert_allclose(hessian @ step, [-2, -2, 0])
    assert abs(step).max() < 2
