"""The derivation in order, with one image's and one step's numbers in it. docs/method.md is its long form."""

from collections.abc import Iterator
from typing import Literal

from gui.inspect.typesetting import Part, formula, listing, passage, signed, value, verbatim
from gui.shared.language import tr
from model.insight.derivation import ImageNumbers, LoneImage, StepNumbers
from model.learning.classifier import Classifier
from model.learning.script import textbook_lines
from model.learning.settings import Settings
from model.logistic.losses import Softmax

FIGURES = 7  # enough to redo the step by hand

# The first training image, or the only one of the next step; or, on the canvas, one with a label or without.
Origin = Literal["training", "batch", "example", "drawing"]


def derivation(
    classifier: Classifier, image: ImageNumbers, step: StepNumbers | None, origin: Origin, shows_code: bool
) -> str:
    def code(name: str) -> list[str]:
        return [listing(textbook_lines(name))] if shows_code else []

    settings, is_softmax = classifier.settings, isinstance(classifier.loss, Softmax)
    label = (
        tr("A drawing has no label, so suppose that it is the answer, {label}.", label=image.label)
        if origin == "drawing"
        else tr("This image is labelled {label}.", label=image.label)
    )
    return "".join(
        [
            *(_of_lone_image(settings, image, step, step.lone) if step and step.lone else ()),
            *_of_score(image, origin),
            *(_of_softmax(image) if is_softmax else _of_sigmoid(classifier, image)),
            *code("softmax" if is_softmax else "sigmoid"),
            *_of_likelihood(image, label, is_softmax),
            *_of_cost(settings, is_softmax, step),
            *code("cost"),
            *_of_gradient(settings, is_softmax, step),
            *code("gradient"),
            *_of_update(settings, step),
            *(code("descent_step") if settings.descends else ()),
            *_asides(settings, is_softmax),
            *code("newton_step"),
        ]
    )


def _of_lone_image(
    settings: Settings, image: ImageNumbers, step: StepNumbers, lone: LoneImage
) -> Iterator[str]:
    yield passage(
        tr("One image at a time."),
        tr(
            "The next step sees only the marked {label}. For feature {feature} in the score for {digit}:",
            label=image.label,
            feature=_feature_name(settings, step),
            digit=step.digit,
        ),
    )
    yield formula(f"x = {value(lone.x)} ,   y = {value(lone.y)} ,   p = {value(lone.p)}")
    yield passage("", tr("Descent on its loss is ascent on its likelihood:"))
    yield formula("w ← w + rate · (y − p) · x")
    change = settings.rate * (lone.y - lone.p) * lone.x
    yield formula(f"   = {value(step.weight)} + {signed(change)} = {value(step.weight + change)}")
    if settings.penalty != "none":
        yield passage("", tr("The penalty then adds its small pull towards zero."))


def _feature_name(settings: Settings, step: StepNumbers) -> object:
    return settings.kind.terms[step.feature] if settings.kind.terms else step.feature


def _of_score(image: ImageNumbers, origin: Origin) -> Iterator[str]:
    others = {"training": tr("the first training image"), "batch": tr("the next step's image")}
    which = others.get(origin, tr("the image on the canvas"))
    yield passage(
        tr("Score."),
        tr(
            "Each feature x of {image} times its weight w for {digit}, plus the bias.",
            image=which,
            digit=image.digit,
        ),
    )
    yield formula(
        f"z = w·x + b = {value(image.weighted_sum, 4)} + {signed(image.bias, 4)} = {value(image.score, 4)}"
    )


def _of_softmax(image: ImageNumbers) -> Iterator[str]:
    own, rival = f"_{{{verbatim(image.digit)}}}", f"_{{{verbatim(image.rival)}}}"
    yield passage(tr("Odds."), tr("A difference of two scores is the log of the odds between those classes."))
    yield formula((f"p{own}", f"p{rival}"), f" = exp(z{own} − z{rival}) = {value(image.odds, 4)}")
    yield passage(tr("Softmax."), tr("The sigmoid for many classes: the shares add up to 1."))
    yield formula(f"p{own} = ", (f"exp z{own}", "Σ_{c} exp z_{c}"), f" = {value(image.probability)}")


def _of_sigmoid(classifier: Classifier, image: ImageNumbers) -> Iterator[str]:
    yield passage(tr("Odds."), tr("The score is taken as the log of the odds, which can be any number."))
    yield formula("z = ln ", ("p", "1 − p"), " ,   ", ("p", "1 − p"), f" = e^{{z}} = {value(image.odds, 4)}")
    yield passage(tr("Sigmoid."), tr("Solving for p gives the S-curve."))
    yield formula("p = σ(z) = ", ("1", "1 + e^{−z}"), f" = {value(image.probability)}")
    if threshold := classifier.moved_threshold:
        yield passage(
            "",
            tr(
                "The answer is {digit} above a threshold of {threshold:g}.",
                digit=image.digit,
                threshold=threshold,
            ),
        )
    if len(classifier.classes) > 2:
        yield passage(
            "", tr("Each class has its own sigmoid. The bars scale them to add up to 1, and L sums over all.")
        )


def _of_likelihood(image: ImageNumbers, label: str, is_softmax: bool) -> Iterator[str]:
    if is_softmax:
        draw = tr("A label is one draw from a categorical distribution, so its chance is its own share.")
        yield passage(tr("Likelihood."), f"{label} {draw}")
        yield formula(
            f"P({verbatim(image.label)}) = p_{{{verbatim(image.digit)}}} = {value(image.likelihood)}"
        )
        return
    trial = tr(
        "It is a Bernoulli trial with y = 1 for {digit} and y = 0 otherwise, so here y = {y}.",
        digit=image.digit,
        y=int(image.label == image.digit),
    )
    yield passage(tr("Likelihood."), f"{label} {trial}")
    yield formula(f"P(y) = p^{{y}} (1 − p)^{{1 − y}} = {value(image.likelihood)}")


def _of_cost(settings: Settings, is_softmax: bool, step: StepNumbers | None) -> Iterator[str]:
    yield passage(tr("Log-likelihood."), tr("The chances of all m images multiply, so their logs add."))
    terms = "ln P" if is_softmax else "[y ln p + (1 − y) ln(1 − p)]"
    yield formula(f"L = Σ {terms}" + (f" = {value(step.log_likelihood)}" if step else ""))
    is_penalised = settings.penalty != "none"
    yield passage(
        tr("Cost."),
        tr("Training lowers the mean of −L, plus the penalty.")
        if is_penalised
        else tr("Training lowers the mean of −L."),
    )
    penalty: dict[str, list[Part]] = {
        "none": [],
        "l1": [" + ", ("λ", "m"), " Σ|w|"],
        "l2": [" + ", ("λ", "2m"), " Σw^{2}"],
    }
    yield formula("J = − ", ("L", "m"), *penalty[settings.penalty])
    if step:
        yield formula(
            "   = ",
            (value(-step.log_likelihood), value(step.image_count)),
            f" + {value(step.penalty, 3)}" * is_penalised + f" = {value(step.cost)}",
        )


def _of_gradient(settings: Settings, is_softmax: bool, step: StepNumbers | None) -> Iterator[str]:
    yield passage(
        tr("Gradient."),
        tr("By the chain rule, one image's loss ℓ changes with a weight by its error times its feature."),
    )
    if not is_softmax:
        yield formula(("∂p", "∂z"), " = σ′(z) = p (1 − p) ,   ", ("∂ℓ", "∂p"), " = ", ("p − y", "p (1 − p)"))
    to_score: list[Part] = [("∂ℓ", "∂z")] if is_softmax else [("∂ℓ", "∂p"), " · ", ("∂p", "∂z")]
    yield formula(("∂ℓ", "∂w"), " = ", *to_score, " · ", ("∂z", "∂w"), " = (p − y) x")
    if is_softmax:
        yield passage(
            "", tr("Each class has its own w, z and p. Its y is 1 for its own images, and 0 for the others.")
        )
    divisor = "k" if settings.rate_rule == "opencv" and settings.descends else "m"
    shrinkage: list[Part] = [" + ", ("λ", divisor), " w"] if settings.penalty == "l2" else []
    yield formula("g = ", ("1", "k"), " Σ (p − y) x", *shrinkage)
    if step:
        penalty_slope = f" + {signed(step.penalty_slope, FIGURES)}" if shrinkage else ""
        yield formula(f"   = {value(step.data_slope, FIGURES)}{penalty_slope}")
        which = tr(
            "That is for feature {feature} in the score for {digit}, from the next k = {count:,} images.",
            feature=_feature_name(settings, step),
            digit=step.digit,
            count=step.batch_size,
        )
        yield passage("", which if settings.kind.terms else f"{which} {tr('They pull its weight hardest.')}")


def _of_update(settings: Settings, step: StepNumbers | None) -> Iterator[str]:
    if not settings.descends:
        yield passage(
            tr("Update."), tr("This method bends the gradient by the curvature H, or by an estimate of it.")
        )
        yield formula("w ← w − H^{−1} g")
        return
    yield passage(tr("Update."), tr("A step downhill, at the rate α = {rate:g}.", rate=settings.rate))
    scaled: dict[str, Part] = {"mean": "α", "sum": "α k", "opencv": ("α", "k")}
    yield formula("w ← w − ", scaled[settings.rate_rule], " g")
    if step:
        slope = signed(step.data_slope + step.penalty_slope, FIGURES)
        yield formula(f"   = {value(step.weight, FIGURES)} − {value(step.factor, FIGURES)} × {slope}")
        if step.shrinkage:
            yield passage(
                "",
                tr(
                    "L1 then moves it towards zero by {amount:.7g}, and stops it there.",
                    amount=step.shrinkage,
                ),
            )
        yield formula(f"   {'→' if step.shrinkage else '='} {value(step.next_weight, FIGURES)}")


def _asides(settings: Settings, is_softmax: bool) -> Iterator[str]:
    yield passage(
        tr("Why not least squares?"),
        tr(
            "Each y is 0 or 1, so its log-odds are −∞ or +∞, and no line can be fitted to those. "
            "Hence the likelihood, and steps."
        ),
    )
    yield passage(
        tr("Newton's step."),
        tr(
            "Descent knows only the slope, and needs a rate. "
            "Newton also uses the curvature, and jumps to the bottom of the parabola that fits."
        ),
    )
    spread = "(diag p − p p^{T}) ⊗" if is_softmax else "p (1 − p)"
    ridge: list[Part] = [" + ", ("λ", "m"), " I"] if settings.penalty == "l2" else []
    yield formula("H = ", ("1", "m"), f" Σ {spread} x x^{{T}}", *ridge)
