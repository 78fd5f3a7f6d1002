"""QR factorizations, and what they tell about a matrix's columns."""

import numpy as np
from scipy.linalg import qr, solve_triangular
from scipy.linalg.lapack import dtpqrt, dtrcon

from byhand.arrays import Matrix, Vector
from byhand.centering import (
    column_means,
    row_blocks,
    typical_distance,
    typical_row,
)


def triangular_factor(A: Matrix) -> Matrix:
    """The R of A = QR. For A of shape (n, d), R is (min(n, d), d)."""
    return factor_in_blocks(A, means=np.zeros(A.shape[1]))


def factor_in_blocks(X: Matrix, *columns: Vector, means: Vector) -> Matrix:
    """The R of a matrix such as [X y], less the means, never held whole."""
    (n, d), width = X.shape, len(means)
    if n <= width:
        return qr(np.column_stack([X, *columns]) - means, mode="r")[0]
    # Pieces this small stay in the cache. With few columns they also stay on
    # one thread, where several would mostly wait for each other.
    panel = min(width, 4 + width // 32 * 4, 32)
    R = np.zeros((width, width), order="F")
    for rows in row_blocks(X, size=2000):
        # LAPACK wants each column in one piece, and can then work in place.
        block = np.empty((len(X[rows]), width), order="F")
        block[:, :d] = X[rows]
        for j, column in enumerate(columns, start=d):
            block[:, j] = column[rows]
        block -= means
        R, *_ = dtpqrt(0, panel, R, block, overwrite_a=True, overwrite_b=True)
    return R


def factor_centered(
    X: Matrix, *columns: Vector, means: Vector, margin: float = 1e4
) -> Matrix:
    """The R of data such as [X y], less the means, with its digits intact."""
    R = factor_in_blocks(X, *columns, means=means)
    sizes = abs(R).max(axis=0)
    if not sizes.max() < 1e307:
        raise ValueError(
            "The data are so large that sums overflow. Scale them."
        )
    if np.any((sizes > 0) & (sizes / np.sqrt(len(X)) < 1e-9 * abs(means))):
        # So far from 0 even the means are rounded. Ones take up what is left.
        X_1 = np.insert(X, 0, 1, axis=1)
        R = factor_in_blocks(X_1, *columns, means=np.append(0, means))[1:, 1:]
    check_far_rows(R, X, *columns, means=means, margin=margin)
    return R


def check_far_rows(
    R: Matrix, X: Matrix, *columns: Vector, means: Vector, margin: float
) -> None:
    """Refuse a row so huge, in several columns, that it hides the other rows.

    The sign is that R has a lower rank with that row than without, counting
    only what is ``margin`` times larger than the noise.
    """
    reach = 1e6 * typical_distance(X)
    if abs(R[:, : X.shape[1]]).max() <= reach:
        return
    distances = abs(X - typical_row(X)).max(axis=1)
    near = [A[distances <= reach] for A in (X, *columns)]
    near_means = column_means(*near)
    near_R = factor_in_blocks(*near, means=near_means)
    rank, near_rank = (
        len(independent_columns(A, margin * rounding_noise(A, origin, len(X))))
        for A, origin in [(R, means), (near_R, near_means)]
    )
    if rank < near_rank:
        raise ValueError(
            f"Row {distances.argmax()} of X is so far from the rest "
            "that its rounding errors swamp them. If its values stand for "
            "missing data, remove it."
        )


def rounding_noise(R: Matrix, origin: Vector, n: int) -> Vector:
    """How much of each of R's columns could be rounding error.

    R is the triangular factor of n rows, measured from ``origin``. Each column
    is judged by its own size, so a feature in small units is not taken for
    noise. Values far from 0 were rounded more coarsely to begin with.
    """
    eps = np.finfo(float).eps
    from_factoring = 16 * eps * np.sqrt(n + len(origin)) * abs(R).max(axis=0)
    from_storing = 2 * eps * np.sqrt(n) * abs(origin)
    return from_factoring + from_storing + np.finfo(float).smallest_subnormal


def factor_features(X: Matrix) -> tuple[Matrix, Vector]:
    """The R of X's deviations from its means, and the noise in R's columns."""
    means = column_means(X)
    R = factor_centered(X, means=means, margin=1)
    return R, rounding_noise(R, means, len(X))


def pivot(R: Matrix, noise: Vector) -> tuple[Matrix, Vector]:
    """R / noise, factored with its most telling columns first, and that order.

    Rows that hold only noise are left off, so the rank is the number left.
    """
    pivoted, order = qr(R / noise, mode="r", pivoting=True)
    return pivoted[: np.count_nonzero(abs(pivoted.diagonal()) > 1)], order


def independent_columns(R: Matrix, noise: Vector) -> Vector:
    """Positions of columns of R from which the rest follow, up to noise."""
    pivoted, order = pivot(R, noise)
    return order[: len(pivoted)]


def row_basis(R: Matrix, noise: Vector) -> Matrix:
    """Orthonormal columns that span the rows of R, up to noise.

    A w outside this span is longer than it need be, for no change in R w.
    """
    if len(R) < R.shape[1]:
        # Wide data's rows are usually independent, but for one that centering
        # has made redundant. Then the slow pivoting below is not needed.
        Q, T = careful_qr(R.T, pivoting=False)
        is_redundant = np.all(abs(T[-1, -1] * Q[:, -1]) <= noise)
        rank = len(T) - 1 if is_redundant else len(T)
        if rank and is_far_from_singular(T[:rank, :rank], noise):
            return Q[:, :rank]
    pivoted, order = pivot(R, noise)
    kept, triangle = order[: len(pivoted)], pivoted[:, : len(pivoted)]
    # Write every column as a recipe of the kept ones.
    recipes = solve_triangular(triangle, pivoted)[:, np.argsort(order)]
    # Drop ingredients that are noise, or a change of units would magnify them.
    # Noise of size 1 changes an amount by up to the norm of the inverse's row.
    inverse = solve_triangular(triangle, np.eye(len(kept)))
    recipes[abs(recipes) < np.linalg.norm(inverse, axis=1, keepdims=True)] = 0
    recipes[:, kept] = np.eye(len(kept))
    return gram_schmidt(gram_schmidt((recipes * noise / noise[kept, None]).T))


def gram_schmidt(A: Matrix) -> Matrix:
    """Nearly orthonormal columns with the span of A's. Twice is enough.

    Columns with no row in common are not mixed, even by rounding.
    """
    # Below a square of zeros, Householder's method is Gram and Schmidt's.
    rank = A.shape[1]
    padded = np.vstack([np.zeros((rank, rank)), A])
    return qr(padded, mode="economic", pivoting=True)[0][rank:]


def is_far_from_singular(T: Matrix, noise: Vector) -> bool:
    """Whether an upper triangular T shrinks nothing to near the noise."""
    # The least stretch over the greatest, too low by a factor up to len(T).
    ratio, _ = dtrcon(T)
    keeps_digits = ratio * len(T) > 1e-5
    return bool(keeps_digits and ratio * abs(T).max() > 100 * noise.max())


def careful_qr(A: Matrix, pivoting: bool) -> tuple[Matrix, Matrix]:
    """Q and R, accurate in small rows too. Pivoting reorders A's columns."""
    # Householder's method spares the small rows if the large ones come first.
    order = np.argsort(-abs(A).max(axis=1, initial=0))
    Q, R, *_ = qr(A[order], mode="economic", pivoting=pivoting)
    return Q[np.argsort(order)], R
