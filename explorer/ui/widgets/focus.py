"""Following the keyboard focus, and the order in which Tab moves it."""

from itertools import pairwise

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QApplication, QWidget


def focus_changed() -> SignalInstance:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app.focusChanged


def tab_stops(*parents: QWidget) -> list[QWidget]:
    return [
        widget
        for parent in parents
        for widget in parent.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and widget.window() is parent.window()
    ]


def set_tab_order(*stops: QWidget) -> None:
    """New widgets would join the end of the tab order."""
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
