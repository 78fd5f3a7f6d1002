"""The identities of chapters 1 to 3."""

from itertools import product

import pytest
import sympy as sp

w, b = sp.symbols("w b", real=True)
x = sp.Matrix(sp.symbols("x1:4", real=True))
y = sp.Matrix(sp.symbols("y1:4", real=True))
ones = sp.ones(3, 1)
r = y - w * x - b * ones
J = r.dot(r) / 2


def mean(v):
    return sum(v) / len(v)


def deviation_sum(u, v):
    return (u - mean(u) * ones).dot(v - mean(v) * ones)


SLOPE = deviation_sum(x, y) / deviation_sum(x, x)
BEST = {w: SLOPE, b: mean(y) - SLOPE * mean(x)}


def vanishes(expression):
    return sp.expand(sp.numer(sp.together(expression))) == 0


@pytest.mark.parametrize("n", range(2, 8))
def test_a_cut_fits_2n_of_the_labelings(n):
    fitted = [
        labels
        for labels in product([0, 1], repeat=n)
        if list(labels) in (sorted(labels), sorted(labels, reverse=True))
    ]
    assert len(fitted) == 2 * n


def test_partial_derivatives_of_the_squared_error():
    assert vanishes(J.diff(b) + sum(r))
    assert vanishes(J.diff(w) + x.dot(r))


def test_the_closed_form_solves_the_normal_equations():
    assert vanishes(J.diff(b).subs(BEST))
    assert vanishes(J.diff(w).subs(BEST))


def test_any_other_line_adds_a_sum_of_squares():
    dw, db = sp.symbols("dw db", real=True)
    change = dw * x + db * ones
    printed = J - dw * x.dot(r) - db * sum(r) + change.dot(change) / 2
    assert vanishes(J.subs({w: w + dw, b: b + db}) - printed)


def test_the_matrix_form_is_the_gradient():
    X = x.row_join(ones)
    gap = X.T * X * sp.Matrix([w, b]) - X.T * y
    assert vanishes(gap[0] - J.diff(w)) and vanishes(gap[1] - J.diff(b))


def test_qr_solves_the_normal_equations():
    X, targets = sp.Matrix([[0, 1], [1, 1], [2, 1]]), sp.Matrix([1, 3, 2])
    Q, R = X.QRdecomposition()
    assert sp.simplify(R.solve(Q.T * targets)) == (X.T * X).solve(X.T * targets)
    assert X.row_join(targets).QRdecomposition()[1][:2, 2] == Q.T * targets


def test_the_nearly_equal_columns():
    X = sp.Matrix([[1001, 999], [999, 1001]]) / 1000
    assert X * sp.Matrix([1, 1]) == sp.Matrix([2, 2])
    assert X * sp.Matrix([2, 0]) == sp.Matrix([2002, 1998]) / 1000
    assert X.singular_values() == [2, sp.Rational(2, 1000)]
    assert (X.T * X).condition_number() == 1000**2


def test_the_qr_factorization_of_two_leaves():
    Q, R = sp.Matrix([[3, 1], [4, 1]]).QRdecomposition()
    assert sp.Matrix([[6, 8], [8, -6]]) == 10 * Q
    assert sp.Matrix([[50, 14], [0, 2]]) == 10 * R
    Qty = Q.T * sp.Matrix([1, 2])
    assert 10 * Qty == sp.Matrix([22, -4])
    assert R.solve(Qty) == sp.Matrix([1, -2])


def test_the_two_slopes_multiply_to_r_squared():
    r_squared = 1 - 2 * J.subs(BEST) / deviation_sum(y, y)
    swapped = deviation_sum(x, y) / deviation_sum(y, y)
    assert vanishes(SLOPE * swapped - r_squared)


def test_the_weighted_line():
    a = sp.diag(2, 3, 7)
    dx, dy = (v - sum(a * v) / a.trace() * ones for v in (x, y))
    slope = dx.dot(a * dy) / dx.dot(a * dx)
    line = {w: slope, b: sum(a * (y - slope * x)) / a.trace()}
    objective = r.dot(a * r) / 2
    assert all(vanishes(objective.diff(p).subs(line)) for p in (w, b))


def test_the_fence_is_the_hyperplane_through_the_crossing():
    a, a0, tau, x1 = sp.symbols("a a0 tau x1", real=True)
    fence = -x1 / a + (a * tau + a0 + tau / a)
    step = sp.Matrix([x1 - tau, fence - (a * tau + a0)])
    assert vanishes(sp.Matrix([1, a]).dot(step))


def test_the_foot_is_on_the_boundary_at_the_signed_distance():
    normal = y
    score = normal.dot(x) + b
    foot = x - score / normal.dot(normal) * normal
    assert vanishes(normal.dot(foot) + b)
    assert vanishes((x - foot).dot(x - foot) - score**2 / normal.dot(normal))


def test_the_nearest_mean_rule_is_linear():
    u, v = y, sp.Matrix(sp.symbols("v1:4", real=True))
    difference = (x - v).dot(x - v) - (x - u).dot(x - u)
    assert vanishes(difference - (2 * (u - v).dot(x) + v.dot(v) - u.dot(u)))
