"""Logistic regression: its loss, its objective, and the fit.

Throughout, X has shape (n, d), y holds n labels that are 0 or 1, and
``theta`` holds the d weights w followed by the intercept b.
"""

from collections.abc import Callable

import numpy as np

from byhand.arrays import Matrix, Vector, sum_of_squares, with_ones
from byhand.centering import row_blocks
from byhand.logistic_solver import best_theta
from byhand.losses import logistic_loss, sigmoid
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
    theta = best_theta(Problem(X, y, C))
    return theta[:-1], float(theta[-1])


class Problem:
    """Data and a C, with J and its derivatives as functions of θ alone."""

    def __init__(self, X: Matrix, y: Vector, C: float) -> None:
        self.X, self.y, self.C = X, y, C
        self.weight = 1.0 if np.isinf(C) else C  # of the loss, in J
        self.sum_of_squares = sum_of_squares(X)
        self.objective = self._summed(objective, total_loss, X, y)
        self.gradient = self._summed(gradient, loss_gradient, X, y)
        self.hessian = self._summed(hessian, loss_hessian, X)

    def scores(self, theta: Vector) -> Vector:
        """The score of each row."""
        return linear_scores(theta, self.X)

    def errors(self, scores: Vector) -> Vector:
        """Each row's p - y."""
        return p_minus_y(scores, self.y)

    def _summed(
        self, whole: Callable, loss: Callable, *data: np.ndarray
    ) -> Callable:
        # Going through the rows in blocks saves both time and memory.
        blocks = [[A[rows] for A in data] for rows in row_blocks(self.X)]
        C = self.C
        if np.isinf(C):
            return lambda theta: sum(loss(theta, *block) for block in blocks)
        first, *rest = blocks  # the penalty counts once, with the first
        return lambda theta: (
            whole(theta, *first, C)
            + C * sum(loss(theta, *block) for block in rest)
        )
