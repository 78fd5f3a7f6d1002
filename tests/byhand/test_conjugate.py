import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.conjugate import conjugate_step
from byhand.kernels import rbf_kernel
from byhand.margins import dual_objective
from byhand.smo import beta_bounds

pytestmark = pytest.mark.filterwarnings("error")

signs = np.tile([1.0, -1], 20)


def stepped(gram, C):
    beta = 0.5 * signs
    beta[:4] = 0
    residuals = signs - gram @ beta
    before = dual_objective(gram, signs, abs(beta))
    conjugate_step(gram, beta, residuals, *beta_bounds(signs, C))
    assert_allclose(residuals, signs - gram @ beta, atol=1e-12)
    assert abs(beta.sum()) < 1e-12
    assert np.all((signs * beta >= 0) & (signs * beta <= C))
    assert not beta[:4].any()
    return beta, dual_objective(gram, signs, abs(beta)) - before


def test_reaches_the_peak_when_the_points_are_far_apart():
    beta, _ = stepped(np.eye(40), C=5)
    assert_allclose(beta[4:], signs[4:])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("C", [1, 100])
def test_stays_feasible_and_climbs(seed, C):
    X = np.random.default_rng(seed).normal(size=(40, 4))
    assert stepped(rbf_kernel(X, X), C)[1] > 0


@pytest.mark.parametrize("gram", [np.zeros((40, 40)), -np.eye(40)])
def test_never_descends_with_a_flat_or_invalid_kernel(gram):
    assert stepped(gram, C=5)[1] >= 0
