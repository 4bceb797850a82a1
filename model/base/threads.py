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
CORES = min(8, os.cpu_count() or 1)
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="blocks", initializer=np.seterr, initargs=("ignore",))
# glibc hands freed memory back to the system, and each block's arrays would be paged in afresh. Having once
# freed this much, it keeps up to twice as much at hand.
np.empty(2**24, np.uint8)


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


def shared(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Like `spread`, for items so quick that handing each over counts.

    Of very few, the caller takes its share. Of more it takes none, so that however many callers there are,
    only the pool competes with the window.
    """
    waiting, results = iter(range(len(items))), dict[int, Result]()

    def take_items() -> None:
        for place in waiting:
            results[place] = work(items[place])

    joins_in = len(items) <= CORES
    helpers = [_pool.submit(take_items) for _ in range(min(CORES, len(items)) - joins_in)]
    if joins_in:
        take_items()
    for helper in helpers:
        if not (joins_in and helper.cancel()):
            helper.result()
    return [results[place] for place in range(len(items))]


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
