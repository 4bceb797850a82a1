"""Errors, progress, threads and safe files: what every other floor stands on."""
