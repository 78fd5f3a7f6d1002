"""The identities of chapters 11 and 12."""

import pytest
import sympy as sp

x1, x2, z1, z2, b = sp.symbols("x1 x2 z1 z2 b", real=True)
gamma, c0 = sp.symbols("gamma c0", positive=True)


def test_the_preimage_of_the_plane_is_the_circle():
    w1, w2, w3 = sp.symbols("w1:4", real=True)
    score = w1 * x1 + w2 * x2 + 4 * w3 * (x1**2 + x2**2) + b
    c1, c2 = -w1 / (8 * w3), -w2 / (8 * w3)
    radius_squared = c1**2 + c2**2 - b / (4 * w3)
    circle = (x1 - c1) ** 2 + (x2 - c2) ** 2 - radius_squared
    assert sp.expand(score - 4 * w3 * circle) == 0


@pytest.mark.parametrize(("d", "q"), [(1, 4), (2, 3), (3, 2), (4, 4)])
def test_the_number_of_polynomial_features(d, q):
    products = set(sp.itermonomials(sp.symbols(f"x:{d}"), q))
    assert len(products) == sp.binomial(d + q, q)


def test_the_map_of_the_quadratic_kernel():
    def lift(u, v):
        root, cross = sp.sqrt(2 * gamma * c0), sp.sqrt(2) * gamma * u * v
        return sp.Matrix(
            [c0, root * u, root * v, gamma * u**2, cross, gamma * v**2]
        )

    kernel = (gamma * (x1 * z1 + x2 * z2) + c0) ** 2
    assert sp.expand(lift(x1, x2).dot(lift(z1, z2)) - kernel) == 0


def test_the_infinite_map_of_the_rbf_kernel():
    j = sp.Symbol("j", integer=True, nonnegative=True)
    x, z = sp.symbols("x z", positive=True)

    def feature(u):
        size = sp.sqrt((2 * gamma) ** j / sp.factorial(j))
        return sp.exp(-gamma * u**2) * size * u**j

    total = sp.summation(sp.simplify(feature(x) * feature(z)), (j, 0, sp.oo))
    assert sp.simplify(total / sp.exp(-gamma * (x - z) ** 2)) == 1


def test_a_gram_matrix_gives_a_squared_length():
    lifts = sp.Matrix([[x1, x2], [z1, z2], [b, gamma]])
    v = sp.Matrix(sp.symbols("v:3"))
    combination = lifts.T * v
    form = v.dot(lifts * lifts.T * v)
    assert sp.expand(form - combination.dot(combination)) == 0
