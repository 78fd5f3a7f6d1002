"""The identities of the chapter on nearest neighbors."""

from itertools import product

import sympy as sp

p, t, x, z = sp.symbols("p t x z", real=True)


def vote_error(k):
    """Add up every outcome in which k neighbors outvote the query's label."""
    return sp.expand(
        sum(
            sp.prod(p if label else 1 - p for label in (query, *labels))
            for query, *labels in product((0, 1), repeat=k + 1)
            if (2 * sum(labels) > k) != query
        )
    )


def test_one_neighbor_errs_at_most_twice_as_often_as_the_best_rule():
    error = vote_error(1)
    assert error == sp.expand(2 * p * (1 - p))
    smaller = sp.Interval(0, sp.Rational(1, 2))
    assert sp.minimum(error - p, p, smaller) == 0
    assert sp.minimum(2 * p - error, p, smaller) == 0


def test_three_neighbors():
    error = vote_error(3)
    assert error == sp.expand(p + (1 - 2 * p) * p**2 * (3 - 2 * p))
    assert error.subs(p, sp.Rational("0.1")) == sp.Rational("0.1224")


def test_squared_distances_in_a_cube_concentrate():
    def expected(power):
        return sp.integrate((x - z) ** power, (x, 0, 1), (z, 0, 1))

    for power in (2, 4):
        by_density = sp.integrate(t**power * 2 * (1 - t), (t, 0, 1))
        assert expected(power) == by_density
    d = sp.Symbol("d", positive=True)
    variance = expected(4) - expected(2) ** 2
    assert sp.sqrt(d * variance) / (d * expected(2)) == sp.sqrt(7 / (5 * d))
