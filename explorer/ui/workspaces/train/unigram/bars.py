"""The bars of a round: probabilities while it estimates, losses while it ranks and prunes."""

from dataclasses import replace
from math import exp

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from explorer.analysis.train.unigram.rounds import (
    by_loss,
    chance,
    evidence_of,
    most_probable,
    spread,
)
from explorer.core.unigram.trace import UnigramTrace
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import tile_of
from explorer.ui.workspaces.train.charts.ranked_bars import WINNER, PlacedBar, RankedBar, RankedBars

GOES = "goes"
_MOST_BARS, _ROOMY_ROW = 14, 28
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
            "",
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
    return {bar.key: chance(scores[bar.tiles[0].piece]) for bar in bars}


class PieceChart(RankedBars):
    """Bars that can be picked, have a column of notes, and fade when their piece goes."""

    picked = Signal(int)
    rows_changed = Signal()

    def __init__(self) -> None:
        self.notes: dict[object, str] = {}
        self.pruned = 0.0
        """How far, from 0 to 1, the bars that go have faded."""
        self.rows = 1
        super().__init__()
        self.least_rows = 7
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme().changed.connect(self._count_rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._count_rows()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def _pick(self) -> None:
        if self._hover_key is not None:
            self.picked.emit(self._hover_key)

    def _count_rows(self) -> None:
        if (
            rows := min(
                self._capacity(), max(self.height() // theme().px(_ROOMY_ROW), 8), _MOST_BARS
            )
        ) != self.rows:
            self.rows = rows
            self.rows_changed.emit()

    def _notes_width(self) -> float:
        look, size = theme(), self._size - 2
        return max((look.text_width(n, size) + look.px(8) for n in self.notes.values()), default=0)

    def _bar_left(self) -> float:
        return super()._bar_left() + self._notes_width()

    def _paint_row(self, painter: QPainter, placed: PlacedBar, lit: str | None = None) -> None:
        look, row, bar = theme(), placed.row, placed.bar
        if goes := bar.verdict == GOES:
            painter.setOpacity(placed.opacity * self._verdict * _BAND_OPACITY)
            painter.fillRect(row, QColor(look.colors.highlight))
            painter.setOpacity(placed.opacity * (1 - self.pruned * (1 - _GONE_OPACITY)))
        if goes and self.pruned > 0.5:
            placed = replace(placed, bar=replace(bar, verdict="gone"))
        super()._paint_row(painter, placed, WINNER if goes else "")
        painter.setFont(look.font(self._size - 2))
        painter.setPen(QColor(look.colors.muted))
        note = row.adjusted(0, 0, self._bar_left() - look.px(8) - row.width(), 0)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(note, right, self.notes.get(bar.key, ""))
