"""Logistic regression: its loss, its objective, and the fit.

Throughout, X has shape (n, d), y holds n labels that are 0 or 1, and
``theta`` holds the d weights w followed by the intercept b.
"""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from byhand.arrays import Matrix, Vector, with_ones
from byhand.centering import row_blocks
from byhand.conditioning import better_coordinates, is_well_conditioned
from byhand.descent import newton, newton_step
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
    signs = 2.0 * y - 1
    return -signs * sigmoid(-signs * scores)


def loss_hessian(theta: Vector, X: Matrix) -> Matrix:
    """Σ pᵢ(1 - pᵢ)(xᵢ, 1)(xᵢ, 1)ᵀ, the Hessian of the total loss."""
    scores = linear_scores(theta, X)
    curvatures = sigmoid(scores) * sigmoid(-scores)  # p (1 - p)
    rows = with_ones(X)
    return (rows.T * curvatures) @ rows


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
    theta = good_start(X, y, C)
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
    if np.isinf(C):
        J = partial(total_loss, X=X, y=y)
        dJ = partial(loss_gradient, X=X, y=y)
    else:
        J = partial(objective, X=X, y=y, C=C)
        dJ = partial(gradient, X=X, y=y, C=C)
    H = partial(hessian_in_blocks, X=X, C=C)
    return J, dJ, reusing(H, X) if X.size > 10_000 else H


def hessian_in_blocks(theta: Vector, X: Matrix, C: float) -> Matrix:
    """The Hessian, summed over blocks of rows to save time and memory."""
    first, *rest = (X[rows] for rows in row_blocks(X))
    total = sum(loss_hessian(theta, block) for block in rest)
    if np.isinf(C):
        return loss_hessian(theta, first) + total
    return hessian(theta, first, C) + C * total  # the penalty counts once


def good_start(X: Matrix, y: Vector, C: float) -> Vector:
    """The best θ that has w = 0, unless a sample of the rows gives a better.

    Fit the sample roughly, then take one step with the gradient of all the
    rows and the Hessian of the sample.
    """
    log_odds = np.log(y.sum() / (len(y) - y.sum()))
    flat = np.append(np.zeros(X.shape[1]), log_odds)
    if not is_tall(X):
        return flat
    rows = sample_rows(len(X))
    X_sample, y_sample = X[rows], y[rows]
    has_one_class = y_sample.min() == y_sample.max()
    if has_one_class or (np.isinf(C) and is_separable(X_sample, y_sample)):
        return flat
    weight = len(X) / len(rows)  # how many rows each sampled row stands for
    sample = X_sample, y_sample, C * weight
    J, dJ, H = objective_and_derivatives(*sample)
    theta = newton(J, dJ, H, good_start(*sample), tolerance=0.01)[-1]
    sample_hessian = weight * H(theta) if np.isinf(C) else H(theta)
    J, dJ, _ = objective_and_derivatives(X, y, C)
    return min(flat, theta + newton_step(dJ(theta), sample_hessian), key=J)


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
