"""Judging classifiers: counts, curves, intervals, folds and a test."""

from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.stats import binom

from byhand.arrays import Matrix, Vector


def confusion_counts(y: Vector, predicted: Vector) -> Matrix:
    """The counts, with a row for each truth and a column for each answer."""
    # Refuse any label other than 0 or 1.
    y, predicted = _zeros_and_ones(y), _zeros_and_ones(predicted)
    counts = np.zeros((2, 2), dtype=int)
    for truth, answer in zip(y, predicted, strict=True):
        counts[truth, answer] += 1
    return counts


def roc_points(y: Vector, scores: Vector) -> tuple[Vector, Vector]:
    """False positive rates and recalls, as the threshold falls."""
    y = _zeros_and_ones(y)
    if y.all() or not y.any() or np.isnan(scores).any():
        raise ValueError("A ROC curve needs both classes, and no NaN score.")
    # Rank 0 is the highest score. Equal scores share a rank.
    distinct, ascending = np.unique(scores, return_inverse=True)
    rank = len(distinct) - 1 - ascending
    true_positives = np.cumsum(np.bincount(rank, weights=y))
    false_positives = np.cumsum(np.bincount(rank, weights=1 - y))
    recalls = true_positives / np.sum(y == 1)
    false_positive_rates = false_positives / np.sum(y == 0)
    # Above the highest score, nothing is called positive.
    return np.append(0, false_positive_rates), np.append(0, recalls)


def exact_interval(right: int, n: int) -> tuple[float, float]:
    """The exact 95% interval for an accuracy, from the number right in n."""
    if right not in range(n + 1):
        raise ValueError(f"Expected a count from 0 to {n}, not {right}.")

    def at_most(count: int, accuracy: float) -> float:
        return float(binom.cdf(count, n, accuracy))

    low, high = 0.0, 1.0
    if right > 0:
        low = brentq(lambda a: 1 - at_most(right - 1, a) - 0.025, 0, 1)
    if right < n:
        high = brentq(lambda a: at_most(right, a) - 0.025, 0, 1)
    return low, high


def folds(n: int, n_folds: int, seed: int = 0) -> list[tuple[Vector, Vector]]:
    """For each fold of n shuffled rows: the rows to fit, and those held out."""
    if not 2 <= n_folds <= n:
        raise ValueError(f"Expected 2 to {n} folds, not {n_folds}.")
    shuffled = np.random.default_rng(seed).permutation(n)
    return [
        (np.setdiff1d(shuffled, held_out), held_out)
        for held_out in np.array_split(shuffled, n_folds)
    ]


def fold_accuracies(
    model: Any, X: Matrix, y: Vector, n_folds: int = 5
) -> Vector:
    """The accuracy on each fold, after fitting the model anew to the others."""
    accuracies = []
    for fitting, held_out in folds(len(y), n_folds):
        model.fit(X[fitting], y[fitting])
        accuracies.append(np.mean(model.predict(X[held_out]) == y[held_out]))
    return np.array(accuracies)


def mcnemar(only_first: int, only_second: int) -> float:
    """McNemar's exact p-value, from how often each model alone is right."""
    if any(count < 0 or count % 1 for count in (only_first, only_second)):
        raise ValueError("Expected two counts: whole numbers, 0 or more.")
    disagreements = only_first + only_second
    # The chance that a fair coin gives one model so few wins, or fewer.
    tail = binom.cdf(min(only_first, only_second), disagreements, 0.5)
    # In a draw the two tails overlap, and together cover every outcome.
    return min(1.0, 2 * float(tail))


def _zeros_and_ones(labels: Vector) -> Vector:
    if np.ndim(labels) != 1 or not np.isin(labels, (0, 1)).all():
        raise ValueError("Expected a vector of labels that are 0 or 1.")
    return np.asarray(labels, dtype=int)
