from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand import row_cache
from byhand.kernels import rbf_kernel
from byhand.row_cache import RowCache

kernel = partial(rbf_kernel, gamma=0.01)


@pytest.mark.parametrize("d", [3, 120])
@pytest.mark.parametrize("room", [0, 1, 10, 99])
def test_what_is_kept_never_changes_an_answer(d, room, monkeypatch):
    monkeypatch.setattr(row_cache, "MOST_ENTRIES", 40 * room)
    rng = np.random.default_rng(room)
    X = rng.normal(size=(40, d))
    cache, gram = RowCache(kernel, X), kernel(X, X)
    assert cache.store.size <= min(40 * room, gram.size)
    for share in [0, 0.1, 0.5, 1, 0.5, 0.1, 0, 1]:
        cache.keep(rng.random(40) < share)
        rows = rng.permutation(40)[:15]
        beta = rng.normal(size=40) * rng.integers(2, size=40)
        assert_allclose(cache.gram(rows), gram[np.ix_(rows, rows)])
        assert_allclose(cache.scores(rows, beta), gram[rows] @ beta)


def test_a_kept_row_is_computed_once():
    X, counts = np.random.default_rng(0).normal(size=(40, 120)), []

    def counting(X, Z):
        counts.append(len(X) * len(Z))
        return kernel(X, Z)

    cache, is_wanted = RowCache(counting, X), np.arange(40) < 5
    for _ in range(3):
        cache.keep(is_wanted)
        cache.gram(np.arange(5))
        cache.scores(np.arange(40), 1.0 * is_wanted)
    assert counts == [5 * 40]
