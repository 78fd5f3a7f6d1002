"""Decision boundaries, regions and margin lines, as contours of the score.

A model is anything with `decision_function` or `predict_proba`, ours or
scikit-learn's, or a plain function from rows of points to scores. It is drawn
over the panel's present limits, so plot the points or set the limits first.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from byhand.arrays import Matrix, Vector
from byhand.plots.style import BLUE, INK, ORANGE, tint


def score_function(model: Any) -> Callable[[Matrix], Vector]:
    """A function that is positive where the model predicts its second class."""
    if hasattr(model, "decision_function"):
        return model.decision_function
    if hasattr(model, "predict_proba"):
        # Two classes leave one difference; more leave several, and are refused.
        return lambda X: np.diff(model.predict_proba(X)) / 2
    return model


def score_grid(
    model: Any, xlim: tuple[float, float], ylim: tuple[float, float], steps: int
) -> tuple[Matrix, Matrix, Matrix]:
    """The two coordinates of a square grid of points, and their scores."""
    across, up = np.meshgrid(
        np.linspace(*xlim, steps), np.linspace(*ylim, steps)
    )
    grid = np.column_stack([across.ravel(), up.ravel()])
    scores = np.asarray(score_function(model)(grid), dtype=float)
    if scores.size != len(grid):
        raise ValueError("Only a model of two classes has one score to draw.")
    return across, up, scores.reshape(across.shape)


def boundary(ax: Axes, model: Any, level: float = 0, **style: Any) -> None:
    """Draw the curve on which the score equals `level`.

    `style` takes `color`, `linestyle`, `linewidth`, `alpha` and `label`.
    """
    _contour(ax, _panel_grid(ax, model, steps=120), [level], style)


def margin_lines(ax: Axes, model: Any, **style: Any) -> None:
    """Draw, dashed, the two curves on which the score is -1 and +1."""
    style = {"linestyle": "--", "linewidth": 0.9} | style
    _contour(ax, _panel_grid(ax, model, steps=120), [-1, 1], style)


def regions(ax: Axes, model: Any, steps: int = 200, **style: Any) -> None:
    """Tint each class's decision region, and draw the boundary between."""
    across, up, scores = grid = _panel_grid(ax, model, steps)
    # The second tint is darker, so that the two differ in gray print too.
    ax.set_facecolor(tint(BLUE, 0.07))
    if scores.max() > 0:
        colors = [tint(ORANGE, 0.19)]
        levels = [0, 2 * scores.max()]
        ax.contourf(across, up, scores, levels, colors=colors, zorder=0)
    _contour(ax, grid, [0], style)


def _panel_grid(
    ax: Axes, model: Any, steps: int
) -> tuple[Matrix, Matrix, Matrix]:
    xlim, ylim = ax.get_xlim(), ax.get_ylim()
    # Later drawing must not widen the panel beyond the grid.
    ax.set(xlim=xlim, ylim=ylim)
    return score_grid(model, xlim, ylim, steps)


def _contour(
    ax: Axes,
    grid: tuple[Matrix, Matrix, Matrix],
    levels: list[float],
    style: dict[str, Any],
) -> None:
    # Contours have no legend entry, so an empty line stands in for them.
    style = {"color": INK} | style
    line = ax.add_line(Line2D([], [], **style))
    ax.contour(
        *grid,
        levels=levels,
        colors=[line.get_color()],
        linestyles=[style.get("linestyle", "-")],
        linewidths=line.get_linewidth(),
        alpha=line.get_alpha(),
        zorder=2,
    )
