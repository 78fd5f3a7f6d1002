import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.quasi_newton import corrected_step, inverse_of, quasi_newton

pytestmark = pytest.mark.filterwarnings("error")


def slope(theta, uphill, step):
    return 1e10 * np.linalg.norm(uphill)


@pytest.mark.parametrize("size", [1e-3, 1, 1e3])
def test_corrects_a_poor_hessian(size):
    A, best = np.array([[30.0, 5], [5, 1]]), np.array([2.0, -3])
    theta, has_arrived = quasi_newton(
        lambda t: A @ (t - best),
        np.zeros(2),
        inverse_of(size * np.eye(2)),
        slope,
    )
    assert has_arrived
    assert_allclose(theta, best, atol=1e-8)


def test_the_step_is_that_of_the_bfgs_matrix():
    rng = np.random.default_rng(0)
    root, steps, uphill = rng.normal(size=(3, 6, 6))
    history = [(step, root @ root.T @ step) for step in steps[:4]]
    step, change = history[-1]
    inverse = np.eye(6) * (step @ change) / (change @ change)
    for step, change in history:
        share = step / (step @ change)
        left = np.eye(6) - np.outer(share, change)
        inverse = left @ inverse @ left.T + np.outer(share, step)
    found = corrected_step(uphill[0], np.copy, history)
    assert_allclose(found, -inverse @ uphill[0])


def test_gives_up_soon_when_digits_come_slowly():
    curvatures, calls = np.logspace(0, 8, 200), []

    def gradient(theta):
        calls.append(theta)
        return curvatures * theta - 1

    _, has_arrived = quasi_newton(gradient, np.zeros(200), np.copy, slope)
    assert not has_arrived
    assert len(calls) < 20


@pytest.mark.parametrize("gradient", [np.ones_like, lambda t: np.sign(t) + 0.5])
def test_gives_up_on_a_slope_or_a_kink(gradient):
    assert not quasi_newton(gradient, np.zeros(1), np.copy, slope)[1]
