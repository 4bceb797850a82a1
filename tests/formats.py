"""One set of images, written in each format that Digitlab opens, without any of Digitlab's own code."""

import gzip
import shutil
import sys

import cv2
import numpy as np
import pytest
from openpyxl import Workbook
from PIL import Image
from scipy.io import savemat

LEVELS = [str(level) for level in range(256)]


def idx_bytes(array):
    return (
        bytes([0, 0, 8, array.ndim])
        + np.array(array.shape, ">u4").tobytes()
        + array.astype(np.uint8).tobytes()
    )


def csv_rows(images, labels):
    rows = [
        list(map(LEVELS.__getitem__, row)) for row in np.c_[labels, images.reshape(len(images), -1)].tolist()
    ]
    return [["label", *(f"pixel{number}" for number in range(images[0].size))], *rows]


def csv_text(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def save_workbook(path, sheets):
    if sys.platform == "win32":
        pytest.importorskip(
            "python_calamine", exc_type=ImportError, reason="Wine 8 lacks bcryptprimitives.dll"
        )
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write(kind, folder, images, labels):
    """Gives the path to open."""
    path, flat = folder / f"set.{kind}", images.reshape(len(images), -1)
    if kind in ("xml", "yml", "json", "xml.gz"):
        storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
        storage.write("datamat", flat.astype(np.float32))
        storage.write("labelsmat", labels.astype(np.int32)[:, None])
        storage.release()
    elif kind in ("idx", "idx.gz"):
        pack, suffix = (gzip.compress, ".gz") if kind == "idx.gz" else (bytes, "")
        (folder / f"set-labels-idx1-ubyte{suffix}").write_bytes(pack(idx_bytes(labels)))
        (path := folder / f"set-images-idx3-ubyte{suffix}").write_bytes(pack(idx_bytes(images)))
    elif kind == "npy":
        np.save(folder / "y.npy", labels)
        np.save(path := folder / "X.npy", images)
    elif kind in ("mat", "packed.mat"):
        savemat(path, {"features": flat, "answers": labels[:, None]}, do_compression=kind != "mat")
    elif kind == "xlsx":
        save_workbook(path, {"Sheet1": [csv_rows(images, labels)[0], *np.c_[labels, flat].tolist()]})
    elif kind in ("csv", "bare.csv", "csv.gz"):
        content = csv_text(csv_rows(images, labels)[kind == "bare.csv" :]).encode()
        path.write_bytes(gzip.compress(content) if kind == "csv.gz" else content)
    elif kind.endswith("npz"):
        arrays = {
            "npz": {"images": images, "labels": labels},
            "keras.npz": {"x_train": images[..., None], "y_train": np.eye(10)[labels]},
            "floats.npz": {"X": flat / 255, "y": labels.astype(str)},
        }
        np.savez_compressed(path, **arrays[kind])
    else:
        for number, (image, label) in enumerate(zip(images, labels, strict=True)):
            (home := folder / "set.folder" / str(label)).mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(home / f"{number:06}.png")
        if kind == "zip":
            shutil.make_archive(str(folder / "set"), "zip", folder, "set.folder")
    return path


KINDS = (
    "xml",
    "yml",
    "json",
    "xml.gz",
    "idx",
    "idx.gz",
    "csv",
    "bare.csv",
    "csv.gz",
    "npz",
    "keras.npz",
    "floats.npz",
    "npy",
    "mat",
    "packed.mat",
    "xlsx",
    "folder",
    "zip",
)
