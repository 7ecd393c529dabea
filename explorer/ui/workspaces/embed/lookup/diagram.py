"""Tokens beside their rows, or their places in the table, or their sums with the positions."""

from contextlib import ExitStack

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QScrollBar, QWidget

from explorer.analysis.embed.lookup import Lookup
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure, meanwhile, paint_widget, part_of, posed, rows_from
from explorer.ui.widgets.layouts import column, row, spaced
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.sentence import SentenceLabel
from explorer.ui.workspaces.embed.charts.color_scale import ColorKey, Numbers, scale_limit
from explorer.ui.workspaces.embed.charts.heat_map import Cell, HeatPlot
from explorer.ui.workspaces.embed.lookup.columns import Threads, TokenColumn
from explorer.ui.workspaces.embed.lookup.wording import column_titles, reading

_LEAST_PITCH, _MOST_PITCH = 28, 72
_PICTURED_LINES, _PICTURED_PITCH, _PICTURED_AROUND = 40, 36, 130
_STRETCHES = 0, 1, 4, 4, 0, 4, 0, 4
_TITLED = 0, 2, 3, 5, 7
_COLUMNS = {"rows": {0, 3}, "table": {0, 1, 2}, "positions": {0, 3, 4, 5, 6, 7}}


class _NarrowPlot(HeatPlot):
    """Three stand side by side."""

    least = 44, 200


class LookupDiagram(QWidget):
    """A long text scrolls: the maps hold only the positions in `shown`."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.lookup: Lookup | None = None
        self.shown, self.selected = range(0), 0
        self._chart, self._dimension, self._limit = "rows", 0, 1.0
        self._dimensions: int | None = None
        self._pictured: range | None = None
        self._pointed: Cell | None = None
        self.setAccessibleName("Lookup")
        self._matrices: tuple[Numbers, ...] = ()
        self._sample_ids: list[int] = []
        self.tokens, self._threads = TokenColumn(), Threads()
        self.overview = _NarrowPlot("A sample of the table's rows", "id", side=1)
        names = "The tokens' rows", "The position vectors", "Their sum"
        self.maps = [_NarrowPlot(name) for name in names]
        self.key, self.readout = ColorKey(), SentenceLabel("", "subtitle")
        self.titles = {place: SentenceLabel("", "heading") for place in _TITLED}
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical)
        self.scroll_bar.setAccessibleName("Tokens on show")
        rows, positions, total = self.maps
        self._columns: list[QWidget] = [self.tokens, self._threads, self.overview, rows]
        self._columns += PlainLabel("+", "title"), positions, PlainLabel("=", "title"), total
        self._grid = spaced(QGridLayout(), gap=4)
        self._lay_out()
        self.tokens.picked.connect(self.picked)
        self.overview.describe = self._describe_sample
        for plot in self.maps:
            plot.describe = self._describe
            plot.pointed.connect(self._point)
            plot.picked.connect(self._pick)
            plot.overran.connect(self._pick_line)
        self.scroll_bar.valueChanged.connect(self._draw)
        for watched in (self.tokens, rows):
            watched.installEventFilter(self)
        theme().changed.connect(self._fit)

    def show_lookup(
        self, lookup: Lookup | None, chart: str, dimensions: int | None, selected: int
    ) -> None:
        self.lookup = lookup = lookup or None
        self._chart, self._dimensions, self.selected = chart, dimensions, selected
        self.readout.setMinimumHeight(0)
        if lookup is not None:
            self._dimension = min(self._dimension, lookup.rows[:, :dimensions].shape[1] - 1)
            # One scale for all three shows that the sum is a sum.
            rows = lookup.rows * lookup.scale if chart == "positions" else lookup.rows
            self._matrices = rows, lookup.positions, lookup.total
            self._limit = scale_limit(lookup.total if chart == "positions" else rows)
            self._show_columns(lookup)
        self.setVisible(lookup is not None)
        self._fit()

    def figure(self, width: int) -> Figure | None:
        if self.lookup is None:
            return None
        lines = rows_from(self.scroll_bar.value(), _PICTURED_LINES, len(self.lookup))
        size = QSize(width, theme().px(_PICTURED_AROUND + _PICTURED_PITCH * max(len(lines), 8)))

        def paint(painter: QPainter) -> None:
            layout, bar = self.layout(), self.scroll_bar
            assert layout is not None
            with ExitStack() as afterwards:
                afterwards.callback(self._point, self._pointed)
                afterwards.callback(self._draw)
                afterwards.enter_context(meanwhile(self, _pictured=lines))
                afterwards.callback(layout.activate)
                afterwards.callback(bar.setVisible, bar.isVisible())
                bar.hide()
                afterwards.enter_context(posed(self, size))
                for _ in range(2):  # The readout, which this sets, may take a second line.
                    layout.activate()
                    self._draw()
                paint_widget(self, painter)

        return Figure(size, paint, part_of(lines, len(self.lookup), "tokens"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._pictured is None:
            if self.selected < self._lines():  # It may have been scrolled to while room was short.
                self.scroll_bar.setValue(0)
            self._fit()
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        before = self.scroll_bar.value()
        self.scroll_bar.setValue(before - round(event.angleDelta().y() / 40))
        event.setAccepted(self.scroll_bar.value() != before)

    def _lay_out(self) -> None:
        for place, widget in enumerate(self._columns):
            self._grid.addWidget(widget, 1, place)
        for place, title in self.titles.items():
            self._grid.addWidget(title, 0, place)
        self._grid.addWidget(self.scroll_bar, 1, len(self._columns))
        self._grid.setRowStretch(1, 1)
        self.setLayout(column((self._grid, 1), row((self.readout, 1), self.key), gap=2))

    def _show_columns(self, lookup: Lookup) -> None:
        wanted = _COLUMNS[self._chart]
        for place, (widget, stretch) in enumerate(zip(self._columns, _STRETCHES, strict=True)):
            widget.setVisible(place in wanted)
            self._grid.setColumnStretch(place, stretch * (place in wanted))
        texts = column_titles(lookup, self._chart, self._dimensions)
        for (place, title), text in zip(self.titles.items(), texts, strict=True):
            title.setText(text)
            title.setVisible(place in wanted)

    def _lines(self) -> int:
        return max(1, self.tokens.room() // theme().px(_LEAST_PITCH))

    def _fit(self) -> None:
        """Scroll no further than it takes to show the selected token."""
        lines, bar = self._lines(), self.scroll_bar
        bar.setRange(0, max(0, len(self.lookup or ()) - lines))
        bar.setPageStep(lines)
        bar.setVisible(bar.maximum() > 0)
        bar.setValue(min(max(bar.value(), self.selected - lines + 1), self.selected))
        self._draw()

    def _draw(self) -> None:
        if (lookup := self.lookup) is None:
            return
        first = self._pictured.start if self._pictured else self.scroll_bar.value()
        self.shown = shown = self._pictured or range(first, min(len(lookup), first + self._lines()))
        pitch = min(self.tokens.room() / max(len(shown), 1), theme().px(_MOST_PITCH))
        for painted in (self.tokens, self._threads):
            painted.show_rows(lookup, shown, self.selected, pitch)
        for plot, matrix in zip(self.maps, self._matrices, strict=True):
            plot.pitch = pitch
            plot.show_values(matrix[first : shown.stop, : self._dimensions], self._limit)
            plot.light_row(self.selected - first)
        # The selected row takes the place of the sample nearest to it.
        piece = lookup.encoding[self.selected].id
        slot = piece * len(lookup.sample) // lookup.table.size
        sample, self._sample_ids = lookup.sample.copy(), lookup.sample_ids.tolist()
        sample[slot], self._sample_ids[slot] = lookup.rows[self.selected], piece
        self.overview.stands_for = lookup.table.size
        self.overview.show_values(sample, self._limit)
        self.overview.light_row(slot)
        self.key.set_limit(
            self._limit, pale=self._chart != "table" and bool(self.maps[0].figures())
        )
        self._point(None)

    def _point(self, cell: Cell | None) -> None:
        if self.lookup is None:
            return
        self._pointed = cell
        line, dimension = cell or (self.selected - self.shown.start, self._dimension)
        for plot in self.maps:
            plot.mark_cell((line, dimension) if 0 <= line < len(self.shown) else None)
        self.readout.setText(reading(self.lookup, self._chart, self.shown.start + line, dimension))
        if cell:  # Else the cells would move to and fro under the mouse as it wraps.
            self.readout.setMinimumHeight(self.readout.height())

    def _pick(self, line: int, dimension: int) -> None:
        self._dimension = dimension
        self._pick_line(line)

    def _pick_line(self, line: int) -> None:
        self.picked.emit(self.shown.start + line)

    def _describe(self, line: int, dimension: int) -> str:
        return f"Position {self.shown.start + line:,}, dimension {dimension:,}"

    def _describe_sample(self, line: int, dimension: int) -> str:
        return f"Row {self._sample_ids[line]}, dimension {dimension:,}"
