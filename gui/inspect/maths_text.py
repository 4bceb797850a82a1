"""The derivation in order, with one image's and one step's numbers in it. docs/method.md is its long form."""

from collections.abc import Iterator

from gui.inspect.typesetting import Part, formula, passage, signed, value
from gui.language import tr
from model.derivation import ImageNumbers, StepNumbers
from model.learning.settings import Settings

FIGURES = 7  # enough to redo the step by hand


def derivation(
    settings: Settings, is_softmax: bool, image: ImageNumbers, step: StepNumbers | None, is_own: bool
) -> str:
    """`is_own` says whether the image is the one on the canvas."""
    return "".join(
        [
            *_of_image(is_softmax, image, is_own),
            *_of_cost(settings, is_softmax, step),
            *_of_step(settings, step),
            *_asides(),
        ]
    )


def _of_image(is_softmax: bool, image: ImageNumbers, is_own: bool) -> Iterator[str]:
    which = tr("the image on the canvas") if is_own else tr("the first training image")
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
    if is_softmax:
        yield passage(
            tr("Odds."), tr("A difference of two scores is the log of the odds between those digits.")
        )
        yield formula("ln ", ("p_{a}", "p_{c}"), f" = z_{{a}} − z_{{c}} ,   e^{{z}} = {value(image.odds, 4)}")
        yield passage(tr("Softmax."), tr("The sigmoid for many digits: the shares add up to 1."))
        yield formula("p = ", ("e^{z}", "Σ_{c} e^{z}"), f" = {value(image.probability)}")
    else:
        yield passage(tr("Odds."), tr("The score is taken as the log of the odds, which can be any number."))
        yield formula(
            "z = ln ", ("p", "1 − p"), " ,   ", ("p", "1 − p"), f" = e^{{z}} = {value(image.odds, 4)}"
        )
        yield passage(tr("Sigmoid."), tr("Solving for p gives the S-curve."))
        yield formula("p = σ(z) = ", ("1", "1 + e^{−z}"), f" = {value(image.probability)}")
    yield passage(
        tr("Likelihood."),
        tr(
            "The chance that the model gives to the label y, here {y}: a Bernoulli trial.",
            y=int(image.is_member),
        ),
    )
    yield formula(
        f"P(y) = {'∏_{c} p^{y}' if is_softmax else 'p^{y} (1 − p)^{1 − y}'} = {value(image.likelihood)}"
    )


def _of_cost(settings: Settings, is_softmax: bool, step: StepNumbers | None) -> Iterator[str]:
    yield passage(tr("Log-likelihood."), tr("The chances of all m images multiply, so their logs add."))
    terms = "y ln p" if is_softmax else "[y ln p + (1 − y) ln(1 − p)]"
    yield formula(f"L = Σ {terms}" + (f" = {value(step.log_likelihood)}" if step else ""))
    yield passage(tr("Cost."), tr("Training lowers the mean of −L, plus the penalty."))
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
            f" + {value(step.penalty, 3)} = {value(step.cost)}",
        )


def _of_step(settings: Settings, step: StepNumbers | None) -> Iterator[str]:
    yield passage(
        tr("Gradient."),
        tr("By the chain rule, one image's loss ℓ changes with a weight by its error times its feature."),
    )
    yield formula(("∂ℓ", "∂w"), " = ", ("∂ℓ", "∂p"), " · ", ("∂p", "∂z"), " · ", ("∂z", "∂w"), " = (p − y) x")
    divisor = "k" if settings.rate_rule == "opencv" and settings.descends else "m"
    shrinkage: list[Part] = [" + ", ("λ", divisor), " w"] if settings.penalty == "l2" else []
    yield formula("g = ", ("1", "k"), " Σ (p − y) x", *shrinkage)
    if step:
        yield formula(f"   = {value(step.data_slope, FIGURES)} + {signed(step.penalty_slope, FIGURES)}")
        which = {"feature": step.feature, "digit": step.digit, "count": step.batch_size}
        yield passage(
            "",
            tr(
                "That is for weight {feature} of {digit}, which the next k = {count:,} images pull hardest.",
                **which,
            ),
        )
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


def _asides() -> Iterator[str]:
    yield passage(
        tr("Why not least squares?"),
        tr(
            "A label is 0 or 1, so its log-odds are −∞ or +∞, and no line can be fitted to those. "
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
    yield formula("H = ", ("1", "m"), " Σ p (1 − p) x x^{T} + ", ("λ", "m"), " I")
