"""Connecting buttons and menu entries to what they do."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton


def when_used(control: QAbstractButton | QAction, act: Callable[[], object]) -> None:
    """`act` gets no arguments. Connected directly, a `partial` is given `checked` by some
    releases of PySide and not by others."""
    signal = control.triggered if isinstance(control, QAction) else control.clicked
    signal.connect(lambda *_: act())
