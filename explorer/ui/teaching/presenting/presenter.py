"""Presenter mode: the whole screen, large type, and nothing that the room need not see."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QTabBar, QWidget
from shiboken6 import isValid

from explorer.ui.shell.remembered import Remembered
from explorer.ui.teaching.presenting.overlays import ANY_HEIGHT, Fitter, Hint
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.keys import shortcuts
from explorer.ui.widgets.pages.page import Page

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow

_PROJECTOR = QSize(1280, 720)
_ZOOM_ALONE, _ZOOM_BESIDE_LESSON = 1.4, 1.2
_HIDDEN_PARTS = ("settings", "merges", "inspector", "ruler")
"""A lesson that points at one of these brings it back for that step."""
_SETTINGS = ("bar", "menu", "picker")
"""Where a workspace without `set_presenting` keeps its settings."""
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
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._before: _Before | None = None
        self._dressed: list[QWidget] = []
        self._hidden: list[QWidget] = []
        self._sizes: dict[QSplitter, list[int]] = {}
        self._listening: QWidget | None = None
        self._revealed: list[QWidget] = []
        self._zoom = 0.0
        self._fitters: list[Fitter] = []
        self.hint: Hint | None = None
        self.action = QAction("&Presenter mode", self, checkable=True)
        self.action.setShortcuts(shortcuts("F11"))
        self.action.triggered.connect(self.set_active)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._dress)
        window.lessons.changed.connect(self.dress_soon)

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
        """Workspaces and their pages are built during a talk."""
        if self.active:
            self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease:
            stride = _STRIDES.get(Qt.Key(event.key()))
            if stride is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
                return False
            event.accept()  # Neither the Play menu nor a text box gets the clicker's keys.
            if kind == QEvent.Type.KeyPress:
                self._click(stride)
            return True
        if watched is self._window and kind == QEvent.Type.Close:
            self.set_active(False)  # The layout that the window saves must be the user's.
        return False

    def _click(self, stride: int) -> None:
        window, lessons = self._window, self._window.lessons
        tabs = getattr(window.workspaces[window.desk.current], "tabs", None)
        if not stride:
            self.set_active(False)
        elif lessons.active:
            (lessons.next if stride > 0 else lessons.back)()
        elif isinstance(tabs, QTabBar):
            tabs.setCurrentIndex(min(max(tabs.currentIndex() + stride, 0), tabs.count() - 1))
        else:
            (window.menus.transport.next if stride > 0 else window.menus.transport.back)()
        self._drop_hint()
        self.dress_soon()

    def _enter(self) -> None:
        window = self._window
        self._before = _Before(theme().zoom, window.windowState(), window.geometry())
        self._sizes = {panes: panes.sizes() for panes in window.findChildren(QSplitter)}
        self._remembered().set_paused(True)
        self._dress()
        window.showFullScreen()
        window.installEventFilter(self)
        _application().focusChanged.connect(self._follow_focus)
        self._follow_focus()
        self.hint = Hint(window)

    def _leave(self, before: _Before) -> None:
        window, self._before = self._window, None
        _application().focusChanged.disconnect(self._follow_focus)
        self._listen_to(None)
        window.removeEventFilter(self)
        self._soon.stop()
        self._drop_hint()
        for workspace in filter(isValid, self._dressed):
            if hasattr(workspace, "set_presenting"):
                workspace.set_presenting(False)
        for fitter in filter(isValid, self._fitters):
            fitter.release()
        for widget in filter(isValid, self._hidden):
            widget.show()
        window.menuBar().setMaximumHeight(ANY_HEIGHT)
        theme().set_zoom(before.zoom)
        self._remembered().set_paused(False)
        window.setWindowState(before.state)
        if before.state == Qt.WindowState.WindowNoState:
            window.setGeometry(before.geometry)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for splitter, sizes in self._sizes.items():
            if isValid(splitter) and all(sizes):
                splitter.setSizes([size * 100 for size in sizes])  # Scaled down in proportion.
        self._revealed, self._zoom = [], 0.0
        self._dressed, self._hidden, self._fitters, self._sizes = [], [], [], {}

    def _remembered(self) -> Remembered:
        remembered = self._window.findChild(Remembered)
        assert remembered is not None
        return remembered

    def _dress(self) -> None:
        window = self._window
        # A menu bar that is hidden loses its shortcuts; one without height keeps them.
        window.menuBar().setMaximumHeight(0)
        self._hide(window.rail)
        for workspace in window.workspaces.values():
            if workspace not in self._dressed:
                self._dress_workspace(workspace)
            for page in getattr(workspace, "pages", {}).values():
                self._hide(page.export_button)
        self._reveal(self._pointed_at())
        zoom = zoom_for(window.screen().size(), lesson=not window.lessons.isHidden())
        if zoom != self._zoom:  # Otherwise the speaker's own zooming stands.
            self._zoom = zoom
            theme().set_zoom(zoom)

    def _pointed_at(self) -> list[QWidget]:
        lessons = self._window.lessons
        if not lessons.active or lessons.course.step.look not in _HIDDEN_PARTS:
            return []
        outline = lessons.stage.outline if lessons.stage else None
        return list(filter(isValid, outline.targets)) if outline else []

    def _reveal(self, targets: list[QWidget]) -> None:
        for holder in list(self._revealed):
            if not any(holder.isAncestorOf(target) for target in targets):
                self._revealed.remove(holder)
                holder.hide()
        for target in targets:
            hidden: QWidget | None = target
            while hidden is not None and not hidden.isHidden():
                hidden = hidden.parentWidget()
            # A page is hidden because the speaker went elsewhere.
            if hidden is None or isinstance(hidden, Page):
                continue
            if not isinstance(hidden.parent(), QStackedWidget):
                self._revealed.append(hidden)
                hidden.show()

    def _dress_workspace(self, workspace: QWidget) -> None:
        self._dressed.append(workspace)
        fitter = Fitter(workspace, getattr(workspace, "offer", None))
        fitter.laid_out.connect(self.dress_soon)
        self._fitters.append(fitter)
        if hasattr(workspace, "set_presenting"):
            workspace.set_presenting(True)
        else:
            for name in _SETTINGS:
                self._hide(getattr(workspace, name, None))

    def _hide(self, widget: object) -> None:
        if isinstance(widget, QWidget) and not widget.isHidden():
            self._hidden.append(widget)
            widget.hide()

    def _follow_focus(self) -> None:
        focus = QApplication.focusWidget()
        inside = focus is not None and self._window.isAncestorOf(focus)
        self._listen_to(focus if inside and focus is not self._window else None)
        self.dress_soon()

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


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
