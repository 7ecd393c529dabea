"""Exporting a range of steps as an animated GIF."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from explorer.core.errors import ExplorerError
from explorer.core.progress import Progress
from explorer.core.text.labels import plural
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.storage.atomic import require_writable
from explorer.storage.gif import GifFrame, gif_bytes
from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.controls.job_status import JobStatus
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pictures.destination import choose_destination, save_export
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.workspaces.train.animation.studio import MOST_STEPS, SIZE, Moment, Studio, moments

_USUAL_STEPS = 4


class AnimationDialog(QDialog):
    """Widgets can be drawn only on the GUI thread, so it draws one frame a turn of the loop."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export animation")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._unit = session, session.run.unit
        self._studio: Studio | None = None
        self._moments: list[Moment] = []
        self._frames: list[GifFrame] = []
        self._path = Path()
        self._job, self._turn = Job(self), QTimer(self, interval=1)
        steps = len(session.run)
        self.first, self.last = (QSpinBox(minimum=1, maximum=steps) for _ in range(2))
        self.first.setAccessibleName(f"First {self._unit}")
        self.last.setAccessibleName(f"Last {self._unit}")
        self.first.setValue(session.playhead.merge)
        self.last.setValue(self.first.value() + _USUAL_STEPS - 1)
        self.verdict = PlainLabel("", "muted", wrap=True)
        self.status = JobStatus()
        self.save_button = make_button("Export…", "primary")
        self.cancel_button = make_button("Cancel")
        self.save_button.setDefault(True)
        span = row(
            PlainLabel(f"From {self._unit}"),
            (self.first, 1),
            PlainLabel("to"),
            (self.last, 1),
            PlainLabel(f"of {steps:,}", "muted"),
        )
        buttons = row((self.status, 1), self.cancel_button, self.save_button)
        self.setLayout(column(span, (self.verdict, 1), buttons, margin=PADDING))
        self.resize(min(theme().px(500), parent.width()), theme().px(170))

        self.first.valueChanged.connect(self._judge)
        self.last.valueChanged.connect(self._judge)
        self.save_button.clicked.connect(self._choose_file)
        self.cancel_button.clicked.connect(self.reject)
        self.finished.connect(self._stop)
        session.training.replaced.connect(self.reject)
        self._turn.timeout.connect(self._shoot)
        self._job.progressed.connect(self._show_writing)
        self._job.failed.connect(session.problem)
        self._job.failed.connect(self.reject)
        self._judge()

    def start(self, path: Path) -> None:
        try:
            require_writable(path)
        except ExplorerError as error:
            self._say(str(error), refused=True)
            return
        self._path = path
        self.cancel_button.setFocus()
        for control in (self.first, self.last, self.save_button):
            control.setEnabled(False)
        self._judge()
        self._studio = Studio(self._session, self)
        self._turn.start()

    def _judge(self) -> None:
        first, last = self.first.value(), self.last.value()
        limit = f"An animation holds at most {plural(MOST_STEPS, self._unit)}"
        fits = 0 <= last - first < MOST_STEPS
        self.save_button.setEnabled(fits and self.first.isEnabled())
        if last < first:
            self._say(f"The last {self._unit} comes before the first: raise it.", refused=True)
        elif not fits:
            self._say(f"{limit}: end at {first + MOST_STEPS - 1:,} or before.", refused=True)
        else:
            self._moments = list(moments(first, last))
            seconds = round(sum(moment.milliseconds for moment in self._moments) / 1000)
            self._say(f"A GIF of {seconds} seconds, {SIZE.width()} × {SIZE.height()}. {limit}.")

    def _say(self, text: str, *, refused: bool = False) -> None:
        self.verdict.set_role("error" if refused else "muted")
        self.verdict.setText(text)

    def _choose_file(self) -> None:
        name = f"{self._unit}s {self.first.value()} {self.last.value()}"
        choose_destination(self, name, "gif", self.start)

    def _shoot(self) -> None:
        assert self._studio is not None
        frames = self._frames
        frames.append(self._studio.shoot(self._moments[len(frames)]))
        self._show(Progress("Drawing frames", len(frames), len(self._moments)))
        if len(frames) == len(self._moments):
            self._stop()
            size = SIZE.width(), SIZE.height()
            self._job.run(lambda: gif_bytes(frames, size), self._save)

    def _show_writing(self) -> None:
        if self._job.progress is not None:
            self._show(self._job.progress)

    def _show(self, progress: Progress) -> None:
        self.status.show_progress(progress)
        self.status.stop_button.hide()

    def _save(self, content: bytes) -> None:
        save_export(self._session, self._path, content)
        self.accept()

    def _stop(self) -> None:
        self._turn.stop()
        self._job.cancel()
        if self._studio is not None:
            self._studio.strike()
            self._studio = None


def show_animation_dialog(window: QWidget, session: Session) -> None:
    if len(session.run):
        AnimationDialog(session, window).open()
    else:
        session.problem.emit(
            f"No {session.run.unit} has been learned to animate: train on a larger corpus first."
        )
