"""Writing CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from model.base.files import writing


def write_table(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig"
) -> None:
    """Without a byte-order mark, Excel would read it in the system's code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    with writing(path) as file:
        file.write(text.getvalue().encode(encoding, errors="replace"))


def write_answers(path: Path, answers: np.ndarray, files: Sequence[str] | None = None) -> None:
    """In the form that Kaggle's digit competition takes, which has numbers and no byte-order mark."""
    columns: dict[str, Iterable[object]] = {"ImageId": range(1, len(answers) + 1), "Label": answers.tolist()}
    columns |= {"File": files} if files else {}
    has_text = answers.dtype == object or not all(name.isascii() for name in files or ())
    write_table(path, [*columns], zip(*columns.values(), strict=True), "utf-8-sig" if has_text else "utf-8")


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
