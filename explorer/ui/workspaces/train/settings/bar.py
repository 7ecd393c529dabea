"""The few settings that are always in view, and how training is going."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.core.progress import Progress
from explorer.core.settings import Settings
from explorer.core.text.labels import shortened
from explorer.state.session import Session
from explorer.storage.corpus.presets import list_presets
from explorer.ui.files.opening import Files
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.controls.job_status import JobStatus
from explorer.ui.widgets.controls.setting_controls import MethodControls
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.panels.folding import fold
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.workspaces.train.settings.more import MoreSettings

_OWN_CORPUS = ""
_STATUS_WIDTH = 290
_LEAST_WIDTH = 560


class SettingsBar(QWidget):
    def __init__(self, session: Session, files: Files) -> None:
        super().__init__()
        self._session, self._files = session, files
        self._presets = {preset.name: preset for preset in list_presets()}
        self.corpus = Choice[str]("Corpus", {})
        self.open_button = make_button(
            "Open…", tooltip=f"Train on your own files ({key_name('Ctrl+O')})"
        )
        self.edit_button = make_button(
            "Edit…", tooltip=f"Type or paste a corpus ({key_name('Ctrl+E')})"
        )
        self._method = MethodControls()
        self.algorithm, self.scheme = self._method.algorithm, self._method.scheme
        self.more_button = make_button(
            "More", "menu", "Normalising, split, when to stop, and two settings side by side"
        )
        self.more = MoreSettings(session, self.more_button)
        self.more_button.setMenu(self.more)
        self.status = JobStatus()
        corpus, algorithm, scheme = (
            PlainLabel(caption, "muted") for caption in ("Corpus", "Algorithm", "Start from")
        )
        # The pickers explain themselves, and the File menu has both buttons.
        self._lesser = (corpus, algorithm), (scheme,), (self.edit_button,), (self.open_button,)
        self._row = row(
            corpus,
            self.corpus,
            self.open_button,
            self.edit_button,
            algorithm,
            self.algorithm,
            scheme,
            self.scheme,
            self.more_button,
            (self.status, 1),
            gap=8,
        )
        self._below = row()
        self.setLayout(column(self._row, self._below, gap=3))
        self.corpus.chosen.connect(self._open_preset)
        self.open_button.clicked.connect(files.choose_corpus)
        self.edit_button.clicked.connect(files.typing.edit)
        self.algorithm.chosen.connect(self._set_method)
        self.scheme.chosen.connect(self._set_method)
        self.status.stop_requested.connect(self._stop)
        session.document.source_changed.connect(self._show_source)
        session.problem.connect(self._show_source)
        session.training.status_changed.connect(self._show_status)
        files.job.busy_changed.connect(self._show_status)
        files.saving.job.busy_changed.connect(self._show_status)
        files.job.progressed.connect(self._show_status)
        self._show_source()
        self._show_status()
        theme().changed.connect(self._fold)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(_LEAST_WIDTH), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _fold(self) -> None:
        """The status keeps its room. If folding is not enough, it takes a line of its own."""
        least = max(theme().px(_STATUS_WIDTH), self.status.label.sizeHint().width())
        kept = self.corpus, self.open_button, self.algorithm, self.scheme, self.more_button
        pickers = sum(widget.sizeHint().width() + self._row.spacing() for widget in kept)
        beside = pickers + least <= self.width()
        wanted, other = (self._row, self._below) if beside else (self._below, self._row)
        if wanted.indexOf(self.status) < 0:
            other.removeWidget(self.status)
            wanted.addWidget(self.status, 1)
        fold(self._row, self.width(), self._lesser, self.status, least if beside else 0)

    def _open_preset(self, name: str) -> None:
        if name != _OWN_CORPUS:
            self._files.open_preset(self._presets[name])
        if not self._session.training.preparing:  # A question came first, and may be cancelled.
            self._show_source()

    def _set_method(self) -> None:
        settings = self._method.applied_to(self._asked)
        self._show_method(settings)
        self._session.set_settings(settings)

    def _show_method(self, settings: Settings) -> None:
        """The document takes new settings only when their words are counted."""
        self._asked = settings
        self._method.show(settings)

    def _stop(self) -> None:
        if self._files.job.busy:
            self._files.job.cancel()
        else:
            self._session.training.stop()
        self._show_source()

    def _show_source(self) -> None:
        document = self._session.document
        titles = {name: preset.title for name, preset in self._presets.items()}
        matches = (
            name
            for name, preset in self._presets.items()
            if (preset.corpus.name, preset.corpus.text)
            == (document.corpus.name, document.corpus.text)
        )
        current = next(matches, _OWN_CORPUS)
        if current == _OWN_CORPUS:
            titles = {_OWN_CORPUS: shortened(document.corpus.name, 30), **titles}
        self.corpus.set_options(titles)
        self.corpus.set_value(current)
        self._show_method(document.settings)

    def _show_status(self) -> None:
        training, reading = self._session.training, self._files.job
        if self._files.saving.job.busy:
            self.status.show_idle("Saving…")
        elif reading.busy:
            self.status.show_progress(reading.progress or Progress("Reading"))
        elif (progress := training.progress) is None:
            self.status.show_idle(training.trace.summary())
        else:
            self.status.show_progress(
                progress, None if training.preparing else training.trace.summary()
            )
        self._fold()
