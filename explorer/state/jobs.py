"""The one place where the window hands work to another thread.

The worker touches no Qt object. It puts its results on a queue, and a timer on the GUI thread
drains that queue. Cancelling stops the timer, so nothing from a cancelled job can arrive late.
"""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QThread, QTimer, Signal
from shiboken6 import isValid

from explorer.core.errors import ExplorerError
from explorer.core.progress import Cancelled, Monitor, Progress, checkpoint, monitored

T = TypeVar("T")

_DRAIN_MS = 16
_STREAMING_DRAIN_MS = 50
"""Each batch is painted, and the worker cannot run while Python paints."""
_MOST_ITEMS_PER_DRAIN = 2_000
_BUSY_SWITCH_SECONDS = 0.0002
_MOST_OBJECTS_SCANNED = 50_000


class _Worker(QThread):
    def __init__(self, task: Callable[[], Iterable[Any]]) -> None:
        super().__init__()
        self.task = task
        self.monitor = Monitor()
        self.items: deque[Any] = deque()
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with monitored(self.monitor):
                for item in self.task():
                    checkpoint()
                    self.items.append(item)
        except Cancelled:
            pass
        except MemoryError:
            self.error = ExplorerError("There is not enough memory for this: use a smaller input.")
        except Exception as error:
            self.error = error
        finally:
            self.task = tuple  # PySide may keep a cancelled worker, but not what its task holds.


class _Workers:
    """Owns every running thread, cancelled ones too: Qt aborts if one is deleted early.

    While any runs, Python hands over between threads more often, so that the window gets its
    turn. Its cyclic collector is off, because it would pause the window for as long as it scans
    the trainer's objects, and could finalise a QObject on the wrong thread. Both are put back
    when the last thread ends. If the work left many objects, they skip the young generations,
    whose scans would come at once; so large results should hold no cycles, to be freed promptly.
    """

    def __init__(self) -> None:
        self._running: list[_Worker] = []
        self._restore: tuple[float, bool] | None = None

    def start(self, worker: _Worker) -> None:
        if self._restore is None:
            self._restore = sys.getswitchinterval(), gc.isenabled()
            sys.setswitchinterval(_BUSY_SWITCH_SECONDS)
            gc.disable()
        self._running.append(worker)
        worker.start(QThread.Priority.LowPriority)

    def reap(self) -> None:
        self._running = [worker for worker in self._running if not worker.wait(0)]
        if not self._running and self._restore is not None:
            interval, collecting = self._restore
            self._restore = None
            sys.setswitchinterval(interval)
            if collecting:
                if gc.get_count()[0] > _MOST_OBJECTS_SCANNED:
                    gc.freeze()  # There and back is a move to the oldest generation, unscanned.
                    gc.unfreeze()
                gc.enable()

    def reap_when_done(self, worker: _Worker) -> None:
        self.reap()
        if worker in self._running:
            QTimer.singleShot(_DRAIN_MS, lambda: self.reap_when_done(worker))

    def wait(self, *, cancel: bool) -> None:
        for worker in self._running:
            worker.monitor.cancelled |= cancel
        for worker in self._running:
            if worker.monitor.cancelled:
                worker.wait()
        self.reap()

    def __len__(self) -> int:
        self.reap()
        return len(self._running)


_workers = _Workers()
_jobs: "WeakSet[Job]" = WeakSet()


def running_threads() -> int:
    return len(_workers)


def all_delivered() -> bool:
    """Whether every job has ended and handed over its results."""
    return not _workers and not any(isValid(job) and job.busy for job in _jobs)


def wait_for_cancelled() -> None:
    """Block until the threads of all cancelled jobs have ended."""
    _workers.wait(cancel=False)


def stop_all() -> None:
    """Cancel every job and wait for its thread. For the end of the program."""
    _workers.wait(cancel=True)


class Job(QObject):
    """A slot for one piece of background work at a time: starting another cancels the first.

    Work reports progress and notices cancellation through `explorer.core.progress`.
    """

    progressed = Signal()
    failed = Signal(str)
    busy_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None
        self._worker: _Worker | None = None
        self._receive: Callable[[list[Any]], None] | None = None
        self._timer = QTimer(self, interval=_DRAIN_MS)
        self._timer.timeout.connect(self._drain)
        _jobs.add(self)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def stream(self, task: Callable[[], Iterable[T]], receive: Callable[[list[T]], None]) -> None:
        """Run a generator; `receive` gets its items in batches, on the GUI thread."""
        self._release()
        self._worker, self._receive = _Worker(task), receive
        _workers.start(self._worker)
        self._timer.start(_DRAIN_MS)
        self.busy_changed.emit()

    def run(self, task: Callable[[], T], receive: Callable[[T], None]) -> None:
        """Run a function; `receive` gets its result on the GUI thread."""
        self.stream(lambda: [task()], lambda results: receive(results[0]))

    def cancel(self) -> None:
        if self.busy:
            self._release()
            self.busy_changed.emit()

    def _release(self) -> None:
        worker, self._worker, self._receive, self.progress = self._worker, None, None, None
        self._timer.stop()
        if worker is not None:
            worker.monitor.cancelled = True
            _workers.reap_when_done(worker)

    def _drain(self) -> None:
        worker, receive = self._worker, self._receive
        if worker is None or receive is None:
            return
        ended = worker.isFinished()
        if worker.monitor.progress != self.progress:
            self.progress = worker.monitor.progress
            self.progressed.emit()
        count = min(len(worker.items), _MOST_ITEMS_PER_DRAIN)
        if count > 1:
            self._timer.setInterval(_STREAMING_DRAIN_MS)
        if count:
            receive([worker.items.popleft() for _ in range(count)])
        if not ended or worker.items or self._worker is not worker:
            return
        self.cancel()
        # The error's traceback leads back to the worker, and holds all that the work had built.
        error, worker.error = worker.error, None
        if isinstance(error, ExplorerError):
            self.failed.emit(str(error))
        elif error is not None:
            raise error
