"""The evidence for the answer against a rival, laid over the digit."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gui.inspect.terms import draw_bars, name_bars, terms_key
from gui.shared import theme
from gui.shared.language import tr
from gui.shared.painting import crisp_side, indexed_image, outline, pen, rgb, signed_image, square, write
from gui.shared.widgets import column, row
from gui.shared.words import number, short
from gui.state import State
from gui.views.view import RivalPicker, View
from model.base.names import Name
from model.insight.explanation import Evidence, evidence
from model.learning.classifier import Classifier

SHADE = [(level // 5) << 24 | 0x808080 for level in range(256)]  # grey, at most a fifth opaque
UNLIKE = 200  # levels of red, green and blue; a rival whose colour is nearer the digit's takes a neutral one


class WhyView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.subject.changed, rest_ms=30)
        self.evidence: Evidence | None = None
        self._pair: tuple[Name, Name] = (0, 1)
        self._classifier: Classifier | None = None
        self._rival = RivalPicker(state)
        self.setLayout(column(row(None, self._rival), None))

    def refresh(self) -> None:
        classifier, prediction = self.state.subject.explained
        self._classifier, pair = classifier, self.state.pair(classifier, prediction)
        self.evidence = (
            evidence(classifier, prediction.image, *pair) if classifier and prediction and pair else None
        )
        self._pair = pair or self._pair
        self._rival.refresh(classifier, pair)
        self._rival.setVisible(self._rival.isVisibleTo(self) and self.evidence is not None)
        self.update()

    def missing(self) -> str | None:
        if self.evidence:
            return None
        return super().missing() or tr(
            "Draw something or click an image, and see what speaks for the answer."
        )

    def draw(self, painter: QPainter) -> None:
        assert self.evidence
        found, (digit, rival), colours, align = self.evidence, self._pair, theme.colours, Qt.AlignmentFlag
        top, line = self._rival.sizeHint().height(), painter.fontMetrics().height() + 5
        painter.setFont(theme.font(bold=True))
        question = tr("Why {digit} and not {rival}?", digit=short(digit), rival=short(rival))
        write(
            painter,
            QRectF(0, 0, self.width(), top),
            question,
            colours.text,
            align.AlignLeft | align.AlignVCenter,
        )

        side = crisp_side(
            min(self.height() - top - 4, self.width() * 0.55), len(found.by_pixel), self.devicePixelRatioF()
        )
        rect = square(QPointF(side / 2 + 1, (top + self.height()) / 2), side)
        assert self._classifier
        kind, classes = self._classifier.kind, self._classifier.classes
        ends = theme.class_colour(rival, classes), theme.class_colour(digit, classes)
        if np.abs(rgb(ends[0]) - rgb(ends[1])).sum() < UNLIKE:
            ends = colours.muted if ends[1] == colours.text else colours.text, ends[1]
        painter.setFont(theme.font(0.9))
        if kind.terms:
            rect = QRectF(0, top + 4, self.width() * 0.55, self.height() - top - 4 - 3 * line)
            draw_bars(painter, rect, found.by_pixel[0].tolist(), found.by_pixel, ends)
            name_bars(
                painter, QRectF(0, rect.bottom(), rect.width(), line), [f"w·{term}" for term in kind.terms]
            )
            write(
                painter,
                QRectF(0, rect.bottom() + line, rect.width(), 2 * line),
                terms_key(kind),
                colours.muted,
            )
        else:
            limit = 0.8 * float(np.abs(found.by_pixel).max())
            painter.drawImage(rect, signed_image(found.by_pixel, limit, ends, marks_zero=False))
            painter.drawImage(rect, indexed_image(found.backdrop, SHADE))
            outline(painter, rect, colours.line, 1)

        entries = (
            (tr("for {digit}", digit=short(digit)), found.in_favour, ends[1]),
            (tr("for {digit}", digit=short(rival)), found.against, ends[0]),
            (tr("bias"), found.bias, colours.muted),
            (tr("sum"), found.total, colours.text),
        )
        zoom = float(np.clip(self.height() / line / 16, 1, 1.6))
        line = round(line * zoom)
        table = QRectF(
            rect.right() + 14,
            max(top + 4, rect.center().y() - 3.5 * line),
            min(self.width() - rect.right() - 18, 14 * line),
            line,
        )
        for index, (name, value, colour) in enumerate(entries):
            painter.setFont(theme.font(zoom, bold=index == 3))
            write(painter, table, name, colour, align.AlignLeft | align.AlignVCenter)
            write(
                painter,
                table,
                f"{value:+.3f}".replace("-", "−") if abs(value) < 1e5 else number(value),
                colour,
                align.AlignRight | align.AlignVCenter,
            )
            if index == 3:
                painter.setPen(pen(colours.line))
                painter.drawLine(table.topLeft(), table.topRight())
            table.translate(0, line)
        painter.setFont(theme.font(0.9 * zoom))
        table.setBottom(self.height())
        write(painter, table, self.meaning(), colours.muted, align.AlignLeft)

    def meaning(self) -> str:
        classifier, (digit, rival) = self._classifier, self._pair
        assert classifier
        if threshold := classifier.moved_threshold:
            return tr(
                "The sum is the log-odds. At the threshold of {threshold:g}, {digit} wins above {bar}.",
                threshold=threshold,
                digit=digit,
                bar=number(classifier.threshold_score * (1 if digit == classifier.classes[1] else -1)),
            )
        if len(classifier.classes) == 2:
            return tr("The sum is the log-odds of {digit} against {rival}.", digit=digit, rival=rival)
        return tr("The sum is the score of {digit} less the score of {rival}.", digit=digit, rival=rival)
