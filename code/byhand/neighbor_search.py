"""The answers of ``nearest``, without measuring every distance."""

import numpy as np

from byhand.arrays import Matrix, Vector
from byhand.centering import typical_distance
from byhand.neighbors import nearest
from byhand.shortlists import TreeShortlist, best_shortlist

BLOCK = 2**20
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
        if 0 < typical_distance(X) < 1e-140:
            raise ValueError(
                f"Row {abs(X).max(axis=1).argmax()} of X has a value so large "
                "that the distances between typical rows vanish beside it."
            )
        self.rows = without_spare_copies(X, k)
        self.X = X if len(self.rows) == len(X) else X[self.rows]
        self.shortlist = best_shortlist(self.X, k + 2)

    def find(self, Z: Matrix, in_order: bool = True) -> tuple[Matrix, Matrix]:
        """Distances and row numbers of the k nearest, both of shape (m, k).

        Unless ``in_order``, ties among those k may come in any order.
        """
        if float(abs(Z).max()) * self.scale > 1e150:
            raise ValueError(
                "A query is too far away from the training data "
                "to tell which rows are nearest."
            )
        Z = np.multiply(Z, self.scale, dtype=float)
        if isinstance(self.shortlist, TreeShortlist):
            distances, rows, unsure = self.shortlist.rank(Z, self.k, in_order)
            found = self.settle(Z[unsure], 2 * self.k + 2)
            distances[unsure], rows[unsure] = found
        else:
            distances, rows = self.settle(Z, self.k + 2)
        if self.rows[-1] >= len(self.X):  # dropping copies renumbered the rows
            rows = self.rows[rows]
        return distances / self.scale, rows

    def settle(self, Z: Matrix, count: int) -> tuple[Matrix, Matrix]:
        """The k nearest, from lists of ``count`` rows, or more if needed."""
        n, d = self.X.shape
        products = 0 if isinstance(self.shortlist, TreeShortlist) else n
        distances = np.empty((len(Z), self.k))
        rows = np.empty((len(Z), self.k), dtype=int)
        unsure = np.empty(len(Z), dtype=bool)
        done = 0
        while done < len(Z):
            # A query needs room for its list's features and for any products.
            size = np.clip(BLOCK // (4 * min(count, n) * d + products), 8, 1000)
            block = slice(done, done + size)
            distances[block], rows[block], floors = self.choose(Z[block], count)
            unsure[block] = distances[block, -1] >= floors
            if unsure[block].mean() > 1 / 3 and count < 6 * self.k:
                count += count // 2  # close calls are common in this data
            done += size
        if unsure.any():
            distances[unsure], rows[unsure] = self.settle(Z[unsure], 2 * count)
        return distances, rows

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
