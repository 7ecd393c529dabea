"""Tokens, the table, its rows, the positions and their sum, side by side and linked."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QScrollBar, QSizePolicy, QWidget

from explorer.analysis.embed.lookup import Lookup, Positions
from explorer.core.text.labels import plural
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, spaced
from explorer.ui.widgets.text import ElidedLabel, PlainLabel
from explorer.ui.workspaces.embed.heat_map import Cell, ColorKey, HeatPlot, scale_limit
from explorer.ui.workspaces.embed.lookup.columns import Threads, TokenColumn
from explorer.ui.workspaces.embed.lookup.wording import POSITION_TITLES, arithmetic

_LEAST_PITCH, _FEWEST_LINES = 23, 6
_STRETCHES = 14, 4, 8, 4, 19, 0, 19, 0, 19
_TITLED_COLUMNS = (0, 1), (1, 3), (4, 1), (6, 1), (8, 1)
_SHAPE = "{:,} × {:,}"


class LookupDiagram(QWidget):
    """A long text scrolls: the maps hold only the positions in `shown`."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.lookup: Lookup | None = None
        self.shown, self.selected = range(0), 0
        self._dimensions: int | None = None
        self._dimension, self._limits = 0, [1.0] * 3
        self._sample_ids: list[int] = []
        self.tokens = TokenColumn()
        self._threads = Threads(table_on_right=True), Threads(table_on_right=False)
        self.overview = HeatPlot("A sample of the table's rows", axes=False)
        names = "The tokens' rows", "The position vectors", "Their sum"
        self.maps = [HeatPlot(name, axes=False) for name in names]
        self.keys = [ColorKey() for _ in names]
        self.titles = [ElidedLabel("", "heading") for _ in _TITLED_COLUMNS]
        self.shapes = [ElidedLabel("", "muted") for _ in _TITLED_COLUMNS]
        self.plus, self.readout = PlainLabel("+", "lead"), ElidedLabel("", "strong")
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical)
        self.scroll_bar.setAccessibleName("Tokens on show")
        self._lay_out()
        self.tokens.picked.connect(self.picked)
        self.overview.describe = self._describe_sample
        for plot in self.maps:
            plot.describe = self._describe
            plot.pointed.connect(self._point)
            plot.picked.connect(self._pick)
            plot.overran.connect(self._pick_line)
        self.scroll_bar.valueChanged.connect(self._draw)
        self.maps[0].getViewBox().sigResized.connect(self._fit)
        theme().changed.connect(self._fit)

    def show_lookup(self, lookup: Lookup | None, dimensions: int | None, selected: int) -> None:
        self.lookup = lookup = lookup or None
        self._dimensions, self.selected = dimensions, selected
        self.setVisible(lookup is not None)
        if lookup is None:
            return
        self._dimension = min(self._dimension, lookup.rows[:, :dimensions].shape[1] - 1)
        # One scale shows that the sum is a sum; waves are too much larger than rows to share it.
        self._limits = [scale_limit(lookup.rows)] * 3
        if lookup.scheme is Positions.SINUSOIDAL:
            self._limits[1:] = [scale_limit(lookup.total)] * 2
        self._label(lookup)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        before = self.scroll_bar.value()
        self.scroll_bar.setValue(before - round(event.angleDelta().y() / 40))
        event.setAccepted(self.scroll_bar.value() != before)

    def _lay_out(self) -> None:
        grid, centre = spaced(QGridLayout(), gap=2), Qt.AlignmentFlag.AlignHCenter
        into, out = self._threads
        rows, positions, total = self.maps
        equals = PlainLabel("=", "lead")
        widgets: list[QWidget] = [self.tokens, into, self.overview, out]
        widgets += rows, self.plus, positions, equals, total
        for place, (widget, stretch) in enumerate(zip(widgets, _STRETCHES, strict=True)):
            grid.addWidget(widget, 2, place)
            grid.setColumnStretch(place, stretch)
        for sign in (self.plus, equals):
            sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
            sign.setContentsMargins(5, 0, 5, 0)
        for line, labels in enumerate((self.titles, self.shapes)):
            for label, (place, span) in zip(labels, _TITLED_COLUMNS, strict=True):
                label.setAlignment(centre)
                label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(label, line, place, 1, span)
        for key, (place, _) in zip(self.keys, _TITLED_COLUMNS[2:], strict=True):
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(key, 3, place)
        grid.addWidget(self.scroll_bar, 2, len(widgets))
        grid.setRowStretch(2, 1)
        self.readout.setAlignment(centre)
        self.setLayout(column((grid, 1), self.readout, gap=4))

    def _label(self, lookup: Lookup) -> None:
        table = lookup.table
        titles = (
            "Tokens → ids",
            "The table" if table.trained else "Untrained table",
            "Their rows",
            POSITION_TITLES[lookup.scheme],
            "Sum, before LayerNorm" if lookup.bert_like else "What the model reads",
        )
        shapes = [plural(len(lookup), "id"), _SHAPE.format(table.size, table.width)]
        shapes += [_SHAPE.format(*lookup.rows.shape)] * 3
        for label, text in zip([*self.titles, *self.shapes], [*titles, *shapes], strict=True):
            label.setText(text)
        self.plus.setText("+" if lookup.scale == 1 else f"×{lookup.scale:.3g}\n+")
        for key, limit in zip(self.keys, self._limits, strict=True):
            key.set_limit(limit)

    def _room(self) -> int:
        return max(1, self.maps[0].height() // theme().px(_LEAST_PITCH))

    def _fit(self) -> None:
        """Scroll no further than it takes to show the selected token."""
        room, bar = self._room(), self.scroll_bar
        bar.setRange(0, max(0, len(self.lookup or ()) - room))
        bar.setPageStep(room)
        bar.setVisible(bar.maximum() > 0)
        bar.setValue(min(max(bar.value(), self.selected - room + 1), self.selected))
        self._draw()

    def _draw(self) -> None:
        if (lookup := self.lookup) is None:
            return
        first, height = self.scroll_bar.value(), max(1, self.maps[0].height())
        self.shown = shown = range(first, min(len(lookup), first + self._room()))
        pitch = height / max(len(shown), min(_FEWEST_LINES, self._room()))
        for painted in (self.tokens, *self._threads):
            painted.show_rows(lookup, shown, self.selected, pitch)
        matrices = lookup.rows, lookup.positions, lookup.total
        for plot, matrix, limit in zip(self.maps, matrices, self._limits, strict=True):
            plot.show_values(matrix[first : shown.stop, : self._dimensions], limit)
            plot.setYRange(0, height / pitch, padding=0)
            plot.light_row(self.selected - first)
        # The selected row takes the place of the sample nearest to it.
        piece = lookup.encoding[self.selected].id
        slot = piece * len(lookup.sample) // lookup.table.size
        sample, self._sample_ids = lookup.sample.copy(), lookup.sample_ids.tolist()
        sample[slot], self._sample_ids[slot] = lookup.rows[self.selected], piece
        self.overview.show_values(sample[:, : self._dimensions], self._limits[0])
        self.overview.light_row(slot)
        self._point(None)

    def _point(self, cell: Cell | None) -> None:
        if self.lookup is None:
            return
        line, dimension = cell or (self.selected - self.shown.start, self._dimension)
        for plot in self.maps:
            plot.mark_cell((line, dimension) if 0 <= line < len(self.shown) else None)
        self.readout.setText(arithmetic(self.lookup, self.shown.start + line, dimension))

    def _pick(self, line: int, dimension: int) -> None:
        self._dimension = dimension
        self._pick_line(line)

    def _pick_line(self, line: int) -> None:
        self.picked.emit(self.shown.start + line)

    def _describe(self, line: int, dimension: int) -> str:
        return f"Position {self.shown.start + line:,}, dimension {dimension:,}"

    def _describe_sample(self, line: int, dimension: int) -> str:
        return f"Row {self._sample_ids[line]:,}, dimension {dimension:,}"
