"""A reader for each kind of data file. Each gives what it found, and makes nothing of it."""
