"""A line of status with a progress bar and a button that stops the work."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from explorer.core.progress import Progress
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import ElidedLabel, make_button

_BAR_STEPS = 1_000


class JobStatus(QWidget):
    stop_requested = Signal()

    def __init__(self, stop_text: str = "Stop") -> None:
        super().__init__()
        self.label = ElidedLabel("", "muted")
        self.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.stop_button = make_button(stop_text)
        self.stop_button.clicked.connect(self.stop_requested)
        self.setLayout(row((self.label, 1), self.bar, self.stop_button, gap=8))
        self.show_idle("")
        self._scale()
        theme().changed.connect(self._scale)

    def show_idle(self, text: str) -> None:
        self.label.setText(text)
        self.bar.hide()
        self.stop_button.hide()

    def show_progress(self, progress: Progress, text: str | None = None) -> None:
        self.label.setText(text or f"{progress.activity}…")
        # Sizes in bytes overflow the bar's 32-bit range, so it counts thousandths.
        self.bar.setMaximum(_BAR_STEPS if progress.total else 0)
        self.bar.setValue(min(_BAR_STEPS, _BAR_STEPS * progress.done // max(1, progress.total)))
        self.bar.show()
        self.stop_button.show()

    def _scale(self) -> None:
        self.bar.setFixedSize(theme().px(70), theme().px(7))
