"""Keys as each system names and offers them. In the source, Ctrl stands for a Mac's ⌘."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_STAND_INS = {
    "F1": "Ctrl+/",
    "F3": "Ctrl+G",
    "Shift+F3": "Ctrl+Shift+G",
    "F5": "Ctrl+R",
    "F11": "Ctrl+Shift+P",
}
"""A Mac keeps F11 for showing the desktop, and its other function keys need fn."""


def key_name(key: str | QKeySequence) -> str:
    """What to call a key in a hint: "Ctrl+O" is ⌘O on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def is_plain(event: QKeyEvent) -> bool:
    """With no key held. Qt counts the keypad as one, and on a Mac the arrows are on it."""
    return not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier


def shortcuts(*keys: str, platform: str = sys.platform) -> list[QKeySequence]:
    """`keys` and their stand-ins. All work everywhere, and a menu shows the first.

    >>> [key.toString() for key in shortcuts("F11", platform="darwin")]
    ['Ctrl+Shift+P', 'F11']
    >>> [key.toString() for key in shortcuts("F11", platform="win32")]
    ['F11', 'Ctrl+Shift+P']
    """
    stand_ins = tuple(_STAND_INS[key] for key in keys if key in _STAND_INS)
    ordered = stand_ins + keys if platform == "darwin" else keys + stand_ins
    return [QKeySequence(key) for key in ordered]
