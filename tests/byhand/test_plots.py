import re
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.contour import ContourSet
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from byhand import KNN, SVM, datasets, plots
from byhand.plots.sliders import MIME_TYPE


@pytest.fixture(autouse=True)
def style():
    plt.switch_backend("agg")
    with plt.rc_context(), np.printoptions():
        plots.use_style()
        yield
    plt.close("all")


def curves(ax):
    """The vertices of each contour line drawn on a panel."""
    sets = [c for c in ax.collections if isinstance(c, ContourSet)]
    return [p.vertices for c in sets if not c.filled for p in c.get_paths()]


def square_panel():
    ax = plots.axes()
    ax.set(xlim=(-1, 3), ylim=(-1, 3))
    return ax


def test_importing_byhand_leaves_matplotlib_alone():
    code = "import sys, byhand; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "model", [SVM(kernel="linear", C=np.inf), SVC(kernel="linear", C=1e6)]
)
def test_margin_lines_pass_through_the_support_vectors(model):
    ax = square_panel()
    plots.margin_lines(ax, model.fit([[0, 0], [2, 2]], [0, 1]))
    lower, upper = curves(ax)
    assert lower.sum(axis=1) == pytest.approx(0, abs=1e-6)
    assert upper.sum(axis=1) == pytest.approx(4)


@pytest.mark.parametrize(
    "model", [SVM(kernel="linear"), KNN(1), KNeighborsClassifier(1)]
)
def test_a_vertical_boundary_is_drawn_from_bottom_to_top(model):
    ax = square_panel()
    plots.regions(ax, model.fit([[0, 1], [2, 1]], ["no", "yes"]))
    (line,) = curves(ax)
    assert line[:, 0] == pytest.approx(1, abs=0.02)
    assert (line[:, 1].min(), line[:, 1].max()) == (-1, 3)


def test_a_panel_inside_one_region_has_no_boundary():
    ax = square_panel()
    plots.regions(ax, lambda X: X[:, 0] - 10)
    assert [len(line) for line in curves(ax)] == [0]


@pytest.mark.parametrize("model", [SVC(), KNN(1)])
def test_three_classes_are_refused(model):
    model.fit([[0, 0], [1, 1], [2, 0]], [0, 1, 2])
    with pytest.raises(ValueError, match="two classes"):
        plots.boundary(square_panel(), model)


def test_points_are_grouped_by_class_on_equal_named_axes():
    leaves = datasets.leaves()
    ax = plots.axes()
    plots.points(ax, leaves)
    for label, drawn in enumerate(ax.collections):
        assert np.array_equal(drawn.get_offsets(), leaves.X[leaves.y == label])
    assert (ax.get_xlabel(), ax.get_aspect()) == ("width (cm)", 1)


def test_one_feature_is_drawn_against_the_label():
    ax = plots.axes()
    plots.points(ax, datasets.bananas())
    assert [set(c.get_offsets()[:, 1]) for c in ax.collections] == [{0}, {1}]


def test_the_legend_names_each_thing_once():
    panels = plots.axes(2)
    for ax in panels:
        plots.points(ax, datasets.leaves())
        plots.ring(ax, [5.6, 2.4], label="support")
        plots.legend(ax)
    (legend,) = panels[0].figure.legends
    names = [text.get_text() for text in legend.get_texts()]
    assert names == ["edible", "toxic", "support"]


def test_hulls_drop_inner_points_and_survive_flat_classes():
    X = np.array([[0, 0], [4, 0], [0, 4], [1, 1], [5, 5], [6, 6], [7, 7.0]])
    y = np.array([0, 0, 0, 0, 1, 1, 1])
    ax = plots.axes()
    plots.hull(ax, datasets.Dataset(X, y, ("a", "b"), ("0", "1")))
    triangle, flat = ({*map(tuple, patch.get_xy())} for patch in ax.patches)
    assert triangle == {(0, 0), (4, 0), (0, 4)} and {(5, 5), (7, 7)} <= flat


def test_marks_land_where_they_are_told():
    ax = plots.axes()
    plots.segment(ax, (0, 1), (2, 3))
    plots.right_angle(ax, (1, 1), (5, 0), (0, -2), size=0.5)
    plots.arrow(ax, (0, 0), (1, 2))
    plots.label(ax, (1, 2), "w", (-4, 0))
    segment, corner = (line.get_xydata().tolist() for line in ax.lines)
    assert segment == [[0, 1], [2, 3]]
    assert corner == [[1.5, 1], [1.5, 0.5], [1, 0.5]]
    arrow, label = ax.texts
    assert arrow.xy == (1, 2) and label.get_horizontalalignment() == "right"


def test_confusion_puts_true_classes_in_rows():
    ax = plots.axes()
    plots.confusion(ax, [[5, 1], [0, 7]], ["no", "yes"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "5", (1, 0): "1", (0, 1): "0", (1, 1): "7"}


def test_a_surface_spans_its_heights():
    solid, flat = plots.solid_and_flat()
    plots.surface(solid, lambda X: X.sum(axis=1), (0, 1), (0, 2), steps=5)
    assert list(solid.zz_dataLim.intervalx) == [0, 3]
    assert (solid.name, flat.name) == ("3d", "rectilinear")


def draw_line(slope, ax):
    ax.plot([0, 1], [0, slope], label="line")
    ax.set(ylim=(0, 4))


def test_a_slider_has_one_distinct_same_sized_frame_for_each_value():
    slider = plots.slider(draw_line, [1, 2, 3, 4], "slope", start=3.8)
    bundle = slider._repr_mimebundle_()
    shown = bundle[MIME_TYPE]
    assert (shown["values"], shown["start"]) == (["1", "2", "3", "4"], 3)
    assert len(set(shown["frames"])) == 4
    boxes = {re.search('viewBox="(.*?)"', svg)[1] for svg in shown["frames"]}
    assert len(boxes) == 1
    stills = re.findall(r"slope = (\d)", bundle["image/svg+xml"])
    assert stills == ["1", "3", "4"]


def test_figures_are_reproducible():
    first, second = (plots.slider(draw_line, [1, 2], "t") for _ in range(2))
    assert first == second
    assert "<dc:date>" not in first.strip


def test_a_slider_needs_something_to_slide_between():
    with pytest.raises(ValueError, match="two values"):
        plots.slider(draw_line, [1], "slope")
