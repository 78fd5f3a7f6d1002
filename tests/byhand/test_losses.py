import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, log_expit

from byhand import losses

pytestmark = pytest.mark.filterwarnings("error")

SCORES = np.linspace(-700, 700, 1401)
EXTREMES = np.array([-np.inf, -800, 800, np.inf])


def test_sigmoid_and_logistic_loss_agree_with_scipy():
    assert_allclose(losses.sigmoid(SCORES), expit(SCORES), rtol=1e-14)
    assert_allclose(losses.logistic_loss(SCORES), -log_expit(SCORES), 1e-14)


def test_extreme_scores_give_the_limits():
    assert_array_equal(losses.sigmoid(EXTREMES), [0, 0, 1, 1])
    assert_array_equal(losses.logistic_loss(EXTREMES), [np.inf, 800, 0, 0])


def test_cross_entropy_keeps_its_digits_at_a_large_score():
    found = losses.cross_entropy(np.array([40, 40]), np.array([1, 0]))
    assert_allclose(found, [np.exp(-40), 40], rtol=1e-14)


@pytest.mark.parametrize("y", [0, 1, False, True])
def test_cross_entropy_is_the_logistic_loss(y):
    found = losses.cross_entropy(SCORES, np.full(len(SCORES), y))
    assert_allclose(found, losses.logistic_loss((2 * y - 1) * SCORES))


def test_values_around_zero():
    m = np.array([-1, 0, 1, 2])
    assert_array_equal(losses.zero_one_loss(m), [1, 1, 0, 0])
    assert_array_equal(losses.hinge_loss(m), [2, 1, 0, 0])
    assert losses.logistic_loss(0) == pytest.approx(np.log(2))
    assert losses.sigmoid(0) == 0.5


@pytest.mark.parametrize(
    "function", [losses.sigmoid, losses.logistic_loss, losses.hinge_loss]
)
def test_unsigned_integers_do_not_wrap_around(function):
    m = np.array([0, 3, 200])
    assert_array_equal(function(m.astype(np.uint8)), function(m / 1))
