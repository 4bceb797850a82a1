"""Data sets: the type, the bundled ones, and one reader for each format."""
