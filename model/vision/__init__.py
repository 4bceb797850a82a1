"""Strokes or a picture → ink → digits → 28×28 → features."""
