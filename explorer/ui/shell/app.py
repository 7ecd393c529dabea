"""Starting and ending the application."""

import atexit
import ctypes
import signal
import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from explorer.state.jobs import stop_all
from explorer.storage.resources import resource_path
from explorer.storage.user.logs import trace_crashes
from explorer.ui.shell.dock import DockApplication
from explorer.ui.shell.faults import FaultReporter
from explorer.ui.shell.window import MainWindow
from explorer.ui.theme.theme import theme
from explorer.version import __version__


def application() -> QApplication:
    """The one QApplication, themed."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        arguments = ["token-explorer"]
        if _is_wine():
            QApplication.setDesktopSettingsAware(False)  # Asking Wine for them aborts Qt.
            arguments += ["-platform", "windows:fontengine=freetype"]  # Its own draws no emoji.
        app = DockApplication(arguments)
    app.setApplicationName("Token Explorer")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(resource_path("icons", "icon.png"))))
    theme().apply(app)
    return app


def _is_wine() -> bool:
    return sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")


def run_window(path: Path | None) -> int:
    atexit.register(trace_crashes())
    app = application()
    window = MainWindow()
    sys.excepthook = FaultReporter(window)
    # Python's own handler would not run while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if isinstance(app, DockApplication):
        # A lesson has files of its own, so the window is asked at each drop.
        app.files_dropped.connect(lambda paths: window.files.open_paths(paths))  # noqa: PLW0108
    window.show()
    window.recovering.offer(path)
    try:
        return app.exec()
    finally:
        stop_all()
