from PySide6.QtWidgets import QLabel, QLineEdit

from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.pages.control_row import FoldingTabs
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.panels.tabs import Tab, Tabs


class Sample(Page):
    def __init__(self, session):
        super().__init__(session, "Sample")
        tabs = Tabs({name: Tab(f"A long title for {name}") for name in "abc"})
        self.mode = self.add_control("mode", "", tabs)
        self.word = self.add_control("word", "Word", QLineEdit())
        self.upper, self.lower = QLabel("upper"), QLabel("lower")
        parts = self.add_part("upper", self.upper), self.add_part("lower", self.lower)
        self.set_picture(column(*parts))

    def refresh(self):
        self.say("A finding.")


def test_a_page_wraps_folds_and_shows_only_what_is_named(qtbot, window):
    page = Sample(window.session)
    qtbot.addWidget(page)
    page.resize(1000, 400)
    page.show()
    one_line = page.controls.height()
    page.resize(360, 400)
    qtbot.waitUntil(lambda: page.controls.height() > one_line)
    folded = page.findChild(FoldingTabs).folded
    qtbot.keyClicks(folded, "A")
    assert (page.mode.isVisible(), page.mode.current) == (False, "b")

    watched = page.finding, folded, page.word, page.upper, page.lower, page.export_button
    page.show_only(["word", "lower"])
    assert [one for one in watched if one.isVisible()] == [page.word, page.lower]
    page.word.hide()
    page.show_only(None)
    assert [one for one in watched if not one.isVisible()] == [page.word]
