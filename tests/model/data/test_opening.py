import gzip
import io
import tracemalloc
import zipfile

import cv2
import numpy as np
import pytest

from model.base.errors import DigitlabError
from model.data.bundled import mnist, sample
from model.data.formats import streams
from model.reading.sets import open_data
from model.vision.picture import decode
from model.vision.surround import without_desk
from resources import FOLDER
from tests.formats import KINDS, csv_rows, csv_text, idx_bytes, write
from tests.pictures import encoded, enlarged, touching_the_edges

FEW = mnist().train[:30]


def contents(split):
    return sorted(zip(split.labels.tolist(), map(bytes, split.images), strict=True))


def opened(path):
    return open_data(path).dataset().to_evaluate


@pytest.mark.parametrize("kind", KINDS)
def test_500_images_are_the_same_in_every_format(kind, tmp_path):
    digits = mnist().train[:500]
    found = open_data(write(kind, tmp_path, digits.images, digits.labels))
    dataset = found.dataset()
    assert contents(dataset.train + dataset.test) == contents(digits) and not found.notes
    assert contents(dataset.test) == contents(type(dataset).split_from("", digits).test)
    assert np.bincount(dataset.test.labels).tolist() == (np.bincount(digits.labels) // 5).tolist()


def as_shares(rows, mark):
    return [
        rows[0],
        *([row[0], *(f"{int(cell) / 255:.6f}".replace(".", mark) for cell in row[1:])] for row in rows[1:]),
    ]


def quoted(rows):
    return [[f'"{cell}"' for cell in row] for row in rows]


def numbered(rows, name):
    return [[str(number) if number else name, *row] for number, row in enumerate(rows)]


def label_last(rows):
    return [[*row[1:], row[0]] for row in rows]


VARIANTS = {
    "semicolons": lambda rows: csv_text(rows, ";"),
    "tabs": lambda rows: csv_text(rows, "\t"),
    "spaces": lambda rows: csv_text(rows, " "),
    "spaces after commas": lambda rows: csv_text(rows, ", "),
    "decimal points": lambda rows: csv_text(as_shares(rows, ".")),
    "decimal commas": lambda rows: csv_text(as_shares(rows, ","), ";"),
    "quoted decimal commas": lambda rows: csv_text(quoted(as_shares(rows, ","))),
    "byte-order mark": lambda rows: "\ufeff" + csv_text(rows[1:]),
    "CRLF": lambda rows: csv_text(rows).replace("\n", "\r\n"),
    "quotes": lambda rows: csv_text(quoted(rows)),
    "empty rows": lambda rows: "\n" + csv_text(rows).replace("\n", "\n\n" + "," * 784 + "\n"),
    "title": lambda rows: "Digits, class 4b; 2026\n\n" + csv_text(rows),
    "padded title": lambda rows: "Digits" + "," * 784 + "\n" + csv_text(rows),
    "trailing commas": lambda rows: csv_text(rows).replace("\n", ",\n"),
    "empty first column": lambda rows: csv_text([["", *row] for row in rows]),
    "unnamed index": lambda rows: csv_text(numbered(rows, "")),
    "named index": lambda rows: csv_text(numbered(rows, "ImageId")),
    "index without a header": lambda rows: csv_text(numbered(rows, "")[1:]),
    "index and label last": lambda rows: csv_text(numbered(label_last(rows), "")),
    "label last": lambda rows: csv_text(label_last(rows)),
    "label last without a header": lambda rows: csv_text(label_last(rows)[1:]),
    "capitals": lambda rows: csv_text(label_last(rows)).upper(),
    "another name for the label": lambda rows: csv_text(label_last(rows)).replace("label", "Ziffer"),
    "columns in alphabetical order": lambda rows: csv_text(
        list(zip(*sorted(zip(*rows, strict=True)), strict=True))
    ),
    "columns reversed": lambda rows: csv_text([row[::-1] for row in rows]),
    "file names": lambda rows: csv_text([["file", *rows[0]], *(['"a,b.png"', *row] for row in rows[1:])]),
    "some notes": lambda rows: csv_text(
        [[*row, ("note", "checked", "")[min(number, 2)]] for number, row in enumerate(rows)]
    ),
    "numbers for a header": lambda rows: csv_text([list(map(str, range(785))), *rows[1:]]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_as_people_save_it_is_the_clean_one(variant, tmp_path):
    (path := tmp_path / "set.csv").write_bytes(VARIANTS[variant](csv_rows(FEW.images, FEW.labels)).encode())
    assert contents(opened(path)) == contents(FEW)


@pytest.mark.parametrize("index", [False, True])
def test_an_unlabelled_table_keeps_its_order_and_cannot_be_trained_on(index, tmp_path):
    rows = [row[1:] for row in csv_rows(FEW.images, FEW.labels)]
    (path := tmp_path / "test.csv").write_text(csv_text(numbered(rows, "id") if index else rows))
    assert np.array_equal(open_data(path).images(), FEW.images)
    with pytest.raises(DigitlabError, match=r"test\.csv: It has no labels"):
        opened(path)


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("inverted", [False, True])
def test_orientation_and_polarity_come_out_right_and_are_told(transposed, inverted, tmp_path):
    images = FEW.images.transpose(0, 2, 1) if transposed else FEW.images
    found = open_data(write("npz", tmp_path, 255 - images if inverted else images, FEW.labels))
    assert np.array_equal(found.images(), FEW.images) and len(found.notes) == transposed + inverted
    assert np.array_equal(found.overruled(not transposed, None).images(), FEW.images.transpose(0, 2, 1))


def test_opencv_s_sample_opened_as_a_file_is_turned_upright():
    assert contents(opened(FOLDER / "data01.xml")) == contents(sample().train + sample().test)
    assert np.ptp(np.nonzero(sample().train.images[-1])[0]) > 15  # a 1 stands


@pytest.mark.parametrize(("side", "crop"), [(14, 0), (56, 0), (16, 4)])
def test_other_sizes_come_out_like_mnist(side, crop, tmp_path):
    images = np.array(
        [
            cv2.resize(image[crop : 28 - crop, crop : 28 - crop], (side, side), interpolation=cv2.INTER_AREA)
            for image in FEW.images
        ]
    )
    found = open_data(write("floats.npz", tmp_path, images, FEW.labels))
    assert np.corrcoef(found.images().ravel(), FEW.images.ravel())[0, 1] > 0.9


def test_a_zip_of_photos_is_framed_and_keeps_its_split(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        for number, (image, label) in enumerate(zip(FEW.images, FEW.labels, strict=True)):
            name = f"{'test' if number < 10 else 'train'}/{label}/{number}.PNG"
            archive.writestr(name, encoded(255 - np.pad(enlarged(image), ((0, 90), (200, 0)))))
            archive.writestr(f"__MACOSX/{name}", b"junk")
    dataset, order = open_data(path).dataset(), np.argsort(FEW.labels[:10], kind="stable")
    assert (len(dataset.train), dataset.test.labels.tolist()) == (20, FEW.labels[order].tolist())
    assert np.corrcoef(dataset.test.images.ravel(), FEW.images[order].ravel())[0, 1] > 0.8


def test_each_split_has_its_own_range_and_grey_paper_is_made_blank(tmp_path):
    grey = np.rint(200 - FEW.images * (140 / 255))
    np.savez(
        tmp_path / "ranges.npz",
        x_train=FEW.images,
        y_train=FEW.labels,
        x_test=FEW.images / 255,
        y_test=FEW.labels,
    )
    np.savez(tmp_path / "grey.npz", images=grey, labels=FEW.labels)
    assert contents(opened(tmp_path / "ranges.npz")) == contents(FEW)
    assert np.abs(open_data(tmp_path / "grey.npz").images() - FEW.images.astype(int)).max() <= 1


def test_a_folder_may_mix_dark_and_light_ink(tmp_path):
    mixed = np.where(np.arange(30)[:, None, None] % 3, 255 - FEW.images, FEW.images)
    assert contents(opened(write("folder", tmp_path, mixed, FEW.labels))) == contents(FEW)


def test_a_close_crop_or_a_fat_light_digit_is_not_taken_for_a_sheet_on_a_desk():
    for image in mnist().train.images[:200]:
        grey = decode(io.BytesIO(touching_the_edges(image, None))).grey
        fat = cv2.dilate(enlarged(image), np.ones((15, 15), np.uint8))
        assert without_desk(grey) is grey and without_desk(fat) is fat


def table_with(row, cells):
    rows = csv_rows(FEW.images, FEW.labels)
    rows[row - 1] = cells(rows[row - 1])
    return csv_text(rows).encode()


def npz_bytes(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def npz_claiming(shape):
    np.lib.format.write_array_header_1_0(
        header := io.BytesIO(), {"descr": "|u1", "fortran_order": False, "shape": shape}
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("X.npy", header.getvalue())
    return file.getvalue()


BAD = {
    "empty": (b"", "is empty"),
    "web page": (b"<!DOCTYPE html><html>404</html>", "web page"),
    "cut gzip": (gzip.compress(idx_bytes(FEW.images))[:900], "cut short"),
    "cut idx": (idx_bytes(FEW.images)[:-1], "cut short"),
    "cut npz": (npz_bytes(X=FEW.images)[:-40], "cut short"),
    "cut xml": ((FOLDER / "data01.xml").read_bytes()[:5000], "not a whole OpenCV"),
    "deep json": (b'{"a":' * 100_000, "not a whole OpenCV"),
    "ragged": (table_with(7, lambda row: row[:-3]), "Row 7 has 782 values"),
    "ragged first row": (table_with(2, lambda row: row[:5]), "Row 2 has 5 values"),
    "NaN": (table_with(9, lambda row: [*row[:4], "NaN", *row[5:]]), "Row 9, column 5"),
    "empty cell": (table_with(9, lambda row: [*row[:4], "", *row[5:]]), "Row 9, column 5"),
    "first label missing": (table_with(2, lambda row: ["", *row[1:]]).split(b"\n", 1)[1], "Row 1, column 1"),
    "a column short": (
        csv_text([row[:-1] for row in csv_rows(FEW.images, FEW.labels)[1:]]).encode(),
        "one value short",
    ),
    "label 1.5": (table_with(4, lambda row: ["1.5", *row[1:]]), "Row 4, column 1 holds “1.5”"),
    "too many classes": (npz_bytes(X=np.ones((101, 784)), y=np.arange(101)), "101 different labels"),
    "ambiguous label": (
        csv_text(csv_rows(FEW.images, 0 * FEW.labels)[1:]).encode(),
        "could be any of: 1, 785.*--labels",
    ),
    "UTF-16": (table_with(1, list).decode().encode("utf-16"), "UTF-8"),
    "prose": (b"Dear class,\nplease draw.", "not a data set"),
    "NaN in an array": (
        npz_bytes(X=np.where(np.arange(3)[:, None] == 2, np.nan, np.ones((3, 784)))),
        "Image 3",
    ),
    "stray value": (
        table_with(6, lambda row: [*row[:300], "-999", *row[301:]]),
        "Row 6, column 301 holds -999",
    ),
    "cut npy": (b"\x93NUMPY\x01\x00", "cut short"),
    "too few labels": (npz_bytes(X=FEW.images, y=FEW.labels[1:]), "30 images but 29 labels"),
    "pickle": (npz_bytes(X=np.array([{}], object)), "not safe"),
    "idx claims too much": (
        bytes([0, 0, 8, 3]) + np.array([2**31, 28, 28], ">u4").tobytes(),
        "limit of 2,000,000",
    ),
    "idx claims more than it has": (
        bytes([0, 0, 8, 3]) + np.array([10**6, 28, 28], ">u4").tobytes(),
        "cut short",
    ),
    "npz claims too much": (npz_claiming((10**9, 784)), "limit of 2,000,000"),
    "npz claims more than it has": (npz_claiming((10**6, 784)), "cut short"),
    "xml claims too much": (
        (FOLDER / "data01.xml").read_bytes().replace(b">40<", b">900000000<", 1),
        "limit of",
    ),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_one_sentence_and_takes_no_memory(name, tmp_path):
    content, cause = BAD[name]
    (path := tmp_path / "bad.gz").write_bytes(content)
    tracemalloc.start()
    with pytest.raises(DigitlabError, match=rf"^bad\.gz: [^\n]*{cause}"):
        opened(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30e6


def test_a_compressed_stream_is_refused_as_it_crosses_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MOST_BYTES", 2**21)
    (path := tmp_path / "bomb.gz").write_bytes(gzip.compress(b"<" + b" " * 2**24))
    with pytest.raises(DigitlabError, match="holds more than"):
        opened(path)


def test_reading_reports_progress_and_can_be_cancelled(tmp_path):
    def cancel_halfway(stage, fraction):
        if 0 < fraction < 1:
            raise KeyboardInterrupt

    digits = mnist().train[:1500]
    with pytest.raises(KeyboardInterrupt):
        open_data(write("csv", tmp_path, digits.images, digits.labels), cancel_halfway)
