"""Drawing examples: points by class, rings around some, and hulls."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.spatial import ConvexHull

from byhand.arrays import Matrix
from byhand.datasets import Dataset
from byhand.plots.style import (
    CLASS_COLORS,
    CLASS_EDGES,
    CLASS_FACES,
    CLASS_MARKERS,
    INK,
    tint,
)


def points(
    ax: Any,
    data: Dataset,
    hollow: bool = False,
    equal: bool = True,
    size: float | None = None,
    note: str = "",
) -> None:
    """Scatter a data set of one, two or three features, and name the axes.

    One feature is drawn against the label. Test examples are `hollow`.
    `equal` gives two features the same scale, so that angles are true.
    `note` follows each class's name in the legend.
    """
    coordinates, names = data.X, data.feature_names
    if len(names) == 1:
        coordinates = np.column_stack([data.X, data.y])
        names = (names[0], "label")
    elif len(names) == 2 and equal:
        ax.set_aspect("equal")
    size = size or (38 if len(data.y) <= 60 else 20)
    for number, name in enumerate(data.class_names):
        color = CLASS_COLORS[number]
        ax.scatter(
            *coordinates[data.y == number].T,
            s=size * (1.3 if CLASS_MARKERS[number] == "^" else 1),
            marker=CLASS_MARKERS[number],
            facecolor="white" if hollow else CLASS_FACES[number],
            edgecolor=color if hollow else CLASS_EDGES[number],
            linewidth=1.2 if hollow else 0.4,
            label=f"{name} {note}".strip(),
            zorder=3,
            **({"depthshade": False} if len(names) == 3 else {}),
        )
    ax.set(**dict(zip(("xlabel", "ylabel", "zlabel"), names, strict=False)))


def ring(ax: Any, X: Matrix, size: float = 150, **style: Any) -> None:
    """Draw a ring around each row of X, as for support vectors."""
    style = {"edgecolor": INK, "linewidth": 1, "zorder": 4} | style
    across, up = np.atleast_2d(X).T
    ax.scatter(across, up, s=size, facecolor="none", **style)


def hull(ax: Axes, data: Dataset) -> None:
    """Shade the convex hull of each class."""
    for number, color in enumerate(CLASS_COLORS[: len(data.class_names)]):
        corners = data.X[data.y == number]
        if len(corners) > 2:
            # QJ lets points that lie on one line through.
            corners = corners[ConvexHull(corners, qhull_options="QJ").vertices]
        ax.fill(*corners.T, fc=tint(color, 0.22), ec=color, lw=0.9, zorder=1)
