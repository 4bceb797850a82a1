"""Logistic regression on handwritten digits, in NumPy. It needs no display."""

__version__ = "1.0.0"
