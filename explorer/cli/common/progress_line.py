"""One line on a terminal that says how far long work has come, and is gone afterwards."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.cli.common.output import note
from explorer.core.progress import Monitor, monitored

_REDRAW_SECONDS = 0.25
_COLUMNS = 60


class ProgressLine:
    def __init__(self) -> None:
        self.monitor = Monitor()
        self._lock = threading.RLock()
        self._shown = ""

    def note(self, message: str) -> None:
        with self._lock:
            self.show("")
            note(message)

    def show(self, text: str) -> None:
        with self._lock:
            if text != self._shown:
                # Spaces, since not every Windows console knows the code to erase a line.
                sys.stderr.write(f"\r{text:<{_COLUMNS}}\r")
                sys.stderr.flush()
                self._shown = text

    def follow(self, finished: threading.Event) -> None:
        while not finished.wait(_REDRAW_SECONDS):
            if progress := self.monitor.progress:
                share = f" {progress.done / progress.total:.0%}" if progress.total else ""
                self.show(f"{progress.activity[: _COLUMNS - 6]}…{share}")
        self.show("")


@contextmanager
def progress_line() -> Iterator[ProgressLine]:
    line = ProgressLine()
    if sys.stderr is None or not sys.stderr.isatty():
        yield line
        return
    finished = threading.Event()
    drawer = threading.Thread(target=line.follow, args=(finished,), daemon=True)
    drawer.start()
    try:
        with monitored(line.monitor):
            yield line
    finally:
        finished.set()
        drawer.join()
