"""Painting the plane: the probability as shading, the images over it, and the boundary over those."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.shared import theme
from gui.shared.background import Worker
from gui.shared.language import said, tr
from gui.shared.painting import fill, outline, pen, polygon, rgb, rgb_image, square, tinted_image
from gui.shared.plots import Plot, Pointing
from gui.views.legend import class_shape
from model.base.arrays import SIDE, Floats, Integers
from model.base.names import Name
from model.data.dataset import Split
from model.insight.plane import Plane, Regions
from model.learning.classifier import Classifier

SHADE = 0.22  # of a class's colour, where its probability is 1
MOST_HIDDEN = 4  # points that a thumbnail may cover
MOST_RINGS = 120  # more would hide the points
CORNERS = {"▲": 3, "●": 12, "◆": 4}
GOLDEN = 0.618034  # its multiples spread evenly, which makes a jitter that holds still


class Scene(NamedTuple):
    plane: Plane
    features: Floats
    images: Split
    rows: Integers  # of those, the ones on show
    marked: Integers
    classes: tuple[Name, ...]  # in the order of their colours
    classifier: Classifier | None
    subject: Floats | None  # the features of what is on the canvas
    handles: Floats | None  # of the boundary, if it can be moved


class PlanePlot(Plot):
    def __init__(self, pointed: Pointing, worker: Worker) -> None:
        super().__init__("", "", pointed)
        self._worker = worker
        self.scene: Scene | None = None
        self.regions: Regions | None = None
        self.handles: Floats | None = None
        self._places: Floats = np.empty((0, 2))
        self._wrong: Floats = self._places
        self._hovered: int | None = None
        self._shading, self._points = (
            self.layer(self._paint_shading, True),
            self.layer(self._paint_points, True),
        )
        self._boundary, self._marks = self.layer(self._paint_boundary), self.layer(self._paint_marks)

    def show_scene(self, scene: Scene) -> None:
        old, self.scene, plane, classifier = self.scene, scene, scene.plane, scene.classifier
        is_same_plane = old is not None and old.plane is plane
        if not is_same_plane:
            across, up = plane.grid
            is_binary = len(plane.problem.classes) == 2
            heights = tr("Probability of {name}", name=scene.classes[-1]) if is_binary else tr("Probability")
            self.name_axes(*[*map(said, plane.axes), heights][:2])
            self.item.setRange(xRange=across[[0, -1]], yRange=up[[0, -1]], padding=0)
        has_same_points = old and old.images is scene.images and old.classes == scene.classes
        has_same_points = is_same_plane and has_same_points and old and np.array_equal(old.rows, scene.rows)
        if not has_same_points:
            self._places, self._hovered = self._placed(scene.rows), None
            self._points.update()
        if not (old and is_same_plane and old.classes == scene.classes and classifier):
            self._worker.cancel()
            self._show_regions(None)
        if classifier and not (old and is_same_plane and old.classifier is classifier):
            self._worker.follow(lambda _: plane.regions(classifier), self._show_regions)
        if not (old and has_same_points and old.classifier is classifier):
            self._wrong = self._places[:0]
            if classifier:
                answers = classifier.labels(classifier.parameters @ scene.features[scene.rows].T)
                self._wrong = self._places[answers != scene.images.named[scene.rows]]
        self.handles = scene.handles
        self._marks.update()

    def clear(self) -> None:
        self._worker.cancel()
        self.scene = self.regions = self.handles = None

    def _show_regions(self, regions: Regions | None) -> None:
        self.regions = regions
        self._shading.update()

    @property
    def rings_wrong(self) -> bool:
        return 0 < len(self._wrong) <= MOST_RINGS

    def hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self._marks.update()

    def row_near(self, place: Floats, reach: float) -> int | None:
        nearest = self._nearest(self._places, place, reach)
        return None if nearest is None or not self.scene else int(self.scene.rows[nearest])

    def handle_near(self, place: Floats, reach: float) -> int | None:
        """With one measure the boundary cannot turn."""
        turns = self.scene and len(self.scene.plane.axes) == 2
        return self._nearest(self.handles, place, reach) if turns and self.handles is not None else None

    def is_on_boundary(self, place: Floats, reach: float) -> bool:
        if self.handles is None:
            return False
        (x, y), (across, up) = (
            np.diff(self.pixels(self.handles), axis=0)[0],
            self.pixels(place) - self.pixels(self.handles[0]),
        )
        return bool(abs(x * up - y * across) < reach * np.hypot(x, y))

    def _nearest(self, places: Floats, place: Floats, reach: float) -> int | None:
        distances = np.linalg.norm(self.pixels(places) - self.pixels(place), axis=1)
        return int(distances.argmin()) if distances.min(initial=np.inf) <= reach else None

    def _placed(self, rows: Integers) -> Floats:
        """With one measure, each class has a band of its own, from 0 up to 1."""
        assert self.scene
        scene = self.scene
        places = scene.plane.places(scene.features[rows])
        if places.shape[1] == 2:
            return places
        labels = scene.images.labels_among(scene.classes)[rows].clip(0) / (len(scene.classes) - 1)
        return np.column_stack(
            [places, labels + (rows * GOLDEN % 1 - 0.5) * min(0.1, 0.6 / len(scene.classes))]
        )

    @property
    def _dot(self) -> float:
        """A point's radius."""
        return min(self.area.height(), self.area.width() / 1.5) / 260 + (
            3.6 if len(self._places) < 100 else 1.9
        )

    def _paint_shading(self, painter: QPainter) -> None:
        if not (self.scene and self.regions):
            return
        classes, chances = self.scene.classes, self.regions.probabilities
        colours = np.array([rgb(theme.class_colour(name, classes)) for name in classes])
        certainty = (chances.max(0) - 1 / len(classes)) / (1 - 1 / len(classes))
        card = rgb(theme.colours.card)
        shades = card + SHADE * np.nan_to_num(certainty)[..., None] * (colours[chances.argmax(0)] - card)
        self.draw_grid(painter, rgb_image(shades), *self.scene.plane.grid)

    def _paint_points(self, painter: QPainter) -> None:
        if not (scene := self.scene):
            return
        pixels, names, radius = self.pixels(self._places), scene.images.named[scene.rows], self._dot
        painter.setPen(Qt.PenStyle.NoPen)
        for name in dict.fromkeys(names.tolist()):
            painter.setBrush(theme.faded(theme.class_colour(name, scene.classes), 0.75))
            shape = class_shape(name, scene.classes)
            mark = polygon(QPointF(), radius * (1 if shape == "●" else 1.3), CORNERS.get(shape, 4))
            if shape == "■":
                mark = [QPointF(corner.x() - corner.y(), corner.x() + corner.y()) * 0.68 for corner in mark]
            for x, y in pixels[names == name].tolist():
                painter.drawConvexPolygon([corner + QPointF(x, y) for corner in mark])
        side = float(np.clip(self.area.height() / 12, 0.65 * SIDE, 1.5 * SIDE))
        for index in _with_room(pixels, side):
            self._paint_image(painter, int(scene.rows[index]), QPointF(*pixels[index]), side)

    def _paint_image(self, painter: QPainter, row: int, centre: QPointF, side: float) -> None:
        assert self.scene
        colour, rect = (
            theme.class_colour(self.scene.images.named[row], self.scene.classes),
            square(centre, side),
        )
        image = self.scene.images.images[row]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, side < 2 * SIDE)
        painter.drawImage(rect, tinted_image((image * (255 / max(image.max(), 1))).astype(np.uint8), colour))
        outline(painter, rect, theme.faded(colour, 0.6), 1)

    def _paint_boundary(self, painter: QPainter) -> None:
        colours, scene, regions = theme.colours, self.scene, self.regions
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if scene and regions:
            is_line = len(scene.plane.axes) == 1
            painter.setPen(pen(colours.text, 2 if len(scene.classes) == 2 and not is_line else 1))
            painter.drawPath(self.path(regions.boundary, "pairs"))
            named = [*zip(scene.classes, regions.probabilities[:, 0], strict=True)] * is_line
            for name, chances in named[len(named) == 2 :]:
                painter.setPen(
                    pen(colours.text if len(named) == 2 else theme.class_colour(name, scene.classes), 2)
                )
                painter.drawPath(self.path(np.column_stack([scene.plane.grid[0], chances])))
        if self.handles is not None and not (regions and len(regions.boundary)):
            dashed = pen(colours.muted, 1.5)
            dashed.setStyle(Qt.PenStyle.DashLine)
            painter.setPen(dashed)
            painter.drawPath(self.path(self.handles + np.diff(self.handles, axis=0) * [[-0.5], [0.5]]))

    def _paint_marks(self, painter: QPainter) -> None:
        if not (scene := self.scene):
            return
        colours, radius = theme.colours, self._dot
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(colours.alert, 1))
        for x, y in self.pixels(self._wrong).tolist() * self.rings_wrong:
            painter.drawEllipse(QPointF(x, y), radius + 2, radius + 2)
        for row, place in zip(scene.marked.tolist(), self._placed(scene.marked), strict=True):
            side = 1.3 * SIDE if len(scene.marked) == 1 else 2 * radius + 6
            if len(scene.marked) == 1:
                self._paint_image(painter, row, self.point(place), side)
            outline(
                painter, square(self.point(place), side), colours.text, 2 if len(scene.marked) == 1 else 1
            )
        self._paint_handles(painter, scene)
        if scene.subject is not None and scene.classifier:
            chances = scene.classifier.probabilities(scene.classifier.parameters @ scene.subject[:, None])
            place = np.append(
                scene.plane.places(scene.subject), chances[1] if len(chances) == 2 else chances.max()
            )
            painter.setPen(pen(colours.card, 1.5))
            painter.setBrush(QColor(colours.text))
            painter.drawPolygon(polygon(self._within(self.point(place[:2]), 10), 2 * radius + 6, 5, 0.45))
        if self._hovered is not None:
            centre = self.point(self._placed(np.array([self._hovered]))[0])
            centre = self._within(centre + QPointF(1, -1) * 1.7 * SIDE, 1.5 * SIDE + 2)
            fill(painter, square(centre, 3 * SIDE + 4), colours.text)
            self._paint_image(painter, self._hovered, centre, 3 * SIDE)

    def _paint_handles(self, painter: QPainter, scene: Scene) -> None:
        if self.handles is None:
            return
        threshold = scene.classifier.settings.threshold if scene.classifier else 0.5
        painter.setPen(pen(theme.colours.text, 2))
        painter.setBrush(QColor(theme.colours.card))
        for place in (
            self.handles if len(scene.plane.axes) == 2 else [np.array([self.handles[0, 0], threshold])]
        ):
            painter.drawEllipse(self.point(place), 6, 6)

    def _within(self, point: QPointF, margin: float) -> QPointF:
        area = self.area.adjusted(margin, margin, -margin, -margin)
        return QPointF(
            min(max(point.x(), area.left()), area.right()), min(max(point.y(), area.top()), area.bottom())
        )


def _with_room(pixels: Floats, side: float) -> list[int]:
    """The points whose thumbnails touch no other thumbnail, and hide few points."""
    distances = np.abs(pixels[:, None] - pixels).max(2, initial=0)
    covered, chosen = (distances < side / 2).sum(1) - 1, list[int]()
    for index in np.flatnonzero(covered <= MOST_HIDDEN).tolist():
        if (distances[index, chosen] > side * (1.05 if len(pixels) < 100 else 1.8)).all():
            chosen.append(index)
    return chosen
