"""One choice of a question, which can be marked as right or wrong."""

from typing import Literal

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from explorer.ui.teaching.lessons.prose import ProseButton
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import Role, set_style
from explorer.ui.widgets.tiles.sentence import SentenceLabel

Judged = Literal["", "right", "wrong"]
_STROKES = {
    "right": ((-0.5, 0.05, -0.15, 0.4), (-0.15, 0.4, 0.5, -0.35)),
    "wrong": ((-0.38, -0.38, 0.38, 0.38), (-0.38, 0.38, 0.38, -0.38)),
}
_RADIUS, _CORNER_RADIUS = 10, 7


class OptionButton(ProseButton):
    """A `compact` one keeps no room for its mark, which goes in a corner."""

    def __init__(self, choice: str, *, compact: bool) -> None:
        face = SentenceLabel(choice)
        face.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        inside = column(face)
        super().__init__(face.text(), inside)
        self._face, self._inside, self._compact = face, inside, compact
        self.judged: Judged = ""

    def set_type(self, role: Role, across: int, down: int) -> None:
        px = theme().px
        right = 2 if self._compact else 2 * _RADIUS + 10
        self._face.set_role(role)
        self._inside.setContentsMargins(px(across), px(down), px(right), px(down))

    def judge(self, judged: Judged) -> None:
        self.judged = judged
        self.setAccessibleDescription(judged.capitalize())
        set_style(self, "judged", judged)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.judged:
            return
        look = theme()
        radius = look.px(_CORNER_RADIUS if self._compact else _RADIUS)
        centre = QPointF(self.width() - radius - look.px(8), self.height() / 2)
        if self._compact:
            centre = QPointF(self.width() - radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            colors = look.colors
            painter.setBrush(QColor(colors.accent if self.judged == "right" else colors.danger))
            painter.drawEllipse(centre, radius, radius)
            painter.setPen(QPen(QColor(colors.card), radius / 4, c=Qt.PenCapStyle.RoundCap))
            for stroke in _STROKES[self.judged]:
                painter.drawLine(QLineF(*(radius * one for one in stroke)).translated(centre))
