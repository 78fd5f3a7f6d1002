"""What the estimators share: checks of data and settings, and labels."""

from numbers import Integral, Real
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from byhand.arrays import Matrix, Vector, sum_of_squares


def check_positive(name: str, value: Any, *, infinite: bool = False) -> None:
    """Require a number above 0, and a finite one unless ``infinite``."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and value > 0 and (infinite or value < np.inf)):
        kind = "number or np.inf" if infinite else "finite number"
        raise ValueError(f"{name} must be a positive {kind}, not {value!r}.")


def check_integer(name: str, value: Any, *, least: int = 1) -> None:
    """Require a whole number of at least ``least``."""
    is_integer = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_integer and value >= least):
        raise ValueError(
            f"{name} must be an integer of at least {least}, not {value!r}."
        )


def training_data(
    model: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Matrix, Vector]:
    """Check what ``fit`` was given, and note the columns on the model.

    The float64 X that comes back may be the caller's own: never write to it.
    """
    # The full check can take a fifth of a quick fit, and would change nothing.
    skip = (
        is_plain(X, 2, [float])
        and is_plain(y, 1, [float, int, bool])
        and len(X) == len(y)
    )
    return validate_data(model, X, y, dtype=np.float64, skip_check_array=skip)


def is_plain(A: Any, ndim: int, dtypes: list[type]) -> TypeGuard[np.ndarray]:
    """Whether A is a finite array of this shape and type."""
    return (
        type(A) is np.ndarray
        and A.dtype in dtypes
        and A.ndim == ndim
        and A.size > 0
        and A.flags.forc  # in one piece, so that summing makes no copy
        and bool(np.isfinite(sum_of_squares(A)))
    )


def query_data(model: BaseEstimator, X: ArrayLike) -> Matrix:
    """Check that the model is fitted and that X has the columns it knows."""
    check_is_fitted(model)
    return validate_data(model, X, dtype=np.float64, reset=False)


def find_classes(labels: Vector) -> Vector:
    """Return the distinct labels, sorted. There must be at least two."""
    try:
        # Asking for counts makes NumPy sort, which is quicker than hashing.
        classes, _ = np.unique(labels, return_counts=True)
    except TypeError as error:
        raise ValueError(
            f"y has missing labels, or a mix of types: {error}."
        ) from None
    # Integers and booleans are always fine, and asking about them is slow.
    if classes.dtype.kind not in "iub":
        kind = type_of_target(classes, input_name="y")
        if kind not in ("binary", "multiclass"):
            raise ValueError(
                f"Unknown label type: {kind}. "
                "Labels must be whole numbers, booleans or strings."
            )
    if len(classes) == 1:
        raise ValueError(
            f"y has only one class, {classes.tolist()[0]!r}; "
            "a boundary needs two."
        )
    return classes


def encode_binary_labels(labels: Vector) -> tuple[Vector, Vector]:
    """Return the two sorted classes, and y: 0.0 for the first, else 1.0."""
    classes = find_classes(labels)
    if len(classes) > 2:
        raise ValueError(
            "Only binary classification is supported. "
            f"y has {len(classes)} classes; wrap the model in "
            "OneVsRestClassifier or OneVsOneClassifier."
        )
    return classes, (labels == classes[1]).astype(float)


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that tells scikit-learn it takes two classes only."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
