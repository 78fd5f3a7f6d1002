"""The code of *Drawing the Line*: classical machine learning, by hand."""

from byhand.estimators.least_squares import LeastSquares

__all__ = ["LeastSquares"]
