"""Thin scikit-learn estimators over the book's plain functions."""
