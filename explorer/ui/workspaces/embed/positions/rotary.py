"""RoPE: a query and a key, turned pair by pair."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.positions import frequencies, rotated
from explorer.analysis.table import Table
from explorer.core.text.labels import plural
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.page import Page
from explorer.ui.workspaces.embed.heat_map import signed
from explorer.ui.workspaces.embed.positions.curves import Curve, CurvePlot, Stroke, stroke_pen
from explorer.ui.workspaces.embed.positions.kind import PositionKind

# Made up, with pairs of like length that point well apart, so that every arrow can be seen.
QUERY = np.array([0.9, 0.3, 0.8, 0.5, 0.2, 0.9, 0.9, -0.2])
KEY = np.array([0.4, -0.8, 0.9, -0.3, 0.8, 0.4, 0.5, 0.7])
_FURTHEST, _LONGEST_SLIDE = 100, 60
_LINE = 19


class Pair(NamedTuple):
    """Two dimensions of each vector, as points of the plane."""

    speed: float
    query: complex
    key: complex

    @property
    def product(self) -> float:
        return (self.query * self.key.conjugate()).real

    @property
    def angle(self) -> float:
        """From the key to the query, in degrees."""
        return math.degrees(cmath.phase(self.query / self.key))


class Dials(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pairs: list[Pair] = []
        self.setAccessibleName("The query and the key, pair by pair")
        self._scale()
        theme().changed.connect(self._scale)

    def show_pairs(self, pairs: list[Pair]) -> None:
        self.pairs = pairs
        self.setAccessibleDescription("; ".join(map(_reading, pairs)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, centred = theme(), Qt.AlignmentFlag.AlignCenter
        line = look.px(_LINE)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, pair in enumerate(self.pairs):
                width = self.width() / len(self.pairs)
                cell = QRectF(place * width, 0, width, self.height())
                radius = min(width, cell.height() - 2 * line) / 2 - look.px(12)
                self._draw_dial(painter, cell.center(), radius, pair)
                words = QRectF(cell.left(), 0, width, line)
                reach = radius + look.px(12) + line / 2
                painter.setPen(QColor(look.colors.text))
                painter.setFont(look.font(13, bold=True))
                words.moveCenter(cell.center() - QPointF(0, reach))
                speed = f"Pair {place}: {math.degrees(pair.speed):.2g}° a position"
                painter.drawText(words, centred, speed)
                painter.setFont(look.font(13))
                words.moveCenter(cell.center() + QPointF(0, reach))
                painter.drawText(words, centred, _reading(pair))

    def _draw_dial(self, painter: QPainter, centre: QPointF, radius: float, pair: Pair) -> None:
        look = theme()

        def at(point: complex) -> QPointF:
            return centre + QPointF(point.real, -point.imag) * radius

        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(look.colors.control_border), 1))
        painter.drawEllipse(centre, radius, radius)
        painter.setPen(QPen(QColor(look.colors.border), 1))
        painter.drawLine(at(-1), at(1))
        painter.drawLine(at(-1j), at(1j))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.colors.accent_soft))
        start = math.degrees(cmath.phase(pair.key))
        wedge = QRectF(at(-0.6 + 0.6j), at(0.6 - 0.6j))
        painter.drawPie(wedge, round(16 * start), round(16 * pair.angle))
        arrows: list[tuple[complex, Stroke, str, int]] = [
            (pair.query, "main", "q", 1),
            (pair.key, "other", "k", -1),
        ]
        painter.setFont(look.font(14, bold=True))
        for tip, stroke, letter, side in arrows:
            pen, step = stroke_pen(stroke), tip / abs(tip) * look.px(10) / radius
            pen.setStyle(Qt.PenStyle.SolidLine)
            painter.setPen(pen)
            painter.setBrush(pen.color())
            painter.drawLine(centre, at(tip - step))
            painter.drawPolygon(
                QPolygonF([at(tip), at(tip - step * (1 + 0.35j)), at(tip - step * (1 - 0.35j))])
            )
            # Each letter stands on the side away from the other arrow.
            away = side * math.copysign(1.3, pair.angle) * 1j
            label = QRectF(0, 0, look.px(20), look.px(20))
            label.moveCenter(at(tip + step * (away - 1.2)))
            painter.setPen(QColor(look.colors.text))
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, letter)

    def _scale(self) -> None:
        self.setMinimumSize(theme().px(4 * 165), theme().px(130))
        self.update()


def _reading(pair: Pair) -> str:
    return f"{abs(pair.angle):.0f}° apart, adds {signed(pair.product)}"


def _score(query_at: int, key_at: int) -> float:
    return float(rotated(QUERY, query_at) @ rotated(KEY, key_at))


class Rotary(PositionKind):
    title = "RoPE"
    tooltip = "Rotary positions, as in Llama"
    footnote = (
        "Past the trained length: the turning goes on, but far-apart tokens meet at angles never "
        "seen in training. Quality falls unless the angles are rescaled."
    )

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.query = self.add_number("query", "Query q at", (0, _FURTHEST), 5)
        self.key = self.add_number("key", "Key k at", (0, _FURTHEST), 2)
        self.slide = self.add_number("slide", "Slide both by", (0, _LONGEST_SLIDE), 0, slider=True)
        self.controls.addStretch(1)
        self.dials = Dials()
        self.scores = CurvePlot("The dot product while sliding", "slide")
        self.scores.picked.connect(self.slide.setValue)
        self.setLayout(column(self.controls, (self.dials, 3), (self.scores, 2), gap=8))

    def refresh(self) -> None:
        query, key, slide = self.query.value(), self.key.value(), self.slide.value()
        turned = rotated(QUERY, query + slide), rotated(KEY, key + slide)
        points = (vector.view(np.complex128).tolist() for vector in turned)
        speeds = frequencies(len(QUERY)).tolist()
        self.dials.show_pairs([Pair(*pair) for pair in zip(speeds, *points, strict=True)])
        slides = range(_LONGEST_SLIDE + 1)
        both = [_score(query + by, key + by) for by in slides]
        alone = [_score(query + by, key) for by in slides]
        curves = [
            Curve(np.array(both), "both slide"),
            Curve(np.array(alone), "only the query slides", "other"),
        ]
        self.scores.show_curves("Dot product q · k", curves, _LONGEST_SLIDE, slide)
        if slide:
            rest = f"as it is at {query} and {key} ({signed(both[0])})."
        else:
            rest = "and stays so when you slide both."
        self.page.say(
            f"With the query at {query + slide} and the key at {key + slide}, "
            f"their dot product is {signed(both[slide])}, {rest}",
            "RoPE turns each pair of dimensions (q and k are made up here). "
            f"Only their gap, {plural(abs(query - key), 'position')}, affects the result.",
        )
        columns = "Slide", "Query at", "Key at", "Dot product", "If only the query slides"
        rows = [(by, query + by, key + by, both[by], alone[by]) for by in slides]
        self.page.set_table(Table(columns, rows))
