"""Presenter mode: the whole screen, large type, and nothing that the room need not see."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget
from shiboken6 import isValid

from explorer.ui.teaching.host import Host
from explorer.ui.teaching.lessons.panel import LessonPanel
from explorer.ui.teaching.presenting.overlays import Fitter, Hint
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.focus import focus_changed
from explorer.ui.widgets.keys import is_plain, shortcuts
from explorer.ui.widgets.workspace import Workspace

_PROJECTOR = QSize(1280, 720)
_ZOOM_ALONE, _ZOOM_BESIDE_LESSON = 1.4, 1.2
_STRIDES = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1, Qt.Key.Key_Escape: 0}


def zoom_for(screen: QSize, *, lesson: bool = False) -> float:
    """Type takes the same share of any screen as it does of a projector's."""
    scale = min(screen.width() / _PROJECTOR.width(), screen.height() / _PROJECTOR.height())
    return max(1.0, round((_ZOOM_BESIDE_LESSON if lesson else _ZOOM_ALONE) * scale, 2))


class _Before(NamedTuple):
    zoom: float
    state: Qt.WindowState
    geometry: QRect


class Presenter(QObject):
    def __init__(self, host: Host, lessons: LessonPanel) -> None:
        super().__init__(host.widget)
        self._host, self._window, self._lessons = host, host.widget, lessons
        self._before: _Before | None = None
        self._dressed: dict[Workspace, Fitter] = {}
        self._sizes: dict[QSplitter, list[int]] = {}
        self._listening: QWidget | None = None
        self._zoom = 0.0
        self.hint: Hint | None = None
        self.action = QAction("&Presenter mode", self, checkable=True)
        self.action.setShortcuts(shortcuts("F11"))
        self.action.triggered.connect(self.set_active)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._dress)
        lessons.changed.connect(self.dress_soon)
        lessons.stage.changed.connect(self.dress_soon)

    @property
    def active(self) -> bool:
        return self._before is not None

    def set_active(self, active: bool) -> None:
        if active and self._before is None:
            self._enter()
        elif not active and self._before is not None:
            self._leave(self._before)
        self.action.setChecked(active)

    def dress_soon(self) -> None:
        """Call it when another workspace comes on show."""
        if self.active:
            self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease:
            stride = _STRIDES.get(Qt.Key(event.key()))
            if stride is None or not is_plain(event):
                return False
            event.accept()  # Neither the Play menu nor a text box gets the clicker's keys.
            if kind == QEvent.Type.KeyPress:
                self._click(stride)
            return True
        if watched is self._window and kind == QEvent.Type.Close:
            self.set_active(False)  # The layout that the window saves must be the user's.
        return False

    def _click(self, stride: int) -> None:
        if not stride:
            self.set_active(False)
        elif self._lessons.active:
            (self._lessons.next if stride > 0 else self._lessons.back)()
        else:
            self._host.workspace.turn(stride)
        self._drop_hint()

    def _enter(self) -> None:
        window = self._window
        self._before = _Before(theme().zoom, window.windowState(), window.geometry())
        self._sizes = {panes: panes.sizes() for panes in window.findChildren(QSplitter)}
        self._host.set_bare(True)
        self._dress()
        window.showFullScreen()
        window.installEventFilter(self)
        focus_changed().connect(self._follow_focus)
        self._follow_focus()
        self.hint = Hint(window)

    def _leave(self, before: _Before) -> None:
        window, self._before = self._window, None
        focus_changed().disconnect(self._follow_focus)
        self._listen_to(None)
        window.removeEventFilter(self)
        self._soon.stop()
        self._drop_hint()
        self._forget_deleted()
        for workspace, fitter in self._dressed.items():
            workspace.show_only(None)
            fitter.release()
        self._lessons.stage.arrange()
        theme().set_zoom(before.zoom)
        self._host.set_bare(False)
        window.setWindowState(before.state)
        if before.state == Qt.WindowState.WindowNoState:
            window.setGeometry(before.geometry)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for splitter, sizes in self._sizes.items():
            if isValid(splitter) and all(sizes):
                splitter.setSizes([size * 100 for size in sizes])  # Scaled down in proportion.
        self._dressed, self._sizes, self._zoom = {}, {}, 0.0

    def _dress(self) -> None:
        """A step that names no parts brings back the one that it points at."""
        workspace, lessons = self._host.workspace, self._lessons
        self._forget_deleted()
        if workspace not in self._dressed:
            self._dressed[workspace] = Fitter(workspace.widget)
        if not lessons.stage.decides:
            workspace.show_only({*workspace.for_a_room, *lessons.subject})
        zoom = zoom_for(self._window.screen().size(), lesson=not lessons.isHidden())
        if zoom != self._zoom:  # Otherwise the speaker's own zooming stands.
            self._zoom = zoom
            theme().set_zoom(zoom)

    def _forget_deleted(self) -> None:
        """A lesson's workspaces go when it is left."""
        self._dressed = {one: its for one, its in self._dressed.items() if isValid(one.widget)}

    def _follow_focus(self) -> None:
        focus = QApplication.focusWidget()
        inside = focus is not None and self._window.isAncestorOf(focus)
        self._listen_to(focus if inside and focus is not self._window else None)

    def _listen_to(self, widget: QWidget | None) -> None:
        """Keys go to the focus first. A filter on the whole application would slow painting."""
        if self._listening is not None and isValid(self._listening):
            self._listening.removeEventFilter(self)
        self._listening = widget
        if widget is not None:
            widget.installEventFilter(self)

    def _drop_hint(self) -> None:
        if self.hint is not None:
            self.hint.hide()
            self.hint.deleteLater()
            self.hint = None
