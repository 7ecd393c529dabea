"""What the kinds of the Positions view have in common."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QSpinBox, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.layouts import holder, row
from explorer.ui.widgets.pages.control_row import ControlRow
from explorer.ui.widgets.pages.page import Page

W = TypeVar("W", bound=QWidget)


class _Slider(QSlider):
    """Qt's own all but vanishes in the dark theme, and ignores the zoom."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._restyle()
        theme().changed.connect(self._restyle)

    def _restyle(self) -> None:
        colors, half = theme().colors, theme().px(2)
        self.setMinimumSize(70 * half, 10 * half)
        self.setStyleSheet(
            f"QSlider::groove:horizontal {{ height: {2 * half}px;"
            f" background: {colors.control_border}; }}"
            f"QSlider::handle:horizontal {{ width: {8 * half}px; margin: -{3 * half}px 0;"
            f" border-radius: {4 * half}px; background: {colors.accent}; }}"
            f"QSlider::handle:horizontal:focus {{ background: {colors.text}; }}"
        )


class PositionKind(QWidget):
    """One picture. Its page lays out its `controls`, and holds the choice among its `charts`."""

    title: ClassVar[str]
    tooltip: ClassVar[str]
    footnote: ClassVar[str]
    charts: ClassVar[Mapping[str, str]]

    def __init__(self, page: Page, chart: Choice[str]) -> None:
        super().__init__()
        self.page, self.chart, self.controls = page, chart, ControlRow()
        self.setAccessibleName(self.title)

    def refresh(self) -> None:
        raise NotImplementedError

    def add_control(self, name: str, label: str, widget: W, stretch: int = 0) -> W:
        self.controls.add(widget, label, stretch)
        return self.page.register(name, widget)

    def add_number(
        self, name: str, label: str, limits: tuple[int, int], value: int, *, slider: bool = False
    ) -> QSpinBox:
        box = QSpinBox(minimum=limits[0], maximum=limits[1], value=value)
        if not slider:
            return self.add_control(name, label, box)
        handle = _Slider()
        handle.setRange(*limits)
        handle.setValue(value)
        handle.valueChanged.connect(box.setValue)
        box.valueChanged.connect(handle.setValue)
        for widget in (box, handle):
            widget.setAccessibleName(label)
        self.controls.add(holder(row(box, (handle, 1))), label, 1)
        return self.page.register(name, box)
