"""The window's names for settings, data sets and numbers."""

from collections.abc import Sequence
from typing import Any

from gui.shared.language import said, tr
from model.base.names import Name, are_digits
from model.data.bundled import DIGITS
from model.features import KINDS
from model.features.measures import TITLES

LONGEST_SHOWN = 12


def setting_texts() -> dict[str, tuple[str, str]]:
    """Each setting's name and tooltip."""
    return {
        "features": (
            tr("Features"),
            tr(
                "What the model is shown of each image: its pixels, "
                "the directions of its strokes, or a measure or two."
            ),
        ),
        "measures": (tr("Measures"), tr("The one or two numbers that each image becomes.")),
        "degree": (tr("Degree"), tr("Above 1, the measures' powers and products let the boundary bend.")),
        "scaled": (
            tr("Scaled"),
            tr("Give each a mean of 0 and a spread of 1. Without that, descent crawls."),
        ),
        "solver": (tr("Method"), tr("How the weights are moved towards the lowest cost.")),
        "rate": (tr("Rate"), tr("How far each step goes. Too low crawls; too high overshoots.")),
        "steps": (tr("Steps"), tr("The most steps to take. A run that has converged stops sooner.")),
        "penalty": (
            tr("Penalty"),
            tr("A price on large weights. L2 keeps them small; L1 makes many exactly zero."),
        ),
        "strength": (tr("Strength λ"), tr("How much the penalty counts.")),
        "multiclass": (
            tr("Many classes"),
            tr("One sigmoid for each class against the rest, or one softmax over all."),
        ),
        "rate_rule": (
            tr("Rate rule"),
            tr("Step by the mean gradient, by its sum, or like OpenCV by the mean divided again."),
        ),
        "batch_size": (tr("Batch size"), tr("How many images each step looks at.")),
        "threshold": (tr("Threshold"), tr("The probability above which the answer is the second class.")),
        "seed": (tr("Seed"), tr("The same seed shuffles the images the same way.")),
    }


def choice_names() -> dict[str, str]:
    return {name: said(kind.title) for name, kind in KINDS.items()} | {
        "batch": tr("Whole batch"),
        "mini-batch": tr("Mini-batch"),
        "newton": tr("Newton"),
        "lbfgs": "L-BFGS",
        "ovr": tr("One-vs-rest"),
        "softmax": "Softmax",
        "none": tr("None"),
        "l1": "L1",
        "l2": "L2",
        "mean": tr("Mean"),
        "sum": tr("Sum"),
        "opencv": "OpenCV",
    }


def source_names() -> dict[str, str]:
    return {
        "sample": tr("OpenCV's 20 images"),
        "mnist": "MNIST",
        "digits": tr("MNIST + generated"),
        "mine": tr("My digits"),
    }


def facts_text(facts: dict[str, Any]) -> str:
    """What sets a run apart from the others."""

    def one(name: str, value: Any) -> str:
        match name:
            case "data":
                return source_names().get(value, str(value))
            case "digits":
                return digits_text(value)
            case "size":
                return tr("{count:,} images", count=value)
            case "edits":
                return tr("{count:,} edited", count=value)
            case "start":
                return tr("from weights set by hand")
            case "measures":
                return " + ".join(said(TITLES[measure]) for measure in value)
            case "scaled":
                return tr("Scaled") if value else tr("Not scaled")
            case "features" | "solver" | "multiclass":
                return choice_names()[value]
        return f"{setting_texts()[name][0]} {choice_names().get(value) or number(value)}"

    return ", ".join(one(name, value) for name, value in facts.items())


def short(name: Name) -> str:
    """For a sentence or a list, which a long name would stretch."""
    return text if len(text := str(name)) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 1] + "…"


def digits_text(digits: Sequence[Name]) -> str:
    if tuple(digits) == DIGITS:
        return tr("all ten digits")
    if len(digits) == 2:
        return tr("{first} and {second}", first=short(digits[0]), second=short(digits[1]))
    return (
        text
        if len(text := " ".join(map(str, digits))) < 2 * LONGEST_SHOWN and len(digits) < len(DIGITS)
        else tr("{count} classes", count=len(digits))
    )


def threshold_text(threshold: float) -> str:
    return tr("Threshold {threshold:g}", threshold=threshold)


def invitation(digits: Sequence[Name]) -> str:
    if len(digits) < 2 or tuple(digits) == DIGITS:
        return tr("Draw a digit or a number")
    if len(digits) == 2 and are_digits(digits):
        first, second = (tr("an 8") if digit == 8 else tr("a {digit}", digit=digit) for digit in digits)
        return tr("Draw {first} or {second}", first=first, second=second)
    if len(digits) == 2:
        return tr("Draw {first} or {second}", first=short(digits[0]), second=short(digits[1]))
    return tr("Draw one of {digits}", digits=digits_text(digits))


def number(value: float, figures: int = 4) -> str:
    text = f"{value:,}" if isinstance(value, int) else f"{value + 0.0:.{figures}g}"
    return text.replace("-", "−")


def percent(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.2f}".rstrip("0").rstrip(".") + "%"
