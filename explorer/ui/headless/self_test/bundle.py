"""All that ships with the app is there."""

import hashlib
from importlib.machinery import SourceFileLoader
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from explorer.storage.resources import resource_path
from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect


def damaged_files(folder: Path) -> list[str]:
    """Those listed in the folder's SHA256SUMS that are missing or changed."""
    damaged = []
    for line in (folder / "SHA256SUMS").read_text("utf-8").splitlines():
        digest, name = line.split("  ", 1)
        path = folder / name
        if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            damaged.append(name)
    return damaged


def _resources_are_whole(_: ScriptedWindow) -> None:
    expect(damaged_files(resource_path()), [])


def _chardet_can_be_replaced(_: ScriptedWindow) -> None:
    """The LGPL asks that it be loaded from files of its own, not from inside the program."""
    import chardet

    expect(type(chardet.__loader__), SourceFileLoader)


def _icons_draw(_: ScriptedWindow) -> None:
    expect(QApplication.windowIcon().pixmap(32).isNull(), False)
    expect(QIcon(str(resource_path("icons", "icon.svg"))).pixmap(32).isNull(), False)


CHECKS = (
    Check("every bundled resource is whole", _resources_are_whole, standalone_only=True),
    Check("chardet can be replaced", _chardet_can_be_replaced, standalone_only=True),
    Check("icons draw, from PNG and SVG", _icons_draw),
)
