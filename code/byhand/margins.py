"""The SVM's primal and dual problems, and the conditions that link them.

Throughout, ``X`` is (n, d), ``gram`` is (n, n), and ``signs`` (±1), ``alpha``
and ``scores`` are (n,). ``C = np.inf`` is the hard margin.
"""

from typing import NamedTuple

import numpy as np

from byhand.arrays import Matrix, Vector
from byhand.losses import hinge_loss


class KKTResiduals(NamedTuple):
    """How far each KKT condition is from holding. All are 0 at the answer."""

    balance: float
    """The size of Σᵢ sᵢαᵢ."""
    box: float
    """How far any α lies outside [0, C]."""
    inside: float
    """The most by which m < 1 for an example with α < C."""
    outside: float
    """The most by which m > 1 for an example with α > 0."""


def geometric_margin(X: Matrix, signs: Vector, w: Vector, b: float) -> float:
    """The distance from the boundary to the nearest example.

    It is negative if some example is on the wrong side.
    """
    signed_scores = signs * (X @ w + b)
    return float(signed_scores.min() / np.linalg.norm(w))


def slacks(X: Matrix, signs: Vector, w: Vector, b: float) -> Vector:
    """The least slack ξᵢ ≥ 0 with sᵢ(w·xᵢ + b) ≥ 1 - ξᵢ, for each example."""
    return hinge_loss(signs * (X @ w + b))


def slack_cost(slack: Vector, C: float) -> float:
    """C Σᵢ ξᵢ. A hard margin forbids any slack beyond a rounding error."""
    if np.isinf(C):
        return 0.0 if slack.max() <= 1e-8 else np.inf
    return float(C * slack.sum())


def primal_objective(
    X: Matrix, signs: Vector, w: Vector, b: float, C: float
) -> float:
    """J(w, b) = ½‖w‖² + C Σᵢ ξᵢ, which the SVM minimizes."""
    slack = slacks(X, signs, w, b)
    return float(w @ w / 2 + slack_cost(slack, C))


def dual_objective(gram: Matrix, signs: Vector, alpha: Vector) -> float:
    """D(α) = Σᵢ αᵢ - ½ Σᵢ Σⱼ βᵢ βⱼ K(xᵢ, xⱼ), with βᵢ = sᵢαᵢ."""
    beta = signs * alpha
    return float(alpha.sum() - beta @ gram @ beta / 2)


def recover_weights(X: Matrix, signs: Vector, alpha: Vector) -> Vector:
    """w = Σᵢ αᵢ sᵢ xᵢ, of shape (d,)."""
    return (signs * alpha) @ X


def intercept_interval(
    scores: Vector, signs: Vector, alpha: Vector, C: float
) -> tuple[float, float]:
    """The lowest and the highest b that the KKT conditions allow.

    ``scores`` leaves out b: it is ``X @ w``, or ``gram @ beta``. Any α
    strictly between 0 and C makes the ends meet. Until α is optimal, they
    cross.
    """
    # With b equal to its residual, an example sits on its margin line.
    residuals = signs - scores
    is_floor = np.where(signs > 0, alpha < C, alpha > 0)
    is_ceiling = np.where(signs > 0, alpha > 0, alpha < C)
    lowest = residuals[is_floor].max()
    highest = residuals[is_ceiling].min()
    return float(lowest), float(highest)


def recover_intercept(
    scores: Vector, signs: Vector, alpha: Vector, C: float
) -> float:
    """The midpoint of :func:`intercept_interval`."""
    lowest, highest = intercept_interval(scores, signs, alpha, C)
    return (lowest + highest) / 2


def duality_gap(gram: Matrix, signs: Vector, alpha: Vector, C: float) -> float:
    """J - D, for a feasible α and the w and b recovered from it.

    Neither objective is farther than this from its optimum.
    """
    beta = signs * alpha
    scores = gram @ beta
    b = recover_intercept(scores, signs, alpha, C)
    slack = hinge_loss(signs * (scores + b))
    primal = beta @ scores / 2 + slack_cost(slack, C)
    return float(primal - dual_objective(gram, signs, alpha))


def kkt_residuals(
    scores: Vector, signs: Vector, alpha: Vector, C: float
) -> KKTResiduals:
    """Measure the KKT conditions, given ``scores`` f(xᵢ) that include b."""
    signed_scores = signs * scores
    return KKTResiduals(
        balance=float(abs(signs @ alpha)),
        box=float(max(0, -alpha.min(), alpha.max() - C)),
        inside=float((1 - signed_scores[alpha < C]).max(initial=0)),
        outside=float((signed_scores[alpha > 0] - 1).max(initial=0)),
    )


def saturating_cost(n: int, radius_squared: float) -> float:
    """A C so small that every α of the smaller class is at C.

    It holds for n examples within the given radius, whose scores then
    differ by less than 2. For any smaller C, w and α shrink in proportion.
    Solvers use this, since tiny scores would be lost beside b = ±1.
    """
    return 1 / (n * radius_squared) if radius_squared > 0 else 1.0
