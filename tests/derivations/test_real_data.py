"""The identities of the chapter on real data."""

import sympy as sp

t, n = sp.symbols("t n", positive=True)
scores = sp.symbols("f0:3", real=True)


def softmax(scores):
    powers = sp.Matrix([sp.exp(f) for f in scores])
    return powers / sum(powers)


def test_softmax_ignores_a_common_shift():
    shifted = softmax([f + t for f in scores])
    assert sp.simplify(shifted - softmax(scores)).is_zero_matrix


def test_softmax_of_two_scores_is_the_sigmoid_of_their_difference():
    sigmoid = 1 / (1 + sp.exp(scores[0] - scores[1]))
    assert sp.simplify(softmax(scores[:2])[1] - sigmoid) == 0


def test_the_cost_of_one_versus_one():
    assert sp.binomial(10, 2) * (2 * n / 10) ** 2 == sp.Rational(9, 5) * n**2
