"""Checkers for the coding exercises.

Hand your function to the checker of the same name, as in
``check.r_squared(my_function)``. The checker tries it on several inputs,
prints a verdict, and returns ``True`` or ``False``. The first input is small
enough to work by hand.

Your function gets its arguments in the order shown. Vectors and matrices
arrive as NumPy arrays, which it must not change. ``X`` has one example in each
row, and the labels in ``y`` are 0 or 1; their signs are s = 2y - 1. It may
answer with lists, tuples or arrays, and rounding errors are forgiven.
"""

# This file needs only NumPy, so that it can run by itself in a browser.

import copy
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

_Function = Callable[..., Any]
_Array = np.ndarray
_Arguments = tuple[Any, ...]

# Reading, comparing and showing answers


def _read(answer: Any) -> Any:
    """Numbers as one array, or as a tuple of parts if their shapes differ."""
    if isinstance(answer, (list, tuple)):
        parts = tuple(_read(part) for part in answer)
        shapes = {getattr(part, "shape", None) for part in parts}
        return parts if len(shapes) > 1 or None in shapes else np.array(parts)
    # Adding 0.0 makes floats of integers, and refuses text and None.
    numbers = np.asarray(np.asarray(answer) + 0.0)
    return np.real_if_close(numbers.astype(complex))


def _form(answer: Any) -> str:
    """The shape of an answer, in words."""
    if isinstance(answer, tuple):
        return " and then ".join(map(_form, answer))
    if answer.ndim == 0:
        return "a single number"
    if answer.ndim == 1:
        plural = "" if len(answer) == 1 else "s"
        return f"a sequence of {len(answer)} number{plural}"
    return f"an array of shape {answer.shape}"


def _shape(answer: Any) -> Any:
    if isinstance(answer, tuple):
        return [_shape(part) for part in answer]
    return answer.shape


def _flat(answer: Any) -> _Array:
    if isinstance(answer, tuple):
        return np.concatenate([_flat(part) for part in answer])
    return answer.ravel()


def _close(first: Any, second: Any, tolerance: float = 1e-6) -> bool:
    return _shape(first) == _shape(second) and np.allclose(
        _flat(first), _flat(second), rtol=tolerance, atol=tolerance / 100
    )


def _show(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(_show(part) for part in value)})"
    return np.array2string(
        np.asarray(value) + 0.0,
        separator=", ",
        max_line_width=64,
        formatter={"all": lambda number: format(number, ".8g")},
    )


def _line(name: str, value: Any) -> str:
    start = f"    {name} "
    return start + _show(value).replace("\n", "\n" + " " * len(start))


# Trying the reader's function


@dataclass
class _Attempt:
    """What one call gave: an answer, or a fault that left none to judge."""

    answer: Any = None
    fault: str = ""


def _attempt(function: _Function, arguments: _Arguments) -> _Attempt:
    copies = copy.deepcopy(arguments)
    try:
        returned = function(*copies)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}".rstrip(": ")
        if "for @:" in cause or "not have enough dimensions" in cause:
            cause += (
                "\n@ needs arrays, and was given a single number. A mean or "
                "sum with no axis=0 is a single number."
            )
        return _Attempt(
            fault=f"Your function raised {cause}\n"
            "To see where, call it yourself on the input below."
        )
    if returned is None or returned is Ellipsis:
        return _Attempt(
            fault="Your function returned nothing. Replace the starter's "
            "... with your code, and end with a return statement."
        )
    if not all(map(np.array_equal, arguments, copies)):
        return _Attempt(
            fault="Your function changed an array that it was given. Work on "
            "a copy: a -= 1 and a.sort() change the caller's array too."
        )
    try:
        return _Attempt(answer=_read(returned))
    except Exception:  # An unknown type can fail to convert in any way.
        return _Attempt(
            fault=f"Your answer, of type {type(returned).__name__}, cannot be "
            "read as numbers."
        )


def _complaint(answer: Any, expected: Any) -> str:
    if isinstance(expected, tuple) and _shape(answer) == (len(expected),):
        answer = tuple(answer)  # The reader meant these as separate results.
    if _shape(answer) != _shape(expected):
        return (
            f"Your function returned {_form(answer)}, but the answer is "
            f"{_form(expected)}."
        )
    if not np.isfinite(_flat(answer)).all():
        return (
            "Your answer holds NaN or infinity. Look for a division by zero, "
            "an overflow, or a root or logarithm of a negative number."
        )
    if _close(answer, expected, tolerance=1e-3):
        return "Your answer is close. If you round it, leave that out."
    return "Your function gave a different answer."


def _usual_mistakes(right: _Function, expected: Any) -> dict[str, _Function]:
    """The mistakes that one can make in many exercises."""
    mistakes: dict[str, _Function] = {}
    if isinstance(expected, tuple):
        mistakes["Your two results are swapped."] = lambda *a: right(*a)[::-1]
        mistakes[_FLIPPED] = lambda *a: [-part for part in right(*a)]
    else:
        mistakes[_FLIPPED] = lambda *a: -right(*a)
    names = list(inspect.signature(right).parameters)
    if "b" in names:
        mistakes["The intercept b is missing from the score."] = lambda *a: (
            right(**dict(zip(names, a, strict=True)) | {"b": 0})
        )
    return mistakes


def _check(
    function: _Function,
    right: _Function,
    cases: list[_Arguments],
    *,
    edges: dict[str, _Arguments] | None = None,
    mistakes: dict[str, Any],
    standardize: _Function = lambda answer, *arguments: answer,
) -> bool:
    """Compare ``function`` with ``right``, and print the verdict.

    ``edges`` and ``mistakes`` are keyed by their hints: the first holds
    awkward arguments, the second wrong solutions. Where several answers are
    correct, ``standardize`` turns them all into the same one.
    """
    if not callable(function):
        print(
            "Not yet. Pass the function itself, with no parentheses after it."
        )
        return False
    # The edges come early, since they are small and have their own hints.
    edges = edges or {}
    notes = dict(enumerate(edges, start=1))
    inputs = [
        tuple(np.array(a) if isinstance(a, list) else a for a in arguments)
        for arguments in [cases[0], *edges.values(), *cases[1:]]
    ]

    def agreement(solution: _Function) -> list[bool]:
        """On which inputs the reader's answer is this solution's."""
        answers = [_read(solution(*arguments)) for arguments in inputs]
        return [
            not attempt.fault
            and _shape(attempt.answer) == _shape(answer)
            and _close(standardize(attempt.answer, *a), standardize(answer, *a))
            for attempt, answer, a in zip(
                attempts, answers, inputs, strict=True
            )
        ]

    with np.errstate(all="ignore"):
        attempts = [_attempt(function, arguments) for arguments in inputs]
        passed = agreement(right)
        if all(passed):
            print(f"Correct! Your function passed all {len(inputs)} checks.")
            return True
        first = passed.index(False)
        expected = right(*inputs[first])
        # One match can be luck, so a mistake must explain most of the answers.
        hint, most = notes.get(first, ""), len(inputs) // 2
        mistakes = mistakes | _usual_mistakes(right, expected)
        for text, wrong in mistakes.items():
            matches = agreement(wrong)
            if matches[first] and sum(matches) > most:
                hint, most = text, sum(matches)

    attempt = attempts[first]
    print(
        "Not yet.", attempt.fault or _complaint(attempt.answer, _read(expected))
    )
    print(f"Check {first + 1} of {len(inputs)}:")
    names = inspect.signature(right).parameters
    for name, value in zip(names, inputs[first], strict=True):
        print(_line(f"{name} =", value))
    print(_line("expected:", expected))
    if not attempt.fault:
        print(_line("received:", attempt.answer))
    if hint:
        print("Hint:", hint)
    return False


# What several exercises share

_FLIPPED = "The sign is flipped: your answer is the negative of the right one."
_LABELS = "You used the 0/1 labels y where the signs s = 2y - 1 belong."
_NO_C = "C is missing: it multiplies the sum of the losses."
_MEAN = "You took the mean over the examples, and this needs their sum."
_PERCENT = "Return a fraction between 0 and 1, not a percentage."


def _samples(*fields: str) -> Iterator[_Arguments]:
    """The named fields of a few seeded, invented problems."""
    rng = np.random.default_rng(0)
    for n, d, C in [(9, 2, 0.5), (12, 3, 2.0), (15, 4, 10.0), (20, 2, 0.1)]:
        y = rng.permutation(np.arange(n) < 0.4 * n).astype(int)
        X = (rng.normal(size=(n, d)) + y[:, None]).round(2)
        problem = {
            "X": X,
            "y": y,
            "x": X[:, 0],
            "target": (X[:, 0] + rng.normal(2, 1, n)).round(2),
            "predicted": (X[:, 1] > 0.2).astype(int),
            "rival": (X[:, 0] > 0.8).astype(int),
            "weights": rng.uniform(0.1, 3, n).round(2),
            "point": rng.normal(size=d).round(2),
            "w": rng.normal(size=d).round(2),
            "b": round(rng.uniform(-3, -0.5), 2),
            "C": C,
        }
        yield tuple(problem[field] for field in fields)


def _signed_scores(X: _Array, y: _Array, w: _Array, b: float) -> _Array:
    return (2 * y - 1) * (X @ w + b)


def _unsigned(right: _Function) -> _Function:
    """The solution ``right(X, y, ...)`` with labels in place of signs."""
    # Its own 2y - 1 then gives back the 0/1 labels.
    return lambda X, y, *rest: right(X, (y + 1) / 2, *rest)


# The formatter would run each hint into the code that it describes.
# fmt: off

# Chapter 1


def accuracy(function: _Function) -> bool:
    """Check ``accuracy(y, predicted)``.

    It returns the fraction, from 0 to 1, of the predicted labels that equal
    the true ones.
    """

    def right(y: _Array, predicted: _Array) -> float:
        return np.mean(y == predicted)

    return _check(
        function,
        right,
        [([1, 0, 1, 0], [1, 0, 0, 0]), *_samples("y", "predicted")],
        edges={"Here every prediction is wrong.": ([0, 1], [1, 0])},
        mistakes={
            "That is the number of right predictions. Divide it by the number "
            "of examples.":
                lambda y, p: np.sum(y == p),
            "That is the error rate, the fraction of wrong predictions.":
                lambda y, p: 1 - right(y, p),
            "A 0 that is predicted as 0 is right too.":
                lambda y, p: np.mean(y * p),
            _PERCENT: lambda y, p: 100 * right(y, p),
        },
    )


def best_threshold(function: _Function) -> bool:
    """Check ``best_threshold(x, y)``.

    It returns the cut ``t``, midway between two neighboring distinct values of
    the vector ``x``, for which the rule "predict 1 when ``x > t``" makes the
    fewest mistakes. Any of several equally good cuts will do. The values may
    be unsorted and may repeat, and at least two of them differ.
    """

    def cuts(x: _Array) -> _Array:
        values = np.unique(x)
        return (values[:-1] + values[1:]) / 2

    def errors(x: _Array, y: _Array) -> _Array:
        return np.sum((x > cuts(x)[:, None]) != y, axis=1)

    def right(x: _Array, y: _Array) -> float:
        return cuts(x)[errors(x, y).argmin()]

    def standardize(t: _Array, x: _Array, y: _Array) -> Any:
        best = cuts(x)[errors(x, y) == errors(x, y).min()]
        return _read(best[0]) if any(_close(t, cut) for cut in best) else t

    def unsorted(x: _Array, y: _Array) -> float:
        middles = (x[:-1] + x[1:]) / 2
        return min(middles, key=lambda t: np.sum((x > t) != y))

    return _check(
        function,
        right,
        [([7.0, 1.0, 4.0, 2.0, 9.0], [1, 0, 0, 0, 1]), *_samples("x", "y")],
        edges={
            "Try the gap between the two smallest values too.":
                ([1.0, 2.0, 4.0], [0, 1, 1]),
            "No cut lies between two equal values. Take the midpoints of "
            "np.unique(x).":
                ([1.0, 2.0, 2.0, 2.0, 4.0], [0, 0, 0, 1, 1]),
        },
        mistakes={
            "You returned one of the values. The cut lies midway between two "
            "neighbors.":
                lambda x, y: x[x < right(x, y)].max(),
            "That is the cut with the most mistakes. The rule predicts 1 "
            "above the cut.":
                lambda x, y: right(x, 1 - y),
            "That is the number of mistakes. Return the cut that makes them.":
                lambda x, y: errors(x, y).min(),
            "That is the position of the best cut. Return the cut itself.":
                lambda x, y: errors(x, y).argmin(),
            "Sort the values before you pair the neighbors.":
                unsorted,
        },
        standardize=standardize,
    )


# Chapter 2


def r_squared(function: _Function) -> bool:
    """Check ``r_squared(y, predicted)``.

    It returns R²: one minus the sum of squared residuals divided by the sum of
    squared deviations of ``y`` from its mean. Here ``y`` holds real targets,
    not all equal. The predictions can be so bad that R² is negative.
    """

    def right(y: _Array, predicted: _Array) -> float:
        return 1 - np.mean((y - predicted) ** 2) / y.var()

    return _check(
        function,
        right,
        [([1.0, 3.0, 5.0], [2.0, 3.0, 4.0]), *_samples("target", "x")],
        edges={
            "R² is negative for predictions that are worse than the mean.":
                ([1.0, 2.0, 3.0], [3.0, 3.0, 0.0]),
        },
        mistakes={
            "That is the share left unexplained. Subtract it from 1.":
                lambda y, p: 1 - right(y, p),
            "The denominator measures the spread of y, not of the "
            "predictions.":
                lambda y, p: right(p, y),
            "The deviations of y are from the mean of y, not from the mean of "
            "the predictions.":
                lambda y, p:
                    1 - np.sum((y - p) ** 2) / np.sum((y - p.mean()) ** 2),
            "Subtract the mean of y before you square it in the denominator.":
                lambda y, p: 1 - (y - p) @ (y - p) / (y @ y),
            "You divided a sum by a mean. Use two sums, or two means.":
                lambda y, p: 1 - (y - p) @ (y - p) / y.var(),
            "That is the squared correlation, which equals R² for a "
            "least-squares fit but not for every prediction.":
                lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
        },
    )


def weighted_line(function: _Function) -> bool:
    """Check ``weighted_line(x, y, weights)``.

    It returns the slope and intercept ``(w, b)`` that minimize the sum of
    ``weights * (y - w * x - b) ** 2``. All three arguments are vectors, and
    ``y`` holds real targets. The weights need not add up to 1. Some may be 0,
    but at least two different values of ``x`` have positive weight.
    """

    def about(x: _Array, y: _Array, weights: _Array, means: Any) -> Any:
        u, v = x - means[0], y - means[1]
        w = (weights * u) @ v / ((weights * u) @ u)
        return w, means[1] - w * means[0]

    def right(x: _Array, y: _Array, weights: _Array) -> Any:
        return about(x, y, weights, np.average([x, y], 1, weights))

    return _check(
        function,
        right,
        [
            ([0.0, 1.0, 2.0], [1.0, 6.0, 0.0], [1.0, 1.0, 2.0]),
            *_samples("x", "target", "weights"),
        ],
        edges={
            "A point of weight 0 has no say in the line.":
                ([0.0, 1.0, 2.0], [1.0, 3.0, 50.0], [1.0, 1.0, 0.0]),
        },
        mistakes={
            "That is the ordinary line, which ignores the weights.":
                lambda x, y, a: right(x, y, np.ones(len(x))),
            "The means of x and y must be weighted too.":
                lambda x, y, a: about(x, y, a, (x.mean(), y.mean())),
            "Divide a weighted sum by the sum of the weights, not by n.":
                lambda x, y, a: about(x, y, a, np.mean([a * x, a * y], 1)),
            "Your weights act squared. To scale the rows, use their square "
            "roots.":
                lambda x, y, a: right(x, y, a**2),
            "Your line goes through the origin. Center x and y, then find the "
            "intercept.":
                lambda x, y, a: about(x, y, a, (0, 0)),
        },
    )


# Chapter 3


def nearest_on_boundary(function: _Function) -> bool:
    """Check ``nearest_on_boundary(x, w, b)``.

    It returns the point ``z`` with ``w @ z + b == 0`` that is nearest to the
    point ``x``. There may be any number of features, ``x`` may lie on either
    side of the boundary or on it, and ``w`` is not zero.
    """

    def right(x: _Array, w: _Array, b: float) -> _Array:
        return x - (w @ x + b) / (w @ w) * w

    return _check(
        function,
        right,
        [([4.0, 7.0], [3.0, 4.0], -15.0), *_samples("point", "w", "b")],
        edges={
            "A point on the boundary is its own nearest point.":
                ([2.0, 5.0], [2.0, 0.0], -4.0),
        },
        mistakes={
            "The sign of the step is flipped: you moved away from the "
            "boundary.":
                lambda x, w, b: 2 * x - right(x, w, b),
            "Divide by ‖w‖ twice: once to turn the score into a distance, and "
            "once to give w length 1.":
                lambda x, w, b: x - (w @ x + b) / np.linalg.norm(w) * w,
            "The score is not a distance, and w need not have length 1. "
            "Divide by ‖w‖².":
                lambda x, w, b: x - (w @ x + b) * w,
            "Keep the sign of the score: it says which way to step.":
                lambda x, w, b: x - abs(w @ x + b) / (w @ w) * w,
        },
    )


def nearest_mean_rule(function: _Function) -> bool:
    """Check ``nearest_mean_rule(X, y)``.

    It returns ``(w, b)`` for the perpendicular bisector of the two class
    means, with the score ``w @ x + b`` positive on the side of class 1. Any
    positive multiple of the pair will do. There may be any number of features,
    and the classes may differ in size.
    """

    def means(X: _Array, y: _Array) -> _Array:
        return np.array([X[y == label].mean(axis=0) for label in (0, 1)])

    def through(point: _Array, X: _Array, y: _Array) -> Any:
        w = means(X, y)[1] - means(X, y)[0]
        return w, -w @ point

    def right(X: _Array, y: _Array) -> Any:
        return through(means(X, y).mean(axis=0), X, y)

    def standardize(rule: Any, X: _Array, y: _Array) -> Any:
        return _flat(rule) / np.linalg.norm(_flat(rule))

    def without_axis(X: _Array, y: _Array) -> Any:
        w, b = right(X.mean(axis=1, keepdims=True), y)
        return w[0], b

    return _check(
        function,
        right,
        [
            ([[0.0, 0.0], [2.0, 0.0], [3.0, 4.0]], [0, 0, 1]),
            *_samples("X", "y"),
        ],
        mistakes={
            "w needs an entry for each feature. Take each class's mean with "
            "axis=0: without it, NumPy averages all the columns together.":
                without_axis,
            "The intercept is missing. Choose b so that the midpoint of the "
            "means scores 0.":
                lambda X, y: (right(X, y)[0], 0),
            "The sign of b is flipped. Solve w · midpoint + b = 0 for b.":
                lambda X, y: through(-means(X, y).mean(axis=0), X, y),
            "Your boundary goes through the mean of all the points, which "
            "leans toward the larger class. Use the midpoint of the two "
            "means.":
                lambda X, y: through(X.mean(axis=0), X, y),
            "The midpoint is half the sum of the two means.":
                lambda X, y: through(means(X, y).sum(axis=0), X, y),
        },
        standardize=standardize,
    )


# Chapter 4


def mean_logistic_loss(function: _Function) -> bool:
    """Check ``mean_logistic_loss(X, y, w, b)``.

    It returns the mean of log(1 + exp(-m)) over the signed scores
    ``m = s * (X @ w + b)``. The result must stay finite and right for scores
    as large as ±1000.
    """

    def right(X: _Array, y: _Array, w: _Array, b: float) -> float:
        return np.logaddexp(0, -_signed_scores(X, y, w, b)).mean()

    return _check(
        function,
        right,
        [([[1.0], [2.0]], [1, 0], [1.0], -1.0), *_samples("X", "y", "w", "b")],
        edges={
            "At huge scores exp overflows and probabilities round to 0 or 1. "
            "np.logaddexp(0, t) computes log(1 + exp(t)) safely.":
                ([[-1.0], [1.0], [1.0]], [1, 0, 1], [1000.0], 0.0),
        },
        mistakes={
            _LABELS: _unsigned(right),
            "The sign in the exponent is flipped. A large positive m should "
            "cost almost nothing.":
                lambda X, y, w, b: right(X, 1 - y, w, b),
            "That is the sum of the losses. Return their mean.":
                lambda X, *a: len(X) * right(X, *a),
            "Use the natural logarithm, not base 2.":
                lambda *a: right(*a) / np.log(2),
        },
    )


# Chapter 5


def penalized_gradient(function: _Function) -> bool:
    """Check ``penalized_gradient(X, y, w, b, C)``.

    The objective is ½‖w‖² + C Σ log(1 + exp(-m)), summed over the signed
    scores ``m = s * (X @ w + b)``. The function returns a pair: the gradient
    with respect to ``w``, a vector, and the derivative with respect to ``b``,
    a number. The intercept is not penalized.
    """

    def right(X: _Array, y: _Array, w: _Array, b: float, C: float) -> Any:
        errors = 1 / (1 + np.exp(-(X @ w + b))) - y
        return w + C * errors @ X, C * errors.sum()

    def plus(pair: Any, for_w: Any, for_b: float) -> Any:
        return pair[0] + for_w, pair[1] + for_b

    return _check(
        function,
        right,
        [
            (
                [[1.0, 0.0], [0.0, 1.0], [2.0, -1.0]],
                [1, 0, 1],
                [1.0, 1.0],
                -1.0,
                2.0,
            ),
            *_samples("X", "y", "w", "b", "C"),
        ],
        mistakes={
            "The gradient of the penalty, w, is missing.":
                lambda X, y, w, b, C: plus(right(X, y, w, b, C), -w, 0),
            "The gradient of ½‖w‖² is w, not 2w.":
                lambda X, y, w, b, C: plus(right(X, y, w, b, C), w, 0),
            "The intercept is not penalized.":
                lambda X, y, w, b, C: plus(right(X, y, w, b, C), 0, b),
            "The sign of the loss's part is flipped: it has p - y, not y - p.":
                lambda X, y, w, b, C: right(X, y, w, b, -C),
            "The error p - y takes the 0/1 labels, not the signs.":
                lambda X, y, *a: right(X, 2 * y - 1, *a),
            _LABELS: lambda X, y, *a: right(X[y == 1], y[y == 1], *a),
            _NO_C: lambda X, y, w, b, C: right(X, y, w, b, 1),
            _MEAN: lambda X, y, w, b, C: right(X, y, w, b, C / len(y)),
        },
    )


# Chapter 6


def leave_one_out_error(function: _Function) -> bool:
    """Check ``leave_one_out_error(X, y, k)``.

    It returns the fraction of examples whose label differs from the majority
    among their ``k`` nearest *other* examples, by Euclidean distance. ``k`` is
    odd and less than the number of examples, and no distances tie.
    """

    def error(X: _Array, y: _Array, ranks: slice, norm: int = 2) -> float:
        distances = np.linalg.norm(X[:, None] - X, norm, axis=2)
        votes = y[distances.argsort(axis=1)[:, ranks]]
        return np.mean((votes.mean(axis=1) > 0.5) != y)

    def right(X: _Array, y: _Array, k: int) -> float:
        return error(X, y, slice(1, k + 1))

    return _check(
        function,
        right,
        [
            ([[0.0], [1.0], [3.0], [7.0]], [0, 0, 1, 1], 1),
            *[(*data, k) for data in _samples("X", "y") for k in (1, 3, 5)],
        ],
        mistakes={
            "Each example is voting for itself, at distance 0. Leave it out.":
                lambda X, y, k: error(X, y, slice(k)),
            "That is the accuracy. Return the fraction that is wrong.":
                lambda *a: 1 - right(*a),
            "That is the number of errors. Divide it by the number of "
            "examples.":
                lambda X, y, k: len(y) * right(X, y, k),
            "Only the nearest neighbor is voting. Let all k vote.":
                lambda X, y, k: right(X, y, 1),
            "Euclidean distance adds up squared differences, not absolute "
            "ones.":
                lambda X, y, k: error(X, y, slice(1, k + 1), norm=1),
        },
    )


# Chapter 7


def precision_recall(function: _Function) -> bool:
    """Check ``precision_recall(y, predicted)``.

    It returns the pair ``(precision, recall)``, with 1 as the positive class.
    Each argument holds at least one 1, so neither denominator is 0.
    """

    def right(y: _Array, predicted: _Array) -> Any:
        return y @ predicted / predicted.sum(), y @ predicted / y.sum()

    return _check(
        function,
        right,
        [([1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 0]), *_samples("y", "predicted")],
        edges={"With no true positive, both are 0.": ([1, 0, 0], [0, 1, 0])},
        mistakes={
            "You took 0 as the positive class, and it is 1.":
                lambda y, p: right(1 - y, 1 - p),
            "Count only the true positives in the numerators, not every right "
            "prediction.":
                lambda y, p: np.sum(y == p) / [p.sum(), y.sum()],
            _PERCENT: lambda y, p: 100 * np.array(right(y, p)),
        },
    )


def area_under_roc(function: _Function) -> bool:
    """Check ``area_under_roc(y, scores)``.

    It returns the fraction of pairs, one example of class 1 and one of class
    0, in which the example of class 1 has the higher score. A tie counts as
    half. Both classes are present.
    """

    def gaps(y: _Array, scores: _Array) -> _Array:
        return scores[y == 1, None] - scores[y == 0]

    def right(y: _Array, scores: _Array) -> float:
        return np.heaviside(gaps(y, scores), 0.5).mean()

    return _check(
        function,
        right,
        [([0, 1, 0, 1], [1.0, 2.0, 3.0, 4.0]), *_samples("y", "x")],
        edges={
            "A pair with equal scores counts as half.":
                ([0, 1, 0, 1, 1], [1.0, 1.0, 2.0, 2.0, 2.0]),
        },
        mistakes={
            "The comparison is flipped. Count the pairs in which class 1 "
            "scores higher.":
                lambda y, f: 1 - right(y, f),
            "That is a count of pairs. Divide it by the number of pairs.":
                lambda y, f: right(y, f) * gaps(y, f).size,
            "The number of pairs is the product of the two class sizes, not "
            "n².":
                lambda y, f: right(y, f) * gaps(y, f).size / len(y) ** 2,
        },
    )


# Chapter 8


def geometric_margin(function: _Function) -> bool:
    """Check ``geometric_margin(X, y, w, b)``.

    It returns the smallest signed distance ``s * (w @ x + b) / ‖w‖`` from an
    example to the boundary. This is negative if an example lies on the wrong
    side. ``w`` is not zero, and may have any length.
    """

    def distances(X: _Array, y: _Array, w: _Array, b: float) -> _Array:
        return _signed_scores(X, y, w, b) / np.linalg.norm(w)

    def right(X: _Array, y: _Array, w: _Array, b: float) -> float:
        return distances(X, y, w, b).min()

    return _check(
        function,
        right,
        [
            ([[0.0, 0.0], [2.0, 3.0], [4.0, 4.0]], [0, 1, 1], [3.0, 4.0], -8.0),
            *_samples("X", "y", "w", "b"),
        ],
        mistakes={
            _LABELS: _unsigned(right),
            "That is the smallest signed score. Divide it by ‖w‖ to get a "
            "distance.":
                lambda *a: _signed_scores(*a).min(),
            "Divide by ‖w‖, not by its square.":
                lambda X, y, w, b: right(X, y, w, b) / np.linalg.norm(w),
            "An example on the wrong side has a negative distance. Multiply "
            "by s instead of taking absolute values.":
                lambda *a: abs(distances(*a)).min(),
            "That is the width of the whole band. The margin is half of it.":
                lambda *a: 2 * right(*a),
            "The margin is 1/‖w‖ only when the smallest signed score is 1.":
                lambda X, y, w, b: 1 / np.linalg.norm(w),
        },
    )


# Chapter 9


def soft_margin_objective(function: _Function) -> bool:
    """Check ``soft_margin_objective(X, y, w, b, C)``.

    It returns ½‖w‖² + C Σ max(0, 1 - m), summed over the signed scores
    ``m = s * (X @ w + b)``. The intercept is not penalized.
    """

    def right(X: _Array, y: _Array, w: _Array, b: float, C: float) -> float:
        slack = np.maximum(0, 1 - _signed_scores(X, y, w, b))
        return w @ w / 2 + C * slack.sum()

    return _check(
        function,
        right,
        [
            ([[0.0], [1.25], [3.0]], [0, 1, 1], [2.0], -2.0, 3.0),
            *_samples("X", "y", "w", "b", "C"),
        ],
        mistakes={
            _LABELS: _unsigned(right),
            _NO_C: lambda X, y, w, b, C: right(X, y, w, b, 1),
            _MEAN: lambda X, y, w, b, C: right(X, y, w, b, C / len(y)),
            "The sign of m is flipped: the hinge is max(0, 1 - m).":
                lambda X, y, *a: right(X, 1 - y, *a),
            "The penalty is half of ‖w‖².":
                lambda X, y, w, *a: right(X, y, w, *a) + w @ w / 2,
            "The penalty ½‖w‖² is missing.":
                lambda X, y, w, *a: right(X, y, w, *a) - w @ w / 2,
            "The intercept is not penalized.":
                lambda X, y, w, b, C: right(X, y, w, b, C) + b**2 / 2,
            "Slack is never negative. Take np.maximum(0, 1 - m).":
                lambda X, y, w, b, C:
                    w @ w / 2 + C * np.sum(1 - _signed_scores(X, y, w, b)),
        },
    )


# Chapter 10


def _solved_problems() -> Iterator[_Arguments]:
    """Data built around its multipliers, so that they are exactly optimal."""
    signs = np.array([1, -1, 1, -1, 1, -1, 1])
    shares = np.array([1, 1, 0.25, 0.75, 0.5, 0, 0])  # Σ sα = 0
    m = np.array([-0.5, 0.25, 1, 1, 1, 2, 3.5])  # the KKT conditions
    for X, w, b, C in _samples("X", "w", "b", "C"):
        alpha = C * shares
        beta = signs * alpha
        # Σ βx = w needs ‖w‖² = Σ αm along w, and a sum of zero across it.
        unit = w / np.linalg.norm(w)
        across = X[:7] - np.outer(X[:7] @ unit, unit)
        across -= np.outer(beta, beta @ across) / (beta @ beta)
        along = (signs * m - b) / np.sqrt(alpha @ m)
        yield across + np.outer(along, unit), (signs + 1) // 2, alpha, C


def recover_line(function: _Function) -> bool:
    """Check ``recover_line(X, y, alpha, C)``.

    It returns ``(w, b)`` for the linear soft-margin SVM whose optimal
    multipliers are ``alpha``. At least one multiplier lies strictly between 0
    and ``C``. Those at a bound equal 0 or ``C`` exactly.
    """

    def line(X: _Array, y: _Array, alpha: _Array, rows: Any) -> Any:
        signs = 2 * y - 1
        w = (signs * alpha) @ X
        return w, np.mean((signs - X @ w)[rows])

    def right(X: _Array, y: _Array, alpha: _Array, C: float) -> Any:
        return line(X, y, alpha, (alpha > 0) & (alpha < C))

    bound = (
        "An example with α = C need not lie on a margin line. Find b from "
        "those with 0 < α < C"
    )
    X = [[2.0, 1.0], [3.0, 0.0], [3.0, 2.0], [0.0, 1.0]]
    return _check(
        function,
        right,
        [(X, [0, 1, 1, 0], [1.0, 0.5, 0.5, 0.0], 1.0), *_solved_problems()],
        mistakes={
            _LABELS: _unsigned(right),
            f"{bound}, not from all support vectors.":
                lambda X, y, a, C: line(X, y, a, a > 0),
            f"{bound}, not from the first or largest.":
                lambda X, y, a, C: line(X, y, a, a.argmax()),
            "An example with α = 0 need not lie on a margin line. Find b from "
            "those with 0 < α < C.":
                lambda X, y, a, C: line(X, y, a, a < C),
            "The sign of b is flipped. On a margin line, b = s - w · x.":
                lambda *a: (right(*a)[0], -right(*a)[1]),
            "The intercept is missing. On a margin line, w · x + b = s.":
                lambda *a: (right(*a)[0], 0),
        },
    )


# Chapter 11


def cut_points(function: _Function) -> bool:
    """Check ``cut_points(w, b)``.

    It returns the distinct real solutions of
    ``w[0] * x + w[1] * x**2 + b == 0`` in increasing order, as a list or array
    of length two, one or zero. A double root appears once. ``w[1]`` may be
    negative or 0, but the two weights are not both 0.
    """

    def right(w: _Array, b: float) -> _Array:
        roots = np.roots([w[1], w[0], b])
        return np.unique(roots[np.isreal(roots)].real)

    return _check(
        function,
        right,
        [
            ([-5.0, 1.0], 6.0),
            ([1.0, 2.0], -6.0),
            ([0.7, 0.3], -1.9),
            ([-4.5, 1.5], 0.0),
            ([3.0, 0.5], 1.0),
        ],
        edges={
            "When w[1] is negative the formula gives the larger root first. "
            "Sort the roots.":
                ([2.0, -1.0], 3.0),
            "This parabola never reaches 0, so return an empty list.":
                ([1.0, 1.0], 2.0),
            "This parabola just touches 0. Return that point once, in a list.":
                ([-2.0, 1.0], 1.0),
            "With w[1] = 0 the equation is linear. Return its one root in a "
            "list.":
                ([2.0, 0.0], -3.0),
        },
        mistakes={
            "The weights are swapped: w[0] multiplies x, and w[1] multiplies "
            "x².":
                lambda w, b: right(w[::-1], b),
            "Put the smaller root first.":
                lambda w, b: right(w, b)[::-1],
            "The sign is flipped: the quadratic formula starts with -w[0].":
                lambda w, b: -right(w, b)[::-1],
        },
    )


def quadratic_features(function: _Function) -> bool:
    """Check ``quadratic_features(X)``.

    ``X`` has two columns, x₁ and x₂. The function returns an array with the
    same number of rows and the five columns x₁, x₂, x₁², x₁x₂, x₂², in that
    order.
    """

    def right(X: _Array) -> _Array:
        x1, x2 = X.T
        return np.column_stack([x1, x2, x1**2, x1 * x2, x2**2])

    return _check(
        function,
        right,
        [
            ([[2.0, 3.0], [-1.0, 5.0], [0.0, 4.0]],),
            *[(X[:4, :2],) for (X,) in _samples("X")],
        ],
        edges={"One example still makes a table, of one row.": ([[2.0, 3.0]],)},
        mistakes={
            "Your table is transposed. np.column_stack keeps one example in "
            "each row.":
                lambda X: right(X).T,
            "The product x₁x₂ goes between the two squares.":
                lambda X: right(X)[:, [0, 1, 2, 4, 3]],
            "The product x₁x₂ is missing.":
                lambda X: right(X)[:, [0, 1, 2, 4]],
            "Keep x₁ and x₂ as the first two columns.":
                lambda X: right(X)[:, 2:],
            "Leave out the column of ones: the intercept does its job.":
                lambda X: np.insert(right(X), 0, 1, axis=1),
        },
    )


# Chapter 12


def rbf_score(function: _Function) -> bool:
    """Check ``rbf_score(x, support_vectors, beta, b, gamma)``.

    It returns the score of the single point ``x``, which is the number
    Σ βᵢ exp(-γ‖x - xᵢ‖²) + b. The xᵢ are the rows of ``support_vectors``, and
    ``beta`` holds their signed multipliers.
    """

    def right(
        x: _Array, support_vectors: _Array, beta: _Array, b: float, gamma: float
    ) -> float:
        squared = np.sum((support_vectors - x) ** 2, axis=1)
        return beta @ np.exp(-gamma * squared) + b

    return _check(
        function,
        right,
        [
            ([1.0, 0.0], [[1.0, 0.0], [1.0, 2.0]], [2.0, -2.0], 1.0, 0.25),
            *[
                (x, X, (2 * y - 1) * alpha, b, C / 10)
                for x, X, y, alpha, b, C in _samples(
                    "point", "X", "y", "weights", "b", "C"
                )
            ],
        ],
        mistakes={
            "The minus sign in the exponent is missing.":
                lambda x, S, beta, b, g: right(x, S, beta, b, -g),
            "Square the distance in the exponent.":
                lambda x, S, beta, b, g:
                    beta @ np.exp(-g * np.linalg.norm(S - x, axis=1)) + b,
            "γ is not the width: it multiplies the squared distance.":
                lambda x, S, beta, b, g: right(x, S, beta, b, 0.5 / g**2),
            "Add b once, after the sum.":
                lambda x, S, beta, b, g: right(x, S, beta, len(S) * b, g),
            "Return the score itself, not its sign.":
                lambda *a: np.sign(right(*a)),
            _MEAN: lambda x, S, beta, *a: right(x, S, beta / len(S), *a),
        },
    )


# Chapter 13


def disagreements(function: _Function) -> bool:
    """Check ``disagreements(y, first, second)``.

    ``first`` and ``second`` are two models' predicted labels. The function
    returns a pair of counts: the examples that only the first gets right, and
    those that only the second gets right.
    """

    def right(y: _Array, first: _Array, second: _Array) -> Any:
        differ = first != second
        return np.sum(differ & (first == y)), np.sum(differ & (second == y))

    return _check(
        function,
        right,
        [
            ([1, 0, 0, 1, 1], [1, 0, 1, 1, 0], [0, 1, 0, 1, 0]),
            *_samples("y", "predicted", "rival"),
        ],
        edges={"These two never disagree.": ([0, 1, 1], [0, 1, 0], [0, 1, 0])},
        mistakes={
            "Leave out the examples that both models get right.":
                lambda y, p, q: (np.sum(p == y), np.sum(q == y)),
            "Compare each prediction with y: predicting 1 is not the same as "
            "being right.":
                lambda y, p, q: right(np.ones(len(y)), p, q),
            "Return counts, not fractions.":
                lambda y, p, q: np.array(right(y, p, q)) / len(y),
        },
    )


# Chapter 14


def threshold_for_recall(function: _Function) -> bool:
    """Check ``threshold_for_recall(y, scores, target)``.

    It returns the largest threshold ``t`` for which the rule "predict 1 when
    ``score >= t``" has a recall of at least ``target``. The target is above 0
    and at most 1, class 1 is present, and scores may tie.
    """

    def reaching(y: _Array, scores: _Array, target: float) -> _Array:
        recalls = np.mean(scores[y == 1] >= scores[:, None], axis=1)
        return scores[recalls >= target]

    def right(y: _Array, scores: _Array, target: float) -> float:
        return reaching(y, scores, target).max()

    tiny = [0, 1, 1, 0, 1, 1], [1.0, 2.0, 4.0, 5.0, 7.0, 9.0]
    return _check(
        function,
        right,
        [
            (*tiny, 0.7),
            *[(*data, t) for data in _samples("y", "x") for t in (0.3, 0.9)],
        ],
        edges={
            "A recall equal to the target is enough, and a score equal to the "
            "threshold is predicted 1.":
                (*tiny, 0.5),
            "A recall of 1 needs the lowest score in class 1.":
                (*tiny, 1.0),
            "Examples with equal scores pass the threshold together.":
                ([1, 1, 0, 1], [3.0, 3.0, 3.0, 1.0], 0.25),
        },
        mistakes={
            "That is the smallest threshold that reaches the target. Return "
            "the largest.":
                lambda *a: reaching(*a).min(),
            "Recall counts only the examples of class 1.":
                lambda y, f, t: right(np.ones(len(y)), f, t),
            "You took 0 as the positive class, and it is 1.":
                lambda y, f, t: right(1 - y, f, t),
            "A quantile interpolates between scores. The threshold is one of "
            "the scores of class 1.":
                lambda y, f, t: np.quantile(f[y == 1], 1 - t),
        },
    )


def one_vs_rest(function: _Function) -> bool:
    """Check ``one_vs_rest(scores, classes)``.

    ``scores`` has a row for each example and a column for each class, and the
    array ``classes`` holds the columns' labels, which are integers in any
    order. The function returns, for each row, the label with the highest
    score. A row may have no positive score, or several, but has no tie for
    the highest.
    """

    def right(scores: _Array, classes: _Array) -> _Array:
        return classes[scores.argmax(axis=1)]

    return _check(
        function,
        right,
        [
            ([[-1.0, 2.0, -3.0], [0.5, -2.0, 1.0]], [3, 5, 8]),
            *[(X, [7, 2, 9, 4][: X.shape[1]]) for (X,) in _samples("X")],
        ],
        edges={
            "When every score is negative, the highest still wins.":
                ([[-3.0, -0.5, -2.0]], [3, 5, 8]),
        },
        mistakes={
            "Those are column numbers. Look up their labels in classes.":
                lambda f, c: f.argmax(axis=1),
            "You chose the lowest score, not the highest.":
                lambda f, c: right(-f, c),
            "Compare the scores themselves, not their absolute values.":
                lambda f, c: right(abs(f), c),
            "Several scores can be positive, or none. Choose the highest.":
                lambda f, c: right(f > 0, c),
        },
    )


# Chapter 15


def product_state(function: _Function) -> bool:
    """Check ``product_state(angles)``.

    Each angle, in radians, rotates one qubit from (1, 0) to
    (cos(angle / 2), sin(angle / 2)). The function returns the state of all the
    qubits, a vector of length ``2 ** len(angles)``: their Kronecker product,
    with the first qubit as the leftmost factor. There is at least one angle.
    """

    def qubits(angles: _Array) -> _Array:
        return np.column_stack([np.cos(angles / 2), np.sin(angles / 2)])

    def right(angles: _Array) -> _Array:
        return reduce(np.kron, qubits(angles))

    return _check(
        function,
        right,
        [([0.0, np.pi / 2],), *_samples("point")],
        edges={"One qubit alone has a state of length 2.": ([1.0],)},
        mistakes={
            "The rotation puts half the angle inside the cosine and the sine.":
                lambda a: right(2 * a),
            "The qubits are in reverse order. The first is the leftmost "
            "factor.":
                lambda a: right(a[::-1]),
            "The cosine and the sine are swapped.":
                lambda a: right(np.pi - a),
            "The sign of the sine is flipped.":
                lambda a: right(-a),
            "You put the qubits end to end. Combine them with np.kron.":
                lambda a: qubits(a).ravel(),
        },
    )
