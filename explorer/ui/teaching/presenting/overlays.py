"""What presenter mode adds to the window while it lasts."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import ANY_SIZE
from explorer.ui.widgets.text import PlainLabel

_HINT_MS = 3_500


class Hint(PlainLabel):
    """Names the keys for a moment, in the margin at the top."""

    def __init__(self, window: QWidget) -> None:
        super().__init__("Page Down: next   ·   Page Up: back   ·   Esc: leave", "strong", window)
        colors, px = theme().colors, theme().px
        self.setStyleSheet(
            f"background: {colors.text}; color: {colors.card};"
            f"border-radius: {px(4)}px; padding: 0 {px(14)}px;"
        )
        self._place()
        self.show()
        window.installEventFilter(self)
        theme().changed.connect(self._place)
        QTimer.singleShot(_HINT_MS, self, self.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.adjustSize()
        self.move((self.window().width() - self.width()) // 2, 0)


class Fitter(QObject):
    """A clicker cannot scroll, so a workspace is held to the screen's height if it can be."""

    def __init__(self, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._frame = workspace.parentWidget() or workspace
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)
        self._soon.start()
        workspace.installEventFilter(self)
        self._frame.installEventFilter(self)

    def release(self) -> None:
        self._workspace.removeEventFilter(self)
        self._frame.removeEventFilter(self)
        self._soon.stop()
        self._workspace.setMaximumHeight(ANY_SIZE)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._soon.start()
        return False

    def _fit(self) -> None:
        height = max(self._frame.height(), self._workspace.minimumSizeHint().height())
        if height != self._workspace.maximumHeight():
            self._workspace.setMaximumHeight(height)
