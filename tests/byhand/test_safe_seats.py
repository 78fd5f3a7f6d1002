import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from byhand import KNN
from byhand.neighbors import count_votes, majority, nearest
from byhand.safe_seats import leads, safe_winners

pytestmark = pytest.mark.filterwarnings("error")

KINDS = {
    "normal": lambda A: A,
    "integers": lambda A: np.round(2 * A),
    "tenths": lambda A: np.round(4 * A) / 10,
    "offset": lambda A: 1e15 + A,
    "units": lambda A: A * [1e-6, 1e6, 1][: A.shape[1]],
    "all equal": lambda A: 0 * A + 0.1,
    "tiny": lambda A: 1e-160 * A,
    "huge": lambda A: 1e200 * A,
}


def clusters(d, n_classes):
    rng = np.random.default_rng(d)
    y = np.arange(60) % n_classes
    X = rng.normal(size=(60, d)) + 2 * rng.normal(size=(n_classes, d))[y]
    return X, y, rng.uniform(X.min(axis=0), X.max(axis=0), size=(5000, d))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("d", "n_classes"), [(1, 2), (2, 2), (2, 5), (3, 3)])
def test_calling_a_vote_gives_what_counting_it_would(kind, d, n_classes):
    X, y, Z = clusters(d, n_classes)
    X, Z = KINDS[kind](X), KINDS[kind](Z)
    for k in [1, 4, 5, 60]:
        model = KNN(k).fit(X, y)
        counted = model.predict_proba(Z).argmax(axis=1)
        assert_array_equal(model.predict(Z), counted)


@pytest.mark.parametrize("k", [1, 3, 7])
def test_most_votes_on_a_plane_are_called(k):
    X, y, Z = clusters(2, 2)
    winners = safe_winners(X, y, Z, k)
    counted = majority(count_votes(y[nearest(X, Z, k)[1]], 2))
    assert np.mean(winners >= 0) > 0.5
    assert_array_equal(winners[winners >= 0], counted[winners >= 0])


def test_the_reach_ends_where_the_vote_turns():
    X, y = np.array([[1.0], [2], [8], [10]]), np.array([0, 0, 1, 1])
    leaders, reaches = leads(X, y, np.array([[3.0], [7]]), k=3)
    assert leaders.tolist() == [0, 1]
    assert_allclose(reaches, [2.5, 1.5])  # the vote turns at 5.5


def test_a_class_too_small_to_win_leaves_no_vote_to_count():
    X, _, Z = clusters(2, 2)
    assert not KNN(5).fit(X, np.arange(60) < 2).predict(Z).any()
