"""An unexpected exception is logged and shown, and the window lives on."""

import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from explorer.storage.user.logs import append_to_log
from explorer.ui.widgets.dialogs import message_box


class FaultReporter:
    """Install as `sys.excepthook`, which PySide calls for an exception in a slot."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._reported: set[str] = set()
        self.dialog: QMessageBox | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes back with every frame.
        if details in self._reported:
            return
        self._reported.add(details)
        log = append_to_log(details)
        # Not from inside the failed handler, which may be in the middle of painting.
        QTimer.singleShot(0, self._window, lambda: self._show(details, log))

    def _show(self, details: str, log: Path | None) -> None:
        if self.dialog is not None and self.dialog.isVisible():
            return
        kept = f"The details are in {log}." if log else "The log could not be written."
        self.dialog = dialog = message_box(
            self._window, f"Something went wrong inside Token Explorer. You can go on.\n\n{kept}"
        )
        dialog.setIcon(QMessageBox.Icon.Warning)
        dialog.setDetailedText(details)
        dialog.open()
