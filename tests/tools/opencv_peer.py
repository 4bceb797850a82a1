"""The real `cv2.ml`, which OpenCV 5's main package lacks, run in an environment of its own.

Imported, this starts that environment with uv; run as a script, it is what runs there.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

REQUIREMENT = "opencv-python-headless>=4.10,<5"


def ask(**arrays):
    """With `model`, it predicts. Otherwise it trains on `images` and `labels` with the other arguments."""
    with tempfile.TemporaryDirectory() as folder:
        question, answer = Path(folder, "question.npz"), Path(folder, "answer.npz")
        np.savez(question, **arrays)
        command = [
            "uv",
            "run",
            "-q",
            "--no-project",
            "--isolated",
            "--with",
            REQUIREMENT,
            "python",
            "-P",
            __file__,
        ]
        subprocess.run([*command, question, answer], check=True)
        with np.load(answer) as result:
            return dict(result)


def _answer(images, labels=None, model=None, rate=0.001, steps=10, penalty=True, batch_size=0, repeats=1):
    import cv2

    images = images.reshape(len(images), -1).astype(np.float32)
    if model is not None:
        return {"labels": cv2.ml.LogisticRegression_load(str(model)).predict(images)[1].ravel()}
    peer = cv2.ml.LogisticRegression_create()
    peer.setLearningRate(float(rate))
    peer.setIterations(int(steps))
    peer.setTermCriteria((cv2.TERM_CRITERIA_COUNT, int(steps), 0))
    peer.setRegularization(
        cv2.ml.LogisticRegression_REG_L2 if penalty else cv2.ml.LogisticRegression_REG_DISABLE
    )
    peer.setTrainMethod(
        cv2.ml.LogisticRegression_MINI_BATCH if batch_size else cv2.ml.LogisticRegression_BATCH
    )
    peer.setMiniBatchSize(int(batch_size) or 1)
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        peer.train(images, cv2.ml.ROW_SAMPLE, labels.astype(np.float32)[:, None])
        seconds.append(time.perf_counter() - started)
    return {"thetas": peer.get_learnt_thetas(), "seconds": np.median(seconds), "version": cv2.__version__}


if __name__ == "__main__":
    np.savez(sys.argv[2], **_answer(**np.load(sys.argv[1])))
