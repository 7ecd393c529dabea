"""Driving the real window without a user, for screenshots and the self-test."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QTimer

from explorer.core.errors import ExplorerError
from explorer.state.jobs import all_delivered, stop_all
from explorer.ui.shell.app import application
from explorer.ui.shell.window import MainWindow

_TURN_MS = 20


class ScriptedWindow:
    """Turns what a user would be shown as a problem, or as a fault, into an exception."""

    def __init__(self) -> None:
        self.window = MainWindow(attended=False)
        self.errors: list[BaseException] = []
        self.window.problem.connect(lambda text: self.errors.append(ExplorerError(text)))

    def settle(self) -> None:
        """Run the event loop until all background work is done and drawn."""
        quiet_turns = 0
        while quiet_turns < 3 and not self.errors:
            loop = QEventLoop()
            QTimer.singleShot(_TURN_MS, loop.quit)
            loop.exec()
            quiet_turns = quiet_turns + 1 if all_delivered() and not self.window.lessons.busy else 0
        if self.errors:
            raise self.errors[0]


@contextmanager
def scripted_window() -> Iterator[ScriptedWindow]:
    application()
    scripted = ScriptedWindow()
    hook, sys.excepthook = sys.excepthook, lambda _kind, error, _: scripted.errors.append(error)
    try:
        yield scripted
    finally:
        sys.excepthook = hook
        scripted.window.close()
        stop_all()
