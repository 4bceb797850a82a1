import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

from model.base.errors import DigitlabError
from model.data.bundled import mnist
from model.features import features_of
from model.features.measures import Measures, measure_all
from model.learning.advice import recommended
from model.learning.model_file import open_model, save_model
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.learning.training import Run
from tests.tools.opencv_records import FIXTURES
from tests.training import on_test, run_of

FEW = mnist().only((0, 1)).balanced(200)


def test_each_measure_of_three_dots():
    image = np.zeros((28, 28), np.uint8)
    image[2, 3] = image[2, 24] = image[15, 12] = 255  # the first two mirror each other
    found = {name: values[0] for name, values in measure_all(image[None]).items()}
    expected = {"ink": 3, "width": np.std([3, 24, 12]), "symmetry": 2 / 3, "top": 2 / 3, "left": 2 / 3}
    assert found == pytest.approx(expected | {"centre": 1 / 3})
    assert not any(values[0] for values in measure_all(0 * image[None]).values())


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("names", [("ink",), ("width", "top")])
def test_the_features_are_scikit_learn_s_scaled_polynomials(names, degree):
    images = FEW.train.images
    plain = np.column_stack([measure_all(images)[name] for name in names]).astype(float)
    powers = PolynomialFeatures(degree, include_bias=False).fit_transform
    for scaled, expected in ((True, scale(powers(scale(plain)))), (False, powers(plain))):
        kind = Measures(names, degree, scaled).fitted(images)
        assert features_of(images, kind)[:, :-1] == pytest.approx(expected, rel=1e-5, abs=1e-5)
        assert len(set(kind.terms)) == expected.shape[1]


def test_the_pair_suits_the_classes():
    for digits, least in (((0, 1), 0.99), ((6, 9), 0.91)):
        run = run_of(mnist().only(digits), features="measures")
        assert on_test(run, run.finish()).accuracy > least


def test_the_test_images_are_scaled_like_the_training_images_also_once_saved(tmp_path):
    settings = recommended(FEW, {"features": "measures", "measures": ["ink", "width"], "degree": 2})
    run = Run(Problem.of(FEW, settings.features), settings)
    save_model(run.classifier(run.finish()), tmp_path / "model.npz")
    train, test = (
        np.column_stack([*measure_all(part.images).values()][:2]) for part in (FEW.train, FEW.test)
    )
    train, test = (
        PolynomialFeatures(2).fit_transform((each - train.mean(0)) / train.std(0))[:, 1:]
        for each in (train, test)
    )
    peer = LogisticRegression(tol=1e-9).fit(scale(train), FEW.train.labels)
    expected = peer.decision_function((test - train.mean(0)) / train.std(0))
    for path in (tmp_path / "model.npz", FIXTURES / "model-v3.npz"):
        assert open_model(path).scores(FEW.test.images)[0] == pytest.approx(expected, rel=0.01, abs=0.02)


@pytest.mark.parametrize(
    "measures", [[], ["ink", "ink"], ["ink", "top", "left"], ["height"], "ink", [[]], None]
)
def test_measures_that_make_no_plane_are_refused(measures):
    with pytest.raises(DigitlabError, match="measures must be"):
        Settings(measures=measures)
