"""From a lesson's step to the data, settings and runs in the window, and back."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject

from gui.state.curves import Curves
from gui.state.data import DataState
from gui.state.notices import Notices
from gui.state.sweeps import Sweeps
from gui.state.training import TrainingState
from model.base.arrays import Floats
from model.base.errors import DigitlabError
from model.learning.advice import recommended
from model.learning.record import BY_HAND
from model.lessons import MOST_RUNS, Step


class SetUp(QObject):
    def __init__(
        self, data: DataState, training: TrainingState, curves: Curves, sweeps: Sweeps, notices: Notices
    ) -> None:
        super().__init__()
        self._data, self._training, self._curves, self._sweeps = data, training, curves, sweeps
        self._notices, self._placer = notices, notices.worker()
        self._rewind: int | None = None  # once the runs have ended
        training.ended.connect(self._end)
        data.leaving.connect(self._placer.cancel)

    def apply(self, step: Step, runs: bool) -> None:
        """Without `runs` only the data and the form, so that nothing gives a prediction away."""

        def begin() -> None:
            self._training.reset()
            self._training.choose(step.form)
            self._training.set_pace(step.pace)
            self._curves.show_log_scale(step.log_scale)
            try:
                if runs:
                    self._run(step)
            except DigitlabError as error:
                self._notices.fail(error)

        assert step.data
        self._training.stop()
        self._data.choose(step.data, begin, as_it_came=True)

    def taken(self, step: Step) -> Step:
        """With the present set-up, and the runs on show that are of this data and start alike."""
        training, current = self._training, self._curves.current
        start = current.facts.get(BY_HAND, ()) if current else ()
        in_order = filter(None, (*self._curves.earlier, current))
        runs = [
            curve.classifier.settings.as_values()
            for curve in in_order
            if curve.classifier and len(curve.train) > 1
            if training.is_of_this_data(curve) and curve.facts.get(BY_HAND, ()) == start
        ]
        form, is_rewound = training.settings.as_values(), training.shown_index < len(training.snapshots) - 1
        if not start:  # the form's settings are run last, whether or not they have been tried
            runs = [*(run for run in runs if run | {"threshold": 0} != form | {"threshold": 0}), form]
        return replace(
            step,
            data=self._data.selection,
            runs=tuple(runs[-MOST_RUNS:]),
            settings=None if [form] == runs[-1:] else form,
            weights=start,
            rewind=training.shown.step if training.shown and is_rewound else None,
            sweep=self._sweeps.found.over if self._sweeps.found else None,
            pace=training.pace,
            log_scale=self._curves.log_scale,
        )

    def _run(self, step: Step) -> None:
        dataset, kind, start = self._data.dataset, self._training.settings.kind, self._start(step)
        if step.runs:
            self._training.train([recommended(dataset, run) for run in step.runs], start=start)
            self._rewind = step.rewind
        elif start is not None:
            self._placer.start(
                lambda report: self._data.problem(dataset, kind, report),
                lambda problem: self._training.place(problem, start),
            )
        if step.sweep:
            self._sweeps.start(step.sweep)

    def _start(self, step: Step) -> Floats | None:
        if not step.weights:
            return None
        dataset = self._data.dataset
        rows = len(dataset.train.classes) if len(dataset.train.classes) > 2 else 1
        if {rows * (recommended(dataset, run).kind.width + 1) for run in step.runs or [step.form]} != {
            len(step.weights)
        }:
            raise DigitlabError("The lesson's weights do not fit its features.")
        return np.array(step.weights, np.float32).reshape(rows, -1)

    def _end(self) -> None:
        step, self._rewind = self._rewind, None
        if step is not None and self._training.ending:
            self._training.rewind_to_step(step)
