import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning

from byhand import datasets
from byhand.kernels import rbf_kernel
from byhand.margins import dual_objective, duality_gap
from byhand.smo import beta_bounds, smo_path, smo_steps

leaves, ants = datasets.leaves(), datasets.ants(60)


@pytest.mark.parametrize(
    ("C", "expected"),
    [(1, [53 / 85, 53 / 85, 1, 1]), (3, [3, 3]), (np.inf, [50 / 13, 50 / 13])],
)
def test_exact_multipliers_on_the_leaves(C, expected):
    gram = leaves.X @ leaves.X.T
    alpha = smo_path(gram, leaves.signs, C)[-1]
    assert_allclose(np.sort(alpha[alpha > 0]), expected, rtol=1e-10)
    assert abs(duality_gap(gram, leaves.signs, alpha, C)) < 1e-9


def test_every_step_moves_one_pair_uphill_and_stays_feasible():
    gram = rbf_kernel(ants.X, ants.X, 0.1)
    path = smo_path(gram, ants.signs, 2, tolerance=1e-4)
    duals = [dual_objective(gram, ants.signs, alpha) for alpha in path]
    assert not path[0].any()
    assert (np.diff(duals) > 0).all()
    assert (np.count_nonzero(np.diff(path, axis=0), axis=1) == 2).all()
    assert path.max() == 2
    assert_allclose(path @ ants.signs, 0, atol=1e-12)


def test_residuals_stay_the_gradient():
    gram = rbf_kernel(ants.X, ants.X, 0.1)
    beta, residuals = np.zeros(60), ants.signs
    bounds = beta_bounds(ants.signs, 2)
    assert list(smo_steps(gram, beta, residuals, *bounds, 1e-6))
    assert_allclose(residuals, ants.signs - gram @ beta, atol=1e-12)


@pytest.mark.parametrize("gram", [np.ones((2, 2)), np.tanh([[1, 2], [2, 4]])])
def test_a_pair_with_no_peak_goes_to_the_bound(gram):
    assert smo_path(gram, np.array([-1, 1]), 5).tolist() == [[0, 0], [5, 5]]


def test_the_step_limit_warns():
    with pytest.warns(ConvergenceWarning, match="3 steps"):
        path = smo_path(ants.X @ ants.X.T, ants.signs, np.inf, max_steps=3)
    assert len(path) == 4
