"""A drop-down of Python values."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox

from explorer.ui.theme.theme import theme

T = TypeVar("T")

_LEAST_WIDTH = 110


class Choice(QComboBox, Generic[T]):
    """Keeps its values on the Python side: Qt would turn an enum into a plain string."""

    chosen = Signal(object)
    """The user picked a value. Setting one from code emits nothing."""

    def __init__(self, name: str, options: Mapping[T, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(20)
        self.set_options(options)
        self.activated.connect(self._announce)

    def set_options(self, options: Mapping[T, str]) -> None:
        self._values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def values(self) -> list[T]:
        return self._values

    def set_value(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def minimumSizeHint(self) -> QSize:
        """Where room is short, a long title is cut before the whole window has to scroll."""
        size = super().minimumSizeHint()
        return size.boundedTo(QSize(theme().px(_LEAST_WIDTH), size.height()))

    def _announce(self) -> None:
        self.chosen.emit(self.value())
