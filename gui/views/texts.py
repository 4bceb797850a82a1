"""What each view is called, and how it is explained."""

from typing import NamedTuple

from gui.shared.language import tr


class ViewText(NamedTuple):
    title: str
    export: str  # its entry in the Export menu
    tip: str
    explanation: str


def view_texts() -> dict[str, ViewText]:
    """In the order of their keys."""
    return {
        "weights": ViewText(
            tr("Weights"),
            tr("The weights…"),
            tr("What the model has learnt, as a picture for each class."),
            tr(
                "A weight says how much one feature counts towards a class. "
                "Ink where a picture has the class's colour raises that class's score, "
                "and ink on the other colour lowers it. "
                "Training only ever changes these numbers and the bias."
            ),
        ),
        "why": ViewText(
            tr("Why"),
            tr("The evidence…"),
            tr("Which parts of the drawing speak for the answer, and which against."),
            tr(
                "Each feature of the drawing, times its weight, is a piece of evidence. "
                "Its colour is that of the class that it speaks for. "
                "With the bias, the pieces add up exactly to the score that decides the answer."
            ),
        ),
        "sigmoid": ViewText(
            tr("S-curve"),
            tr("The S-curve…"),
            tr("How scores become probabilities, and where the answer changes."),
            tr(
                "The sigmoid turns a score, which can be any number, into a probability. "
                "Each mark is an image at its score, "
                "and training pushes the two classes towards opposite ends. "
                "With two classes you can drag the threshold, "
                "and the ROC and precision–recall curves show what every other would give."
            ),
        ),
        "confusion": ViewText(
            tr("Confusion"),
            tr("The confusion matrix…"),
            tr("Which classes are taken for which. Click a cell to see its images."),
            tr(
                "Each row holds the images with one label, and each column those with one answer. "
                "The diagonal counts the right answers, and every other cell one kind of mistake. "
                "Click a cell to see its images."
            ),
        ),
        "maths": ViewText(
            tr("Maths"),
            tr("The maths…"),
            tr("The formulas, with this step's numbers in them."),
            tr(
                "This is the whole method, from one image's score to one weight's next value. "
                "The blue numbers come from the image on the canvas and the step on show. "
                "They have enough figures for you to redo the step by hand."
            ),
        ),
        "curve": ViewText(
            tr("Curve"),
            tr("The curve…"),
            tr("The cost at every step."),
            tr(
                "The cost says how surprised the model is by the labels, "
                "and training lowers it step by step. "
                "The dashed test cost is taken on images that it never learns from, "
                "and rises when it overfits. "
                "Drag along the curve to take the whole window back to a step."
            ),
        ),
        "landscape": ViewText(
            tr("Landscape"),
            tr("The landscape…"),
            tr("The cost as a bowl, with each run's path down it."),
            tr(
                "Each place on this map is a choice of weights, and the contours join choices of equal cost. "
                "Descent steps straight downhill, as far as the rate says, "
                "and so draws a path to the bottom. "
                "With measures of degree 1 as the features, you can drag the point yourself."
            ),
        ),
        "mosaic": ViewText(
            tr("Mosaic"),
            tr("The mosaic…"),
            tr("The images, with their labels."),
            tr(
                "The model learns from the training images, and the test images are kept back to check it. "
                "A red frame marks a misread image: 1→0 is a 1 that was read as 0. "
                "Click an image to classify it."
            ),
        ),
        "plane": ViewText(
            tr("Plane"),
            tr("The plane…"),
            tr("The images as points, with the boundary between the classes."),
            tr(
                "Each image is a point, and the shading is the model's probability at each place. "
                "The answer changes at the boundary, which moves as the model learns. "
                "With measures of degree 1 as the features, you can drag the boundary yourself."
            ),
        ),
        "runs": ViewText(
            tr("Runs"),
            tr("The runs…"),
            tr("The runs so far, and the last sweep."),
            tr(
                "Each row is a run, named by what sets it apart, and a click brings it back. "
                "Judge by the test figures, since a model can always learn its training images by heart. "
                "To choose a setting fairly, sweep it under Compare, which holds out images for validation."
            ),
        ),
    }
