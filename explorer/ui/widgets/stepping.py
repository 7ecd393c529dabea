"""What can be stepped through, and the keys that do it outside a text box."""

import re
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


class Transport(Protocol):
    def next(self) -> None: ...
    def back(self) -> None: ...
    def toggle(self) -> None: ...
    def next_merge(self) -> None: ...
    def previous_merge(self) -> None: ...
    def to_first(self) -> None: ...
    def to_last(self) -> None: ...


def key_action(
    event: QKeyEvent, transport: Transport, workspace: QWidget
) -> Callable[[], None] | None:
    whole = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    actions: dict[Qt.Key, Callable[[], None]] = {
        Qt.Key.Key_Right: transport.next_merge if whole else transport.next,
        Qt.Key.Key_Left: transport.previous_merge if whole else transport.back,
        Qt.Key.Key_Space: transport.toggle,
        Qt.Key.Key_Home: transport.to_first,
        Qt.Key.Key_End: transport.to_last,
        Qt.Key.Key_Escape: workspace.setFocus,
    }
    return actions.get(Qt.Key(event.key()))


def place_text(unit: str, step: int, last: int) -> str:
    return f"{unit} {step:,} of {last:,}"


def widest_place(unit: str, last: int) -> str:
    """What a label of the place must have room for."""
    return " " + re.sub(r"\d", "0", place_text(unit, last, last))
