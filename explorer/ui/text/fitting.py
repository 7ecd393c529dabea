"""The true-text editor in large type, which can say how tall its text is at any width and size."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetricsF, QResizeEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy

from explorer.ui.text.buffer import INVISIBLE
from explorer.ui.text.editor import TrueTextEditor
from explorer.ui.theme.theme import theme

TEXT_SIZE = 24
_MEASURED = 3000
"""More characters than this are taller than any window."""
_TAB_COLUMNS = 4


class FittingEditor(TrueTextEditor):
    most_lines = 4
    """It never asks for room for more."""

    def __init__(self) -> None:
        super().__init__()
        self._size, self._framed, self._fits_text = TEXT_SIZE, True, False
        self._restyle()
        theme().changed.connect(self._restyle)

    def set_type_size(self, size: int) -> None:
        if size != self._size:
            self._size = size
            self._restyle()

    def place(self, box: QRect, size: int) -> None:
        """Take this room and type size, and keep the caret in view if it was."""
        if (box, size) != (self.geometry(), self._size):
            in_view = self.viewport().rect().intersects(self.cursorRect())
            self.set_type_size(size)
            self.setGeometry(box)
            if in_view:
                self.ensureCursorVisible()

    def set_framed(self, framed: bool) -> None:
        if framed != self._framed:
            self._framed = framed
            self._restyle()

    def fit_to_text(self, most_lines: int) -> None:
        """From now on, be only as tall as the text, up to so many lines."""
        self.most_lines = most_lines
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        if not self._fits_text:
            self._fits_text = True
            self.text_changed.connect(self.updateGeometry)
        self.updateGeometry()

    def whole_height(self, width: int, size: int) -> int:
        return sum(self._line_heights(width, size)) + self._chrome(size).height()

    def height_for(self, width: int, size: int | None = None) -> int:
        """For the whole text, or for `most_lines` of it."""
        size = size or self._size
        return sum(self._line_heights(width, size)[: self.most_lines]) + self._chrome(size).height()

    def height_within(self, width: int, size: int, room: int) -> int:
        """For as many whole lines as there is room for, and one at least."""
        first, *others = self._line_heights(width, size)
        height = first + self._chrome(size).height()
        if others and height + sum(others) > room:  # The lower margin would show part of a line.
            height -= ceil(self.document().documentMargin()) + 1
        for line in others:
            if height + line > room:
                break
            height += line
        return height

    def height_of_lines(self, lines: int, size: int) -> int:
        line = ceil(QFontMetricsF(theme().mono(size)).height())
        return lines * line + self._chrome(size).height()

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(hint.width(), self.height_for(self.width())) if self._fits_text else hint

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.height_of_lines(1, self._size))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fits_text and event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def _line_heights(self, width: int, size: int) -> tuple[int, ...]:
        room = width - self._chrome(size).width()
        return _line_heights(self.text()[:_MEASURED], room, size, theme().zoom)

    def _padding(self, size: int) -> tuple[int, int]:
        """Across and down. Type that is larger than usual gets more air."""
        air = max(0, size - TEXT_SIZE)
        px = theme().px
        return (px(4 + 1.2 * air), px(2 + 0.7 * air)) if self._framed else (0, 0)

    def _chrome(self, size: int) -> QSize:
        """Padding, border and the document's margin. Qt scrolls unless a little is to spare."""
        across, down = self._padding(size)
        edge = theme().px(1) + ceil(self.document().documentMargin())
        return QSize(2 * (across + edge), 2 * (down + edge) + 2)

    def _restyle(self) -> None:
        look, (across, down) = theme(), self._padding(self._size)
        self.setFont(look.mono(self._size))
        # The sheet keeps the font when the app's changes.
        pixels = look.px(self._size)
        self.setStyleSheet(
            f"QPlainTextEdit {{ font-size: {pixels}px; padding: {down}px {across}px; }}"
            + ("" if self._framed else "QPlainTextEdit:!focus { border-color: transparent; }")
        )
        self.setTabStopDistance(_TAB_COLUMNS * self.fontMetrics().horizontalAdvance("0"))
        self.updateGeometry()


@lru_cache(maxsize=64)
def _line_heights(text: str, width: int, size: int, _zoom: float) -> tuple[int, ...]:
    font = theme().mono(size)
    # The editor draws an invisible character nearly three letters wide.
    layout = QTextLayout(INVISIBLE.sub("\u00a0" * 3, text).replace("\n", "\u2028"), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(_TAB_COLUMNS * QFontMetricsF(font).horizontalAdvance("0"))
    layout.setTextOption(option)
    layout.beginLayout()
    heights = []
    while (line := layout.createLine()).isValid():
        line.setLeadingIncluded(True)
        line.setLineWidth(max(width, 1))
        heights.append(ceil(line.height()))
    layout.endLayout()
    return tuple(heights) or (ceil(QFontMetricsF(font).height()),)
