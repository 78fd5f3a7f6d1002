"""How many threads the estimators use."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import ThreadpoolController

from byhand.arrays import Matrix
from byhand.centering import row_blocks

BLAS = ThreadpoolController().select(user_api="blas")

_lock, _limit = Lock(), ExitStack()
_callers = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For solvers that make many small products, which threads slow down.

    The limit is on the whole process, so of several callers at once, the first
    sets it and the last lifts it.
    """
    global _callers
    with _lock:
        if not _callers:
            _limit.enter_context(BLAS.limit(limits=1))
        _callers += 1
    try:
        yield
    finally:
        with _lock:
            _callers -= 1
            if not _callers:
                _limit.close()


def share_rows(work: Callable[[slice], None], X: Matrix) -> None:
    """Do ``work`` on blocks of rows, with as many threads as BLAS may use."""
    allowed = min((pool["num_threads"] for pool in BLAS.info()), default=1)
    # Beyond a few threads, they would queue for Python's interpreter lock.
    threads = min(allowed, 4, 1 + len(X) // 1000)
    blocks = row_blocks(X, size=min(8192, 1 + len(X) // threads))
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        list((pool.map if threads > 1 else map)(work, blocks))
