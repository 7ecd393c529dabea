"""Keeps a spare copy of a window's unsaved work, and finds the copies that a crash left behind.

Each window has its own file and holds a lock on it. A lock whose process has ended is free,
so a file that can be locked belongs to no living window.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from explorer.state.jobs import Job, wait_for_cancelled
from explorer.storage.user.drafts import Draft, drafts_folder, list_drafts, load_draft, save_draft

_LOOK_MS = 500
_REST_PER_WRITE = 5
"""A copy that is slow to write is written less often, so that the window stays quick."""


class Recovery(QObject):
    """It asks for the `snapshot` twice a second, so no change has to remember to tell it."""

    failed = Signal(str)

    def __init__(self, snapshot: Callable[[], Draft], parent: QObject) -> None:
        super().__init__(parent)
        self._snapshot = snapshot
        self._own = _Copy(drafts_folder() / f"{secrets.token_hex(8)}.json")
        self._found: _Copy | None = None
        self._superseded: list[_Copy] = []
        self._written = Draft()
        self._warned = False
        self._job, self._search = Job(self), Job(self)
        self._job.failed.connect(self._warn)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._write)
        self._timer.start()

    def find(self, receive: Callable[[Draft | None], None]) -> None:
        """The latest copy that has no window. No other window finds it until it is settled."""
        for lock in drafts_folder().glob("*.lock"):  # Some were killed before their first copy.
            if (copy := _Copy(lock.with_suffix(".json"))).lock():
                copy.unlock()
        self._read(filter(_Copy.lock, map(_Copy, list_drafts())), receive)

    def leave_found(self) -> None:
        """It is for a later start."""
        if self._found is not None:
            self._found.unlock()
        self._found = None

    def discard_found(self) -> None:
        if self._found is not None:
            self._found.remove()
        self._found = None

    def supersede_found(self) -> None:
        """It is back in the window, and goes once the window's own copy has been written."""
        self._superseded += filter(None, [self._found])
        self._found, self._written = None, Draft()
        self._job.cancel()
        wait_for_cancelled()
        self._write()

    def close(self) -> None:
        """The window closes with the user's consent, so its copy goes."""
        self._timer.stop()
        self._job.cancel()
        self._search.cancel()
        wait_for_cancelled()
        self.leave_found()
        self._remove_superseded()
        self._own.remove()

    def _read(self, copies: "Iterator[_Copy]", receive: Callable[[Draft | None], None]) -> None:
        def take(draft: Draft | None) -> None:
            if draft is None:
                self.leave_found()
                self._read(copies, receive)
            else:
                receive(draft)

        copy = self._found = next(copies, None)
        if copy is None:
            receive(None)
        else:
            self._search.run(lambda: load_draft(copy.path), take)

    def _write(self) -> None:
        if self._job.busy or (draft := self._snapshot()) == self._written:
            return
        self._written, path, began = draft, self._own.path, time.monotonic()

        def rest(_: None) -> None:
            self._remove_superseded()
            milliseconds = round(1_000 * (time.monotonic() - began))
            self._timer.setInterval(max(_LOOK_MS, _REST_PER_WRITE * milliseconds))

        if draft == Draft():
            self._own.remove()
            rest(None)
        else:
            self._own.lock()
            self._job.run(lambda: save_draft(draft, path), rest)

    def _remove_superseded(self) -> None:
        while self._superseded:
            self._superseded.pop().remove()

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            self.failed.emit(
                f"No spare copy of your work can be kept in {self._own.path.parent}: "
                "save it to be safe."
            )


class _Copy:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Only the end of its process frees it, never its age.

    def lock(self) -> bool:
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def unlock(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.unlock()
