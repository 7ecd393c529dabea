"""The menu bar, and with it the keys that work everywhere."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from explorer.core.text.labels import shortened
from explorer.state.shelf import TRAINED
from explorer.ui.files.export_dialog import show_export_dialog
from explorer.ui.shell import help_dialogs
from explorer.ui.theme.theme import SYSTEM, theme
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.keys import shortcuts
from explorer.ui.widgets.stepping import Transport
from explorer.ui.widgets.text import button_text, plain_tooltip

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow
    from explorer.ui.teaching.lessons.panel import LessonPanel

_THEME_TITLES = {
    SYSTEM: "&Follow the system",
    "light": "&Light",
    "dark": "&Dark",
    "contrast": "High &contrast",
}


def add_action(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts(shortcuts(*keys))
    when_used(action, act)
    return action


def _late(window: "MainWindow", method: str) -> Callable[[], object]:
    def act() -> None:
        attrgetter(method)(window)()

    return act


class Menus(QObject):
    """Each action finds the window's session and files when it is used: a lesson has its own."""

    workspace_chosen = Signal(str)

    def __init__(self, window: "MainWindow", workspaces: dict[str, str]) -> None:
        super().__init__(window)
        self._window = window
        self.transport: Transport = window.session.playhead
        """What the Play menu moves, which depends on the workspace on show."""
        bar = window.menuBar()
        self.file, play, self.view = map(bar.addMenu, ("&File", "&Play", "&View"))
        self._add_file_menu(self.file, window)
        self._add_play_menu(play, window)
        self._add_view_menu(self.view, workspaces)
        menu = bar.addMenu("&Help")
        add_action(menu, "&Keys", partial(help_dialogs.show_keys, window), "F1")
        add_action(menu, "&The algorithm", partial(help_dialogs.show_algorithm, window))
        add_action(menu, "&About", partial(help_dialogs.show_about, window))

    def add_quit(self) -> None:
        """Last, after whatever else joins the File menu."""
        self.file.addSeparator()
        add_action(self.file, "&Quit", self._window.close, "Ctrl+Q")

    def _add_file_menu(self, menu: QMenu, window: "MainWindow") -> None:
        def add(text: str, method: str, *keys: str) -> None:
            add_action(menu, text, _late(window, f"files.{method}"), *keys)

        add("&Open corpus…", "choose_corpus", "Ctrl+O")
        add("Open &folder…", "choose_folder")
        add("&Type or paste a corpus…", "typing.edit", "Ctrl+E")
        menu.addSeparator()
        add("Open &project…", "choose_project", "Ctrl+Shift+O")
        self.recent = menu.addMenu("Open &recent")
        self.recent.setToolTipsVisible(True)
        self.recent.aboutToShow.connect(self._list_recent)
        add("&Save project", "saving.save", "Ctrl+S")
        add("Save project &as…", "saving.save_as", "Ctrl+Shift+S")
        menu.addSeparator()
        add("Open to&kenizer…", "tokenizers.choose_file")
        add("Tokenizer from the model &hub…", "tokenizers.choose_from_hub")
        add_action(menu, "&Export tokenizer…", self._export)
        menu.addSeparator()
        add("Open a &lesson or workshop…", "choose_lesson")

    def _export(self) -> None:
        window = self._window
        key = window.session.bench.key if window.desk.current == "encode" else TRAINED
        show_export_dialog(window.session, window, key)

    def _list_recent(self) -> None:
        self.recent.clear()
        preferences = self._window.preferences
        paths = preferences.recent_files()
        for path in paths:
            title = button_text(f"{shortened(path.name, 50)}  ({shortened(path.parent.name, 30)})")
            action = add_action(self.recent, title, partial(self._window.files.open_paths, [path]))
            action.setToolTip(plain_tooltip(str(path)))
        self.recent.addSeparator()
        clear = add_action(self.recent, "&Clear the list", lambda: preferences.update(recent=[]))
        clear.setEnabled(bool(paths))

    def _add_play_menu(self, menu: QMenu, window: "MainWindow") -> None:
        def add_move(text: str, name: str, key: str) -> None:
            move = methodcaller(name)
            add_action(menu, text, lambda: move(self.transport), key)

        def turned() -> "Transport | LessonPanel":
            return window.lessons if window.lessons.active else self.transport

        add_action(menu, "&Next", lambda: turned().next(), "PgDown")
        add_action(menu, "&Back", lambda: turned().back(), "PgUp")
        add_move("&Play or pause", "toggle", "F5")
        menu.addSeparator()
        add_move("Next &step", "next_merge", "Ctrl+PgDown")
        add_move("Pre&vious step", "previous_merge", "Ctrl+PgUp")
        add_move("&First", "to_first", "Alt+Home")
        add_move("&Last", "to_last", "Alt+End")
        menu.addSeparator()
        add_action(menu, "F&aster", _late(window, "session.playhead.faster"), "Ctrl+]")
        add_action(menu, "Sl&ower", _late(window, "session.playhead.slower"), "Ctrl+[")
        menu.addSeparator()
        add_action(menu, "Stop &training", _late(window, "session.training.stop"), "Ctrl+.")

    def _add_view_menu(self, menu: QMenu, workspaces: dict[str, str]) -> None:
        for number, (name, title) in enumerate(workspaces.items(), 1):
            add_action(menu, title, partial(self.workspace_chosen.emit, name), f"Ctrl+{number}")
        add_action(menu, "Le&ssons", self._window.lessons.toggle, "Ctrl+L")
        menu.addSeparator()
        group = QActionGroup(self)
        self._themes = {
            name: group.addAction(add_action(menu, title, partial(theme().set_name, name)))
            for name, title in _THEME_TITLES.items()
        }
        self._calm = add_action(
            menu, "&Reduce motion", lambda: theme().set_reduced_motion(not theme().reduced_motion)
        )
        for action in (*self._themes.values(), self._calm):
            action.setCheckable(True)
        menu.addSeparator()
        add_action(menu, "Zoom &in", theme().zoom_in, "Ctrl++", "Ctrl+=")
        add_action(menu, "Zoom &out", theme().zoom_out, "Ctrl+-")
        add_action(menu, "&Actual size", partial(theme().set_zoom, 1.0), "Ctrl+0")
        self._show_theme()
        theme().changed.connect(self._show_theme)

    def _show_theme(self) -> None:
        self._themes[theme().choice].setChecked(True)
        self._calm.setChecked(theme().reduced_motion)
