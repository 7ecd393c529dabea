"""Asking where an export goes, and writing it there."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.storage.atomic import write_atomically
from explorer.ui.widgets.dialogs import choose_to_save


def choose_destination(
    parent: QWidget, name: str, suffix: str, act: Callable[[Path], None]
) -> None:
    kind = suffix.upper()
    stem = "-".join(re.findall(r"\w+", name.lower()))[:60] or "export"
    kinds = f"{kind} files (*.{suffix})"
    choose_to_save(parent, f"Export {kind}", kinds, f"{stem}.{suffix}", act, suffix=suffix)


def save_export(session: Session, path: Path, content: bytes | Callable[[], bytes]) -> None:
    """Content that takes time to make is made in the background too."""
    job = Job(session)
    job.failed.connect(session.problem)
    job.run(
        lambda: write_atomically(path, content() if callable(content) else content),
        lambda _: session.noted.emit(f"Exported {path.name}."),
    )
    job.busy_changed.connect(job.deleteLater)
