"""ALiBi: each head takes a little off an attention score for every step of distance."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.positions import alibi_bias, alibi_slopes
from explorer.analysis.table import Table
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.workspaces.embed.heat_map import signed
from explorer.ui.workspaces.embed.positions.curves import Curve, CurvePlot
from explorer.ui.workspaces.embed.positions.kind import PositionKind

_SIDE, _MOST_HEADS, _FURTHEST = 8, 128, 20
_LINE = 22
_DEEPEST = 0.55
"""How much of the accent the fullest cell takes: its figure must stay readable."""


class BiasGrid(QWidget):
    """One head's bias for the first few tokens, in figures."""

    def __init__(self) -> None:
        super().__init__()
        self.bias = np.zeros((0, 0))
        self._heading, self._limit = "", 1.0
        self.setAccessibleName("The bias of one head")
        self._scale()
        theme().changed.connect(self._scale)

    def show_head(self, head: int, slope: float, steepest: float) -> None:
        self.bias, self._limit = alibi_bias(slope, _SIDE), steepest * (_SIDE - 1)
        self._heading = f"What head {head} adds to each score"
        self.setAccessibleDescription(f"{self._heading}: {signed(-slope, 4)} for each step back")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, centred = theme(), Qt.AlignmentFlag.AlignCenter
        line, left = look.px(_LINE), look.px(58)
        width, height = (self.width() - left) / _SIDE, (self.height() - 2 * line) / _SIDE
        with QPainter(self) as painter:
            painter.setPen(QColor(look.colors.text))
            painter.setFont(look.font(13, bold=True))
            head = QRectF(0, 0, self.width(), line)
            painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, self._heading)
            painter.setFont(look.font(12))
            painter.setPen(QColor(look.colors.muted))
            for at in range(len(self.bias)):
                painter.drawText(QRectF(left + at * width, line, width, line), centred, f"key {at}")
                side = QRectF(0, 2 * line + at * height, left, height)
                painter.drawText(side, Qt.AlignmentFlag.AlignVCenter, f"query {at}")
            painter.setFont(look.font(13 if width > look.px(52) else 11))
            painter.setPen(QColor(look.colors.text))
            for (query, key), bias in np.ndenumerate(self.bias):
                if np.isfinite(bias):
                    cell = QRectF(left + key * width, 2 * line + query * height, width, height)
                    cell.adjust(1, 1, -1, -1)
                    shade = QColor(look.colors.accent)
                    shade.setAlphaF(_DEEPEST * abs(float(bias)) / self._limit)
                    painter.fillRect(cell, QColor(look.colors.subtle))
                    painter.fillRect(cell, shade)
                    painter.drawText(cell, centred, signed(float(bias)) if bias else "0")
            painter.setFont(look.font(13))
            painter.setPen(QColor(look.colors.muted))
            corner = QRectF(left + 4 * width, 2 * line, 4 * width, 3 * height)
            painter.drawText(corner, centred, "Later tokens\nare masked")

    def _scale(self) -> None:
        self.setMinimumSize(theme().px(58 + 42 * _SIDE), theme().px(2 * _LINE + 17 * _SIDE))
        self.update()


class Alibi(PositionKind):
    title = "ALiBi"
    tooltip = "Attention with linear biases, as in BLOOM"
    footnote = (
        "Past the trained length: the lines simply go on, and far tokens count ever less. "
        "Its authors report that a model trained on 1,024 tokens runs on 2,048 (Press et al. 2022)."
    )

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.heads = self.add_number("heads", "Heads", (1, _MOST_HEADS), 8)
        self.head = self.add_number("head", "Show head", (1, self.heads.value()), 1)
        self.heads.valueChanged.connect(self.head.setMaximum)
        self.controls.addStretch(1)
        self.grid = BiasGrid()
        self.lines = CurvePlot("The bias of each head", "distance back from the query")
        pictures = row((self.grid, 1), (self.lines, 1), gap=24)
        self.setLayout(column(self.controls, (pictures, 1), gap=8))

    def refresh(self) -> None:
        heads, head = self.heads.value(), self.head.value()
        slopes, distances = alibi_slopes(heads), np.arange(_FURTHEST + 1)
        slope = float(slopes[head - 1])
        self.grid.show_head(head, slope, float(slopes.max()))
        others = [Curve(-one * distances, "", "faint") for one in np.delete(slopes, head - 1)]
        chosen = Curve(-slope * distances, f"head {head}")
        levels = float(np.floor(-slopes.max() * _FURTHEST)), 0
        self.lines.show_curves("Every head's bias", [*others, chosen], _FURTHEST, levels=levels)
        detail = "Nothing is learned."
        if heads > 1:
            detail += f" Slopes run from {slopes.max():.3g} (near-sighted) to {slopes.min():.3g}."
        if (whole := 1 << (heads.bit_length() - 1)) < heads:
            detail += f" Heads after the first {whole} take every other slope of {2 * whole} heads."
        self.page.say(
            f"Head {head} of {heads} takes {slope:.3g} off an attention score "
            "for each token of distance.",
            detail,
        )
        shown = (1, 10, 100, 1000)
        columns = ["Head", "Slope", *(f"Bias at distance {distance:,}" for distance in shown)]
        rows = [
            (number, one, *(-one * distance for distance in shown))
            for number, one in enumerate(slopes.tolist(), 1)
        ]
        self.page.set_table(Table(columns, rows))
