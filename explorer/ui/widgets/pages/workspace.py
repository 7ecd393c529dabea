"""A workspace that is a row of pages."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from explorer.core.errors import ExplorerError
from explorer.learning.lessons.scene import Scene
from explorer.state.jobs import Job
from explorer.state.moves import Moves
from explorer.state.session import Session
from explorer.state.shelf import TRAINED
from explorer.storage.user.drafts import SessionDraft
from explorer.ui.widgets.keys import is_plain
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.control_row import ControlRow
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.pages.slot import StageSlot
from explorer.ui.widgets.panels.tabs import Tab, Tabs
from explorer.ui.widgets.workspace import Parts, unknown

_QUIET_TURNS = 3


class View(NamedTuple):
    title: str
    tooltip: str
    build: Callable[..., Page]


class PagedWorkspace(QWidget):
    """Every page is built from `shared`, the session first. `corner` holds the controls that
    they have in common, and `offer` is a line at the foot."""

    tokenizer_key = TRAINED
    for_a_room = "views", "finding", "controls", "picture", "note", "table"

    def __init__(
        self,
        title: str,
        views: Mapping[str, View],
        shared: tuple[Session, object],
        corner: QWidget,
        offer: QWidget,
    ) -> None:
        super().__init__()
        self._shared, self._views = shared, views
        self._session, self._id = shared[0], title.lower()
        self._only: Collection[str] | None = None
        self.widget, self.stepper = self, self._session.playhead
        self.pages: dict[str, Page] = {}
        """Each is built when it is first shown."""
        self.tabs = Tabs({name: Tab(view.title, view.tooltip) for name, view in views.items()})
        self.tabs.setAccessibleName("Views")
        # Not a stack, which would be as tall as its tallest page.
        self._place = column()
        self._top, self._offer = ControlRow(), StageSlot(offer, self)
        self._bar = self._top.add(self.tabs)
        self._top.add_gap()
        self._corner = self._top.add(corner)
        self.setLayout(column(self._top, (self._place, 1), self._offer, gap=8))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(title)
        self.tabs.currentChanged.connect(self._show_current)
        self._show_current()

    @property
    def view(self) -> str:
        return self.tabs.current

    def views(self) -> list[str]:
        return self.tabs.ids

    def show_view(self, view: str | None) -> Page:
        if view is not None and view not in self._views:
            raise unknown("view", view, self._views)
        self.tabs.choose(view or self.tabs.ids[0])
        return self.pages[self.view]

    def parts(self) -> Parts:
        return {**self.pages[self.view].parts(), "views": [self._bar], "settings": [self._corner]}

    def show_only(self, parts: Collection[str] | None) -> None:
        self._only = parts
        self._bar.set_wanted(parts is None or "views" in parts)
        self._corner.set_wanted(parts is None or "settings" in parts)
        self._top.setVisible(parts is None or "views" in parts or "settings" in parts)
        self._offer.set_wanted(parts is None)
        for page in self.pages.values():
            page.show_only(parts)

    def turn(self, stride: int) -> None:
        index = self.tabs.currentIndex() + stride
        self.tabs.setCurrentIndex(min(max(index, 0), self.tabs.count() - 1))

    def pause(self) -> None:
        self.stepper.pause()

    def reset(self) -> None:
        """A page affects nothing but itself, and `apply` builds it anew."""

    def capture(self, scene: Scene) -> Scene:
        page = self.pages[self.view]
        page.require_portable()
        return replace(scene, view=self.view, controls=page.values())

    def apply(self, scene: Scene, *, lenient: bool) -> Moves:
        page = self._built_anew(self.show_view(scene.view))
        for name, value in page.completed(scene.controls).items():
            if name not in page.inputs:
                raise unknown("control", name, page.inputs, self.view)
            try:
                page.set_control(name, value)
            except ExplorerError:  # Its choices may depend on work that is under way.
                yield from self._quiet()
                with suppress(*[ExplorerError] if lenient else []):
                    page.set_control(name, value)

    def add_to(self, draft: SessionDraft) -> SessionDraft:
        typed = {
            f"{self._id}/{view}/{control}": text
            for view, page in self.pages.items()
            for control, text in page.typed.items()
        }
        return replace(draft, fields={**draft.fields, **typed})

    def restore(self, draft: SessionDraft) -> None:
        for place, text in draft.fields.items():
            workspace, view, control = place.split("/")
            if workspace == self._id:
                self.show_view(view).retype(control, text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused widget has no use for arrive here."""
        move = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if move and is_plain(event):
            self.tabs.setCurrentIndex((self.tabs.currentIndex() + move) % self.tabs.count())
        elif event.key() == Qt.Key.Key_Escape:
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def _built_anew(self, old: Page) -> Page:
        """So that a scene looks the same whatever was done to the page before."""
        del self.pages[self.view]
        if old.isAncestorOf(self.window().focusWidget()):
            self.setFocus()
        old.hide()
        for job in old.findChildren(Job):
            job.cancel()
        old.deleteLater()  # Deleting it at once crashed PySide6 6.9.3 on Windows.
        self._show_current()
        return self.pages[self.view]

    def _quiet(self) -> Moves:
        turns = 0
        while turns < _QUIET_TURNS:
            yield
            jobs = (*self.findChildren(Job), *self._session.findChildren(Job))
            turns = 0 if any(job.busy for job in jobs) else turns + 1

    def _show_current(self) -> None:
        if self.view not in self.pages:
            page = self.pages[self.view] = self._views[self.view].build(*self._shared)
            self._place.addWidget(page)
            if self._only is not None:
                page.show_only(self._only)
        for name, page in self.pages.items():
            if name != self.view:
                page.hide()
        self.pages[self.view].show()
