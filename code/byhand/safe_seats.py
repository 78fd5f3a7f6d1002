"""Call the one-sided votes of many queries without counting them.

On a plot's grid, most queries lie well inside one class's region. Moving a
query by r changes no distance by more than r, so a class that wins easily at
one point also wins at the points around it.

X is (n, d), y holds n labels 0, 1 and so on, and the queries Z are (m, d).
"""

import numpy as np
from scipy.spatial import KDTree

from byhand.arrays import Matrix, Vector
from byhand.centering import row_blocks
from byhand.neighbor_search import without_spare_copies
from byhand.shortlists import ALMOST

SHARE = 20
"""About how many queries share one node of the lattice."""


def safe_winners(X: Matrix, y: Vector, Z: Matrix, k: int) -> Vector:
    """The label that is sure to win each query's vote, or -1 if in doubt."""
    (m, d), winners = Z.shape, np.full(len(Z), -1)
    is_worthwhile = d <= 3 and y.max() < 8 and m >= max(5000, 2 * len(X))
    if not is_worthwhile or max(abs(X).max(), abs(Z).max()) > 1e100:
        return winners
    side = round((m / SHARE) ** (1 / d))
    low, high = np.transpose([(z.min(), z.max()) for z in Z.T])
    spacing = np.maximum((high - low) / (side - 1), 1e-100)
    nodes = low + spacing * np.indices([side] * d).reshape(d, -1).T
    leaders, reaches = leads(X, y, nodes, k)
    for rows in row_blocks(Z):
        steps = np.rint((Z[rows] - low) / spacing)
        node = (steps @ side ** np.arange(d)[::-1]).astype(int)
        offsets = Z[rows] - nodes.take(node, axis=0)
        is_safe = np.sqrt(offsets**2 @ np.ones(d)) < reaches[node]
        winners[rows] = np.where(is_safe, leaders[node], -1)
    return winners


def leads(X: Matrix, y: Vector, Z: Matrix, k: int) -> tuple[Vector, Vector]:
    """Each query's leading class, and how far the query can move and keep it.

    With k = 5, a class is sure of 3 votes if its third nearest example is
    nearer than the third nearest of all the other examples.
    """
    needed = k // 2 + 1
    classes = [X[y == label] for label in range(y.max() + 1)]
    # A tree cannot split equal rows, and would look at every one of them.
    trees = [KDTree(A[without_spare_copies(A, needed)]) for A in classes]
    leaders, reaches = np.empty(len(Z), dtype=int), np.empty(len(Z))
    for rows in row_blocks(Z, size=1 + 2**17 // k):
        found = [tree.query(Z[rows], range(1, needed + 1))[0] for tree in trees]
        distances = np.stack(found, axis=1)  # by query, class and rank
        own = distances[:, :, -1].min(axis=1)
        leaders[rows] = distances[:, :, -1].argmin(axis=1)
        distances[np.arange(len(own)), leaders[rows]] = np.inf
        others = np.sort(distances.reshape(len(own), -1))[:, k - needed]
        # Allow for rounding, and for squares too small to represent.
        reaches[rows] = (others * ALMOST - own) / 2 - 1e-150
    return leaders, reaches
