"""Asking where an export goes, and writing it there."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.storage.atomic import write_atomically
from explorer.ui.widgets.dialogs import file_dialog


def choose_destination(
    parent: QWidget, name: str, suffix: str, act: Callable[[Path], None]
) -> None:
    kind = suffix.upper()
    dialog = file_dialog(
        parent, f"Export {kind}", f"{kind} files (*.{suffix})", None, lambda paths: act(paths[0])
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    stem = "-".join(re.findall(r"\w+", name.lower()))[:60] or "export"
    dialog.selectFile(f"{stem}.{suffix}")
    dialog.open()


def save_export(session: Session, path: Path, content: bytes) -> None:
    job = Job(session)
    job.failed.connect(session.problem)
    job.run(
        lambda: write_atomically(path, content),
        lambda _: session.noted.emit(f"Exported {path.name}."),
    )
    job.busy_changed.connect(job.deleteLater)
