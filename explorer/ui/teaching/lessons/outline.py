"""A still outline around the part of a workspace that a step is about."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from explorer.ui.theme.theme import theme

_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class Outline(QWidget):
    """It follows its targets, and goes out of sight with them."""

    def __init__(self, workspace: QWidget, targets: Sequence[QWidget]) -> None:
        super().__init__(workspace)
        self._workspace, self.targets = workspace, targets
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow)
        for target in targets:
            holder: QWidget | None = target
            while holder is not None and holder is not workspace:
                holder.installEventFilter(self)
                holder = holder.parentWidget()
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._soon.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        width, radius = theme().px(3), theme().px(10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().colors.accent), width))
            half = width / 2
            box = QRectF(self.rect()).adjusted(half, half, -half, -half)
            painter.drawRoundedRect(box, radius, radius)

    def _follow(self) -> None:
        box = QRect()
        for target in filter(isValid, self.targets):
            if target.isVisibleTo(self._workspace):
                box = box.united(QRect(target.mapTo(self._workspace, QPoint()), target.size()))
        self.setVisible(not box.isEmpty())
        out, ring = theme().px(4), theme().px(8)
        self.setGeometry(box.adjusted(-out, -out, out, out).intersected(self._workspace.rect()))
        # Only the ring is ours, so that what moves inside it is not painted twice.
        inside = self.rect().adjusted(ring, ring, -ring, -ring)
        self.setMask(QRegion(self.rect()).subtracted(QRegion(inside)))
        self.raise_()
