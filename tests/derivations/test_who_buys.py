"""The identities of the chapter that compares four classifiers."""

from itertools import product

import pytest
import sympy as sp

from byhand.metrics import mcnemar


@pytest.mark.parametrize(("n_1", "n_2"), list(product(range(5), repeat=2)))
def test_the_p_value_is_the_share_of_tosses_at_least_as_uneven(n_1, n_2):
    n = n_1 + n_2
    tosses = product((-1, 1), repeat=n)
    uneven = sum(abs(sum(signs)) >= abs(n_1 - n_2) for signs in tosses)
    tail = sum(sp.binomial(n, j) for j in range(min(n_1, n_2) + 1))
    assert uneven == (2**n if n_1 == n_2 else 2 * tail)
    assert mcnemar(n_1, n_2) == pytest.approx(uneven / 2**n)


@pytest.mark.parametrize("best", [0, 1])
def test_leaving_the_best_rule_costs_the_gap_between_the_classes(best):
    gap = sp.Symbol("t", positive=True)
    p = (1 + (2 * best - 1) * gap) / 2

    def error(predicted):
        return predicted * (1 - p) + (1 - predicted) * p

    assert error(best) == sp.Min(p, 1 - p)
    assert sp.simplify(error(1 - best) - error(best) - abs(2 * p - 1)) == 0
