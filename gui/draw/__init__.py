"""The canvas and the answer."""
