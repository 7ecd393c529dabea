"""Vectors as labelled spots on a plane, with arrows between some."""

from collections.abc import Iterator
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.neighbours import Chart, Spot
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import shorten

_DIRECTIONS = sorted((step * pi / 8 for step in range(16)), key=lambda angle: abs(sin(angle)))
_RINGS = 16
_CAPTION = 24


class WordMap(QWidget):
    picked = Signal(int)
    """A piece's label was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart([], 1.0)
        self._placed: tuple[object, list[QRectF]] | None = None
        self.setAccessibleName("Map of the words")
        theme().changed.connect(self.updateGeometry)

    def show_chart(self, chart: Chart) -> None:
        self.chart, self._placed = chart, None
        self.setAccessibleDescription(", ".join(spot.label for spot in chart.spots))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(240), theme().px(220))

    def points(self) -> list[QPointF]:
        """One scale for both axes, so that distances and angles are those of the projection."""
        px, spots = theme().px, self.chart.spots
        area = self._field().adjusted(px(60), px(34), -px(60), -px(34))
        xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
        across, down = max(max(xs) - min(xs), 1e-3), max(max(ys) - min(ys), 1e-3)
        scale = min(area.width() / across, area.height() / down)
        middle = QPointF(max(xs) + min(xs), max(ys) + min(ys)) / 2
        return [area.center() + (QPointF(spot.x, spot.y) - middle) * scale for spot in spots]

    def label_boxes(self) -> list[QRectF]:
        """Each label takes the nearest free place; one that finds none gets an empty box."""
        key = self.size(), theme().zoom
        if self._placed is None or self._placed[0] != key:
            self._placed = key, self._place_labels() if self.chart.spots else []
        return self._placed[1]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for spot, box in zip(self.chart.spots, self.label_boxes(), strict=True):
            if spot.piece is not None and box.contains(event.position()):
                self.picked.emit(spot.piece)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.chart.spots:
            return
        look, points = theme(), self.points()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(look.colors.border))
            painter.drawRoundedRect(self._field(), look.px(8), look.px(8))
            self._paint_caption(painter)
            painter.setPen(QPen(QColor(look.colors.highlight), look.px(2), Qt.PenStyle.DashLine))
            for start, end in self.chart.ties:
                painter.drawLine(points[start], points[end])
            for start, end in self.chart.arrows:
                _paint_arrow(painter, QLineF(points[start], points[end]))
            placed = list(zip(self.chart.spots, points, self.label_boxes(), strict=True))
            for spot, point, box in reversed(placed):
                _paint_spot(painter, spot, point, box)
            for spot, _, box in placed:
                _paint_label(painter, spot, box)

    def _field(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 1, -1, -theme().px(_CAPTION))

    def _paint_caption(self, painter: QPainter) -> None:
        text = f"PCA keeps {self.chart.share:.0%} of the spread, so distances are rough. "
        text += "Dashes: the best cosine." if self.chart.arrows else "Click a piece to go there."
        painter.setFont(theme().font(12))
        painter.setPen(QColor(theme().colors.muted))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        align = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        painter.drawText(self.rect(), align, text)

    def _place_labels(self) -> list[QRectF]:
        points, field, dot = self.points(), self._field(), theme().px(5)
        on_lines = [
            QLineF(points[start], points[end]).pointAt(step / 24)
            for start, end in [*self.chart.arrows, *self.chart.ties]
            for step in range(24)
        ]
        taken = [QRectF(p.x() - dot, p.y() - dot, 2 * dot, 2 * dot) for p in points + on_lines]
        for spot, point in zip(self.chart.spots, points, strict=True):
            free = (
                box
                for box in _places(spot, point)
                if field.contains(box) and not any(map(box.intersects, taken))
            )
            taken.append(next(free, QRectF()))
        return taken[-len(points) :]


def _text_size(spot: Spot) -> int:
    return 16 if spot.chosen else 14


def _places(spot: Spot, point: QPointF) -> Iterator[QRectF]:
    look = theme()
    width = look.text_width(shorten(spot.label), _text_size(spot), spot.chosen)
    width += look.px(14 if spot.chosen else 6)
    height = look.px(_text_size(spot) + (10 if spot.chosen else 4))
    for ring in range(_RINGS):
        gap = look.px(9 + 11 * ring)
        for angle in _DIRECTIONS:
            x, y = cos(angle) * (gap + width / 2), sin(angle) * (gap + height / 2)
            yield QRectF(point.x() + x - width / 2, point.y() + y - height / 2, width, height)


def _paint_spot(painter: QPainter, spot: Spot, point: QPointF, box: QRectF) -> None:
    look = theme()
    _, color = look.piece_colors(spot.group)
    if not box.isEmpty():
        x = min(max(point.x(), box.left()), box.right())
        painter.setPen(QPen(QColor(color.red(), color.green(), color.blue(), 120), 1))
        painter.drawLine(point, QPointF(x, min(max(point.y(), box.top()), box.bottom())))
    radius = look.px(6 if spot.chosen else 4)
    painter.setPen(QColor(look.colors.card))
    painter.setBrush(color)
    painter.drawEllipse(point, radius, radius)


def _paint_label(painter: QPainter, spot: Spot, box: QRectF) -> None:
    if box.isEmpty():
        return
    look = theme()
    fill, outline = look.piece_colors(spot.group)
    painter.setPen(QPen(outline if spot.chosen else QColor(look.colors.card)))
    painter.setBrush(fill if spot.chosen else QColor(look.colors.card))
    painter.drawRoundedRect(box, look.px(5), look.px(5))
    painter.setFont(look.font(_text_size(spot), spot.chosen))
    painter.setPen(QColor(look.colors.text))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shorten(spot.label))


def _paint_arrow(painter: QPainter, line: QLineF) -> None:
    look = theme()
    if line.length() < look.px(20):
        return
    color = QColor(look.colors.accent)
    line.setLength(line.length() - look.px(7))
    tip = line.p2()
    wings = [QLineF.fromPolar(look.px(14), line.angle() + turn).p2() + tip for turn in (158, 202)]
    painter.setPen(QPen(color, look.px(2)))
    painter.drawLine(line.p1(), (wings[0] + wings[1]) / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon([tip, *wings])
