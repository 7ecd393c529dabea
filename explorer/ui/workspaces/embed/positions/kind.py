"""What the kinds of the Positions view have in common."""

from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QSpinBox, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.text import PlainLabel

W = TypeVar("W", bound=QWidget)


class _Slider(QSlider):
    """Qt's own all but vanishes in the dark theme, and ignores the zoom."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._restyle()
        theme().changed.connect(self._restyle)

    def _restyle(self) -> None:
        colors, half = theme().colors, theme().px(2)
        self.setMinimumHeight(10 * half)
        self.setStyleSheet(
            f"QSlider::groove:horizontal {{ height: {2 * half}px;"
            f" background: {colors.control_border}; }}"
            f"QSlider::handle:horizontal {{ width: {8 * half}px; margin: -{3 * half}px 0;"
            f" border-radius: {4 * half}px; background: {colors.accent}; }}"
            f"QSlider::handle:horizontal:focus {{ background: {colors.text}; }}"
        )


class PositionKind(QWidget):
    """One picture with its own row of controls. It speaks through its page."""

    title: ClassVar[str]
    tooltip: ClassVar[str]
    footnote: ClassVar[str]

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.controls = row(gap=8)
        self.setAccessibleName(self.title)

    def refresh(self) -> None:
        raise NotImplementedError

    def add_control(self, name: str, label: str, widget: W, stretch: int = 0) -> W:
        if label:
            self.controls.addWidget(PlainLabel(label, "muted"))
            widget.setAccessibleName(label)
        self.controls.addWidget(widget, stretch)
        return self.page.register(name, widget)

    def add_number(
        self, name: str, label: str, limits: tuple[int, int], value: int, *, slider: bool = False
    ) -> QSpinBox:
        box = self.add_control(name, label, QSpinBox())
        box.setRange(*limits)
        box.setValue(value)
        if slider:
            handle = _Slider()
            handle.setAccessibleName(label)
            handle.setRange(*limits)
            handle.setValue(value)
            handle.valueChanged.connect(box.setValue)
            box.valueChanged.connect(handle.setValue)
            self.controls.addWidget(handle, 2)
        return box
