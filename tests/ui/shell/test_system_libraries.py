"""The real dynamic loader is used: an empty file on its search path hides a library."""

import os
import subprocess
import sys

import pytest

from tests.support.cases import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks these libraries")


@pytest.fixture
def open_window(tmp_path):
    def start(*, hidden=(), command=("-m", "explorer"), **variables):
        for library in hidden:
            (tmp_path / library).touch()
        unset = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"}
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        search = [str(tmp_path), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
        environment |= {"LD_LIBRARY_PATH": ":".join(search), **variables}
        return subprocess.run(
            [sys.executable, *command],
            env=environment,
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    return start


def test_all_missing_libraries_are_named_at_once_for_each_installer(open_window):
    result = open_window(hidden=["libEGL.so.1", "libxcb-cursor.so.0"])
    assert result.returncode == 2
    apt, dnf, pacman = (line.split() for line in result.stderr.splitlines()[1:])
    assert {"apt", "libegl1", "libxcb-cursor0"} <= set(apt)
    assert {"dnf", "libglvnd-egl", "xcb-util-cursor"} <= set(dnf)
    assert {"pacman", "libglvnd", "xcb-util-cursor"} <= set(pacman)
    assert "libzstd1" not in apt


def test_wayland_needs_its_own_libraries(open_window):
    result = open_window(hidden=["libwayland-cursor.so.0"], QT_QPA_PLATFORM="wayland")
    assert result.returncode == 2
    assert "libwayland-cursor0" in result.stderr


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "not a display"}])
def test_no_display_is_a_message(open_window, variables):
    result = open_window(**variables)
    assert result.returncode == 2
    # A machine without a desktop may lack the desktop's libraries too, which is said first.
    assert result.stderr.startswith(("There is no display", "The window needs libx"))


def test_offscreen_needs_neither_a_display_nor_xcb(open_window):
    check = "from explorer.ui.shell.system_libraries import *; require_qt_libraries()"
    result = open_window(
        hidden=["libxcb-cursor.so.0"], command=["-c", check], QT_QPA_PLATFORM="offscreen"
    )
    assert (result.returncode, result.stderr) == (0, "")
