"""Formats that are known but not read, so that the refusal can say what to do instead."""

import re
from collections.abc import Collection

from model.base.errors import DigitlabError, Message

AS_TABLE = Message("Save it as CSV, with a row for each image.")
AS_ARRAYS = Message("Save its images and labels with numpy.savez.")
UNPACK = Message("Unpack it, and open what it holds.")
NEVER_LOADED = Message(
    "It could run code, so it is never loaded. If you trust it, save its arrays with numpy.savez."
)
AS_PICTURES = Message("Save its pages as PNG pictures.")

# By how the file begins.
SIGNATURES = {
    "Parquet": (rb"PAR1", AS_TABLE),
    "Arrow": (rb"ARROW1|FEA1|\xff\xff\xff\xff", AS_TABLE),
    "ARFF": (rb"(?i)(\xef\xbb\xbf)?(\s*%[^\n]*\n)*+\s*@relation", AS_TABLE),
    "libsvm": (rb"[-+.\d]+( +\d+:[-+.\deE]+){2}", AS_TABLE),
    "Excel 97": (rb"\xd0\xcf\x11\xe0", AS_TABLE),
    "SQLite": (rb"SQLite format 3", AS_TABLE),
    "R": (rb"RD[AX][23]\n|X\n\0\0\0", AS_TABLE),
    "pickle": (rb"\x80[\x02-\x05]|\([dl]p\d+\n|\(*c(numpy|copy_?reg|__builtin__)", NEVER_LOADED),
    "MATLAB 7.3": (rb"MATLAB 7\.3", Message("Save it again with save -v7.")),
    "Octave": (rb"# Created by Octave", Message("Save it again with save -v7.")),
    "HDF5": (rb"\x89HDF", AS_ARRAYS),
    "PDF": (rb"%PDF", AS_PICTURES),
    "tar": (rb"(?s).{257}ustar", UNPACK),
    "7-Zip": (rb"7z\xbc\xaf", UNPACK),
    "RAR": (rb"Rar!", UNPACK),
    "bzip2": (rb"BZh\d", UNPACK),
    "xz": (rb"\xfd7zXZ", UNPACK),
    "Zstandard": (rb"\x28\xb5\x2f\xfd", UNPACK),
}
# By a member of the zip that it is.
MEMBERS = {
    "PyTorch": (r".*/data\.pkl", NEVER_LOADED),
    "Word": (r"word/document\.xml", AS_PICTURES),
    "OpenDocument": (r"META-INF/manifest\.xml", AS_TABLE),
    "Excel Binary": (r"xl/workbook\.bin", AS_TABLE),
    "Numbers": (r"Index/Document\.iwa", AS_TABLE),
}


def refuse_by_start(start: bytes) -> None:
    if re.match(rb"(?is)(\xef\xbb\xbf)?\s*(?=<).*?(<!doctype html|<html|<head|<body)", start):
        raise DigitlabError("This is a web page, not a data set; the download may have failed.")
    for name, (signature, advice) in SIGNATURES.items():
        if re.match(signature, start):
            raise _refusal(name, advice)


def refuse_by_members(names: Collection[str]) -> None:
    for name, (pattern, advice) in MEMBERS.items():
        if any(re.fullmatch(pattern, member) for member in names):
            raise _refusal(name, advice)


def _refusal(name: str, advice: Message) -> DigitlabError:
    return DigitlabError("Digitlab does not read {format} files. {advice}", format=name, advice=advice)
