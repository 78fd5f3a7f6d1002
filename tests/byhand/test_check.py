"""Every checker accepts right solutions and explains wrong ones."""

import inspect
import itertools
import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from scipy.linalg import expm
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from scipy.special import expit, log_expit
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from byhand import check

CHECKERS = [
    name
    for name, function in inspect.getmembers(check, inspect.isfunction)
    if function.__module__ == check.__name__ and not name.startswith("_")
]

# Right solutions, by other routes than the checkers take


def best_cuts(x, y):
    cuts = [(a + b) / 2 for a, b in itertools.pairwise(sorted(set(x)))]
    errors = [metrics.zero_one_loss(y, x > t, normalize=False) for t in cuts]
    return [t for t, e in zip(cuts, errors, strict=True) if e == min(errors)]


def weighted_line(x, y, weights):
    model = LinearRegression().fit(x[:, None], y, sample_weight=weights)
    return model.coef_[0], model.intercept_


def nearest_mean_rule(X, y):
    zero, one = pd.DataFrame(X).groupby(y).mean().to_numpy()
    return 2 * (one - zero), zero @ zero - one @ one


def mean_logistic_loss(X, y, w, b):
    f = X @ w + b
    return -np.mean(y * log_expit(f) + (1 - y) * log_expit(-f))


def penalized_gradient(X, y, w, b, C):
    def objective(theta):
        w, b = theta[:-1], theta[-1]
        return w @ w / 2 + C * len(y) * mean_logistic_loss(X, y, w, b)

    theta = np.append(w, b)
    slopes = [approx_fprime(theta, objective, step) for step in (1e-5, -1e-5)]
    gradient = np.mean(slopes, axis=0)
    return gradient[:-1], gradient[-1]


def leave_one_out_error(X, y, k):
    # Without a query, scikit-learn leaves each point out of its own vote.
    return np.mean(KNeighborsClassifier(k).fit(X, y).predict(None) != y)


def recover_line(X, y, alpha, C):
    # Solving afresh shows that the checker's multipliers are optimal.
    model = SVC(kernel="linear", C=C, tol=1e-12).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def cut_points(w, b):
    x = sympy.Symbol("x")
    roots = sympy.real_roots(sympy.nsimplify(w[0] * x + w[1] * x**2 + b))
    return sorted({float(root) for root in roots})


def disagreements(y, first, second):
    table = metrics.confusion_matrix(first == y, second == y)
    return table[1, 0], table[0, 1]


def threshold_for_recall(y, scores, target):
    _, recalls, cuts = metrics.roc_curve(y, scores, drop_intermediate=False)
    return cuts[recalls >= target][0]


def product_state(angles):
    gates = [expm(-0.5j * a * np.array([[0, -1j], [1j, 0]])) for a in angles]
    return [
        math.prod(gate[bit, 0] for gate, bit in zip(gates, bits, strict=True))
        for bits in itertools.product([0, 1], repeat=len(angles))
    ]


RIGHT = {
    "accuracy": metrics.accuracy_score,
    "best_threshold": lambda x, y: best_cuts(x, y)[0],
    "r_squared": metrics.r2_score,
    "weighted_line": weighted_line,
    "nearest_on_boundary": lambda x, w, b: (
        x - np.linalg.pinv([w]) @ [w @ x + b]
    ),
    "nearest_mean_rule": nearest_mean_rule,
    "mean_logistic_loss": mean_logistic_loss,
    "penalized_gradient": penalized_gradient,
    "leave_one_out_error": leave_one_out_error,
    "precision_recall": lambda y, p: (
        metrics.precision_score(y, p),
        metrics.recall_score(y, p),
    ),
    "area_under_roc": metrics.roc_auc_score,
    "geometric_margin": lambda X, y, w, b: min(
        (1 if label else -1) * (x @ w + b) / math.hypot(*w)
        for x, label in zip(X, y, strict=True)
    ),
    "soft_margin_objective": lambda X, y, w, b, C: (
        w @ w / 2 + C * len(y) * metrics.hinge_loss(y, X @ w + b)
    ),
    "recover_line": recover_line,
    "cut_points": cut_points,
    "quadratic_features": PolynomialFeatures(include_bias=False).fit_transform,
    "rbf_score": lambda x, S, beta, b, g: rbf_kernel([x], S, g)[0] @ beta + b,
    "disagreements": disagreements,
    "threshold_for_recall": threshold_for_recall,
    "one_vs_rest": lambda f, c: pd.DataFrame(f, columns=c).idxmax(axis=1),
    "product_state": product_state,
}

ALSO_RIGHT = [
    ("accuracy", lambda y, p: Fraction(int(sum(y == p)), len(y))),
    ("best_threshold", lambda x, y: best_cuts(x, y)[-1]),
    ("r_squared", lambda y, p: np.float32(metrics.r2_score(y, p))),
    ("weighted_line", lambda x, y, a: np.polyfit(x, y, 1, w=np.sqrt(a))),
    ("nearest_mean_rule", lambda *a: [p / 1e9 for p in nearest_mean_rule(*a)]),
    ("cut_points", lambda w, b: tuple(cut_points(w, b))),
    ("cut_points", lambda w, b: np.array(cut_points(w, b))),
    (
        "leave_one_out_error",
        lambda X, y, k: (
            1
            - cross_val_score(
                KNeighborsClassifier(k), X, y, cv=LeaveOneOut()
            ).mean()
        ),
    ),
]

# Wrong solutions, as a reader might write them


def parabola_formula(w, b):
    root = np.sqrt(w[0] ** 2 - 4 * w[1] * b)
    return sorted([(-w[0] - root) / (2 * w[1]), (-w[0] + root) / (2 * w[1])])


def hinge_objective(X, signs, w, b, C, total=np.sum):
    return w @ w / 2 + C * total(np.maximum(0, 1 - signs * (X @ w + b)))


def gradient_from_signs(X, signs, w, b, C, total=np.sum):
    pulls = -signs * expit(-signs * (X @ w + b))
    return w + C * total(pulls[:, None] * X, axis=0), C * total(pulls)


def line_from(X, signs, alpha, rows):
    w = X.T @ (alpha * signs)
    return w, np.mean(signs[rows] - X[rows] @ w)


WRONG = {
    "accuracy": {
        "number of right": lambda y, p: sum(y == p),
        "error rate": metrics.zero_one_loss,
    },
    "best_threshold": {
        "midway": lambda x, y: min(sorted(x), key=lambda t: sum((x > t) != y)),
        "No cut lies": lambda x, y: min(
            np.convolve(np.sort(x), [0.5, 0.5], "valid"),
            key=lambda t: sum((x > t) != y),
        ),
    },
    "r_squared": {
        "spread of y": lambda y, p: metrics.r2_score(p, y),
        "mean of the predictions": lambda y, p: (
            1 - sum((y - p) ** 2) / sum((y - p.mean()) ** 2)
        ),
        "R² is negative": lambda y, p: max(0, metrics.r2_score(y, p)),
    },
    "weighted_line": {
        "swapped": lambda *a: weighted_line(*a)[::-1],
        "ignores the weights": lambda x, y, a: np.polyfit(x, y, 1),
        "square roots": lambda x, y, a: np.polyfit(x, y, 1, w=a),
    },
    "nearest_on_boundary": {
        "intercept": lambda x, w, b: x - w * (x @ w) / (w @ w),
        "moved away": lambda x, w, b: x + w * (x @ w + b) / (w @ w),
    },
    "nearest_mean_rule": {
        "sign is flipped": lambda X, y: nearest_mean_rule(X, 1 - y),
        "intercept": lambda X, y: (nearest_mean_rule(X, y)[0], 0),
        "swapped": lambda X, y: nearest_mean_rule(X, y)[::-1],
    },
    "mean_logistic_loss": {
        "0/1 labels": lambda X, y, w, b: -log_expit(y * (X @ w + b)).mean(),
        "intercept": lambda X, y, w, b: mean_logistic_loss(X, y, w, 0),
        "their mean": lambda X, y, w, b: metrics.log_loss(
            y, expit(X @ w + b), normalize=False
        ),
        "logaddexp": lambda X, y, w, b: np.mean(
            np.log(1 + np.exp((1 - 2 * y) * (X @ w + b)))
        ),
    },
    "penalized_gradient": {
        "0/1 labels y where": gradient_from_signs,
        "their sum": lambda X, y, *a: gradient_from_signs(
            X, 2 * y - 1, *a, np.mean
        ),
        "sign is flipped": lambda *a: [
            -part for part in penalized_gradient(*a)
        ],
    },
    "leave_one_out_error": {
        "itself": lambda X, y, k: (
            1 - KNeighborsClassifier(k).fit(X, y).score(X, y)
        ),
    },
    "precision_recall": {
        "swapped": lambda y, p: RIGHT["precision_recall"](p, y),
    },
    "area_under_roc": {
        "flipped": lambda y, f: metrics.roc_auc_score(y, -f),
        "half": lambda y, f: np.mean(np.greater.outer(f[y == 1], f[y == 0])),
    },
    "geometric_margin": {
        "0/1 labels": lambda X, y, w, b: min(y * (X @ w + b)) / math.hypot(*w),
        "wrong side": lambda X, y, w, b: min(abs(X @ w + b)) / math.hypot(*w),
    },
    "soft_margin_objective": {
        "0/1 labels": hinge_objective,
        "their sum": lambda X, y, *a: hinge_objective(
            X, 2 * y - 1, *a, np.mean
        ),
        "b is missing": lambda X, y, w, b, C: hinge_objective(
            X, 2 * y - 1, w, 0, C
        ),
    },
    "recover_line": {
        "0/1 labels": lambda X, y, a, C: line_from(X, y, a, (a > 0) & (a < C)),
        "all support vectors": lambda X, y, a, C: line_from(
            X, 2 * y - 1, a, a > 0
        ),
    },
    "cut_points": {
        "never reaches 0": parabola_formula,
        "empty list": lambda w, b: np.sort(np.roots([w[1], w[0], b])),
        "swapped": lambda w, b: cut_points(w[::-1], b),
    },
    "quadratic_features": {"ones": PolynomialFeatures().fit_transform},
    "rbf_score": {
        "intercept": lambda x, S, beta, b, g: rbf_kernel([x], S, g)[0] @ beta,
        "Square": lambda x, S, beta, b, g: (
            np.exp(-g * cdist([x], S)[0]) @ beta + b
        ),
    },
    "disagreements": {"swapped": lambda y, p, q: disagreements(y, q, p)},
    "threshold_for_recall": {
        "0 as the positive": lambda y, f, t: threshold_for_recall(1 - y, f, t),
        "equal to the target": lambda y, f, t: threshold_for_recall(
            y, f, min(1, t + 1e-9)
        ),
    },
    "one_vs_rest": {"column numbers": lambda f, c: np.argmax(f, axis=1)},
    "product_state": {
        "half the angle": lambda a: product_state(2 * a),
        "reverse order": lambda a: product_state(a[::-1]),
    },
}


@pytest.fixture
def rejection(capsys):
    """What a checker prints about a function that it must reject."""

    def run(name, function):
        assert getattr(check, name)(function) is False
        printed = capsys.readouterr().out
        assert printed.startswith("Not yet.")
        return printed

    return run


@pytest.mark.parametrize(
    ("name", "function"),
    [(name, RIGHT[name]) for name in CHECKERS] + ALSO_RIGHT,
)
def test_accepts_a_right_solution(name, function, capsys):
    assert getattr(check, name)(function) is True
    assert capsys.readouterr().out.startswith("Correct!")


@pytest.mark.parametrize(
    ("name", "words"),
    [(name, words) for name in CHECKERS for words in WRONG[name]],
)
def test_names_a_readers_mistake(name, words, rejection):
    assert words in rejection(name, WRONG[name][words]).partition("Hint:")[2]


@pytest.mark.parametrize("name", CHECKERS)
def test_inputs_tell_all_listed_mistakes_apart(name, rejection, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(check, "_check", lambda *_, mistakes, **__: mistakes)
        mistakes = getattr(check, name)(None)
    for hint, wrong in mistakes.items():
        assert rejection(name, wrong).endswith(f"Hint: {hint}\n")


@pytest.mark.parametrize("name", CHECKERS)
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda *_: None, "returned nothing"),
        (lambda *_: ..., "returned nothing"),
        (lambda *_: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda *_: sys.exit(), "raised SystemExit"),
        (lambda: 0, "takes 0 positional arguments"),
        (lambda *_: "0.75", "of type str"),
        (lambda *_: (None, None), "of type tuple"),
        (lambda *_: {"w": 1}, "of type dict"),
        (lambda *_: np.zeros((7, 7)), "an array of shape (7, 7)"),
        (lambda *_: [[1], [[2, 3], 4]], "but the answer is"),
        (lambda first, *_: first.fill(77) or 0, "changed an array"),
        (0.75, "the function itself"),
    ],
)
def test_explains_a_broken_function(name, function, words, rejection):
    printed = rejection(name, function)
    assert words in printed
    assert "Hint" not in printed


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_explains_a_value_that_is_not_finite(value, rejection):
    assert "NaN or infinity" in rejection("r_squared", lambda y, p: value)


@pytest.mark.parametrize(
    ("dot", "words"),
    [
        (np.dot, "returned a single number and then a single number, but"),
        (np.matmul, "@ needs arrays"),
        (lambda u, v: u @ v, "@ needs arrays"),
    ],
)
def test_explains_a_forgotten_axis(dot, words, rejection):
    def rule(X, y):
        u, v = X[y == 1].mean(), X[y == 0].mean()
        return u - v, -dot(u - v, u + v) / 2

    printed = rejection("nearest_mean_rule", rule)
    assert words in printed
    assert "axis=0" in printed


def test_notices_a_rounded_answer(rejection):
    printed = rejection("r_squared", lambda *a: round(metrics.r2_score(*a), 3))
    assert "If you round it" in printed


def test_one_lucky_match_earns_no_hint(rejection):
    # On the first input, 0.25 happens to be the error rate.
    assert "Hint" not in rejection("accuracy", lambda y, p: 0.25)


def test_shows_the_input_and_both_answers(rejection):
    assert rejection("accuracy", metrics.zero_one_loss).splitlines() == [
        "Not yet. Your function gave a different answer.",
        "Check 1 of 6:",
        "    y = [1, 0, 1, 0]",
        "    predicted = [1, 0, 0, 0]",
        "    expected: 0.75",
        "    received: 0.25",
        "Hint: That is the error rate, the fraction of wrong predictions.",
    ]


def test_a_reader_can_interrupt_an_endless_function():
    def interrupted(y, predicted):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check.accuracy(interrupted)


def test_inputs_keep_the_promise_of_no_ties():
    gaps = []
    check.leave_one_out_error(
        lambda X, y, k: gaps.append(np.diff(np.sort(cdist(X, X))).min())
    )
    check.one_vs_rest(
        lambda f, c: gaps.append(np.diff(np.sort(f))[:, -1].min())
    )
    assert min(gaps) > 1e-6


def test_runs_by_itself_on_numpy():
    script = """
import runpy, sys
import numpy.random
before = set(sys.modules)
assert runpy.run_path(sys.argv[1])["accuracy"](lambda y, p: (y == p).mean())
added = {name.partition(".")[0] for name in set(sys.modules) - before}
assert added <= {"numpy", *sys.stdlib_module_names}, added
"""
    subprocess.run([sys.executable, "-c", script, check.__file__], check=True)
