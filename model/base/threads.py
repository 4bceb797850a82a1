"""Work on blocks of images, spread over the cores.

Python threads with one BLAS thread each keep a block in one core's cache. They also lose little when
another program wants a core, where BLAS's own threads, which wait by spinning, slow down several times.
"""

import os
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
