"""The least-squares estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import assert_all_finite

from byhand.arrays import Vector
from byhand.estimators._base import query_data, training_data
from byhand.least_squares import fit_least_squares


class LeastSquares(RegressorMixin, BaseEstimator):
    """Linear regression: minimize ½‖y - Xw - b‖².

    If many w fit equally well, the shortest is chosen.

    :param fit_intercept: whether to fit b. If not, b is 0.
    :ivar coef\\_: the weights w, of shape (d,).
    :ivar intercept\\_: the intercept b, a number.
    """

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X, of shape (n, d), and the targets y, of shape (n,)."""
        if not isinstance(self.fit_intercept, bool | np.bool_):
            raise ValueError(
                "fit_intercept must be True or False, "
                f"not {self.fit_intercept!r}."
            )
        X, targets = training_data(self, X, y)
        # A None among the targets turns into NaN only on conversion.
        y = np.asarray(targets, dtype=float)
        assert_all_finite(y, input_name="y")
        with np.errstate(over="ignore", invalid="ignore"):
            w, b = fit_least_squares(X, y, self.fit_intercept)
        if not np.isfinite(b):
            raise ValueError("The weights overflow. Scale the features or y.")
        self.coef_, self.intercept_ = w, b
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The predicted target, w · x + b, of each row."""
        return query_data(self, X) @ self.coef_ + self.intercept_
