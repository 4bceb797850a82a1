"""Training the judge and the referee. Scenes go through the same steps as real pictures, and each piece that
is proposed gets its label from whose ink it holds.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from model.base import files
from model.base.arrays import SIDE, Floats, Integers
from model.base.progress import silent
from model.base.threads import blocks, in_processes
from model.data.bundled import DIGITS, digits
from model.data.dataset import Split
from model.features import banks, pairs
from model.logistic.fit import Fit, objective_for
from model.logistic.hyperparameters import Hyperparameters
from model.reading.context import Style
from model.reading.judge import MEMBERSHIP, SHAPES, VERDICTS, WEIGHTS, Looks, looks_of
from model.reading.labelling import Scene
from model.reading.proposals import Judged, cut_pieces, lone_digit, proposals, whole_pieces
from model.vision.boxes import Box
from model.vision.framing import shrunk
from model.vision.pieces import Piece, piece_of

# Seeds. The referee learns from other scenes than the judge did, or it would trust the judge too much.
JUDGE_SCENES, REFEREE_SCENES = range(18_000), range(18_000, 25_000)
SCENES_AT_ONCE = 250
PLAIN_DIGITS, FAINT_EDGE = 20_000, 70
TRAITS = 40  # with 64 the judge does no better on other scenes
STEPS = 120
PAGE_FROM = 12  # symbols
# Kept of a scene's pieces, which are much alike: digits, wrong whole pieces (more of a page's), and wrong
# cuts (fewer of a lone digit's).
RIGHT, WRONG, WRONG_ON_A_PAGE, WRONG_CUTS, WRONG_CUTS_OF_ONE = 5, 4, 12, 8, 2
SETTLED_SHARE = 0.6  # of whole digits; about as many are trusted at once, and not cut, in real pictures
ONE_CUT_IN = 3  # whatever its label, so that the referee learns how seldom a cut is right


class Examples(NamedTuple):
    looks: Looks
    labels: Integers  # indices into SHAPES

    @property
    def digits(self) -> Split:
        is_digit = self.labels < len(DIGITS)
        return Split(self.looks.images[is_digit], self.labels[is_digit])


def pieces_of_scenes() -> Examples:
    return _joined(_gathered(_for_the_judge, JUDGE_SCENES))


def school(scenes: Examples) -> None:
    looks, labels = _joined([scenes, _plain_digits()])
    traits = pairs.find_traits(looks.features[::8, : banks.WIDTH], TRAITS)
    judge = _fitted(looks.for_judge(traits), labels, len(SHAPES))
    _save(traits=traits, judge=judge)  # for the processes that make the referee's examples
    contexts, verdicts = map(np.concatenate, zip(*_gathered(_for_the_referee, REFEREE_SCENES), strict=True))
    _save(traits=traits, judge=judge, referee=_fitted(contexts, verdicts, len(VERDICTS)))


def _for_the_judge(seeds: range) -> Examples:
    examples = []
    for scene in map(Scene, seeds):
        if not (whole := whole_pieces(scene.ink)):
            continue
        script, count = scene.script, len(scene.script.symbols)
        examples += _some(scene, whole, WRONG if count < PAGE_FROM else WRONG_ON_A_PAGE)
        if count < PAGE_FROM:
            darkness = max(piece.darkness for piece in whole[:3])
            cuts = cut_pieces(scene.ink, Style(script.height, darkness, script.pen + 0.5, 255, 1), [])
            examples += _some(scene, cuts, WRONG_CUTS if count > 1 else WRONG_CUTS_OF_ONE)
    pieces, labels = zip(*examples, strict=True)
    return Examples(looks_of(pieces), np.array(labels))


def _some(scene: Scene, pieces: list[Piece], most_wrong: int) -> list[tuple[Piece, int]]:
    right, wrong = list[tuple[Piece, int]](), list[tuple[Piece, int]]()
    for index in scene.random.permutation(len(pieces))[: 6 * (RIGHT + most_wrong)].tolist():
        if (label := scene.label(pieces[index])) is not None:
            (right if label in DIGITS else wrong).append((pieces[index], SHAPES.index(label)))
    return right[:RIGHT] + wrong[:most_wrong]


def _plain_digits() -> Examples:
    """As the reader knows them, with their own strokes and not a pen's."""
    split = digits().train[:PLAIN_DIGITS]
    enlarged = (shrunk(image, 2 * SIDE, 2 * SIDE) for image in split.images)
    pieces = [piece_of(ink * (ink > FAINT_EDGE), Box(0, 0, 0, 0), FAINT_EDGE) for ink in enlarged]
    return Examples(looks_of(pieces), split.labels)


def _for_the_referee(seeds: range) -> tuple[Floats, Integers]:
    contexts, verdicts = [], []
    for scene in map(Scene, seeds):
        if not (found := (lone := lone_digit(scene.ink)) or proposals(scene.ink)):
            continue
        (judged, surroundings), random = found, scene.random
        settled = [
            piece for piece in judged.pieces if scene.label(piece) in DIGITS and random.rand() < SETTLED_SHARE
        ]
        cuts = [] if lone else cut_pieces(scene.ink, surroundings.style, settled)
        if cuts := cuts[random.randint(ONE_CUT_IN) :: ONE_CUT_IN]:
            judged += Judged.of(cuts, silent)
        rows = surroundings.context(judged.pieces, judged.shapes, judged.strangeness)
        for row, label in zip(rows, map(scene.label, judged.pieces), strict=True):
            if label is not None:
                contexts.append(row)
                verdicts.append(MEMBERSHIP[:, SHAPES.index(label)].argmax())
    return np.array(contexts), np.array(verdicts)


def _gathered(job: Callable[[range], Any], seeds: range) -> list[Any]:
    return list(in_processes(job, [seeds[rows] for rows in blocks(len(seeds), SCENES_AT_ONCE)]))


def _joined(parts: list[Examples]) -> Examples:
    looks, labels = zip(*parts, strict=True)
    return Examples(Looks(*map(np.concatenate, zip(*looks, strict=True))), np.concatenate(labels))


def _fitted(features: Floats, labels: Integers, class_count: int) -> Floats:
    chosen = Hyperparameters(solver="lbfgs", multiclass="softmax", strength=1, steps=STEPS)
    return Fit(objective_for(features, labels, class_count, chosen), chosen).finish().parameters


def _save(**weights: Any) -> None:
    with files.writing(WEIGHTS) as file:
        np.savez(file, **weights)
