"""A list of merges or pieces whose lines grow until they fill its room."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.table import TileModel, TileTable

SHORT_LIST = 20
"""A list of no more lines is read at a glance, and needs no search box."""
_SQUEEZED_ROW, _USUAL_ROW, _TALLEST_ROW = 23, 33, 64
_SCROLLING_ROW = 40
_TYPE_SHARE = 0.46


class RuleTable(TileTable):
    """`ems` is the width of a long line, in sizes of its type."""

    def __init__(self, rows: TileModel, ems: float) -> None:
        self._expected, self._ems = 0, ems
        super().__init__(rows, _USUAL_ROW)
        theme().changed.connect(self._on_theme)

    def expect(self, lines: int) -> None:
        """The most that it will hold in this run: their size stays the same from step to step."""
        self._expected = lines
        self._fit_rows()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(280), theme().px(3 * _USUAL_ROW + 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(120), theme().px(_USUAL_ROW + 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        self._fit_rows()
        super().resizeEvent(event)
        if at_end:
            self._show_end()

    def _on_theme(self) -> None:
        self._fit_rows()
        self._show_end()

    def _show_end(self) -> None:
        if self.follows_end:
            self.updateGeometries()  # Qt would learn the new height of the rows only later.
            self.scrollToBottom()

    def _fit_rows(self) -> None:
        px, room = theme().px, self.viewport().height()
        by_width = max(round(self.width() / self._ems / _TYPE_SHARE), px(_USUAL_ROW))
        height = room // max(self._expected, 1)
        if height < px(_SQUEEZED_ROW):  # In the end it scrolls, by whole lines.
            height = max(room // max(room // px(_SCROLLING_ROW), 1), px(_SQUEEZED_ROW))
            so_far = room // max(self.rows.rowCount(), 1)
            if self._expected <= SHORT_LIST and so_far >= px(_SQUEEZED_ROW):
                height = min(height, so_far)
        else:
            height = min(height, by_width, px(_TALLEST_ROW))
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)


def search_box(name: str) -> QLineEdit:
    box = QLineEdit(clearButtonEnabled=True)
    box.setProperty("variant", "compact")
    box.setAccessibleName(name)
    box.setToolTip(plain_tooltip("Type part of a piece, its bytes in hex, or its number"))
    return box
