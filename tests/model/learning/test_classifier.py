from dataclasses import replace

import cv2
import numpy as np
import pytest
from scipy.special import expit, softmax

from model.data.bundled import mnist
from model.learning.opencv_export import export_to_opencv
from model.reading.prediction import read_image
from tests.training import trained

IMAGES = mnist().test.images[:2000]


def test_one_vs_rest_s_sigmoids_are_divided_by_their_sum_and_softmax_is_scipy_s():
    rest = trained(mnist().first(200), multiclass="ovr")
    scores, whole = rest.scores(IMAGES), replace(rest, settings=replace(rest.settings, multiclass="softmax"))
    assert rest.probabilities(scores) == pytest.approx(expit(scores) / expit(scores).sum(0), abs=1e-5)
    assert whole.probabilities(scores) == pytest.approx(softmax(scores, 0), abs=1e-5)


@pytest.mark.parametrize("threshold", [0.1, 0.9])
def test_an_export_answers_at_the_model_s_threshold(threshold, tmp_path):
    classifier = trained(mnist().only((3, 8)).first(200), threshold=threshold)
    export_to_opencv(classifier, tmp_path / "model.xml")
    storage = cv2.FileStorage(str(tmp_path / "model.xml"), cv2.FILE_STORAGE_READ)
    ((bias, *weights),) = storage.getFirstTopLevelNode().getNode("learnt_thetas").mat()
    expected = expit(classifier.scores(IMAGES)[0]) > threshold
    assert np.array_equal(IMAGES.reshape(-1, 784) @ np.array(weights) + bias > 0, expected)


@pytest.mark.parametrize(("probability", "is_sure"), [(0.55, False), (0.65, True)])
def test_an_answer_is_sure_from_a_probability_of_60_percent(probability, is_sure):
    classifier = trained(mnist().only((3, 8)).first(20))
    parameters = np.float32([[0] * 784 + [np.log(probability / (1 - probability))]])
    assert read_image(replace(classifier, parameters=parameters), IMAGES[0]).sure == is_sure
