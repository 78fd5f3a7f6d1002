"""The identities of chapters 8 to 10."""

import sympy as sp

C, b, t = sp.symbols("C b t", real=True)
SIGNS = [1, -1, 1]


def vector(name, size=2):
    return sp.Matrix(sp.symbols(f"{name}:{size}", real=True))


def vanishes(expression):
    return sp.expand(sp.numer(sp.together(expression))) == 0


POINTS = [vector(name) for name in "xyz"]
first, third = sp.symbols("first third", real=True)
BALANCED = [first, first + third, third]


def weights(alpha):
    terms = (a * s * x for a, s, x in zip(alpha, SIGNS, POINTS, strict=True))
    return sum(terms, sp.zeros(2, 1))


def dual(alpha):
    return sum(alpha) - weights(alpha).dot(weights(alpha)) / 2


def signed_scores(w):
    return [s * (w.dot(x) + b) for s, x in zip(SIGNS, POINTS, strict=True)]


def test_the_bisector_scores_the_ends_plus_and_minus_one():
    plus, minus = vector("p"), vector("m")
    v = plus - minus
    w = 2 * v / v.dot(v)
    b = -w.dot(plus + minus) / 2
    assert vanishes(w.dot(plus) + b - 1) and vanishes(w.dot(minus) + b + 1)
    assert vanishes(1 / w.dot(w) - v.dot(v) / 4)


def test_the_best_logistic_score_reveals_the_probability():
    p = sp.Symbol("p")
    mean = p * sp.log(1 + sp.exp(-t)) + (1 - p) * sp.log(1 + sp.exp(t))
    assert sp.simplify(mean.diff(t) - (1 / (1 + sp.exp(-t)) - p)) == 0


def test_minimizing_the_lagrangian_gives_the_dual():
    w, slack = vector("w"), vector("xi", 3)
    lagrangian = w.dot(w) / 2 + C * sum(slack)
    for a, m, xi in zip(BALANCED, signed_scores(w), slack, strict=True):
        lagrangian -= a * (m - 1 + xi) + (C - a) * xi
    (lowest,) = sp.solve(lagrangian.diff(w), list(w), dict=True)
    assert sp.expand(w.subs(lowest) - weights(BALANCED)).is_zero_matrix
    assert vanishes(lagrangian.subs(lowest) - dual(BALANCED))


def test_the_gap_is_a_sum_over_examples():
    w, slack = weights(BALANCED), vector("xi", 3)
    gap = w.dot(w) / 2 + C * sum(slack) - dual(BALANCED)
    terms = zip(BALANCED, signed_scores(w), slack, strict=True)
    assert vanishes(gap - sum(a * (m - 1) + C * xi for a, m, xi in terms))


def test_the_gain_of_a_pair_and_its_peak():
    w = weights(BALANCED)
    wanted = [s - w.dot(x) for s, x in zip(SIGNS, POINTS, strict=True)]
    for i, j in [(0, 1), (1, 0), (0, 2)]:
        moved = list(BALANCED)
        moved[i] += SIGNS[i] * t
        moved[j] -= SIGNS[j] * t
        gain = dual(moved) - dual(BALANCED)
        slope = wanted[i] - wanted[j]
        apart = (POINTS[i] - POINTS[j]).dot(POINTS[i] - POINTS[j])
        assert vanishes(gain - (t * slope - t**2 * apart / 2))
    slope, apart = sp.symbols("slope apart", positive=True)
    gain = t * slope - t**2 * apart / 2
    assert sp.solve(gain.diff(t), t) == [slope / apart]
    assert gain.subs(t, slope / apart) == slope**2 / apart / 2


def test_the_leaves_multipliers_are_exactly_optimal():
    X = sp.Matrix([[62, 28], [56, 24], [65, 30], [54, 23]]) / 10
    signs = sp.diag(1, -1, 1, -1)
    alpha = sp.Matrix([1, 1, sp.Rational(53, 85), sp.Rational(53, 85)])
    w = X.T * signs * alpha
    m = signs * (X * w - sp.Rational(671, 68) * sp.ones(4, 1))
    assert list(850 * w) == [1093, 711] and m[2] == m[3] == 1
    primal = w.dot(w) / 2 + sum(max(0, 1 - score) for score in m)
    assert primal == sum(alpha) - w.dot(w) / 2 == sp.Rational(17599, 8500)


def test_eliminating_the_multipliers_from_an_interior_point_step():
    alpha, mu, a, xi, m, dm = sp.symbols("alpha mu a xi m dm")
    d_alpha, da, d_xi = unknowns = sp.symbols("d_alpha da d_xi")
    step = sp.solve(
        [
            alpha * a + a * d_alpha + alpha * da - t,
            mu * xi - xi * d_alpha + mu * d_xi - t,
            (a + da) - (m + dm - 1 + xi + d_xi),
        ],
        unknowns,
    )
    h = 1 / (a / alpha + xi / mu)
    assert vanishes(step[d_alpha] - h * (1 - m - dm + t / alpha - t / mu))


def test_the_floor_under_one_wall():
    alpha, a = sp.symbols("alpha a", real=True)
    for v, wall, floor in [
        (sp.Matrix([1]), 2, 2 * alpha - alpha**2 / 2),
        (sp.Matrix([4, 3]), a, a * alpha - 25 * alpha**2 / 2),
    ]:
        w = vector("w", len(v))
        lagrangian = w.dot(w) / 2 - alpha * (v.dot(w) - wall)
        (lowest,) = sp.solve(lagrangian.diff(w), list(w), dict=True)
        assert w.subs(lowest) == alpha * v
        assert vanishes(lagrangian.subs(lowest) - floor)


def test_the_hull_dual_peaks_at_the_primal_value():
    length = sp.Symbol("length", positive=True)
    floor = 2 * t - t**2 * length**2 / 2
    (best,) = sp.solve(floor.diff(t), t)
    assert floor.subs(t, best) == (best * length) ** 2 / 2 == 2 / length**2
