"""The files that ship with Digitlab."""

from pathlib import Path

FOLDER = Path(__file__).parent
