"""Lets the commands that need no user run where there is no screen."""

import os
import sys

from explorer.ui.shell.system_libraries import require_qt_libraries


def prepare_qt() -> None:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    require_qt_libraries()
