"""Messages that need no answer. None of them moves the page by leaving of its own accord."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenuBar

from explorer.ui.theme.theme import GAP, theme
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import PlainLabel, make_button

_NOTE_MS = 10_000


class Banner(Card):
    """A note is shown for a while beside the menus. A problem, or a note that has no room there,
    stands above the page until it is dismissed or replaced."""

    def __init__(self, menus: QMenuBar) -> None:
        super().__init__()
        self._menus, self._is_note = menus, False
        self.label = PlainLabel(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.passing = PlainLabel("", "strong", menus)
        self.passing.setObjectName("passing")
        self.dismiss_button = make_button("Dismiss", "link")
        self.dismiss_button.clicked.connect(self.dismiss)
        self.body.addLayout(row((self.label, 1), self.dismiss_button))
        self._timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._timer.timeout.connect(self.end_passing)
        theme().changed.connect(self.end_passing)
        self.dismiss()

    def text(self) -> str:
        return self.label.text() or self.passing.text()

    def show_problem(self, message: str) -> None:
        self._stand(message, is_note=False)

    def show_note(self, message: str) -> None:
        menus, gap = self._menus, theme().px(GAP)
        self.passing.setText(message)
        self.passing.ensurePolished()
        width = self.passing.sizeHint().width()
        taken = max((menus.actionGeometry(one).right() for one in menus.actions()), default=0)
        in_window = menus.isVisible() and menus.height() > 0 and not menus.isNativeMenuBar()
        if not in_window or taken + width + 2 * gap > menus.width():
            self._stand(message, is_note=True)
            return
        self.label.clear()
        self.hide()
        left = max((menus.width() - width) // 2, taken + gap)
        self.passing.setGeometry(left, 1, width, menus.height() - 2)
        self.passing.show()
        self._timer.start()

    def dismiss(self) -> None:
        self.end_passing()
        self.label.clear()
        self.hide()

    def dismiss_note(self) -> None:
        if self._is_note:
            self.dismiss()
        self.end_passing()

    def end_passing(self) -> None:
        self._timer.stop()
        self.passing.clear()
        self.passing.hide()

    def _stand(self, message: str, *, is_note: bool) -> None:
        self.end_passing()
        self._is_note = is_note
        self.label.set_role("body" if is_note else "error")
        self.label.setText(message)
        self.show()
