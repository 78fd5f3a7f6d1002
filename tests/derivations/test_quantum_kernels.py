"""The identities of the chapter on quantum kernels."""

import pytest
import sympy as sp

x, z, t = sp.symbols("x z t", real=True)
a, d = sp.symbols("a d", positive=True)
FACTOR = (1 + sp.cos(x) * sp.cos(z) + sp.sin(x) * sp.sin(z)) / 2


def qubit(angle):
    return sp.Matrix([sp.cos(angle / 2), sp.sin(angle / 2)])


def complex_vector(name, length=2):
    real = sp.Matrix(sp.symbols(f"{name}_re:{length}", real=True))
    imaginary = sp.Matrix(sp.symbols(f"{name}_im:{length}", real=True))
    return real + sp.I * imaginary


def inner(u, v):
    return (u.H * v)[0]


def vanishes(expression):
    return sp.expand(expression.rewrite(sp.exp)) == 0


def test_one_qubit_gives_a_squared_cosine_with_three_features():
    kernel = inner(qubit(x), qubit(z)) ** 2
    assert vanishes(kernel - sp.cos((x - z) / 2) ** 2)
    assert vanishes(kernel - FACTOR)


def test_fidelity_is_a_real_dot_product():
    def features(state):
        products = (state * state.H).expand()
        return sp.Matrix([p for e in products for p in e.as_real_imag()])

    u, v = complex_vector("u", 3), complex_vector("v", 3)
    assert vanishes(inner(u, v) * inner(v, u) - features(u).dot(features(v)))


def test_inner_products_of_tensor_products_factor():
    u, v, p, q = map(complex_vector, "uvpq")
    joint = inner(sp.kronecker_product(u, v), sp.kronecker_product(p, q))
    assert vanishes(joint - inner(u, p) * inner(v, q))


def test_a_controlled_phase_entangles():
    state = sp.kronecker_product(qubit(x), qubit(z))
    phased = sp.diag(1, 1, 1, sp.exp(sp.I * t)) * state
    expected = sp.sin(x) * sp.sin(z) * (sp.exp(sp.I * t) - 1) / 4
    assert vanishes(phased[0] * phased[3] - phased[1] * phased[2] - expected)


def test_the_bump_matches_the_rbf_below_fourth_order():
    difference = sp.cos(t / 2) ** 2 - sp.exp(-(t**2) / 4)
    assert difference.series(t, 0, 4).removeO() == 0


def test_the_mean_of_one_factor():
    ends = -a * sp.pi, a * sp.pi
    mean = sp.integrate(FACTOR, (x, *ends), (z, *ends)) / (2 * a * sp.pi) ** 2
    expected = (1 + (sp.sin(a * sp.pi) / (a * sp.pi)) ** 2) / 2
    assert vanishes(mean - expected)
    assert expected.subs(a, 1) == sp.Rational(1, 2)
    assert expected.series(a, 0, 4).removeO() == 1 - sp.pi**2 * a**2 / 6


def test_shrinking_angles_keep_the_mean():
    limit = sp.limit((1 - sp.pi**2 / (6 * d)) ** d, d, sp.oo)
    assert limit == sp.exp(-(sp.pi**2) / 6)


@pytest.mark.parametrize("shots", [1, 2, 5])
def test_shot_noise(shots):
    def expected(value):
        return sum(
            sp.binomial(shots, j)
            * t**j
            * (1 - t) ** (shots - j)
            * value(sp.Rational(j, shots))
            for j in range(shots + 1)
        )

    assert vanishes(expected(lambda k: k) - t)
    assert vanishes(expected(lambda k: (k - t) ** 2) - t * (1 - t) / shots)


def test_the_lowest_mean_completes_the_square():
    v = [x, z, t, 1 - x - z - t]
    even = sp.Rational(1, 4)
    assert vanishes(sum(p**2 - (p - even) ** 2 for p in v) - even)
