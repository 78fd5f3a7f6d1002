import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand import features
from byhand.kernels import polynomial_kernel, rbf_kernel

X = np.random.default_rng(0).normal(size=(9, 2))


def test_lifts():
    assert features.parabola_features(np.uint8([[20]])).tolist() == [[20, 400]]
    assert features.paraboloid_features([[1, -2]]).tolist() == [[1, -2, 20]]


@pytest.mark.parametrize("w", [[3, -1, 2], [0, 0, 1], [1, 5, -0.1]])
def test_the_circle_lifts_into_the_plane(w):
    b = -2 * w[2]
    center, radius = features.circle_from_plane(np.array(w), b)
    circle = center + radius * X / np.linalg.norm(X, axis=1)[:, None]
    assert_allclose(features.paraboloid_features(circle) @ w + b, 0, atol=1e-12)


def test_a_tangent_plane_gives_a_point():
    for c in X:
        w = 0.3 * np.append(-8 * c, 1)
        center, radius = features.circle_from_plane(w, 0.3 * 4 * c @ c)
        assert_allclose([*center, radius], [*c, 0], atol=1e-7)


@pytest.mark.parametrize(
    ("w", "message"), [([1, 2, 0], "a line"), ([0, 0, 1], "misses")]
)
def test_planes_that_give_no_circle(w, message):
    with pytest.raises(ValueError, match=message):
        features.circle_from_plane(np.array(w), 1)


@pytest.mark.parametrize(("gamma", "coef0"), [(1, 0), (1, 1), (0.3, 2.5)])
def test_quadratic_features_give_the_polynomial_kernel(gamma, coef0):
    lifted = features.quadratic_features(X, gamma, coef0)
    assert_allclose(lifted @ lifted.T, polynomial_kernel(X, X, 2, gamma, coef0))


def test_a_negative_constant_has_no_feature_map():
    with pytest.raises(ValueError, match="coef0 ≥ 0"):
        features.quadratic_features(X, coef0=-1)


def test_rbf_features_approach_the_kernel():
    x = np.linspace(-4, 4, 9)[:, None]
    errors = []
    for n_terms in [20, 40, 400]:
        lifted = features.rbf_features(x, n_terms, gamma=0.7)
        errors.append(np.abs(lifted @ lifted.T - rbf_kernel(x, x, 0.7)).max())
    assert errors[0] > errors[1] > 1e-12 > errors[2]
