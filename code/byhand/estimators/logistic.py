"""The logistic regression estimator."""

from contextlib import nullcontext
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from byhand.arrays import Matrix, Vector
from byhand.estimators._base import (
    BinaryClassifier,
    check_positive,
    encode_binary_labels,
    query_data,
    training_data,
)
from byhand.estimators._threads import one_blas_thread
from byhand.logistic import fit_logistic
from byhand.losses import sigmoid


class Logistic(BinaryClassifier):
    """Logistic regression for two classes: minimize ½‖w‖² + C Σ loss.

    :param C: the weight of the loss, so a larger C means less penalty.
        ``np.inf`` gives maximum likelihood, or a ``ValueError`` if the classes
        are separable and no such fit exists.
    :ivar classes\\_: the two labels, sorted. The second is the positive class.
    :ivar coef\\_: the weights w, of shape (1, d).
    :ivar intercept\\_: the intercept b, of shape (1,).
    """

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X, of shape (n, d), and the labels y, of shape (n,)."""
        check_positive("C", self.C, infinite=True)
        X, labels = training_data(self, X, y)
        classes, y = encode_binary_labels(labels)
        # With few features the products are small, and several threads would
        # mostly wait for each other, above all on a busy machine.
        with one_blas_thread() if X.shape[1] < 100 else nullcontext():
            w, b = fit_logistic(X, y, float(self.C))
        self.classes_ = classes
        self.coef_ = np.array([w])
        self.intercept_ = np.array([b])
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        """The score, w · x + b, of each row."""
        return query_data(self, X) @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The probability of each class, in the order of ``classes_``."""
        scores = self.decision_function(X)
        return np.column_stack([sigmoid(-scores), sigmoid(scores)])

    def predict(self, X: ArrayLike) -> Vector:
        """The likelier class. A score of exactly 0 gives the first."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]
