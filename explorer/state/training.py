"""The current training run, as the GUI thread sees it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from explorer.core.corpus.corpus import Corpus
from explorer.core.progress import Progress
from explorer.core.run import Run, Script, Stop
from explorer.core.settings import Settings
from explorer.core.training import learn, prepare, record
from explorer.state.jobs import Job


class _Ready(NamedTuple):
    corpus: Corpus
    trace: Run


class Training(QObject):
    """There is always a trace. The old one stays until a new one has its words counted, so a
    corpus or setting that fails leaves the window as it was."""

    kind_ending = Signal()
    """A run of another class is about to replace this one: views of this class must go."""
    replaced = Signal()
    """`trace` is a new one, at step 0."""
    advanced = Signal()
    """`trace` has more steps, or has ended."""
    status_changed = Signal()
    failed = Signal(str)

    def __init__(self, trace: Run, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.trace = trace
        self.preparing = False
        self._job = Job(self)
        self._job.progressed.connect(self.status_changed)
        self._job.busy_changed.connect(self._on_busy_changed)
        self._job.failed.connect(self.failed)

    @property
    def running(self) -> bool:
        return self._job.busy

    @property
    def progress(self) -> Progress | None:
        if not self.running:
            return None
        if self.preparing:
            return self._job.progress or Progress("Counting words")
        return Progress("Training", len(self.trace), self.trace.limit)

    def start(
        self,
        corpus: Corpus,
        settings: Settings,
        accept: Callable[[Corpus, Run], None],
        script: Script | None = None,
    ) -> None:
        """`accept` is called with the new trace just before it replaces the old one, and with
        the corpus, which may have been counted again to suit the settings."""

        def task() -> Iterator[Any]:
            suited = corpus.suited_to(settings)
            trace = prepare(suited, settings, script)
            yield _Ready(suited, trace)
            yield from learn(trace, script)

        def receive(events: list[Any]) -> None:
            for event in events:
                if isinstance(event, _Ready):
                    if type(event.trace) is not type(self.trace):
                        self.kind_ending.emit()
                    accept(*event)
                    self.trace, self.preparing = event.trace, False
                    self.replaced.emit()
                else:
                    record(self.trace, event)
            self.advanced.emit()
            self.status_changed.emit()

        self.stop()
        self.preparing = True
        self._job.stream(task, receive)

    def stop(self) -> None:
        """Keep the steps that have arrived, and learn no more."""
        self._job.cancel()

    def _on_busy_changed(self) -> None:
        if not self.running:
            self.preparing = False
            if self.trace.stop is None:
                self.trace.stop = Stop.STOPPED
                self.advanced.emit()
        self.status_changed.emit()
