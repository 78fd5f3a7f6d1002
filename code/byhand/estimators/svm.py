"""The support vector machine as a scikit-learn estimator."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags

from byhand import kernels
from byhand.arrays import Matrix, Vector
from byhand.estimators._base import (
    BinaryClassifier,
    check_integer,
    check_positive,
    encode_binary_labels,
    query_data,
    training_data,
)
from byhand.estimators._threads import one_blas_thread
from byhand.kernel_svm import fit_kernel_svm
from byhand.kernels import Kernel
from byhand.linear_svm import fit_linear_svm
from byhand.polynomial_map import needs_features, polynomial_features

KERNELS = ("linear", "poly", "rbf", "precomputed")


class SVM(BinaryClassifier):
    """A support vector machine for two classes.

    It minimizes ½‖w‖² + C Σᵢ ξᵢ. Where b is not unique, it takes the
    midpoint of b's interval. A score of exactly 0 predicts the second
    class. Both rules are those of scikit-learn's ``SVC``.

    :param C: The cost of slack. With the linear kernel, ``np.inf`` asks for
        a hard margin, and classes that are not separable are an error.
    :param kernel: ``"linear"``, ``"poly"``, ``"rbf"``, ``"precomputed"``, or
        a function from two sets of points to their matrix of kernel values.
    :param gamma: γ of the polynomial and RBF kernels. ``"scale"`` is
        1 / (d × the variance of all the entries of X).
    :param degree: The degree of the polynomial kernel.
    :param coef0: The constant c₀ of the polynomial kernel.
    :ivar classes_: The two labels, sorted. The second has sign +1.
    :ivar support_: The rows of the m support vectors, first class first.
    :ivar support_vectors_: Those rows of X; empty for a precomputed kernel.
    :ivar n_support_: How many support vectors each class has.
    :ivar dual_coef_: Their signed multipliers β, of shape (1, m).
    :ivar coef_: w, of shape (1, d), for the linear kernel only.
    :ivar intercept_: b, of shape (1,).
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n, d), or to a precomputed (n, n) Gram matrix."""
        self._check_settings()
        X, labels = training_data(self, X, y)
        self.classes_, y = encode_binary_labels(labels)
        signs = 2 * y - 1
        with one_blas_thread():
            alpha, b = self._solve(X, signs, float(self.C))
        by_class = [np.flatnonzero(signs * alpha * s > 0) for s in (-1, 1)]
        self.support_ = np.concatenate(by_class).astype(np.int32)
        self.n_support_ = np.array(list(map(len, by_class)), dtype=np.int32)
        self.support_vectors_ = (
            np.empty((0, 0))
            if self.kernel == "precomputed"
            else X[self.support_]
        )
        self.dual_coef_ = (signs * alpha)[None, self.support_]
        self.intercept_ = np.array([b])
        return self

    @property
    def coef_(self) -> Matrix:
        """The weights w, of shape (1, d), after a fit with a linear kernel."""
        if getattr(self, "_features", None) is not np.asarray:
            raise AttributeError("coef_ needs a fit with kernel='linear'.")
        return self._w[None, :]

    def decision_function(self, X: ArrayLike) -> Vector:
        """The score f(x) of each row, positive for the second class."""
        X = query_data(self, X)
        beta, b = self.dual_coef_[0], self.intercept_[0]
        if self._features is not None:
            parts = np.array_split(X, len(X) * len(self._w) // 10**7 + 1)
            return np.hstack([self._features(x) @ self._w for x in parts]) + b
        if self.kernel == "precomputed":
            return X[:, self.support_] @ beta + b
        with one_blas_thread():
            return kernels.kernel_scores(
                self._kernel, X, self.support_vectors_, beta, b
            )

    def predict(self, X: ArrayLike) -> Vector:
        """The label of each row."""
        is_second = self.decision_function(X) >= 0
        return self.classes_[is_second.astype(int)]

    def _check_settings(self) -> None:
        is_named = isinstance(self.kernel, str) and self.kernel in KERNELS
        if not (is_named or callable(self.kernel)):
            raise ValueError(
                f"kernel must be one of {KERNELS} or a function, "
                f"not {self.kernel!r}."
            )
        check_positive("C", self.C, infinite=True)
        if np.isinf(float(self.C)) and self.kernel != "linear":
            raise ValueError(
                "C=np.inf, the hard margin, needs kernel='linear'. "
                "With another kernel, use a large finite C such as 1e6."
            )
        if not (isinstance(self.gamma, str) and self.gamma == "scale"):
            check_positive("gamma, unless it is 'scale',", self.gamma)
        check_integer("degree", self.degree, least=0)
        if not (isinstance(self.coef0, Real) and np.isfinite(self.coef0)):
            raise ValueError(
                f"coef0 must be a finite number, not {self.coef0!r}."
            )

    def _solve(
        self, X: Matrix, signs: Vector, C: float
    ) -> tuple[Vector, float]:
        self._features = self._make_features(X, C)
        if self._features is not None:
            self._w, b, alpha = fit_linear_svm(self._features(X), signs, C)
        elif self.kernel == "precomputed":
            _check_gram(X)
            rows = np.arange(len(X))
            alpha, b = fit_kernel_svm(partial(_look_up, X), rows, signs, C)
        else:
            self._kernel = self._make_kernel(X)
            alpha, b = fit_kernel_svm(self._kernel, X, signs, C)
        return alpha, b

    def _gamma(self, X: Matrix) -> float:
        if self.gamma == "scale":
            return kernels.scale_gamma(X)
        return float(self.gamma)

    def _make_features(
        self, X: Matrix, C: float
    ) -> Callable[[Matrix], Matrix] | None:
        """The kernel's feature map, if the fit is better made through that."""
        if self.kernel == "linear":
            return np.asarray
        if self.kernel == "poly":
            settings = (self.degree, self._gamma(X), float(self.coef0))
            if needs_features(X, C, *settings):
                return partial(polynomial_features, *settings)
        return None

    def _make_kernel(self, X: Matrix) -> Kernel:
        if callable(self.kernel):
            kernel = partial(_call_checked, self.kernel)
            sample = X[:: len(X) // 100 + 1]
            _check_gram(kernel(sample, sample))
            return kernel
        gamma = self._gamma(X)
        if self.kernel == "rbf":
            return partial(kernels.rbf_kernel, gamma=gamma)
        return partial(
            kernels.polynomial_kernel,
            degree=self.degree,
            gamma=gamma,
            coef0=self.coef0,
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # Cross-validation must then split the columns as well as the rows.
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags


def _check_gram(gram: Matrix) -> None:
    if gram.shape[0] != gram.shape[1]:
        raise ValueError(
            f"A precomputed kernel must be a square matrix, not {gram.shape}."
        )
    stride = len(gram) // 1000 + 1  # a sample spares copies of a large matrix
    if not kernels.is_symmetric(gram[::stride, ::stride]):
        raise ValueError("The kernel must be symmetric: K(x, z) = K(z, x).")


def _look_up(gram: Matrix, rows: Vector, columns: Vector) -> Matrix:
    """A precomputed kernel, as a function of row numbers."""
    return gram[np.ix_(rows, columns)]


def _call_checked(kernel: Kernel, X: Matrix, Z: Matrix) -> Matrix:
    values = np.asarray(kernel(X, Z), dtype=float)
    if values.shape != (len(X), len(Z)):
        raise ValueError(
            f"The kernel must return a matrix of shape {(len(X), len(Z))}, "
            f"one value for each pair of rows, not {values.shape}."
        )
    if not np.isfinite(values).all():
        raise ValueError("The kernel returned NaN or infinity.")
    return values
