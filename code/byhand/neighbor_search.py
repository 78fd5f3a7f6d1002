"""The answers of ``nearest``, without measuring every distance."""

import numpy as np

from byhand.arrays import Matrix
from byhand.neighbors import nearest
from byhand.shortlists import ProductShortlist, TreeShortlist


class NeighborSearch:
    """The rows of X, of shape (n, d), arranged for finding neighbors.

    A quick, rough method makes each query a shortlist, and ``nearest`` chooses
    from it. If a row left off could have won or tied, the list is lengthened.
    So the answer never depends on the method.
    """

    def __init__(self, X: Matrix) -> None:
        # Scaling by a power of 2 is exact, and keeps the squares in range.
        self.exponent = 200 - int(np.frexp(abs(X).max())[1])
        self.X = np.ldexp(X, self.exponent, dtype=float, order="C")
        self.shortlist = (
            TreeShortlist(self.X)
            if X.shape[1] < 8
            else ProductShortlist(self.X, np.float64)
        )

    def find(self, Z: Matrix, k: int) -> tuple[Matrix, Matrix]:
        """Distances and row numbers of the k nearest, both of shape (m, k)."""
        Z = np.ldexp(Z, self.exponent, dtype=float)
        n, d = self.X.shape
        distances = np.empty((len(Z), k))
        neighbors = np.empty((len(Z), k), dtype=int)
        unsure = np.ones(len(Z), dtype=bool)
        count = k + 1
        while unsure.any():
            pending = np.flatnonzero(unsure)
            size = 1 + 2**16 // (min(count, n) * d)
            for i in range(0, len(pending), size):
                block = pending[i : i + size]
                if count >= n:
                    distances[block], neighbors[block] = nearest(
                        self.X, Z[block], k
                    )
                    unsure[block] = False
                    continue
                rows, floor = self.shortlist(Z[block], count)
                rows.sort(axis=1)
                distances[block], best = nearest(self.X[rows], Z[block], k)
                neighbors[block] = np.take_along_axis(rows, best, axis=1)
                unsure[block] = distances[block, -1] >= floor
            count *= 4
        return np.ldexp(distances, -self.exponent), neighbors
