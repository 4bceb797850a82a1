"""Logistic regression on handwritten digits, in NumPy. It needs no display."""

import os

# Digitlab spreads its own threads over the cores. Apple's Accelerate can be told so only before NumPy loads.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

__version__ = "2.0.0"
