"""The answers of ``nearest``, without measuring every distance."""

import numpy as np

from byhand.arrays import Matrix, Vector
from byhand.neighbors import nearest
from byhand.shortlists import TreeShortlist, best_shortlist

BLOCK = 2**21
"""About how many numbers to work on at a time."""


class NeighborSearch:
    """The rows of X, of shape (n, d), arranged for finding the k nearest.

    A quick, rough method makes each query a shortlist, and ``nearest`` chooses
    from it. If a row left off could have won or tied, the list is lengthened.
    So the answer never depends on the method.
    """

    def __init__(self, X: Matrix, k: int) -> None:
        self.k = k
        # Scaling by a power of 2 is exact, and keeps the squares in range.
        _, exponent = np.frexp(float(abs(X).max()))
        self.scale = 2.0 ** min(200 - int(exponent), 1000)
        X = np.multiply(X, self.scale, dtype=float, order="C")
        self.rows = without_spare_copies(X, k)
        self.X = X if len(self.rows) == len(X) else X[self.rows]
        self.shortlist = best_shortlist(self.X, k + 2)

    def find(self, Z: Matrix) -> tuple[Matrix, Matrix]:
        """Distances and row numbers of the k nearest, both of shape (m, k)."""
        if float(abs(Z).max()) * self.scale > 1e150:
            raise ValueError(
                "A query is too far away from the training data "
                "to tell which rows are nearest."
            )
        Z = np.multiply(Z, self.scale, dtype=float)
        n, d = self.X.shape
        if isinstance(self.shortlist, TreeShortlist):
            distances, neighbors, unsure = self.shortlist.rank(Z, self.k)
            count, products = 2 * self.k + 2, 0
        else:
            distances = np.empty((len(Z), self.k))
            neighbors = np.empty((len(Z), self.k), dtype=int)
            unsure = np.arange(len(Z))
            count, products = self.k + 2, n
        while len(unsure):
            # A query needs room for its list's features and for any products.
            size = max(8, BLOCK // (4 * min(count, n) * d + products))
            left = []
            for block in np.split(unsure, range(size, len(unsure), size)):
                found = self.choose(Z[block], count)
                distances[block], neighbors[block], floors = found
                left.append(block[distances[block, -1] >= floors])
            unsure = np.concatenate(left)
            count *= 4
        if self.rows[-1] >= n:  # dropping copies has shifted the row numbers
            neighbors = self.rows[neighbors]
        return distances / self.scale, neighbors

    def choose(self, Z: Matrix, count: int) -> tuple[Matrix, Matrix, Vector]:
        """The k nearest on lists of ``count`` rows, and the lists' floors."""
        if count >= len(self.X):
            return *nearest(self.X, Z, self.k), np.full(len(Z), np.inf)
        rows, floors = self.shortlist(Z, count)
        rows.sort(axis=1)  # so that earlier rows still win ties
        # Here each query has its own X, which nearest broadcasts over.
        distances, best = nearest(self.X[rows], Z, self.k)
        return distances, np.take_along_axis(rows, best, axis=1), floors


def without_spare_copies(X: Matrix, k: int) -> Vector:
    """Row numbers, less rows that k earlier copies would always beat."""
    # Sorting by a random mix of the features brings equal rows together.
    keys = X @ np.random.default_rng(0).random(X.shape[1])
    order = np.argsort(keys, kind="stable")
    later, earlier = order[1:], order[:-1]
    is_copy = keys[later] == keys[earlier]
    is_copy[is_copy] = (X[later[is_copy]] == X[earlier[is_copy]]).all(axis=1)
    places = np.arange(len(X))
    first_places = np.maximum.accumulate(places * np.append(True, ~is_copy))
    return np.sort(order[places - first_places < k])
