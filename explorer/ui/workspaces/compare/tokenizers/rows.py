"""A row of tokens for each tokenizer, lined up on the text. They wrap together, like a score."""

from bisect import bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from explorer.analysis.compare.contender import knows, strips
from explorer.analysis.compare.cuts import AlignedCuts
from explorer.core.text.labels import plural
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import MOST_HEIGHT, Figure, meanwhile, part_of, posed, rows_from
from explorer.ui.widgets.text import in_reading_order, plain_tooltip
from explorer.ui.widgets.tiles.drawing import LEFT
from explorer.ui.workspaces.compare.columns import SHORT_TEXT, ByteColumns, label_ems
from explorer.ui.workspaces.compare.marks import TileMark, token_tile

_SIZES = (34, 30, 27, 24, 22, 20, 18, 17, 16, 15)
_LEAST_ON_ONE_LINE, _MOST_WRAPPED = 17, 24
_TILE, _PITCH, _AIRY_PITCH, _BETWEEN = 1.75, 2.45, 3.4, 1.3
"""In ems: a tile's height, the distance between rows, and the gap between lines."""
_LEAST_ROOM = 190

_Caption = tuple[str, float, bool, str]
"""Its text, size, whether it is bold, and its colour."""


class AlignedRows(QAbstractScrollArea):
    """Looks only at the lines in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The tokens of each tokenizer, aligned on the text")
        self.setProperty("variant", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.shown: AlignedCuts | None = None
        self.lines = [0]
        """The byte at which each starts, then the end."""
        self._columns: ByteColumns | None = None
        self._known: list[bool] = []
        self._stripped: list[bool] = []
        self._pictured: range | None = None
        self._size, self._left, self._top, self._pitch = _SIZES[-1], 0.0, 0.0, 1.0
        theme().changed.connect(self._fit)

    def show_rows(self, shown: AlignedCuts | None, columns: ByteColumns | None = None) -> None:
        """Give the `columns` of a long text, which take a while."""
        self.shown = shown if shown and shown.readings[0].encoding.text else None
        self._columns = (columns or ByteColumns(self.shown)) if self.shown else None
        encodings = [one.encoding for one in self.shown.readings] if self.shown else []
        self._known, self._stripped = list(map(knows, encodings)), list(map(strips, encodings))
        self._fit()
        self.updateGeometry()

    def tiles(self, row: int) -> Iterator[tuple[int, TileMark]]:
        """The tokens of a row that are in view, by their index."""
        if self.shown is None or self._columns is None:
            return
        contender, encoding = self.shown.readings[row]
        em = self._em
        for line in self._lines_in_view():
            lane = self._lane(line, row)
            for index, left, right in self._columns.places(encoding, *self.lines[line : line + 2]):
                box = QRectF(
                    lane.left() + left * em, lane.top(), (right - left) * em, lane.height()
                )
                gap, piece = em / 12, encoding.id_array.item(index)
                tile = token_tile(box.adjusted(gap, 0, -gap, 0), contender.tokenizer, piece)
                if left == right:
                    stub = box.adjusted(-2 * gap, lane.height() / 2, 2 * gap, 0)
                    tile = tile._replace(box=stub)
                # The end of a token that a line break cuts may be too short for its label.
                yield index, tile._replace(labelled=right - left > 0.6 * label_ems(tile.tile.label))

    def minimumSizeHint(self) -> QSize:
        height = _PITCH * _SIZES[-1] * max(len(self._known), 6) + 44
        return QSize(theme().px(340), theme().px(height))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        tiles = (tile for row in range(len(self._known)) for _, tile in self.tiles(row))
        tip = next((tile.tip for tile in tiles if tile.box.contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), plain_tooltip(tip), self)
        return True

    def figure(self, width: int) -> Figure | None:
        if self.shown is None:
            return None
        room = QSize(width, theme().px(76) * len(self._known))
        top = self.lines[self._lines_in_view().start]
        with posed(self, room):
            count, pitch = len(self.lines) - 1, self._line_height()
            most = max(int(theme().px(MOST_HEIGHT) // pitch), 1)
            lines = rows_from(bisect_right(self.lines, top) - 1, most, count)
            size = QSize(width, round(self._top + len(lines) * pitch))

        def paint(painter: QPainter) -> None:
            with posed(self, room), meanwhile(self, _pictured=lines):
                self._paint(painter)

        return Figure(size, paint, part_of(lines, count, "lines"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        if self.shown is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for row, (contender, encoding) in enumerate(self.shown.readings):
            pinned = not self.shown.readings[row].cuts_everywhere
            for index, tile in sorted(self.tiles(row), key=lambda one: not one[1].labelled):
                tile.paint(painter, self._size)
                if pinned and self.shown.disputed[encoding.byte_ends.item(index)]:
                    self._paint_pin(painter, tile.box.topRight() + QPointF(self._em / 12, 0))
            for line in self._lines_in_view():
                later: list[_Caption] = [(contender.title, self._text_size, False, "muted")]
                captions = later if line > self._first_line else self._captions(row)
                _paint_captions(painter, self._lane(line, row).center().y(), captions)

    @property
    def _first_line(self) -> int:
        return self._pictured.start if self._pictured else 0

    @property
    def _em(self) -> int:
        return theme().px(self._size)

    @property
    def _text_size(self) -> float:
        return 14 if self._size < _MOST_WRAPPED else 16

    def _captions(self, row: int, size: float = 0) -> list[_Caption]:
        assert self.shown is not None
        contender, encoding = self.shown.readings[row]
        size, count, color = size or self._text_size, plural(len(encoding), "token"), "text"
        if not self._known[row]:
            unknown = f"{len(encoding.unknown_tokens):,} of {count} unknown"
            count, color = f"{count}, marks lost" if self._stripped[row] else unknown, "danger"
        captions = [(contender.title, size, True, "text"), (count, size - 1, False, color)]
        if self._pitch >= theme().px(4.3 * size):
            pieces = plural(contender.tokenizer.vocab_size, "piece")
            captions.append((f"from {pieces}", size - 2, False, "muted"))
        return captions

    def _paint_pin(self, painter: QPainter, tip: QPointF) -> None:
        wing = self._em * 0.3
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().colors.highlight))
        corners = (-wing, -1.4 * wing), (wing, -1.4 * wing), (0, wing / 4)
        painter.drawPolygon([tip + QPointF(x, y) for x, y in corners])

    def _line_height(self) -> float:
        return self._pitch * len(self._known) + _BETWEEN * self._em

    def _lines_in_view(self) -> range:
        if self._pictured is not None:
            return self._pictured
        above, height = self.verticalScrollBar().value() - self._top, self._line_height()
        last = int((above + self.viewport().height()) // height)
        return range(max(int(above // height), 0), min(last + 1, len(self.lines) - 1))

    def _lane(self, line: int, row: int) -> QRectF:
        top = self._top + (line - self._first_line) * self._line_height() + row * self._pitch
        top += (self._pitch - _TILE * self._em) / 2 - self.verticalScrollBar().value()
        return QRectF(self._left, round(top), 1, round(_TILE * self._em))

    def _height_at(self, size: int, columns: ByteColumns) -> float:
        """Lays it out at this size, and says how tall that is."""
        look, room, rows = theme(), self.maximumViewportSize(), len(self._known)
        self._size, self._pitch = size, float("inf")
        captions = (caption for row in range(rows) for caption in self._captions(row))
        self._left = max(look.text_width(*caption[:3]) for caption in captions) + look.px(18)
        width = max(room.width() - self._left - look.px(14), look.px(_LEAST_ROOM))
        self.lines = columns.lines(width / self._em)
        count, gaps = len(self.lines) - 1, _BETWEEN * self._em * (len(self.lines) - 2)
        even = (room.height() - gaps - look.px(4)) / (count * rows)
        airy = max(_AIRY_PITCH * self._em, look.px(4.4 * self._text_size) * (count == 1))
        self._pitch = min(max(even, _PITCH * self._em), airy)
        return self._pitch * count * rows + gaps

    def _fit(self) -> None:
        """One line if that can be read, or else the largest type in which all lines are seen."""
        room, height, columns = self.maximumViewportSize().height(), 0.0, self._columns
        if columns is not None:
            whole = [(size, 1) for size in _SIZES if size >= _LEAST_ON_ONE_LINE]
            wrapped = [(size, columns.count) for size in _SIZES if size <= _MOST_WRAPPED]
            for size, most in whole + wrapped if columns.count < SHORT_TEXT else wrapped[-1:]:
                height = self._height_at(size, columns)
                if height <= room and len(self.lines) - 1 <= most:
                    break
        self._top = max(room - height, 0) * 0.3
        bar = self.verticalScrollBar()
        bar.setPageStep(room)
        bar.setSingleStep(round(self._pitch))
        bar.setRange(0, max(0, round(height - room)))
        self.viewport().update()


def _paint_captions(painter: QPainter, middle: float, captions: list[_Caption]) -> None:
    look = theme()
    heights = [look.px(1.28 * size) for _, size, _, _ in captions]
    top = middle - sum(heights) / 2
    for (text, size, bold, color), height in zip(captions, heights, strict=True):
        painter.setFont(look.font(size, bold))
        painter.setPen(QColor(getattr(look.colors, color)))
        box = QRectF(0, top, look.text_width(text, size, bold) + 4, height)
        painter.drawText(box, LEFT, in_reading_order(text))
        top += height
