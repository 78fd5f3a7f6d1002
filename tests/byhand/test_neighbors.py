import numpy as np
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from byhand.neighbors import count_votes, majority, nearest


def test_agrees_with_scipy():
    X, Z = np.random.default_rng(0).normal(size=(2, 30, 4))
    distances, neighbors = nearest(X, Z, 5)
    assert_allclose(distances, np.sort(cdist(Z, X))[:, :5])
    assert np.all(neighbors == np.argsort(cdist(Z, X))[:, :5])


def test_the_earlier_row_wins_a_tie():
    X = np.tile([[1], [-1]], (50, 1))
    assert nearest(X, np.array([[0]]), 4)[1].tolist() == [[0, 1, 2, 3]]


def test_unsigned_integers_do_not_wrap_around():
    X, Z = np.array([[0], [30]], np.uint8), np.array([[32]], np.uint8)
    distances, neighbors = nearest(X, Z, 2)
    assert (distances.tolist(), neighbors.tolist()) == ([[2, 32]], [[1, 0]])


def test_the_smaller_label_wins_a_tied_vote():
    votes = count_votes(np.array([[2, 2, 1, 1], [0, 2, 2, 1]]), 3)
    assert votes.tolist() == [[0, 2, 2], [1, 1, 2]]
    assert majority(votes).tolist() == [1, 2]
