"""The code of *Drawing the Line*: classical machine learning, by hand."""

from byhand.estimators.least_squares import LeastSquares
from byhand.estimators.svm import SVM

__all__ = ["LeastSquares", "SVM"]
