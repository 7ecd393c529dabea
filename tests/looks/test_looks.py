"""Every view and lesson step is laid out at each size, and nothing in it may be untidy."""

import pytest
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import reading_area, row
from explorer.ui.widgets.text import ElidedLabel, PlainLabel, make_button
from tests.looks.faults import faults_of, out_of_view, sideways_scrolling
from tests.looks.tour import SIZES, faults_here, tours
from tests.support.hands import turn
from tests.support.lessons import arrive

_TURNS = 5


@pytest.fixture
def settle(qtbot, catalog, embedding_tables, window):
    def wait():
        arrive(qtbot, window)
        for _ in range(_TURNS):  # Layouts settle a level at a time.
            turn()

    return wait


@pytest.mark.parametrize("name", tours())
def test_nothing_is_cut_short_overlapped_or_out_of_view(settle, window, name):
    (tour, subject), sizes, faults = tours()[name], sorted(SIZES), []
    window.setFixedSize(*sizes[0])
    for stop in tour(window, settle, subject):
        for size in sizes:
            window.setFixedSize(*size)
            settle()
            faults += (f"{stop} at {size}: {fault}" for fault in faults_here(window))
        sizes.reverse()
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", tours())
def test_nothing_scrolls_sideways_at_150_percent(settle, window, name):
    (tour, subject), faults = tours()[name], []
    theme().set_zoom(1.5)
    window.setFixedSize(*min(SIZES))
    for stop in tour(window, settle, subject):
        faults += (f"{stop}: {fault}" for fault in sideways_scrolling(window))
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_seen(qtbot, window):
    mess = QWidget(window)
    mess.setGeometry(0, 0, 300, 300)
    tall = PlainLabel("many words " * 99, wrap=True)
    area = reading_area("Notes", row(tall, PlainLabel("wide " * 40)))
    short, one, other = ElidedLabel("A long label"), *(make_button(n, "primary") for n in "AB")
    for widget, box in {
        area: (0, 100, 200, 100),
        short: (0, 0, 30, 20),
        one: (100, 0, 80, 40),
        other: (150, 10, 200, 40),
    }.items():
        widget.setParent(mess)
        widget.setGeometry(*box)
    mess.show()
    turn()
    seen = "\n".join([*faults_of(window), *out_of_view([area])])
    for fault in (
        "cut short: ElidedLabel 'A long label'",
        "cut short: painted 'A long label'",
        "overlap: QPushButton 'A' and QPushButton 'B'",
        "clipped: QPushButton 'B'",
        "more than one primary button",
        "scrolls sideways: QScrollArea 'Notes'",
        "out of view: QScrollArea 'Notes' scrolls",
    ):
        assert fault in seen
