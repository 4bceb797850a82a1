"""What the benchmarks share. Memory is read from /proc, so those parts need Linux."""

import ctypes
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


def seconds(work, repeats=1):
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def resident_megabytes(field="VmRSS"):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def in_fresh_process(function, *arguments):
    """What a benchmark's function gives when nothing else has run before it, and its peak memory in MB."""
    code = (
        f"from {function.__module__} import {function.__name__} as work;"
        "from tests.benchmarks.measuring import resident_megabytes;"
        f"print(work(*{arguments!r}), resident_megabytes('VmHWM'))"
    )
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()))


def duration(value):
    return (
        f"{value:.3g} s"
        if value >= 1
        else f"{value * 1e3:.3g} ms"
        if value >= 1e-3
        else f"{value * 1e6:.3g} µs"
    )


def table(title, *headings):
    print(f"\n{title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def allocated_megabytes():
    """Unlike resident memory, this leaves out what was freed but is kept by glibc for reuse."""
    names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = type(
        "Info", (ctypes.Structure,), {"_fields_": [(name, ctypes.c_size_t) for name in names.split()]}
    )
    return (mallinfo().uordblks + mallinfo().hblkhd) / 2**20
