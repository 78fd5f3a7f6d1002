import numpy as np
import pytest

from byhand import datasets
from byhand.hyperplanes import Hyperplane, midway_cut, perpendicular_rule


def test_scores_labels_and_distances():
    plane = Hyperplane(np.array([3.0, 4.0]), -10)
    X = np.array([[2, 6], [0, 0], [2, 1]])
    assert plane.decision_function(X).tolist() == [20, -10, 0]
    assert plane.predict(X).tolist() == [1, 0, 0]
    assert plane.signed_distance(X).tolist() == [4, -2, 0]


def test_the_fence_of_the_leaves():
    leaves = datasets.leaves()
    rule = perpendicular_rule(leaves.X, leaves.y)
    assert midway_cut(leaves.X[:, 0], leaves.y) == pytest.approx(5.9)
    assert -rule.w[0] / rule.w[1] == pytest.approx(-6620 / 4339)
    assert -rule.b / rule.w[1] == pytest.approx(11.58727793, abs=1e-8)


def test_a_flat_line_gives_a_vertical_fence():
    X = np.array([[0.0, 1], [1, 1], [3, 1], [4, 1]])
    rule = perpendicular_rule(X, np.array([0, 0, 1, 1]))
    assert (*rule.w, rule.b) == (1, 0, -2)


def test_small_integer_types_do_not_wrap_around():
    x = np.array([200, 220], dtype=np.uint8)
    assert midway_cut(x, np.array([0, 1])) == 210


@pytest.mark.parametrize(
    ("X", "y"), [(np.eye(3), [0, 1, 1]), (np.eye(2), [1, 1])]
)
def test_the_rule_needs_two_features_and_two_classes(X, y):
    with pytest.raises(ValueError, match="two features and labels 0 and 1"):
        perpendicular_rule(X, np.array(y))
