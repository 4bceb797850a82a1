"""Bitmaps written as text: rows of 0s and 1s, as many as they are long, perhaps with a label after each."""

import re
from pathlib import Path

import numpy as np

from model.base.arrays import Pixels, as_pixels
from model.base.errors import DigitlabError, Message
from model.data.formats.raw import Contents, Raw, Request, check_size
from model.data.formats.streams import opened

ROW = re.compile(rb"[01]{8,256}")
LARGEST_FILE = 2**17  # of one bitmap


def is_bitmaps(start: bytes) -> bool:
    return len(re.findall(rb"(?m)^[01]{8,256}\s*$", start)) >= 8


def bitmap(content: bytes) -> Pixels | None:
    rows = content.removeprefix(b"\xef\xbb\xbf").split()
    if not rows or not all(ROW.fullmatch(row) and len(row) == len(rows[0]) for row in rows):
        return None
    return as_pixels(
        (np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1) == ord("1")) * np.uint8(255)
    )


def read(path: Path, request: Request) -> Contents:
    """Many in one file, as the UCI's optdigits has them."""
    images, labels, rows, titles = list[Pixels | None](), list[str](), list[bytes](), 0
    with opened(path, request.report) as file:
        for number, line in enumerate(map(bytes.strip, iter(lambda: file.readline(LARGEST_FILE), b"")), 1):
            side = len(rows[0]) if rows else len(images[0]) if images and images[0] is not None else len(line)
            if ROW.fullmatch(line) and len(line) == side:
                rows.append(line)
                if len(rows) == side:
                    images.append(bitmap(b" ".join(rows)))
                    check_size(len(images), len(images) * side**2)
                    rows = []
            elif rows or (line and images and len(labels) != len(images) - 1):
                raise DigitlabError("Row {row} does not fit the bitmaps round it.", row=number)
            elif line and images:
                labels.append(line.decode(errors="replace"))
            else:
                titles += bool(line)
    if rows:
        raise EOFError
    notes = (Message("Rows not used, above the table: {count:,}.", count=titles),) if titles else ()
    return Contents([Raw(np.array(images), np.array(labels) if labels else None)], notes)
