"""A row of tokens for each tokenizer, on one grid with a column for each byte of the text."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from explorer.analysis.compare.cuts import AlignedCuts, Reading
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.workspaces.compare.marks import TITLE_WIDTH, TileMark, token_tile

_LEAST_CELL, _MOST_CELL = 17, 34
_LEAST_ROW, _MOST_ROW = 34, 76


class AlignedRows(QAbstractScrollArea):
    """Scrolls sideways by bytes, and looks only at the tokens in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The tokens of each tokenizer, aligned on the text")
        self.setProperty("variant", "bare")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().setSingleStep(3)
        self.shown: AlignedCuts | None = None
        self._cell = 1
        theme().changed.connect(self._fit)

    def show_rows(self, shown: AlignedCuts | None) -> None:
        self.shown = shown
        self._fit()
        self.updateGeometry()

    def tiles(self, row: int) -> Iterator[tuple[int, TileMark]]:
        """The tokens of a row that are in view, by their index."""
        if self.shown is None:
            return
        contender, encoding = self.shown.readings[row]
        first, after = self._bytes_in_view()
        starts, ends, lane = encoding.byte_starts, encoding.byte_ends, self._lane(row)
        gap = theme().px(1.5)
        low, high = np.searchsorted(ends, first), np.searchsorted(starts, after, "right")
        spans = groupby(range(low, high), lambda index: (starts.item(index), ends.item(index)))
        for (start, end), group in spans:
            # Tokens that normalising made of one character divide its columns.
            twins = list(group)
            share = (end - start) / len(twins)
            for number, index in enumerate(twins):
                begin = start + share * number
                left, right = self._x(max(begin, first)), self._x(min(begin + share, after))
                box = QRectF(left + gap, lane.top(), right - left - 2 * gap, lane.height())
                tile = token_tile(box, contender.tokenizer, encoding.id_array.item(index))
                if start == end:
                    stub = QRectF(left - 2 * gap, lane.center().y(), 4 * gap, lane.height() / 2)
                    yield index, tile._replace(box=stub, labelled=False)
                elif left < right:
                    yield index, tile

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(400), theme().px(_LEAST_ROW * self._row_count() + 14))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.horizontalScrollBar().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        tiles = (tile for row in range(self._row_count()) for _, tile in self.tiles(row))
        tip = next((tile.tip for tile in tiles if tile.box.contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), plain_tooltip(tip), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is None:
            return
        look, (first, after) = theme(), self._bytes_in_view()
        top, bottom = self._lane(0).top(), self._lane(self._row_count() - 1).bottom()
        size = min(1.12 * self._cell, 0.6 * self._lane(0).height()) / look.zoom
        with QPainter(self.viewport()) as painter:
            for byte in np.flatnonzero(self.shown.shared[first : after + 1]).tolist():
                line = QRectF(self._x(first + byte), top, 0, bottom - top)
                line.adjust(-look.px(1), -look.px(5), look.px(1), look.px(5))
                painter.fillRect(line, QColor(look.colors.accent))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, reading in enumerate(self.shown.readings):
                self._paint_title(painter, row, reading)
                tiles = list(self.tiles(row))
                for _, tile in sorted(tiles, key=lambda entry: not entry[1].labelled):
                    tile.paint(painter, size)
                ends = {reading.encoding.byte_ends.item(index) for index, _ in tiles}
                for end in () if reading.cuts_everywhere else ends:
                    if end <= after and self.shown.disputed[end]:
                        self._paint_dispute(painter, self._x(end), self._lane(row))

    def _paint_title(self, painter: QPainter, row: int, reading: Reading) -> None:
        look, lane = theme(), self._lane(row)
        box = QRectF(0, lane.top(), look.px(TITLE_WIDTH - 10), lane.height())
        painter.setFont(look.font(14, bold=True))
        painter.setPen(QColor(look.colors.text))
        elide = painter.fontMetrics().elidedText
        title = elide(reading.contender.title, Qt.TextElideMode.ElideRight, round(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, title)

    def _paint_dispute(self, painter: QPainter, x: float, lane: QRectF) -> None:
        look = theme()
        wing, top = look.px(5), lane.top() - look.px(4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.colors.highlight))
        painter.drawRect(QRectF(x - look.px(1), lane.top(), 2 * look.px(1), lane.height()))
        tip = QPointF(x, top + 1.6 * wing)
        painter.drawPolygon([QPointF(x - wing, top), QPointF(x + wing, top), tip])

    def _row_count(self) -> int:
        return len(self.shown.readings) if self.shown else 0

    def _byte_count(self) -> int:
        return len(self.shown.shared) - 1 if self.shown else 0

    def _lane(self, row: int) -> QRectF:
        look, rows, height = theme(), max(1, self._row_count()), self.viewport().height()
        pitch = min((height - look.px(2)) // rows, look.px(_MOST_ROW), 3 * self._cell)
        gap = max(look.px(8), pitch // 4)
        return QRectF(0, (height - pitch * rows + gap) // 2 + row * pitch, 1, pitch - gap)

    def _x(self, byte: float) -> float:
        return theme().px(TITLE_WIDTH) + (byte - self.horizontalScrollBar().value()) * self._cell

    def _bytes_in_view(self) -> tuple[int, int]:
        bar = self.horizontalScrollBar()
        return bar.value(), min(self._byte_count(), bar.value() + bar.pageStep())

    def _fit(self) -> None:
        look = theme()
        room = max(1, self.viewport().width() - look.px(TITLE_WIDTH + 4))
        even = room // max(1, self._byte_count())
        self._cell = min(max(even, look.px(_LEAST_CELL)), look.px(_MOST_CELL))
        bar = self.horizontalScrollBar()
        bar.setPageStep(max(1, room // self._cell))
        bar.setRange(0, max(0, self._byte_count() - bar.pageStep()))
        self.viewport().update()
