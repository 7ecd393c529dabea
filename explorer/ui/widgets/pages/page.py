"""One view: a sentence with its finding, a few controls, a picture, and the table behind it."""

from collections.abc import Callable, Collection
from itertools import chain
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QWidget

from explorer.analysis.table import Table
from explorer.core.progress import Progress
from explorer.learning.lessons.scene import Value
from explorer.state.jobs import Job
from explorer.state.lessons.scenes import key_of, name_of
from explorer.state.session import Session
from explorer.storage.spreadsheet import csv_bytes
from explorer.ui.widgets.controls.choice import Choice
from explorer.ui.widgets.controls.job_status import JobStatus
from explorer.ui.widgets.controls.text_box import TextBox
from explorer.ui.widgets.dialogs import choose_to_save
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.inputs import changed_signal, set_value, value_of
from explorer.ui.widgets.pages.table_view import TableView
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.pictures.destination import save_export
from explorer.ui.widgets.text import PlainLabel, make_button
from explorer.ui.widgets.workspace import Parts

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)

_PATIENCE_MS = 300


class Page(QWidget):
    """Subclasses build their controls and picture, say what to `watch`, and give `refresh`.

    `refresh` runs only while the page is on show, once for any number of changes at a time.
    """

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(name)
        self.inputs: dict[str, QWidget] = {}
        """The controls that make up the view's state, by the names that scenes use."""
        self.typed: dict[str, str] = {}
        """The texts in those controls that are the user's own."""
        self.table = Table((), ())
        self.headline, self.detail = (
            PlainLabel("", "lead", wrap=True),
            PlainLabel("", "subtitle", wrap=True),
        )
        self.status = JobStatus("Cancel")
        self.table_button = make_button("Table", tooltip="Show the numbers behind the picture")
        self.table_button.setCheckable(True)
        self.export_button = make_button("Export CSV…")
        self.table_view = TableView()
        self.table_view.setAccessibleName(f"{name}, as a table")
        self.picture = QWidget()
        self.picture.setAccessibleName(f"{name}, as a picture")
        self.controls = row(gap=8)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.picture)
        self._stack.addWidget(self.table_view)

        self.finding, self.card = Card(), Card()
        sentences = column(self.headline, self.detail, gap=1)
        self.finding.body.addLayout(
            row((sentences, 1), self.status, self.table_button, self.export_button, gap=8)
        )
        self.card.body.addLayout(self.controls)
        self.card.body.addWidget(self._stack, 1)
        self.setLayout(column(self.finding, (self.card, 1)))
        self.status.hide()

        self._job = Job(self)
        self._stale = True
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._soon.timeout.connect(self._catch_up)
        self._patience.timeout.connect(self.status.show)
        self._job.failed.connect(self.say_problem)
        self._job.busy_changed.connect(self._show_status)
        self._job.progressed.connect(self._show_status)
        self.status.stop_requested.connect(self._cancel)
        self.table_button.toggled.connect(self._show_table)
        self.export_button.clicked.connect(self._choose_file)
        session.closed.connect(self._rest)

    def refresh(self) -> None:
        raise NotImplementedError

    def set_picture(self, layout: QLayout) -> None:
        self.picture.setLayout(layout)

    def register(self, name: str, widget: W) -> W:
        """Make a control part of the view's state, wherever it is placed."""
        self.inputs[name] = widget
        self.watch(changed_signal(widget))
        if isinstance(widget, QLineEdit | TextBox):
            changed_signal(widget).connect(self._note_typing)
        return widget

    def values(self) -> dict[str, Value]:
        """The state of the controls, as a scene holds it."""
        return {
            name: name_of(str(value_of(widget))) if isinstance(widget, Choice) else value_of(widget)
            for name, widget in self.inputs.items()
            if not isinstance(widget, Choice) or widget.count()
        }

    def require_portable(self) -> None:
        """Raises `ExplorerError` if the view rests on a file of the user's own."""

    def set_control(self, name: str, value: Value) -> None:
        """One that is already right is left alone, since setting it may change others. A
        tokenizer is always picked, or else the page would go on following the window's."""
        widget = self.inputs[name]
        if isinstance(widget, Choice) and (key := key_of(str(value))) in widget.values():
            set_value(widget, key)
        elif name == "tokenizer" or self.values().get(name) != value:
            set_value(widget, value)

    def parts(self) -> Parts:
        """Each control is one too."""
        items = filter(None, map(self.controls.itemAt, range(self.controls.count())))
        in_row = [widget for item in items if (widget := item.widget())]
        return {
            **{name: [widget] for name, widget in self.inputs.items()},
            "finding": [self.finding],
            "picture": [self.picture],
            "controls": in_row or list(self.inputs.values()),
        }

    def show_only(self, parts: Collection[str] | None) -> None:
        on_card = {"picture", "controls", *self.inputs}
        self.finding.setVisible(parts is None or "finding" in parts)
        self.card.setVisible(parts is None or not on_card.isdisjoint(parts))
        self.export_button.setVisible(parts is None)

    def retype(self, name: str, text: str) -> None:
        set_value(self.inputs[name], text)
        self.typed[name] = text

    def _note_typing(self) -> None:
        for name, widget in self.inputs.items():
            if widget is self.sender():
                self.typed.pop(name, None)
                if widget is self.window().focusWidget():
                    self.typed[name] = str(value_of(widget))

    def add_control(self, name: str, label: str, widget: W, stretch: int = 0) -> W:
        """Register a control, and put it in the row above the picture."""
        if label:
            self.controls.addWidget(PlainLabel(label, "muted"))
            widget.setAccessibleName(widget.accessibleName() or label)
        self.controls.addWidget(widget, stretch)
        return self.register(name, widget)

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.invalidate)

    def invalidate(self) -> None:
        self._stale = True
        if self.isVisible():
            self._soon.start()

    def compute(self, task: Callable[[], T], show: Callable[[T], None]) -> None:
        """Run `task`, which touches no widget, in the background; earlier work is dropped."""
        self._job.run(task, show)

    def say(self, headline: str, detail: str = "") -> None:
        self.headline.setText(headline)
        self.detail.set_role("subtitle")
        self.detail.setText(detail)
        self.picture.setAccessibleDescription(f"{headline} {detail} Table lists the figures.")

    def say_problem(self, message: str) -> None:
        self.say("This cannot be shown.", message)
        self.detail.set_role("error")
        self.set_table(Table((), ()))

    def set_table(self, table: Table) -> None:
        self.table = table
        self.export_button.setEnabled(bool(table.rows))
        self._show_table()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._soon.start()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._rest()

    def _rest(self) -> None:
        self._soon.stop()
        self._stale |= self._job.busy
        self._job.cancel()

    def _catch_up(self) -> None:
        self._stale = False
        self._job.cancel()
        self.refresh()

    def _cancel(self) -> None:
        self._job.cancel()
        self.say("Cancelled.", "Change anything to measure again.")

    def _show_status(self) -> None:
        if not self._job.busy:
            self._patience.stop()
            self.status.hide()
            return
        self.status.show_progress(self._job.progress or Progress("Measuring"))
        if not self._patience.isActive():
            self._patience.start()

    def _show_table(self) -> None:
        if self.table_button.isChecked():
            self.table_view.show_table(self.table)
        self._stack.setCurrentIndex(int(self.table_button.isChecked()))

    def _choose_file(self) -> None:
        name = f"{self.accessibleName().lower().replace(' ', '-')}.csv"
        choose_to_save(
            self.window(), "Export CSV", "Tables (*.csv)", name, self._save, suffix="csv"
        )

    def _save(self, path: Path) -> None:
        table = self.table
        save_export(self.session, path, lambda: csv_bytes(chain([table.columns], table.rows)))
