"""The sentence over a replay, in type that grows with its room."""

from PySide6.QtGui import QResizeEvent

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.sentence import SentenceLabel

_LINE = 1.7
"""The height of a line with tiles, in sizes of its type."""
_LOW, _TALL = 260, 480


class ReplayCaption(SentenceLabel):
    """It keeps room for `lines`, so that the picture below stays still while it changes."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._lines, self._look = lines, (0, 0)
        theme().changed.connect(self._scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scale()

    def _scale(self) -> None:
        px, page = theme().px, self.parentWidget() or self
        low, wide = page.height() < px(_LOW), page.width() >= px(640)
        size = px(14 if low else 15 if not wide else 19 if page.height() >= px(_TALL) else 17)
        look = size, round(size * _LINE * (1 if low else self._lines))
        if look != self._look:
            self._look = look
            self.setStyleSheet(f"font-size: {size}px")
            self.updateGeometry()

    def heightForWidth(self, width: int) -> int:
        return max(super().heightForWidth(width), self._look[1])
