import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from byhand import datasets, margins
from byhand.smo import smo_path

leaves = datasets.leaves()
X, signs = leaves.X, leaves.signs
gram = X @ X.T
HARD = np.array([30, 20]) / 13, -229 / 13
SOFT = np.array([1093, 711]) / 850, -671 / 68


def test_geometric_margin_ignores_the_length_of_w():
    w, b = HARD
    for k in [1, 7]:
        margin = margins.geometric_margin(X, signs, k * w, k * b)
        assert margin == approx(np.sqrt(13) / 10)
    assert margins.geometric_margin(X, -signs, w, b) < 0


def test_slack_beyond_on_and_across_the_margin():
    x = np.array([[3], [1], [0.25], [-2]])
    slack = margins.slacks(x, np.ones(4), np.ones(1), 0)
    assert slack.tolist() == [0, 0, 0.75, 3]


def test_a_hard_margin_forbids_slack():
    assert margins.primal_objective(X, signs, *HARD, np.inf) == approx(50 / 13)
    assert margins.primal_objective(X, signs, *SOFT, np.inf) == np.inf


def test_the_primal_and_the_dual_meet():
    alpha = smo_path(gram, signs, 1)[-1]
    w = margins.recover_weights(X, signs, alpha)
    b = margins.recover_intercept(X @ w, signs, alpha, 1)
    assert_allclose([*w, b], [*SOFT[0], SOFT[1]], rtol=1e-10)
    assert margins.primal_objective(X, signs, w, b, 1) == approx(17599 / 8500)
    assert margins.dual_objective(gram, signs, alpha) == approx(17599 / 8500)
    assert max(margins.kkt_residuals(X @ w + b, signs, alpha, 1)) < 1e-10


def test_the_gap_is_the_primal_minus_the_dual():
    for alpha in smo_path(gram, signs, 1):
        w = margins.recover_weights(X, signs, alpha)
        b = margins.recover_intercept(X @ w, signs, alpha, 1)
        primal = margins.primal_objective(X, signs, w, b, 1)
        gap = primal - margins.dual_objective(gram, signs, alpha)
        assert margins.duality_gap(gram, signs, alpha, 1) == approx(gap)
        assert gap > -1e-12


def test_b_has_an_interval_when_no_multiplier_is_free():
    alpha = smo_path(gram, signs, 3)[-1]
    scores = gram @ (signs * alpha)
    interval = margins.intercept_interval(scores, signs, alpha, 3)
    assert interval == approx((-13.96, -13.52))
    assert margins.recover_intercept(scores, signs, alpha, 3) == approx(-13.74)


@pytest.mark.parametrize(
    ("scores", "alpha", "expected"),
    [
        ([-1, 1], [0.5, 0.75], (0.25, 0, 0, 0)),
        ([-1, 1], [3, 3], (0, 2, 0, 0)),
        ([-1, 1], [-3, -3], (0, 3, 0, 0)),
        ([-5, 0.5], [0, 0], (0, 0, 0.5, 0)),
        ([-5, 0.5], [1, 1], (0, 0, 0, 4)),
    ],
)
def test_each_kkt_residual_sees_its_own_fault(scores, alpha, expected):
    arrays = map(np.array, (scores, [-1, 1], alpha))
    assert margins.kkt_residuals(*arrays, C=1) == expected


def test_below_the_saturating_cost_alpha_is_proportional_to_c():
    C = margins.saturating_cost(len(X), gram.max())
    alpha = smo_path(gram, signs, C)[-1]
    assert (alpha[signs > 0] == C).all()
    assert_allclose(100 * smo_path(gram, signs, C / 100)[-1], alpha, atol=1e-12)
