"""Opens the app, or a bare PySide6 + pyqtgraph window, and prints the time of its first paint."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class _FirstPaint(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        if event.type() == QEvent.Type.Expose:
            # Qt paints the whole window as it handles this, and so before the timer fires.
            QTimer.singleShot(0, _report)
        return False


def _report() -> None:
    print(time.time(), flush=True)
    os._exit(0)


def _bare_window() -> QMainWindow:
    import pyqtgraph as pg

    QApplication([])
    window = QMainWindow()
    window.setCentralWidget(pg.PlotWidget())
    window.resize(1440, 860)
    return window


def _our_window() -> QMainWindow:
    import explorer.cli.main  # noqa: F401  (a real launch passes through the command line)
    from explorer.ui.shell.app import application
    from explorer.ui.shell.window import MainWindow

    application()
    return MainWindow()


if __name__ == "__main__":
    shown = _bare_window() if sys.argv[1] == "bare" else _our_window()
    shown.show()
    shown.windowHandle().installEventFilter(_FirstPaint(shown))
    QApplication.exec()
