import numpy as np
import pytest

from byhand import datasets


def test_the_leaves_are_split_18_and_8():
    train, test = datasets.leaves(), datasets.leaves("test")
    assert (train.X.shape, test.X.shape) == ((18, 2), (8, 2))
    assert (train.y.sum(), test.y.sum()) == (8, 4)
    assert train.signs.tolist() == [2 * label - 1 for label in train.y]
    assert train.rows(train.y == 1).X[:, 0].min() == 6.2


def test_penguins_without_measurements_are_dropped():
    penguins = datasets.penguins()
    assert penguins.X.shape == (342, 4) and np.isfinite(penguins.X).all()
    assert np.bincount(penguins.y).tolist() == [151, 68, 123]


def test_penguins_are_labeled_in_the_order_asked_for():
    two = datasets.penguins(("body_mass_g",), ("Gentoo", "Chinstrap"))
    assert np.bincount(two.y).tolist() == [123, 68]
    assert two.feature_names == ("body mass (g)",)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: datasets.leaves("validation"), "'train' or 'test'"),
        (lambda: datasets.penguins(("beak",)), "bill_length_mm"),
        (lambda: datasets.penguins(species=("Emperor",)), "Gentoo"),
        (lambda: datasets.penguins().signs, "two classes"),
    ],
)
def test_bad_requests_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    "make", [datasets.bananas, datasets.ants, datasets.purchases]
)
def test_a_seed_fixes_the_data(make):
    assert np.array_equal(make().X, make().X)
    assert np.array_equal(make().y, make().y)
    assert not np.array_equal(make().X, make(seed=1).X)


@pytest.mark.parametrize(
    ("make", "truth"),
    [
        (datasets.bananas, datasets.banana_probability),
        (datasets.purchases, datasets.purchase_probability),
    ],
)
def test_labels_follow_the_true_rule(make, truth):
    data = make(n=100_000)
    p = truth(data.X)
    for low in (0, 0.25, 0.5, 0.75):
        band = (low <= p) & (p < low + 0.25)
        assert data.y[band].mean() == pytest.approx(p[band].mean(), abs=0.02)


def test_about_36_percent_buy():
    assert datasets.purchases(100_000).y.mean() == pytest.approx(0.36, abs=0.01)


def test_ants_die_in_a_disc_that_can_be_moved():
    ants = datasets.ants(center=(2, 2))
    east, north = ants.X.T
    assert np.array_equal(ants.y, (east - 2) ** 2 + (north - 2) ** 2 < 25)
    assert abs(ants.X).max() <= 7.5
