"""The identities of the chapter on judging a classifier."""

from itertools import product

import sympy as sp

p = sp.Symbol("p", positive=True)


def chance(labels):
    return sp.prod(p if label else 1 - p for label in labels)


def test_flagging_is_cheaper_above_the_threshold():
    a_fp, a_fn = sp.symbols("a_fp a_fn", positive=True)
    saving = p * a_fn - (1 - p) * a_fp
    threshold = a_fp / (a_fp + a_fn)
    assert sp.simplify(saving - (a_fp + a_fn) * (p - threshold)) == 0


def test_the_chance_of_doing_as_well_rises_with_the_accuracy():
    n = 8
    for t in range(1, n + 1):
        tail = sum(
            sp.binomial(n, j) * p**j * (1 - p) ** (n - j)
            for j in range(t, n + 1)
        )
        positive = t * sp.binomial(n, t) * p ** (t - 1) * (1 - p) ** (n - t)
        assert sp.expand(tail.diff(p) - positive) == 0


def test_squared_error_is_noise_plus_squared_bias_plus_variance():
    u, v = sp.symbols("u v")
    estimates = dict(zip(sp.symbols("e1:4"), (u, v, 1 - u - v), strict=True))
    mean = sum(share * e for e, share in estimates.items())
    variance = sum(share * (e - mean) ** 2 for e, share in estimates.items())
    error = sum(
        chance([y]) * share * (y - e) ** 2
        for y, (e, share) in product((0, 1), estimates.items())
    )
    assert sp.expand(error - p * (1 - p) - (mean - p) ** 2 - variance) == 0


def test_squared_error_of_a_vote():
    for k in range(1, 5):
        error = sum(
            chance([y, *votes]) * (y - sp.Rational(sum(votes), k)) ** 2
            for y, *votes in product((0, 1), repeat=k + 1)
        )
        assert sp.expand(error - p * (1 - p) * (1 + sp.Rational(1, k))) == 0


def test_thinning_a_class_lowers_the_intercept():
    score = sp.Symbol("f", real=True)
    before = 1 / (1 + sp.exp(-score))
    after = before / 20 / (before / 20 + 1 - before)
    assert sp.simplify(after - 1 / (1 + sp.exp(sp.log(20) - score))) == 0
