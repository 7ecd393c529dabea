"""How a lesson file names what the window has."""

from PySide6.QtWidgets import QTabBar, QWidget

from explorer.core.errors import ExplorerError
from explorer.learning.lessons.scene import OWN_TOKENIZERS
from explorer.ui.workspaces.encode.workspace import EncodeWorkspace
from explorer.ui.workspaces.train.workspace import TrainWorkspace

_MADE_HERE = (*OWN_TOKENIZERS, "random")


def key_of(name: str) -> str:
    """The library's key for a tokenizer or a table."""
    return f":{name}" if name in _MADE_HERE else name


def name_of(key: str) -> str:
    return key[1:] if key.startswith(":") and key[1:] in _MADE_HERE else key


def tab_names(tabs: QTabBar) -> list[str]:
    return [_slug(tabs.tabText(index)) for index in range(tabs.count())]


def tab_bars(workspace: QWidget) -> list[QTabBar]:
    """Those of Train or Encode, whose tabs a scene's `view` names."""
    if isinstance(workspace, EncodeWorkspace):
        return [workspace.details.tabs]
    assert isinstance(workspace, TrainWorkspace)
    cards = filter(None, (workspace.pairs, workspace.merges))
    return [tabs for card in cards for tabs in card.findChildren(QTabBar)]


def open_tab(workspace: QWidget, view: str | None) -> None:
    """Every other row of tabs goes back to its first."""
    for tabs in tab_bars(workspace):
        tabs.setCurrentIndex(0)
    if view is None:
        return
    wanted = _slug(view)
    if not _choose(workspace, wanted):
        # Each plot has a tab of its own, which exists once the plots have been opened.
        _choose(workspace, "plots")
        if not _choose(workspace, wanted):
            known = ", ".join(name for tabs in tab_bars(workspace) for name in tab_names(tabs))
            raise ExplorerError(f"There is no view named {view}: use {known}.")
    elif any(
        wanted in tab_names(tabs) and not tabs.isVisibleTo(workspace)
        for tabs in tab_bars(workspace)
    ):
        _choose(workspace, "plots")


def _choose(workspace: QWidget, name: str) -> bool:
    for tabs in tab_bars(workspace):
        if name in tab_names(tabs):
            tabs.setCurrentIndex(tab_names(tabs).index(name))
            return True
    return False


def _slug(title: str) -> str:
    return title.lower().replace(" ", "-")
