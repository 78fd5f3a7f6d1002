"""The identities of chapters 4 and 5."""

import sympy as sp

t, m, a = sp.symbols("t m a", real=True)


def sigmoid(t):
    return 1 / (1 + sp.exp(-t))


def loss(m):
    return sp.log(1 + sp.exp(-m))


def same(left, right):
    return sp.simplify(left - right) == 0


def test_squared_error_on_signs_is_a_function_of_the_signed_score():
    assert all(same((s - t) ** 2, (1 - s * t) ** 2) for s in (-1, 1))


def test_the_logistic_loss_falls_and_is_convex():
    assert same(loss(m).diff(m), -1 / (1 + sp.exp(m)))
    assert same(loss(m).diff(m, 2), sp.exp(m) / (1 + sp.exp(m)) ** 2)
    assert loss(0) == sp.log(2)


def test_the_sigmoid():
    p = sigmoid(t)
    assert same(p / (1 - p), sp.exp(t))
    assert same(1 - p, sigmoid(-t))
    assert same(p.diff(t), p * (1 - p))


def test_cross_entropy_is_the_logistic_loss():
    p = sigmoid(t)
    for y in (0, 1):
        entropy = -y * sp.log(p) - (1 - y) * sp.log(1 - p)
        assert same(sp.exp(entropy), sp.exp(loss((2 * y - 1) * t)))


def test_the_loss_without_overflow():
    size = sp.Symbol("size", positive=True)
    for m in (size, -size):
        safe = sp.Max(0, -m) + sp.log(1 + sp.exp(-abs(m)))
        assert same(sp.exp(safe), sp.exp(loss(m)))


def test_gradient_and_hessian_of_one_example():
    y = sp.Symbol("y")
    theta = sp.Matrix(sp.symbols("w b", real=True))
    x = sp.Matrix([a, 1])
    p = sigmoid(theta.dot(x))
    J = -y * sp.log(p) - (1 - y) * sp.log(1 - p)
    gradient = (p - y) * x
    assert sp.simplify(J.diff(theta) - gradient).is_zero_matrix
    hessian = p * (1 - p) * x * x.T
    assert sp.simplify(gradient.jacobian(theta) - hessian).is_zero_matrix


def test_the_newton_step_and_its_promise():
    g = sp.Matrix(sp.symbols("g1 g2"))
    v = sp.Matrix(sp.symbols("v1 v2"))
    H = sp.Matrix([[a, t], [t, m]])
    bowl = g.dot(v) + v.dot(H * v) / 2
    step = H.solve(-g)
    at_step = dict(zip(v, step, strict=True))
    assert sp.simplify(bowl.diff(v).subs(at_step)).is_zero_matrix
    assert same(bowl.subs(at_step), g.dot(step) / 2)


def test_the_best_constant_probability_is_the_frequency():
    J = -a * sp.log(t) - (1 - a) * sp.log(1 - t)
    assert same(J.diff(t), (t - a) / (t * (1 - t)))


def test_bell_curves_give_linear_log_odds():
    x, a0, a1 = sp.symbols("x a0 a1")
    log_odds = ((x - a0) ** 2 - (x - a1) ** 2) / (2 * t**2)
    assert same(log_odds, (a1 - a0) / t**2 * (x - (a0 + a1) / 2))


def test_ridge_regression():
    C = sp.Symbol("C", positive=True)
    X, y = sp.Matrix([[1, 2], [0, 1], [3, -1]]), sp.Matrix([1, 0, 2])
    w = (X.T * X + sp.eye(2) / C).solve(X.T * y)
    assert sp.simplify(w - C * X.T * (y - X * w)).is_zero_matrix
