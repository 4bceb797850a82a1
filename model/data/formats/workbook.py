"""Excel workbooks. Each sheet is read as the table that it would be saved as."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from model.base.archives import archive
from model.base.errors import DigitlabError, Message, is_out_of_memory
from model.base.files import display_name, naming_errors
from model.data.formats import table
from model.data.formats.naming import role_of
from model.data.formats.raw import Contents, Request, listed
from model.data.formats.streams import CHUNK, READING

MOST_CELLS = 10_000_000  # the library takes about 100 bytes for each, be it blank
MOST_BYTES = 60 * MOST_CELLS


def read(path: Path, request: Request) -> Contents:
    from python_calamine import CalamineWorkbook  # only now, so that the window starts without it

    with archive(path) as parts:
        _check_extent(parts, request)
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
            sheets = {
                name: workbook.get_sheet_by_name(name, load_merged_cells=False)
                for name in workbook.sheet_names
            }
    except BaseException as error:  # its panics are no Exceptions
        if isinstance(error, KeyboardInterrupt) or is_out_of_memory(error):
            raise
        raise EOFError from error
    filled = {name: sheet for name, sheet in sheets.items() if sheet.height}
    wide = {name: sheet for name, sheet in filled.items() if sheet.width >= table.FEWEST_CELLS}
    found = []
    for name, sheet in (wide or dict(list(filled.items())[:1])).items():
        with naming_errors(f"{display_name(path)}, {name}" if len(filled) > 1 else path):
            margin = "\t" * (sheet.start or (0, 0))[1]
            lines = (margin + "\t".join(map(_text, row)) for row in sheet.iter_rows())
            contents = table.from_lines(_watched(lines, sheet.total_height + 1, request), request.labels)
        role = role_of(name) if len(wide) > 1 else None
        found.append(contents._replace(parts=[raw._replace(role=role or raw.role) for raw in contents.parts]))
    if not found:
        raise DigitlabError("It holds no images.")
    notes = [note for contents in found for note in contents.notes]
    if unused := [name for name in filled if name not in wide]:
        notes.append(
            Message("Sheets not used ({count:,}): {names}.", count=len(unused), names=listed(unused))
        )
    return found[0]._replace(parts=[raw for each in found for raw in each.parts], notes=tuple(notes))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(cell).replace('"', "'").split())


def _watched(lines: Iterator[str], count: int, request: Request) -> Iterator[str]:
    for done, line in enumerate(lines):
        request.report(READING, done / count)
        yield line


def _check_extent(parts: zipfile.ZipFile, request: Request) -> None:
    """By the cells' own addresses: one cell far away would make the library ask for all that lie between."""
    cells = 0
    if fits := sum(part.file_size for part in parts.infolist()) <= MOST_BYTES:
        for name in (name for name in parts.namelist() if name.lower().endswith(".xml")):
            rows = columns = 0
            with parts.open(name) as part:
                while piece := part.read(CHUNK) + part.readline(CHUNK):
                    request.report(READING, 0)
                    rows = max([rows, *map(int, set(re.findall(rb"""\br=["'][A-Z]*(\d{1,9})""", piece)))])
                    columns = max([columns, *map(_column, set(re.findall(rb"""\br=["']([A-Z]+)""", piece)))])
            cells += rows * columns
    if not fits or cells > MOST_CELLS:
        raise DigitlabError("It spans more than {limit:,} cells. Save it as CSV.", limit=MOST_CELLS)


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[:9][::-1]))
