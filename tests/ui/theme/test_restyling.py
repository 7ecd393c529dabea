"""Restyling goes through every widget, so none may be deleted under it."""

import gc

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from tests.support import hands


def test_a_deleted_plot_leaves_no_widget_to_the_collector(window):
    def menus():
        return sum(isinstance(one, QMenu) for one in QApplication.allWidgets())

    gc.collect()
    before, plot = menus(), ThemedPlot(window)
    assert menus() > before
    plot.deleteLater()
    hands.turn()
    hands.turn()
    assert menus() == before


def test_the_collector_rests_while_the_look_changes(window):
    collecting = []

    class Witness(QWidget):
        def changeEvent(self, event):
            if event.type() == QEvent.Type.StyleChange:
                collecting.append(gc.isenabled())

    Witness(window).show()
    collecting.clear()
    theme().set_name("dark")
    assert (set(collecting), gc.isenabled()) == ({False}, True)
