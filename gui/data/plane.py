"""The images as points in a plane: which plane, which images, and what pointing at them does."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from gui.data.plane_plot import PlanePlot, Scene
from gui.shared import theme
from gui.shared.keys import move_for
from gui.shared.language import tr
from gui.shared.widgets import column
from gui.state import State
from gui.views.legend import Entry, Legend, class_entries
from gui.views.view import View
from model.base.arrays import Floats
from model.features.kind import Kind
from model.insight.plane import Plane
from model.learning.classifier import Classifier

MOST_POINTS, MOST_MARKED = 500, 100
GRIP = 10  # pixels within which something can be pointed at
NUDGE = 0.02  # of the plane's width, for each press of an arrow key


class PlaneView(View):
    def __init__(self, state: State) -> None:
        signals = (state.subject.changed, state.gallery.changed, state.training.settings_changed)
        super().__init__(state, *signals, rest_ms=10)
        self.plot: PlanePlot | None = None  # made when first seen, as it is slow to make
        self._legend = Legend()
        self._plane: Plane | None = None
        self._asked: tuple[object, ...] = ()
        self._held: tuple[int | None, Floats, Floats] | None = None  # which handle, from where, and both then
        self._placed: tuple[Classifier | None, Floats] | None = None
        self._was_pressed = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        state.data.leaving.connect(self._forget)

    @property
    def plane(self) -> Plane | None:
        """If it is that of the present data and features."""
        problem = self._plane and self._plane.problem
        fits = (
            problem
            and problem.dataset is self.state.data.dataset
            and self._kind in (problem.asked, problem.kind)
        )
        return self._plane if fits else None

    @property
    def _kind(self) -> Kind:
        """Measures show as soon as they are chosen. Other features wait for their model."""
        wanted, classifier = self.state.training.settings.kind, self.state.model.classifier
        return classifier.kind if classifier and self._knows_data(classifier) and not wanted.axes else wanted

    def _knows_data(self, classifier: Classifier) -> bool:
        return classifier.classes == self.state.classes

    def missing(self) -> str | None:
        if len(self.state.data.dataset.train.classes) < 2:
            return tr("The plane needs training images of two classes.")
        return None if self.plane else tr("Placing the images…")

    def refresh(self) -> None:
        state, kind, dataset = self.state, self._kind, self.state.data.dataset
        if not self.plot:
            self.plot = PlanePlot(self._point_at, state.view_workers[PlanePlot])
            self.setLayout(column(self._legend, self.plot, stretch=self.plot, gap=0))
        plane = self.plane
        if not plane and len(dataset.train.classes) > 1 and self._asked != (dataset, kind):
            self._asked, self._plane = (dataset, kind), None
            self.worker.start(
                lambda report: Plane.of(state.data.problem(dataset, kind, report)), self._arrive
            )
        if self.plot.isVisible() != bool(plane):
            for part in (self._legend, self.plot):
                part.setVisible(bool(plane))
        if plane:
            self.plot.show_scene(scene := self._scene(plane))
            self._legend.tell(self._entries(scene))
        else:
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and right move the boundary, and up and down turn it."""
        keys, handles = Qt.Key, self.plot.handles if self.plot else None
        moves = {
            keys.Key_Left: (-1, -1),
            keys.Key_Right: (1, 1),
            keys.Key_Up: (-1, 1),
            keys.Key_Down: (1, -1),
        }
        move = move_for(event, moves)
        if not (move and (plane := self.plane) and handles is not None):
            super().keyPressEvent(event)
            return
        spans = np.array([np.ptp(axis) for axis in plane.grid])
        x, y = (handles[1] - handles[0]) / spans
        sideways = np.array([y, -x]) / np.hypot(x, y) * (1 if y >= 0 else -1)
        self._place(handles + NUDGE * np.outer(move, sideways * spans))

    def _forget(self) -> None:
        """Or, while hidden, it would keep the old data's features in memory."""
        self._plane, self._asked, self._held = None, (), None
        if self.plot:
            self.plot.clear()
        self.invalidate()

    def _arrive(self, plane: Plane) -> None:
        self._plane, self._asked = plane, ()
        self.invalidate()

    def _scene(self, plane: Plane) -> Scene:
        state, classifier = self.state, self.state.model.classifier
        classifier = (
            classifier if classifier and plane.suits(classifier) and self._knows_data(classifier) else None
        )
        rows, batch = np.sort(state.gallery.rows), None if state.focus.tests else state.training.batch
        prediction, settings = state.subject.prediction, state.training.settings
        is_straight = settings.kind == plane.problem.asked and len(plane.axes) == settings.kind.width
        handles = None
        if is_straight and len(plane.problem.classes) == len(state.classes) == 2:
            # They stay where they were let go, for as long as the boundary does.
            is_mine = self._placed and classifier and self._placed[0] is classifier
            handles = self._placed[1] if self._placed and is_mine else plane.handles(classifier)
        return Scene(
            plane,
            *plane.problem.parts[state.focus.tests],
            rows=rows[:: len(rows) // (MOST_POINTS + 1) + 1],
            marked=rows[:0] if batch is None else batch[:MOST_MARKED],
            classes=state.classes,
            classifier=classifier,
            subject=prediction.features if prediction and classifier else None,
            handles=handles,
        )

    def _entries(self, scene: Scene) -> list[Entry]:
        colours, total = theme.colours, len(self.state.gallery.rows)
        entries = class_entries(scene.plane.problem.classes, scene.classes)
        entries += [("○", colours.alert, tr("misread"))] * bool(self.plot and self.plot.rings_wrong)
        entries += [("★", colours.text, tr("on the canvas"))] * (scene.subject is not None)
        entries += [("□", colours.text, tr("next batch"))] * bool(len(scene.marked))
        if len(scene.rows) < total:
            entries.append(("", "", tr("{shown:,} of {total:,}", shown=len(scene.rows), total=total)))
        if scene.plane.typical is not None:
            entries.append(
                ("", "", tr("A projection of {count:,} features", count=scene.plane.problem.kind.width))
            )
        return entries

    def _point_at(self, pointer: QPointF | None, pressed: bool) -> None:
        assert self.plot
        is_click, self._was_pressed = pressed and not self._was_pressed, pressed
        plot, self._held = self.plot, self._held if pressed else None
        if pointer is None or not self.plane:
            plot.hover(None)
            return
        place = np.array([pointer.x(), pointer.y()])
        if self._held:
            which, start, handles = self._held
            moves = np.ones(2) if which is None else np.arange(2) == which
            self._place(handles + np.outer(moves, place - start))
            return
        handle, row = plot.handle_near(place, GRIP), plot.row_near(place, GRIP)
        grips = handle is not None or plot.is_on_boundary(place, GRIP / 2)
        plot.hover(None if grips else row)
        shapes = Qt.CursorShape
        plot.view.viewport().setCursor(shapes.SizeAllCursor if grips else shapes.ArrowCursor)
        if is_click and grips and plot.handles is not None:
            self._held = handle, place, plot.handles
            self.setFocus()
        elif is_click and row is not None:
            self.state.gallery.choose(row, frozenset([row]))

    def _place(self, handles: Floats) -> None:
        assert self.plot and self.plot.scene
        scene, training = self.plot.scene, self.state.training
        if (handles[0] != handles[1]).any():
            now = scene.classifier.parameters if scene.classifier else None
            training.place(
                scene.plane.problem,
                scene.plane.through(handles[0], handles[1], now, training.settings.threshold_score),
            )
            self._placed = self.state.model.classifier, handles
