"""A drop on the Dock. The app runs in a process of its own, to have its own QApplication."""

import subprocess
import sys

from tests.support.cases import ROOT

DROPPING = """
import sys
from pathlib import Path
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from explorer.state.jobs import running_threads
from explorer.state.files.work import WorkKind
from explorer.ui.shell.app import application, run_window
from explorer.ui.files.importing.dialog import ImportDialog

app = application()

def user():
    while not (window := app.activeWindow()) or running_threads():
        yield
    QTest.keyClick(window, Qt.Key.Key_F1)
    keys = app.activeModalWidget()
    for name in sys.argv[1:]:
        app.postEvent(app, QFileOpenEvent(name))
    for _ in range(20):
        yield
    print("behind a dialog:", len(window.findChildren(ImportDialog)))
    QTest.keyClick(keys, Qt.Key.Key_Escape)
    while not ((dialog := window.findChild(ImportDialog)) and dialog.importing.counted):
        yield
    QTest.mouseClick(dialog.train_button, Qt.MouseButton.LeftButton)
    for _ in range(500):
        if window.files.work.origin.kind is WorkKind.FILES and not running_threads():
            break
        yield
    print(list(window.session.document.corpus.passages))

steps = user()
timer = QTimer(interval=20, timeout=lambda: next(steps, "done") and app.exit())
timer.start()
sys.exit(run_window(None))
"""


def test_the_files_of_a_drop_open_together_once_no_dialog_is_in_the_way(tmp_path):
    paths = [tmp_path / "one é.txt", tmp_path / "two #2.txt"]
    for path, text in zip(paths, ["hug", "pug"], strict=True):
        path.write_text(text)
    command = [sys.executable, "-c", DROPPING, *paths]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False
    )
    assert done.stdout.splitlines() == ["behind a dialog: 0", "['hug', 'pug']"], done.stderr
    assert done.returncode == 0
