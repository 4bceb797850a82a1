"""The settings and the cost curve."""
