"""python -m tests.tools.opencv_records: record what the real `cv2.ml` learns and answers, for the tests."""

from itertools import product
from pathlib import Path

import numpy as np

from model.data.bundled import mnist, sample
from model.learning.model_file import open_model
from model.learning.opencv_export import export_to_opencv
from model.learning.settings import Settings
from tests.tools import opencv_peer

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = FIXTURES / "opencv-4.npz"
CASES = list(product((2, 10), (0, 7), (True, False)))  # classes, batch size, penalty


def case(classes, batch_size, penalty):
    """On pixels from 0 to 1, where the penalty shows. 7 divides neither 20 nor 200."""
    dataset = sample() if classes == 2 else mnist().first(200)
    settings = Settings(
        features="pixels",
        solver="mini-batch" if batch_size else "batch",
        batch_size=batch_size or 1,
        penalty="l2" if penalty else "none",
        rate=0.3 if batch_size else 2.0,
        steps=60,
    )
    return f"{classes}-{batch_size}-{penalty}", dataset, settings


def main():
    record = {}
    for classes, batch_size, penalty in CASES:
        name, dataset, settings = case(classes, batch_size, penalty)
        record[name] = opencv_peer.ask(
            images=dataset.train.images / np.float32(255),
            labels=dataset.train.labels,
            rate=settings.rate,
            steps=settings.steps,
            penalty=penalty,
            batch_size=batch_size,
        )["thetas"]
    exported = FIXTURES / "exported-v1.xml"
    export_to_opencv(open_model(FIXTURES / "model-v1.npz"), exported)
    record["answers"] = opencv_peer.ask(images=mnist().test.images, model=str(exported))["labels"].astype(
        np.uint8
    )
    np.savez_compressed(RECORD, **record)


if __name__ == "__main__":
    main()
