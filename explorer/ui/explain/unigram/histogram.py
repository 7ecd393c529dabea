"""How often each way to cut a word was drawn, against its exact probability."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.unigram.sampling import PathTally, Sampler
from explorer.core.text.labels import plural
from explorer.ui.explain.unigram.path_rows import PathRows
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.drawing import LEFT, RIGHT, Drawing, text_width

MOST_BARS = 10
_FEWEST_BARS, _ROW = 3, 44


class Histogram(Canvas):
    def __init__(self) -> None:
        super().__init__("Samples and exact probabilities", largest=22)
        self._sampler: Sampler | None = None

    @property
    def bars(self) -> list[PathTally]:
        room = self.maximumViewportSize().height() // theme().px(_ROW)
        count = max(_FEWEST_BARS, min(room, MOST_BARS))
        return self._sampler.bars(count) if self._sampler else []

    def show_samples(self, sampler: Sampler) -> None:
        self._sampler = sampler
        bars = self.bars
        said = (
            f"{sampler.paths.spelled(bar.path) if bar.path else _others(sampler, bars)}: "
            f"{bar.times / max(sampler.drawn, 1):.1%} drawn, {_exact(sampler, bar)} expected"
            for bar in bars
        )
        self.show_drawing(partial(self._draw, sampler), "; ".join(said))

    def _draw(self, sampler: Sampler, drawing: Drawing) -> None:
        look, paths, bars, room = theme(), sampler.paths, self.bars, drawing.room
        colors, rows, gap = look.colors, PathRows(drawing, paths.lattice.model), look.px(12)
        figure = max(text_width("100.0%", rows.font), text_width("Expected", drawing.small)) + gap
        named = [rows.width_of(paths.ids(bar.path)) for bar in bars if bar.path]
        other = text_width(_others(sampler, bars), rows.font) if bars[-1].path is None else 0
        left = max(*named, text_width("Way to cut it", drawing.small)) + 2 * rows.pad
        drawing.wrapped = left > room * 0.45
        left = max(min(left, room * 0.45), other + 2 * rows.pad + 2) + gap
        right = room - 2 * figure
        top = rows.draw_headings(
            0,
            ("Way to cut it", 2 * rows.pad, left),
            ("Drawn", room - figure - text_width("Drawn", drawing.small) - 2, room - figure),
            ("Expected", room - figure, room),
        )
        shares = [bar.times / max(sampler.drawn, 1) for bar in bars]
        # For a long word the other paths hold nearly everything, and would flatten the rest.
        scale = min(1.0, max(1.25 * bars[0].exact, *shares[: len(named)], 1e-9))
        for bar, share in zip(bars, shares, strict=True):
            ids = paths.ids(bar.path) if bar.path else []
            boxes = rows.boxes(ids, top, left - gap)
            height = (boxes[-1].bottom() - top if boxes else rows.line + rows.pad) + rows.pad
            rows.draw_tiles(ids, boxes)
            if bar.path is None:
                cell = QRectF(2 * rows.pad, top, left - gap - 2 * rows.pad + 2, height)
                drawing.text(cell, _others(sampler, bars), rows.font, colors.muted, LEFT)
            if bar.exact <= scale:
                track = QRectF(
                    left, top + height / 2 - rows.line * 0.3, right - left, rows.line * 0.6
                )
                _draw_bar(drawing, track, min(share / scale, 1), bar.exact / scale)
            cell = QRectF(right, top, figure, height)
            drawing.text(cell, f"{share:.1%}", rows.font, colors.accent, RIGHT)
            cell = cell.translated(figure, 0)
            drawing.text(cell, _exact(sampler, bar), rows.font, colors.highlight_text, RIGHT)
            top += height


def _draw_bar(drawing: Drawing, track: QRectF, drawn: float, exact: float) -> None:
    colors, reach = theme().colors, track.height() * 0.3
    for share, color in ((1, colors.subtle), (drawn, colors.accent)):
        box = QRectF(track.left(), track.top(), track.width() * share, track.height())
        drawing.fill(box, color)
    x = track.left() + track.width() * exact
    ends = QPointF(x, track.top() - reach), QPointF(x, track.bottom() + reach)
    drawing.line(*ends, colors.highlight, 3)


def _others(sampler: Sampler, bars: list[PathTally]) -> str:
    return plural(sampler.paths.lattice.path_count - len(bars) + 1, "other way")


def _exact(sampler: Sampler, bar: PathTally) -> str:
    if bar.path is None:
        return f"{bar.exact:.1%}" if bar.exact >= 0.001 else "<0.1%"
    return sampler.paths.share_of(bar.path, sampler.alpha)
