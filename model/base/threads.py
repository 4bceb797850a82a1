"""Work on blocks of images, spread over the cores.

Python threads with one BLAS thread each keep a block in one core's cache. They also lose little when
another program wants a core, where BLAS's own threads, which wait by spinning, slow down several times.
"""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

_libraries = cache(ThreadpoolController)
_pool = ThreadPoolExecutor(
    min(8, os.cpu_count() or 1), thread_name_prefix="blocks", initializer=np.seterr, initargs=("ignore",)
)


def one_blas_thread() -> AbstractContextManager[object]:
    """From now on; or, used in a `with`, until that ends."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def spread(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results in order, so that sums do not depend on the number of cores."""
    if len(items) < 2:
        yield from map(work, items)
    else:
        with one_blas_thread():
            yield from _pool.map(work, items)


def in_processes(work: Callable[[Item], Result], items: Sequence[Item], at_once: int = 1) -> Iterator[Result]:
    """For work that is mostly Python's own, which threads cannot share. The results come in order."""
    from concurrent.futures import ProcessPoolExecutor  # only now, so that the window starts without it
    from multiprocessing import get_context

    # Spawned, since a fork would copy locks that other threads hold.
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_keep_to_one_core)
    try:
        yield from pool.map(work, items, chunksize=at_once)
    finally:
        pool.shutdown(cancel_futures=True)


def _keep_to_one_core() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    one_blas_thread()
