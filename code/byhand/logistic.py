"""Logistic regression: its loss, its objective, and the fit.

Throughout, X has shape (n, d), y holds n labels that are 0 or 1, and
``theta`` holds the d weights w followed by the intercept b.
"""

import warnings
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector, with_ones
from byhand.centering import row_blocks
from byhand.conditioning import better_coordinates, is_well_conditioned
from byhand.descent import newton, quasi_newton
from byhand.losses import logistic_loss, sigmoid
from byhand.sampling import is_tall, sample_rows
from byhand.separability import is_separable


def linear_scores(theta: Vector, X: Matrix) -> Vector:
    """The score w · x + b of each row."""
    w, b = theta[:-1], theta[-1]
    return X @ w + b


def total_loss(theta: Vector, X: Matrix, y: Vector) -> float:
    """Σ log(1 + exp(-mᵢ)), the logistic loss summed over the examples."""
    signs = 2.0 * y - 1
    signed_scores = signs * linear_scores(theta, X)
    return float(logistic_loss(signed_scores).sum())


def loss_gradient(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """Σ (pᵢ - yᵢ)(xᵢ, 1), the gradient of the total loss."""
    scores = linear_scores(theta, X)
    errors = p_minus_y(scores, y)
    return np.append(errors @ X, errors.sum())


def p_minus_y(scores: Vector, y: Vector) -> Vector:
    """σ(score) - y, in a form that keeps its digits when σ is close to 1."""
    flips = 1 - 2.0 * y
    return flips * sigmoid(flips * scores)


def loss_hessian(theta: Vector, X: Matrix) -> Matrix:
    """Σ pᵢ(1 - pᵢ)(xᵢ, 1)(xᵢ, 1)ᵀ, the Hessian of the total loss."""
    scores = linear_scores(theta, X)
    curvatures = sigmoid(scores) * sigmoid(-scores)  # p (1 - p)
    rows = with_ones(X)
    rows *= np.sqrt(curvatures)[:, None]
    return rows.T @ rows


def objective(theta: Vector, X: Matrix, y: Vector, C: float) -> float:
    """J = ½‖w‖² + C Σ loss, for a finite C. The intercept is not penalized."""
    w = theta[:-1]
    return float(w @ w / 2 + C * total_loss(theta, X, y))


def gradient(theta: Vector, X: Matrix, y: Vector, C: float) -> Vector:
    """The gradient of J, of shape (d + 1,)."""
    w = theta[:-1]
    return np.append(w, 0) + C * loss_gradient(theta, X, y)


def hessian(theta: Vector, X: Matrix, C: float) -> Matrix:
    """The Hessian of J, of shape (d + 1, d + 1)."""
    w = theta[:-1]
    return np.diag(np.append(np.ones_like(w), 0)) + C * loss_hessian(theta, X)


def fit_logistic(X: Matrix, y: Vector, C: float = 1.0) -> tuple[Vector, float]:
    """Find the w and b that minimize ½‖w‖² + C Σ loss.

    ``C=np.inf`` minimizes the loss alone, which is maximum likelihood. If many
    w then fit equally well, return the shortest.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if np.isinf(C) and is_separable(X, y):
        raise ValueError(
            "The classes are separable, so the weights would grow forever: "
            "no maximum-likelihood fit exists. Use a finite C."
        )
    if is_well_conditioned(X, C):
        theta = minimize(X, y, C)
        return theta[:-1], float(theta[-1])
    origin, axes, new_C = better_coordinates(X, C)
    theta = minimize((X - origin) @ axes, y, new_C)
    w = axes @ theta[:-1]
    return w, float(theta[-1] - w @ origin)


def minimize(X: Matrix, y: Vector, C: float) -> Vector:
    """The best θ, by Newton's method."""
    J, dJ, H = objective_and_derivatives(X, y, C)
    theta = quasi_newton(J, dJ, *good_start(J, H, X, y, C), tolerance=1e-5)
    if X.size > 10_000:
        H = reusing(H, X)
    for _ in range(200):
        *_, before, theta = newton(J, dJ, H, theta)
        if has_settled(before, theta, X):
            return theta
    message = "The scores did not settle. Try a smaller C, or remove outliers."
    warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return theta


def has_settled(before: Vector, after: Vector, X: Matrix) -> bool:
    """Whether a step left every score almost as it was.

    With a huge C or a wild outlier, J can look flat while a few scores still
    have far to go.
    """
    moves = abs(linear_scores(after - before, X))
    moved = moves > 1e-5
    return all(moves[moved] < 1e-6 * abs(linear_scores(after, X[moved])))


def objective_and_derivatives(
    X: Matrix, y: Vector, C: float
) -> tuple[Callable, Callable, Callable]:
    """The objective, its gradient and its Hessian, as functions of θ alone."""

    def summed(whole: Callable, loss: Callable, *data: np.ndarray) -> Callable:
        # Going through the rows in blocks saves both time and memory.
        blocks = [[A[rows] for A in data] for rows in row_blocks(X)]
        if np.isinf(C):
            return lambda theta: sum(loss(theta, *block) for block in blocks)
        first, *rest = blocks  # the penalty counts once, with the first
        return lambda theta: (
            whole(theta, *first, C)
            + C * sum(loss(theta, *block) for block in rest)
        )

    J = remembering(summed(objective, total_loss, X, y))
    dJ = summed(gradient, loss_gradient, X, y)
    return J, dJ, summed(hessian, loss_hessian, X)


def good_start(
    J: Callable, H: Callable, X: Matrix, y: Vector, C: float
) -> tuple[Vector, Matrix]:
    """A θ to start from, and roughly the Hessian there.

    It is the best θ that has w = 0, unless there are many rows and the fit to
    a sample of them is better. The sample then gives the Hessian too.
    """
    log_odds = np.log(y.sum() / (len(y) - y.sum()))
    flat = np.append(np.zeros(X.shape[1]), log_odds)
    if not is_tall(X):
        return flat, H(flat)
    rows = sample_rows(len(X))
    X_sample, y_sample = X.take(rows, axis=0), y[rows]
    has_one_class = y_sample.min() == y_sample.max()
    if has_one_class or (np.isinf(C) and is_separable(X_sample, y_sample)):
        return flat, H(flat)
    weight = len(X) / len(rows)  # how many rows each sampled row stands for
    sample = X_sample, y_sample, C * weight
    sample_J, sample_dJ, sample_H = objective_and_derivatives(*sample)
    start = good_start(sample_J, sample_H, *sample)
    theta = quasi_newton(sample_J, sample_dJ, *start, tolerance=0.01)
    theta = min(flat, theta, key=J)
    return theta, sample_H(theta) * (weight if np.isinf(C) else 1)


def remembering(J: Callable[[Vector], float]) -> Callable[[Vector], float]:
    """Wrap J, so that asking again about a recent θ costs nothing."""
    cached = lru_cache(4)(lambda key: J(np.frombuffer(key)))
    return lambda theta: cached(theta.tobytes())


def reusing(
    hessian: Callable[[Vector], Matrix], X: Matrix
) -> Callable[[Vector], Matrix]:
    """Wrap ``hessian`` to give its last result until some score has moved.

    The Hessian is the costly part of a step. While no score moves by more
    than 0.1, no curvature p (1 - p) changes by more than about a tenth.
    """
    last: list[np.ndarray] = []

    def reused(theta: Vector) -> Matrix:
        if not last or abs(linear_scores(theta - last[0], X)).max() > 0.1:
            last[:] = theta, hessian(theta)
        return last[1]

    return reused
