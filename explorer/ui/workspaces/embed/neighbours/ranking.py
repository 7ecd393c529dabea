"""A list of pieces, each with its id and a bar for its cosine."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.neighbours import LISTED
from explorer.analysis.embed.similarity import Match
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import tile_height, tile_of, tile_width
from explorer.ui.workspaces.embed.heat_map import signed

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HEADER, _LEAST_PITCH = 26, 22


class NeighbourList(QWidget):
    """Bars run from a cosine of 0 to 1, so that lists can be compared."""

    picked = Signal(int)
    """A piece was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.matches: Sequence[Match] = ()
        self._tokenizer: Tokenizer | None = None
        self._marked: Collection[int] = ()
        theme().changed.connect(self.updateGeometry)

    def show_matches(
        self,
        title: str,
        matches: Sequence[Match],
        tokenizer: Tokenizer,
        marked: Collection[int] = (),
    ) -> None:
        self.matches, self._tokenizer, self._marked = matches, tokenizer, marked
        self.setAccessibleName(title)
        lines = (f"{one.label}, id {one.id}, cosine {signed(one.cosine)}" for one in matches)
        self.setAccessibleDescription("; ".join(lines))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(250), theme().px(_HEADER + LISTED * _LEAST_PITCH))

    def line_of(self, place: int) -> QRectF:
        top = theme().px(_HEADER)
        pitch = (self.height() - top) / LISTED
        return QRectF(0, top + place * pitch, self.width(), pitch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, one in enumerate(self.matches):
            if self.line_of(place).contains(event.position()):
                self.picked.emit(one.id)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tokenizer is None:
            return
        look, width = theme(), self.width()
        colors, font = look.colors, look.mono(15)
        bar_left, bar_right = max(width * 0.58, look.px(180)), width - look.px(54)
        ids_right = bar_left - look.px(10)
        with QPainter(self) as painter:

            def write(box: QRectF, align: Qt.AlignmentFlag, text: str, color: str) -> None:
                painter.setPen(QColor(color))
                painter.drawText(box, align, text)

            header = QRectF(0, 0, ids_right, look.px(_HEADER - 4))
            painter.setFont(look.font(14, True))
            room = round(ids_right) - look.px(18)
            title = painter.fontMetrics().elidedText(
                self.accessibleName(), Qt.TextElideMode.ElideRight, room
            )
            write(header, _LEFT, title, colors.text)
            painter.setFont(look.font(13))
            write(header, _RIGHT, "id", colors.muted)
            write(QRectF(0, 0, width, header.height()), _RIGHT, "cosine", colors.muted)
            for place, one in enumerate(self.matches):
                line, marked = self.line_of(place), one.id in self._marked
                middle, height = line.center().y(), min(tile_height(font), line.height() - 2)
                across = min(tile_width(one.label, font), ids_right - look.px(58))
                box = QRectF(0, middle - height / 2, across, height)
                tile_of(self._tokenizer, one.id).paint(painter, box, font, lit=marked)
                track = QRectF(bar_left, middle - look.px(6), bar_right - bar_left, look.px(12))
                painter.fillRect(track, QColor(colors.subtle))
                track.setWidth(track.width() * max(0.0, one.cosine))
                painter.fillRect(track, QColor(colors.highlight if marked else colors.bar))
                painter.setFont(look.font(14, marked))
                write(line, _RIGHT, signed(one.cosine), colors.text)
                line.setRight(ids_right)
                write(line, _RIGHT, f"{one.id:,}", colors.muted)
