"""Every workspace keeps the protocol."""

import pytest
from PySide6.QtWidgets import QTabBar

from explorer.ui.shell.workspaces import WORKSPACES
from tests.support.lessons import arrive, lesson_of
from tests.support.released import VIEWS
from tests.support.window import settle


@pytest.mark.parametrize(("name", "algorithm"), VIEWS)
def test_released_names_open_their_views_whatever_the_tabs_say(qtbot, window, name, algorithm):
    window.lessons.start(
        lesson_of(f'scene = {{ workspace = "{name}", algorithm = "{algorithm}" }}')
    )
    arrive(qtbot, window)
    workspace, seen = window.workspace, []
    for view in VIEWS[name, algorithm].split(", "):
        for tabs in workspace.findChildren(QTabBar):
            for index in range(tabs.count()):
                tabs.setTabText(index, "Renamed")
        workspace.show_view(view)
        seen.append([tabs.current for tabs in workspace.findChildren(QTabBar) if tabs.isVisible()])
        assert view.lower().replace(" ", "-").replace("score", "count") in seen[-1]


@pytest.mark.parametrize("name", WORKSPACES)
def test_any_one_part_can_be_shown_and_all_come_back(qtbot, window, name):
    workspace = window.show_workspace(name)
    settle(qtbot)

    def on_show():
        parts = workspace.parts().items()
        return {part for part, widgets in parts if any(one.isVisible() for one in widgets)}

    everything = on_show()
    for part in everything:
        workspace.show_only({part})
        assert part in on_show()
        assert on_show() < everything
    workspace.show_only(None)
    assert on_show() == everything
