"""The bars of a round: probabilities while it estimates, losses while it ranks and prunes."""

from dataclasses import replace
from math import exp

from PySide6.QtCore import QLineF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent

from explorer.analysis.train.unigram.rounds import (
    by_loss,
    evidence_of,
    is_fixed,
    most_probable,
    percent,
    spread,
)
from explorer.core.unigram.trace import UnigramTrace
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import tile_of
from explorer.ui.workspaces.train.charts.ranked_bars import WINNER, PlacedBar, RankedBar, RankedBars

GOES, STAYS = "goes", "stays"
_MOST_BARS = 14
_GONE_OPACITY, _BAND_OPACITY = 0.55, 0.18


def probability_bars(run: UnigramTrace, number: int, count: int) -> list[RankedBar]:
    """The likeliest pieces after EM, each starting from where it stood before."""
    before = run.model.scores_at(max(number - 1, 0))
    scores = evidence_of(run, number).scores if number else before
    ranks = {piece: rank for rank, piece in enumerate(most_probable(run, before, count))}
    return [
        RankedBar(
            piece,
            (tile_of(run.model, piece),),
            exp(scores[piece]),
            STAYS if is_fixed(run, piece) else "",
            exp(before[piece]),
            ranks.get(piece, count),
        )
        for piece in most_probable(run, scores, count)
    ]


def loss_bars(run: UnigramTrace, number: int, count: int) -> list[RankedBar]:
    """Some that stay above some that go. They grow in order of probability, and are then sorted."""
    found = evidence_of(run, number)
    staying, going = by_loss(run, number)
    going = spread(going, max(count // 2, count - len(staying)))
    pieces = [*spread(staying, count - len(going)), *going]
    likeliest = sorted(pieces, key=lambda piece: -found.scores[piece])
    return [
        RankedBar(
            piece,
            (tile_of(run.model, piece),),
            max(float(found.losses[piece]), 0.0),
            GOES if piece in found.removed else "",
            start_rank=likeliest.index(piece),
        )
        for piece in pieces
    ]


def probability_notes(run: UnigramTrace, number: int, bars: list[RankedBar]) -> dict[object, str]:
    scores = evidence_of(run, number).scores
    return {bar.key: percent(scores[bar.tiles[0].piece]) for bar in bars}


class PieceChart(RankedBars):
    """Bars that can be picked, have a column of notes, and are struck out when their piece goes."""

    picked = Signal(int)
    rows_changed = Signal()

    def __init__(self) -> None:
        self.notes: dict[object, str] = {}
        self.pruned = 0.0
        """How far, from 0 to 1, the bars that go have been struck out."""
        self.rows = 1
        super().__init__()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        theme().changed.connect(self._count_rows)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self._count_rows()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pick()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph never saw the press."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def _pick(self) -> None:
        if self._hover_key is not None:
            self.picked.emit(self._hover_key)

    def _count_rows(self) -> None:
        if (rows := min(self._capacity(), _MOST_BARS)) != self.rows:
            self.rows = rows
            self.rows_changed.emit()

    def _notes_width(self) -> float:
        look, size = theme(), self._text_size() - 2
        return max((look.text_width(n, size) + look.px(8) for n in self.notes.values()), default=0)

    def _bar_left(self) -> float:
        return super()._bar_left() + self._notes_width()

    def _update_item(self) -> None:
        fade = 1 - self.pruned * (1 - _GONE_OPACITY)
        self.placed = [
            replace(placed, opacity=placed.opacity * fade) if placed.bar.verdict == GOES else placed
            for placed in self.placed
        ]
        super()._update_item()

    def _pen_and_fill(self, placed: PlacedBar) -> tuple[QPen, QBrush]:
        lit = WINNER if placed.bar.verdict == GOES else ""
        return super()._pen_and_fill(replace(placed, bar=replace(placed.bar, verdict=lit)))

    def _paint_row(self, painter: QPainter, placed: PlacedBar, size: int) -> None:
        look, row, goes = theme(), placed.row, placed.bar.verdict == GOES
        if goes:
            painter.setOpacity(placed.opacity * self._verdict * _BAND_OPACITY)
            painter.fillRect(row, QColor(look.colors.highlight))
            painter.setOpacity(placed.opacity)
        verdict = "gone" if goes and self.pruned > 0.5 else placed.bar.verdict
        # A value of exactly zero would be drawn as a bar that is not counted yet.
        bar = replace(placed.bar, verdict=verdict, value=placed.bar.value or 1)
        super()._paint_row(painter, replace(placed, bar=bar), size)
        painter.setFont(look.font(size - 2))
        painter.setPen(QColor(look.colors.muted))
        note = row.adjusted(0, 0, self._bar_left() - look.px(8) - row.width(), 0)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(note, right, self.notes.get(bar.key, ""))
        if goes and self.pruned:
            width = min(bar.tiles[0].width(look.mono(size)), self._label_width) * self.pruned
            painter.setOpacity(1)
            painter.setPen(QPen(QColor(look.colors.highlight), look.px(2)))
            painter.drawLine(QLineF(0, row.center().y(), width, row.center().y()))
