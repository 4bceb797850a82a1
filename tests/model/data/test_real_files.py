"""The layouts that people really publish and save. Each is made here, from MNIST."""

import csv
import io
import json
import pickle
import tarfile
import zipfile

import cv2
import numpy as np
import pytest
from scipy.io import savemat

from model.base.errors import DigitlabError
from model.cli import main
from model.data.bundled import mnist
from model.reading.sets import open_data
from tests.formats import csv_rows, csv_text, idx_bytes, save_workbook
from tests.pictures import encoded, enlarged
from tests.tools.opencv_records import FIXTURES

TEST = mnist().test
FIFTY = TEST[np.concatenate([np.flatnonzero(TEST.labels == digit)[:5] for digit in range(10)])]
X, Y = FIFTY.images, FIFTY.labels
FLAT, IS_TEST, TURN = X.reshape(50, -1), np.arange(50) % 5 == 4, np.arange(50) % 5
WORDS = np.array(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])
PIXELS = csv_rows(X, Y)[0][1:]


def table(*columns, header=None, delimiter=","):
    rows = np.column_stack([np.asarray(each).astype(str) for each in columns]).tolist()
    return csv_text([list(map(str, header)), *rows] if header else rows, delimiter).encode()


def npz(*unnamed, **arrays):
    np.savez(file := io.BytesIO(), *unnamed, **arrays)
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def mat(**arrays):
    savemat(file := io.BytesIO(), arrays)
    return file.getvalue()


def xlsx(**sheets):
    save_workbook(file := io.BytesIO(), sheets)
    return file.getvalue()


def xml(**matrices):
    storage = cv2.FileStorage(".xml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    for name, matrix in matrices.items():
        storage.write(name, matrix)
    return storage.releaseAndGetString().encode()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def pictures(pattern, content=encoded, **more):
    facts = (
        {"n": n, "y": y, "word": WORDS[y], "turn": TURN[n], "part": "test" if IS_TEST[n] else "train"}
        for n, y in enumerate(Y)
    )
    return zipped({pattern.format(**each): content(X[each["n"]]) for each in facts} | more)


def as_text(image):
    return "".join("".join(row) + "\r\n" for row in np.where(image > 127, "1", "0"))


def opened(tmp_path, content, labels=None):
    """The first of several files, or their folder if its name is empty."""
    files = content if isinstance(content, dict) else {"set": content}
    for name in filter(None, files):
        (tmp_path / name).write_bytes(files[name])
    return open_data(tmp_path / next(iter(files)), labels=labels)


def pairs(images, names):
    return sorted(zip(map(bytes, images), map(str, names), strict=True))


# Each gives the fifty, with these labels, and with notes that hold this.
WHOLE = {
    "label column named 0": (lambda: table(FLAT, Y, header=[*range(784), 0]), Y, ""),
    "label column named number": (lambda: table(Y, FLAT, header=["number", *PIXELS]), Y, ""),
    "a prediction": (
        lambda: table(Y, FLAT, Y[::-1], header=["label", *PIXELS, "prediction"]),
        Y,
        "(1): prediction",
    ),
    "many further columns": (
        lambda: table(np.arange(50), Y / 3, WORDS[Y], Y / 7, FLAT, header=["id", "a", "name", "b", *PIXELS]),
        WORDS[Y],
        "(3): id, a, b",
    ),
    "a title": (lambda: b"My digits\n" + table(Y, FLAT), Y, "above the table: 1"),
    "letters' numbers": (lambda: table(Y * 3, FLAT), Y * 3, ""),
    "words without a header": (lambda: table(FLAT, WORDS[Y]), WORDS[Y], ""),
    "one-hot last": (lambda: table(FLAT, np.eye(10, dtype=int)[Y], delimiter=" "), Y, ""),
    "one-hot first": (lambda: table(np.eye(10)[Y], FLAT), Y, ""),
    "one-hot by name": (
        lambda: table(FLAT, np.eye(10)[Y], header=[*PIXELS, *(f"is_{word}" for word in WORDS)]),
        WORDS[Y],
        "",
    ),
    "a grid named by column": (
        lambda: table(Y, FLAT, header=["y", *(f"x{x}y{y}" for y in range(28) for x in range(28))]),
        Y,
        "",
    ),
    "labels in the table beside": (lambda: {"x.csv": table(FLAT), "y.csv": table(Y, header=["y"])}, Y, ""),
    "a workbook with notes": (
        lambda: xlsx(
            About=[["From class 4b"]], Data=[[], *([None, *row] for row in np.c_[Y, FLAT].tolist())]
        ),
        Y,
        "(1): About",
    ),
    "blue ink": (lambda: npz(X=np.stack([255 - X, 255 - X, 0 * X + 255], -1), y=Y), Y, "inverted"),
    "channels first": (lambda: npz(X=np.stack([X] * 3, 1), y=Y), Y, ""),
    "ink as opacity": (lambda: npz(X=np.stack([0 * X] * 3 + [X], -1), y=Y), Y, ""),
    "scikit-learn's": (
        lambda: npz(data=FLAT, target=Y, images=X, target_names=range(10), frame=None),
        Y,
        "(3): images, target_names, frame",
    ),
    "unnamed arrays": (lambda: npz(Y, FLAT), Y, ""),
    "an image in each column": (lambda: mat(A=FLAT.T, b=np.eye(10)[Y].T), Y, ""),
    "MATLAB's stack": (lambda: mat(pics=np.moveaxis(X, 0, -1), names=WORDS[Y].astype(object)), WORDS[Y], ""),
    "an array for each class": (
        lambda: npz(**{word: X[n == Y] for n, word in enumerate(WORDS)}),
        WORDS[Y],
        "",
    ),
    "OpenCV's names and vectors": (lambda: xml(samples=FLAT, responses=Y.astype(np.int32)), Y, ""),
    "QMNIST": (lambda: {"q-images": idx_bytes(X), "q-labels": idx_bytes(np.c_[Y, FLAT[:, 400:407]])}, Y, ""),
    "idx from X": (lambda: {"X_test-idx3-ubyte": idx_bytes(X), "y_test-idx1-ubyte": idx_bytes(Y)}, Y, ""),
    "idx from y": (lambda: {"y_test-idx1-ubyte": idx_bytes(Y), "X_test-idx3-ubyte": idx_bytes(X)}, Y, ""),
    "npy from y": (lambda: {"y.npy": npy(Y), "X.npy": npy(np.asfortranarray(X))}, Y, ""),
    "npy from the folder": (lambda: {"": 0, "y.npy": npy(Y), "X.npy": npy(X), "a.md": b"?"}, Y, "(1): a.md"),
    "label in the name": (lambda: pictures("{n}_{y}.png"), Y, ""),
    "word in the name": (lambda: pictures("{word} ({turn}).png"), WORDS[Y], ""),
    "Teachable Machine": (
        lambda: pictures("No. {y}-!-{turn}.png", **{"manifest.json": "{}"}),
        [f"No. {y}" for y in Y],
        "(1): manifest.json",
    ),
    "class folders": (lambda: pictures("all/class_{y}/{n}.png"), [f"class_{y}" for y in Y], ""),
    "word folders": (lambda: pictures("{word}/{n}"), WORDS[Y], ""),
    "a preview": (lambda: pictures("{y}/{n}.png", **{"all.png": encoded(X[0])}), Y, "no labels: 1"),
}


@pytest.mark.parametrize("name", WHOLE)
def test_it_gives_the_fifty_and_names_whatever_else_it_holds(name, tmp_path):
    content, labels, note = WHOLE[name]
    dataset = opened(tmp_path, content()).dataset()
    everything = dataset.train + dataset.test
    assert pairs(everything.images, everything.named) == pairs(X, labels)
    notes = " ".join(map(str, dataset.notes))
    assert note in notes and bool(notes) == bool(note)


def both(images, labels):
    return {
        images.format("train"): X[~IS_TEST],
        labels.format("train"): Y[~IS_TEST],
        images.format("test"): X[IS_TEST],
        labels.format("test"): Y[IS_TEST],
    }


SPLIT = {
    "X and X_test": lambda: npz(X=X[~IS_TEST], y=Y[~IS_TEST], X_test=X[IS_TEST], y_test=Y[IS_TEST]),
    "Xte": lambda: npz(Xte=X[IS_TEST], yte=Y[IS_TEST], Xtr=X[~IS_TEST], ytr=Y[~IS_TEST]),
    "validation": lambda: npz(x_val=X[IS_TEST], y_val=Y[IS_TEST], x=X[~IS_TEST], y=Y[~IS_TEST]),
    "camel case": lambda: mat(**both("{}Images", "{}Labels")),
    "structs": lambda: mat(
        set={
            part: {"images": X[rows], "labels": Y[rows]}
            for part, rows in (("train", ~IS_TEST), ("test", IS_TEST))
        }
    ),
    "flags": lambda: npz(images=X, labels=Y, is_test=IS_TEST),
    "a column": lambda: table(
        Y, FLAT, np.where(IS_TEST, "PublicTest", "Training"), header=["digit", *PIXELS, "Usage"]
    ),
    "sheets": lambda: xlsx(Test=np.c_[Y, FLAT][IS_TEST].tolist(), Train=np.c_[Y, FLAT][~IS_TEST].tolist()),
    "files": lambda: (
        {"": 0} | {name: idx_bytes(each) for name, each in both("{}-images", "{}-labels").items()}
    ),
    "train_data": lambda: pictures("{part}_data/{y}/{n}.png"),
    "class, then part": lambda: pictures("{y}/{part}/{n}.png"),
}


@pytest.mark.parametrize("name", SPLIT)
def test_a_file_s_own_split_is_kept_however_it_is_spelt(name, tmp_path):
    dataset = opened(tmp_path, SPLIT[name]()).dataset()
    for split, rows in ((dataset.train, ~IS_TEST), (dataset.test, IS_TEST)):
        assert pairs(split.images, split.named) == pairs(X[rows], Y[rows])


def test_train_among_vehicles_is_a_class_and_10_among_digits_is_another(tmp_path):
    names = ["bus", "car", "train"]
    found = opened(tmp_path, zipped({f"{names[n % 3]}/{n}.png": encoded(X[n]) for n in range(9)}))
    assert found.classes == tuple(names)
    assert opened(tmp_path, pictures("{y}/{n}.png", **{"10/a.png": encoded(X[0])})).classes == tuple(
        range(11)
    )


def test_text_bitmaps_in_files_or_in_one(tmp_path):
    bilevel = (X > 127) * np.uint8(255)
    dataset = opened(tmp_path, pictures("{part}Digits/{y}_{turn}.txt", as_text)).dataset()
    assert pairs(dataset.train.images, dataset.train.named) == pairs(bilevel[~IS_TEST], Y[~IS_TEST])
    one = "Digits\nntot = 50\n" + "".join(f"{as_text(x)} {y}\n" for x, y in zip(X, Y, strict=True))
    everything = opened(tmp_path, one.encode()).dataset().to_evaluate
    assert pairs(everything.images, everything.named) == pairs(bilevel, Y)


def test_heic_photos_count(tmp_path):
    photo = (FIXTURES / "seven.heic").read_bytes()
    found = opened(tmp_path, zipped({"7/a.HEIC": photo, "0/b.jpg": encoded(255 - enlarged(X[0]), "JPEG")}))
    assert (found.count(), found.classes) == (2, (0, 7))


COURSE = np.array([cv2.resize(image[4:24, 4:24].T / 255, (20, 20)).ravel() for image in X])
TEN_FOR_ZERO = np.where(Y, Y, 10)


@pytest.mark.parametrize(
    "content",
    [
        lambda: mat(X=COURSE, y=TEN_FOR_ZERO[:, None]),
        lambda: table(COURSE, TEN_FOR_ZERO),
        lambda: table(np.where(COURSE == 0, 0, 1.26 * COURSE - 0.13), TEN_FOR_ZERO),
    ],
    ids=["mat", "csv", "undershoot"],
)
def test_the_course_s_digits_are_upright_on_blank_paper(content, tmp_path):
    found = opened(tmp_path, content())
    assert found.classes == tuple(range(1, 11)) and np.median(found.images()) == 0
    assert np.corrcoef(found.images().ravel(), X.ravel())[0, 1] > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_wide_drawings_that_are_not_digits_stay_as_they_are(seed, tmp_path):
    random, images = np.random.default_rng(seed), np.zeros((30, 28, 28), np.uint8)
    for image in images:
        wave = np.c_[np.linspace(3, 24, 6), 14 + np.array([3, -3] * 3) + random.normal(0, 1, 6)]
        cv2.polylines(image, [wave.astype(np.int32)], False, 255, 2)
    assert np.array_equal(opened(tmp_path, npz(X=images)).images(), images)


@pytest.mark.parametrize("top", [1, 16, 255])
@pytest.mark.parametrize("seed", range(4))
def test_a_stray_cell_on_any_scale_is_refused_by_its_place(top, seed, tmp_path):
    random, values = np.random.default_rng(seed), FLAT * (top / 255)
    values = values if top == 1 else np.rint(values)
    row, column = random.integers(50), random.integers(784)
    values[row, column] = top * random.choice([-1, 2, 4])
    with pytest.raises(DigitlabError, match=f"Row {row + 2}, column {column + 2} holds"):
        opened(tmp_path, table(Y, values, header=["label", *PIXELS]))


def tar():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    return file.getvalue()


class Harm:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


REFUSED = {
    "standardised": (lambda: npz(X=(FLAT - FLAT.mean(0)) / (FLAT.std(0) + 1e-9), y=Y), "not ink levels"),
    "one row from 0 to 1": (
        lambda: table(Y, FLAT / np.where(np.arange(50) == 6, 255, 1)[:, None]),
        "Row 7, ",
    ),
    "a slip among the labels": (lambda: table(np.where(np.arange(50) == 6, "x", Y), FLAT), "Row 7, column 1"),
    "two marks": (
        lambda: table(FLAT, np.eye(10)[Y] + np.eye(50, 10, -49), header=[*PIXELS, *WORDS]),
        "Row 51",
    ),
    "Parquet": (lambda: b"PAR1\x15\x04", "Parquet files. Save it as CSV"),
    "ARFF": (lambda: b"% digits\n\n@RELATION mnist\n", "ARFF files. Save it as CSV"),
    "libsvm": (lambda: b"5 153:3 154:18 155:0.5\n", "libsvm files. Save it as CSV"),
    "PDF": (lambda: b"%PDF-1.7\n", "PDF files. Save its pages as PNG"),
    "tar": (tar, "tar files. Unpack"),
    "pickle": (lambda: pickle.dumps(Harm()), "pickle files. It could run code"),
    "pickle in npy": (lambda: npy(np.array([Harm()])), "not safe"),
    "pickled labels": (lambda: npz(X=X, y=np.array([Harm()] * 50)), "not safe"),
    "PyTorch": (lambda: zipped({"archive/data.pkl": pickle.dumps(Harm())}), "PyTorch"),
    "MATLAB 7.3": (lambda: b"MATLAB 7.3 MAT-file", "save -v7"),
    "two features": (lambda: b"74.5,48.8,0\n32.8,31.1,1\n", "2 features, not of square images.*estimator"),
    "sixteen features": (lambda: table(FLAT[:, 400:416], Y), "16 features"),
    "a picture": (lambda: encoded(X[0]), "one picture"),
    "a far cell": (lambda: far_cell(), "more than 10,000,000 cells"),
    "npy claims too much": (
        lambda: npy(X).replace(b"(50, 28, 28), }       ", b"(500000000, 28, 28), }"),
        "limit",
    ),
}


def far_cell():
    with zipfile.ZipFile(io.BytesIO(xlsx(Data=[[1], [2]]))) as book:
        return zipped({name: book.read(name).replace(b'"A2"', b'"XFD1048576"') for name in book.namelist()})


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name, tmp_path):
    with pytest.raises(DigitlabError, match=REFUSED[name][1]):
        opened(tmp_path, REFUSED[name][0]())


@pytest.mark.parametrize(
    ("content", "choice"),
    [
        (lambda: table(TURN, Y, FLAT, header=["writer", "answer", *PIXELS]), "answer"),
        (lambda: npz(X=X, writer=TURN, answer=Y), "answer"),
        (lambda: pictures("writer {turn}/{y}_{n}.png"), "name:1"),
    ],
)
def test_where_a_choice_remains_the_command_line_names_its_option(content, choice, tmp_path, capsys):
    (path := tmp_path / "set").write_bytes(content())
    assert main(["evaluate", str(path)]) == 2
    assert choice in (error := capsys.readouterr().err) and "--labels" in error
    assert main(["evaluate", str(path), "--labels", "nothing"]) == 2
    assert main(["evaluate", str(path), "--labels", choice, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] > 0.95


def test_classify_answers_for_every_image_and_beside_each_picture_s_name(tmp_path, capsys):
    (path := tmp_path / "set").write_bytes(npz(x_train=X[:30], y_train=Y[:30], x_test=X[30:]))
    assert main(["classify", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == Y.tolist()
    names = [f"=digit{n}.png" for n in range(1, 13)]
    path.write_bytes(zipped({name: encoded(X[5 * (n % 10)]) for n, name in enumerate(names, 1)}))
    assert main(["classify", str(path), "-o", str(tmp_path / "a.csv")]) == 0
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [(row["File"], row["Label"]) for row in rows] == [
        (f"'{name}", digit) for name, digit in zip(names, "123456789012", strict=True)
    ]
