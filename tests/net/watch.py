"""Noticing what goes wrong: exceptions, Qt's warnings, broken models, hangs and crashes."""

import faulthandler
import re
import sys
import threading
import traceback
from collections import Counter
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from pytestqt.qt_compat import qt_api

_TESTS = Path(__file__).parents[1]
_HANG_SECONDS = 120
_MOST_ROWS, _CHANGES_TESTED = 40, 12
"""The model tester reads every row again at each change."""
_OF_THE_PLATFORM = re.compile(r"This plugin does not support|QFileSystemWatcher|inotify")


class Watch:
    """Everything is printed as it happens, so that a crash loses none of it."""

    def __init__(self):
        self.faults = {}
        """Each different fault, and the action at which it first came."""
        self.models_tested = set()
        self._changes = Counter()
        self._doing = "starting"
        qt_api.set_qt_api("pyside6")  # Outside pytest, its model tester needs this to import.
        self._tester = import_module("pytestqt.modeltest").ModelTester
        faulthandler.enable()
        sys.excepthook = lambda _kind, error, _trace: self._raised(error)
        sys.unraisablehook = threading.excepthook = lambda caught: self._raised(caught.exc_value)
        qInstallMessageHandler(self._said)

    def begin(self, action):
        self._doing = str(action)
        sys.stdout.write(f"{action}\n")
        sys.stdout.flush()
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)

    @contextmanager
    def attempt(self):
        """PySide hands some of the app's exceptions to whoever sent the event."""
        try:
            yield
        except Exception as error:
            ours = Path(traceback.extract_tb(error.__traceback__)[-1].filename).is_relative_to(
                _TESTS
            )
            if not (ours and "already deleted" in str(error)):  # It went from under the hand.
                self._raised(error)

    def note(self, fault):
        if fault not in self.faults:
            self.faults[fault] = self._doing
            sys.stderr.write(f"FAULT at {self._doing}\n{fault}\n")
            sys.stderr.flush()

    def test_model(self, model):
        """Put a small model under `qtmodeltester`, for its class's first few changes."""
        kind = type(model)
        if self._changes[kind] >= _CHANGES_TESTED:
            return
        if not hasattr(model, "net_tester"):
            model.net_tester = None
            # Before the tester's own connections, so that it is gone before it would read them.
            for signal in (model.modelReset, model.rowsInserted, model.dataChanged):
                signal.connect(lambda *_: self._count_change(model))
        if 0 < model.rowCount() <= _MOST_ROWS and model.net_tester is None:
            model.net_tester = self._tester(None)
            with redirect_stdout(None):  # It prints which tester it uses.
                model.net_tester.check(model)
            self.models_tested.update(f"{one.__module__}.{one.__name__}" for one in kind.__mro__)

    def _count_change(self, model):
        self._changes[type(model)] += model.net_tester is not None
        if model.rowCount() > _MOST_ROWS or self._changes[type(model)] > _CHANGES_TESTED:
            model.net_tester = None

    def _raised(self, error):
        self.note("".join(traceback.format_exception(error)))

    def _said(self, kind, _context, message):
        serious = kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        if serious and not _OF_THE_PLATFORM.match(message):
            self.note(f"Qt warns: {message}")
