"""The code of *Drawing the Line*: classical machine learning, by hand."""

from byhand.estimators.knn import KNN
from byhand.estimators.least_squares import LeastSquares
from byhand.estimators.logistic import Logistic
from byhand.estimators.svm import SVM

__all__ = ["KNN", "LeastSquares", "Logistic", "SVM"]
