"""Files that macOS hands to the app: dropped on its icon in the Dock, or opened from the Finder."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_GATHERING_MS = 100


class DockApplication(QApplication):
    """A subclass, because an event filter on the application would see every widget's events."""

    files_dropped = Signal(list)

    def __init__(self, arguments: list[str]) -> None:
        if sys.platform == "darwin":
            # Cocoa hands over the command line too, script and all. Qt leaves out what it knows.
            arguments = arguments + [one for one in sys.orig_argv[1:] if not one.startswith("-")]
        super().__init__(arguments)
        self._dropped: list[Path] = []
        self._gathering = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._gathering.timeout.connect(self._hand_over)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._dropped.append(Path(event.file()))  # Each file of a drop comes by itself.
            self._gathering.start()
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        if self.activeModalWidget() is not None:  # The work must not change behind a dialog.
            self._gathering.start()
            return
        paths, self._dropped = self._dropped, []
        self.files_dropped.emit(paths)
