"""python -m tests.benchmarks [PART...]: the tables of docs/performance.md. Run it on idle cores."""

import argparse

from threadpoolctl import threadpool_info

from tests.benchmarks import actions, against_opencv, against_sklearn, responsiveness, scaling, sweeping

PARTS = {
    "opencv": against_opencv.main,
    "sklearn": against_sklearn.main,
    "sweep": sweeping.main,
    "plot": against_sklearn.plot,
    "scaling": scaling.main,
    "window": responsiveness.main,
    "actions": actions.main,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
print("BLAS kernels:", {library.get("architecture") for library in threadpool_info()} - {None})
for name in parser.parse_args().parts or PARTS:
    PARTS[name]()
