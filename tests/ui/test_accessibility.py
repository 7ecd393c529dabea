"""Every view can be reached by keyboard, and says what it is and what it shows."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractItemView, QApplication, QPlainTextEdit, QTabBar, QWidget

from explorer.ui.shell.workspaces import WORKSPACES
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.text import PlainLabel
from tests.support.window import settle

MOST_TAB_STOPS = 200


def views_of(qtbot, workspace):
    """Show each tab in turn, and the tabs inside it."""
    seen = set()

    def visit():
        yield
        for tabs in workspace.findChildren(QTabBar):
            if tabs.isVisible() and tabs not in seen:
                seen.add(tabs)
                for index in range(tabs.count()):
                    tabs.setCurrentIndex(index)
                    settle(qtbot)
                    yield from visit()

    settle(qtbot)
    return visit()


def shown(workspace):
    return [w for w in workspace.findChildren(QWidget) if w.isVisible() and w.isEnabled()]


def takes_tab(widget):
    return widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not widget.focusProxy()


def name_of(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    return widget.accessibleName() or interface.text(QAccessible.Text.Name)


def is_picture(widget):
    """Text boxes, labels and tables tell a screen reader their contents by themselves."""
    own_paint = any("paintEvent" in vars(kind) for kind in type(widget).__mro__ if is_ours(kind))
    standard = isinstance(widget, PlainLabel | QPlainTextEdit | QAbstractItemView)
    return (own_paint or isinstance(widget, ThemedPlot)) and not standard


def has_text_equivalent(widget):
    """Its own, or that of the view which it is a part of."""
    while widget is not None and not widget.accessibleDescription():
        widget = widget.parentWidget()
    return widget is not None and bool(widget.accessibleName())


def is_ours(kind):
    return kind.__module__.startswith("explorer.")


def tab_stops(qtbot, workspace):
    workspace.setFocus()
    stops = []
    while len(stops) < MOST_TAB_STOPS and stops.count(QApplication.focusWidget()) < 2:
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        stops.append(QApplication.focusWidget())
    return stops


def described(widget):
    return f"{type(widget).__module__}.{type(widget).__name__} in {type(widget.parent()).__name__}"


@pytest.mark.parametrize("name", WORKSPACES)
def test_names_text_equivalents_and_tab_order(qtbot, window, name):
    window.session.playhead.seek(4)
    window.show_workspace(name)
    workspace, faults = window.workspaces[name], set()
    for _ in views_of(qtbot, workspace):
        stops = tab_stops(qtbot, workspace)
        for widget in shown(workspace):
            if takes_tab(widget) and widget not in stops:
                faults.add(f"Tab does not reach {described(widget)}")
            if takes_tab(widget) and not name_of(widget):
                faults.add(f"no name: {described(widget)}")
            if is_picture(widget) and not has_text_equivalent(widget):
                faults.add(f"no text equivalent: {described(widget)}")
    assert not faults, "\n".join(sorted(faults))
