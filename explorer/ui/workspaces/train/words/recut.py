"""A word whose tiles are cut anew during a step: old tiles fade as new ones slide out of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import Tile
from explorer.ui.workspaces.train.words.word_row import Pose, RowLayout, WordRow


class TileCut(NamedTuple):
    tiles: tuple[Tile, ...]
    edges: tuple[int, ...]
    """Where in the word each tile starts, and where the last one ends."""

    def span(self, index: int) -> tuple[int, int]:
        return self.edges[index], self.edges[index + 1]

    def key(self, index: int) -> tuple[int, int]:
        return self.edges[index], self.tiles[index].piece


@dataclass(frozen=True, kw_only=True)
class RecutRow(WordRow):
    cuts: tuple[TileCut, TileCut, TileCut]
    """Before the first movement, after it, and after the third."""
    going: frozenset[int] = frozenset()
    """The pieces that the second movement marks."""

    def laid_out(self, area: QRectF, font: QFont, pose: Pose) -> RowLayout:
        return RecutLayout(self, area, font, pose)

    def spelled(self, merged: bool) -> str:
        return " ".join(tile.label for tile in self.cuts[2 if merged else 1].tiles)


class RecutLayout(RowLayout):
    def __init__(self, row: RecutRow, area: QRectF, font: QFont, pose: Pose) -> None:
        first, self._share = (1, pose.join) if pose.join else (0, pose.count)
        self._old, self._new = row.cuts[first : first + 2]
        self._going = row.going
        # The plain layout of each cut says which of its tiles fit, and where they rest.
        at = row.cuts[1].edges[row.focus]
        old, new = (self._plain(row, cut, at) for cut in (self._old, self._new))
        self._before = RowLayout(old, area, font, Pose()).rects
        super().__init__(new, area, font, Pose())
        self.row, self.pose = row, pose

    def tiles(self) -> list[tuple[Tile, QRectF]]:
        cut, rects = (self._new, self.rects) if self._share > 0.5 else (self._old, self._before)
        return [(cut.tiles[index], rect) for index, rect in rects.items()]

    def paint(self, painter: QPainter, selected: int | None) -> None:
        share, pose, colors = self._share, self.pose, theme().colors
        kept = {self._new.key(index) for index in self.rects}
        known = {self._old.key(index) for index in self._before}
        shown = [
            (self._old.tiles[i], _between(rect, self._in_new(i), share), 1 - share)
            for i, rect in self._before.items()
            if self._old.key(i) not in kept
        ] + [
            (
                self._new.tiles[i],
                _between(self._in_old(i), rect, share),
                1 if self._new.key(i) in known else share,
            )
            for i, rect in self.rects.items()
        ]
        shown = [entry for entry in shown if entry[2] > 0]
        # A light passes along the word as its tokens are counted.
        width = max((rect.right() for _, rect, _ in shown), default=0) - self.area.left()
        light = self.area.left() + width * (3 * pose.count - 1)
        for tile, rect, opacity in shown:
            if 0 < pose.count < 1:
                glow = 1 - abs(rect.center().x() - light) / (width / 2)
                self.paint_glow(painter, rect, glow * opacity, colors.accent_soft, colors.accent)
            if tile.piece in self._going:
                strength = pose.choose * opacity
                self.paint_glow(painter, rect, strength, colors.highlight_soft, colors.highlight)
        for tile, rect, opacity in shown:
            painter.setOpacity(opacity)
            tile.paint(painter, rect, self.font, selected=tile.piece == selected)
        painter.setOpacity(share)
        self._paint_cuts(painter)
        painter.setOpacity(1)

    @staticmethod
    def _plain(row: WordRow, cut: TileCut, at: int) -> WordRow:
        focus = max(0, min(int(np.searchsorted(cut.edges, at, "right")), len(cut.tiles)) - 1)
        return WordRow(row.count, cut.tiles, focus=focus, cut_after=row.cut_after)

    def _in_new(self, index: int) -> QRectF:
        return _stretch(self._new, self.rects, self._old.span(index), self.area)

    def _in_old(self, index: int) -> QRectF:
        return _stretch(self._old, self._before, self._new.span(index), self.area)


def _stretch(cut: TileCut, rects: dict[int, QRectF], span: tuple[int, int], area: QRectF) -> QRectF:
    """The room that this stretch of the word takes in a laid-out cut."""
    if not rects:
        return area
    # A hair inside each tile, so that the gap between two belongs to neither.
    places = [at for i in rects for at in (cut.edges[i], cut.edges[i + 1] - 1e-6)]
    xs = [x for rect in rects.values() for x in (rect.left(), rect.right())]
    left, right = np.interp([span[0], span[1] - 1e-6], places, xs).tolist()
    return QRectF(left, area.top(), right - left, area.height())


def _between(start: QRectF, end: QRectF, share: float) -> QRectF:
    if share >= 1:
        return end
    left = start.left() + (end.left() - start.left()) * share
    width = start.width() + (end.width() - start.width()) * share
    return QRectF(left, start.top(), width, start.height())
