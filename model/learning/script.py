"""A run as a short Python script that needs no Digitlab, with its data in a file beside it."""

import ast
import inspect
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from model.base.arrays import Floats
from model.base.errors import Message
from model.base.files import writing
from model.learning.classifier import Classifier
from model.learning.model_file import model_arrays
from model.learning.problem import Problem
from model.learning.settings import Settings
from model.logistic import textbook
from model.logistic.losses import Softmax

GOES_FURTHER = Message("The run had not converged. The script goes on to the minimum, so it ends lower.")
PRINTED = 20  # about this many costs of a long run
RATES = {"sum": "RATE * len(rows)", "mean": "RATE", "opencv": "RATE / len(rows)"}

OPENING = '''"""A run of Digitlab, to repeat and to change. It needs {needs}, and its data beside it.

X has a row of features for each image. y has a column for each class, 1 for its images and 0 for the others;
two classes need only the second's. W has a column of weights for each, and b a bias.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
{imports}
Array = np.ndarray
Link = Callable[[Array], Array]
np.seterr(over="ignore")  # e^z may overflow to infinity, which still gives the right p


{functions}

data = np.load(Path(__file__).with_name({data_name!a}))
X, X_test = (data[name].astype(float){scaling} for name in ("X", "X_test"))
labels, test_labels = data["labels"], data["test_labels"]  # counted from 0
y = np.eye({class_count})[labels]{columns}
link, STRENGTH = {link}, {strength!r}  # the penalty's λ
'''
DESCENT = """RATE, STEPS = {rate!r}, {steps}


{batches}

W, b = {start}
print("step 0 cost", cost(X, y, W, b, link{penalty}))
for step, rows in zip(range(1, STEPS + 1), batches()):
    W, b = descent_step(X[rows], y[rows], W, b, link, {scaled_rate}{batch_penalty})
    {sometimes}print("step", step, "cost", cost(X, y, W, b, link{penalty}))
"""
WHOLE_BATCHES = """def batches():
    while True:
        yield np.arange(len(X))
"""
MINI_BATCHES = """def batches(size={size}):
    for epoch in range(STEPS):
        order = {order}
        yield from (order[start : start + size] for start in range(0, len(X), size))
"""
MINIMUM = """
# Its steps are not Digitlab's, but it goes to the same minimum.
model = {model}.fit(X, labels)
parts = {parts}
W, b = np.vstack([part.coef_ for part in parts]).T, np.hstack([part.intercept_ for part in parts])
print("cost", cost(X, y, W, b, link{penalty}))
"""
CLOSING = """
for name, features, truth in (("training", X, labels), ("test", X_test, test_labels)):
    scores = features @ W + b
    if len(truth):
        print(f"{{name}} accuracy {{np.mean(({answers}) == truth):.2%}}")

# Open this file in Digitlab, and draw for your own model.
about = {{name: data[name] for name in {about}}}
np.savez(Path(__file__).with_name({model_name!a}), weights=W.T, bias=b, **about)
"""


def save_script(
    problem: Problem, classifier: Classifier, steps: int, start: Floats | None, path: Path
) -> None:
    """For the run that reached `classifier` in `steps`. No name of a class gets into the script itself."""
    about = {
        name: array for name, array in model_arrays(classifier).items() if name not in ("weights", "bias")
    }
    arrays: dict[str, Any] = about | ({} if start is None else {"W": start[:, :-1].T, "b": start[:, -1]})
    for (features, images), names in zip(
        problem.parts, (("X", "labels"), ("X_test", "test_labels")), strict=True
    ):
        values = (
            images.images.reshape(-1, problem.kind.width) if problem.kind.pixel_scale else features[:, :-1]
        )
        arrays |= {names[0]: values, names[1]: images.labels_among(classifier.classes)}
    data_path = path.with_name(f"{path.name}.npz")
    settings, is_binary = classifier.settings, len(classifier.classes) == 2
    link = "softmax" if isinstance(classifier.loss, Softmax) else "sigmoid"
    used = {"sigmoid", "softmax", "cost", *(("gradient", "descent_step") * settings.descends)}
    imports = "from sklearn.linear_model import LogisticRegression\n"
    imports += "from sklearn.multiclass import OneVsRestClassifier\n" * (link == "sigmoid" and not is_binary)
    text = OPENING.format(
        needs="NumPy" if settings.descends else "scikit-learn 1.8 or later",
        imports="" if settings.descends else imports,
        functions="\n\n".join(
            inspect.getsource(each) for name, each in vars(textbook).items() if name in used
        ),
        data_name=data_path.name,
        scaling=f" / {scale:g}" if (scale := problem.kind.pixel_scale or 1) != 1 else "",
        class_count=len(classifier.classes),
        columns="[:, 1:]" * is_binary,
        link=link,
        strength=float(settings.strength) * (settings.penalty != "none"),
    )
    text += _descent(settings, steps, start is not None) if settings.descends else _minimum(classifier)
    text += CLOSING.format(
        answers=f"scores[:, 0] > {classifier.threshold_score:.9g}" if is_binary else "scores.argmax(axis=1)",
        about=tuple(about),
        model_name=f"{path.stem}-model.npz",
    )
    with writing(data_path) as file:
        np.savez(file, **arrays)
    with writing(path) as file:
        file.write(text.encode())


@cache
def textbook_lines(name: str) -> str:
    """The body of one of the textbook's functions, without its docstring."""
    source = inspect.getsource(getattr(textbook, name))
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    first = function.body[0]
    skipped = first.end_lineno if ast.get_docstring(function) else first.lineno - 1
    return "\n".join([f"def {name}(…):", *source.splitlines()[skipped:]])


def _penalty(settings: Settings, among: str = "X") -> str:
    return "" if settings.penalty == "none" else f", {settings.penalty}=STRENGTH / len({among})"


def _descent(settings: Settings, steps: int, has_start: bool) -> str:
    shuffled = f"np.random.default_rng([{settings.seed}, epoch]).permutation(len(X))"
    order = "np.arange(len(X))" if settings.follows_opencv else shuffled
    is_whole = settings.solver == "batch"
    return DESCENT.format(
        rate=float(settings.rate),
        steps=steps,
        batches=WHOLE_BATCHES if is_whole else MINI_BATCHES.format(size=settings.batch_size, order=order),
        start='data["W"], data["b"]'
        if has_start
        else "np.zeros((X.shape[1], y.shape[1])), np.zeros(y.shape[1])",
        penalty=_penalty(settings),
        scaled_rate=RATES[settings.rate_rule],
        batch_penalty=_penalty(settings, "rows" if settings.follows_opencv else "X"),
        sometimes=f"if step % {steps // PRINTED} == 0 or step == STEPS:\n        " * (steps > 2 * PRINTED),
    )


def _minimum(classifier: Classifier) -> str:
    settings, is_softmax = classifier.settings, isinstance(classifier.loss, Softmax)
    is_free = settings.penalty == "none" or not settings.strength
    if settings.penalty == "l1" and not is_free:
        # liblinear penalises the bias too, unless its feature is so large that its weight hardly counts.
        how = (
            'l1_ratio=1, solver="saga"'
            if is_softmax
            else 'l1_ratio=1, solver="liblinear", intercept_scaling=1e4'
        )
    else:
        how = f'solver="{"newton-cg" if settings.solver == "newton" else "lbfgs"}"'
    tolerance = "1e-5" if "saga" in how else "1e-7"  # saga would take minutes over the last figures
    inverse = "np.inf" if is_free else "1 / STRENGTH"
    model = f"LogisticRegression(C={inverse}, {how}, tol={tolerance}, max_iter=50_000)"
    is_split = not is_softmax and len(classifier.classes) > 2
    return MINIMUM.format(
        model=f"OneVsRestClassifier({model})" if is_split else model,
        parts="model.estimators_" if is_split else "[model]",
        penalty=_penalty(settings),
    )
