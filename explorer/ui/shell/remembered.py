"""The theme and the window's layout, kept from one launch to the next."""

import math

from PySide6.QtCore import QByteArray, QObject
from PySide6.QtWidgets import QWidget

from explorer.storage.user.preferences import Preferences
from explorer.ui.theme.theme import SYSTEM, THEME_NAMES, theme
from explorer.ui.widgets.panels.panes import Panes


class Remembered(QObject):
    """Writes only what the user changed in this window, so that another's choices stay."""

    def __init__(self, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._preferences, self._window = preferences, window
        self._moved: dict[str, list[int]] = {}
        if (name := preferences.get("theme", "")) in (*THEME_NAMES, SYSTEM):
            theme().set_name(name)
        if math.isfinite(zoom := preferences.get("zoom", theme().zoom)):
            theme().set_zoom(zoom)
        theme().set_reduced_motion(preferences.get("reduced_motion", theme().reduced_motion))
        self._look = _look()
        self._closed = self._paused = False
        theme().changed.connect(self._save_look)

    def restore_geometry(self) -> None:
        """Qt moves a window back onto a screen that is still there."""
        stored = self._preferences.get("geometry", "").encode("ascii", "ignore")
        self._window.restoreGeometry(QByteArray.fromBase64(stored))

    def restore_panes(self, workspace: QWidget) -> None:
        stored = self._stored_panes()
        for panes in workspace.findChildren(Panes):
            sizes = stored.get(panes.objectName())
            if (
                isinstance(sizes, list)
                and len(sizes) == panes.count()
                and all(isinstance(size, int) and size > 0 for size in sizes)
            ):
                panes.choose(sizes)
            panes.splitterMoved.connect(self._note_move)

    def set_paused(self, paused: bool) -> None:
        """While paused, changes of look are not saved. Those that still hold afterwards are."""
        self._paused = paused
        self._save_look()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            geometry = bytes(self._window.saveGeometry().toBase64().data()).decode()
            self._preferences.update(geometry=geometry, panes=self._stored_panes() | self._moved)

    def _stored_panes(self) -> dict[str, object]:
        return self._preferences.get("panes", {})

    def _note_move(self) -> None:
        panes = self.sender()
        assert isinstance(panes, Panes)
        self._moved[panes.objectName()] = panes.sizes()

    def _save_look(self) -> None:
        if self._paused:
            return
        before, self._look = self._look, _look()
        if not self._closed:
            self._preferences.update(**dict(self._look.items() - before.items()))


def _look() -> dict[str, object]:
    return {"theme": theme().choice, "zoom": theme().zoom, "reduced_motion": theme().reduced_motion}
