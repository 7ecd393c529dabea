"""The line above the first screen: what a token is, and the way into lesson 1."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from explorer.core.text.sentences import piece
from explorer.storage.user.preferences import Preferences
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import make_button
from explorer.ui.widgets.tiles.sentence import SentenceLabel

_DONE = "welcomed"
_ORIENTATION = (
    "A language model reads text in pieces called tokens. "
    f"It may read “lowest” as {piece('low')} and {piece('est')}."
)


class Welcome(QFrame):
    """It is on show while it is `wanted` and the window has a place for it."""

    lesson_requested = Signal()

    def __init__(self, preferences: Preferences, *, wanted: bool) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self._preferences, self._has_place = preferences, False
        self.wanted = wanted and not preferences.get(_DONE, False)
        self.label = SentenceLabel(_ORIENTATION)
        self.label.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.start_button = make_button("New to this? Start lesson 1", "link")
        self.dismiss_button = make_button("Dismiss", "link", "The lessons stay in the rail")
        self.setLayout(row((self.label, 1), self.start_button, self.dismiss_button, gap=18))
        self.start_button.clicked.connect(self.lesson_requested)
        self.dismiss_button.clicked.connect(self.retire)
        self.hide()

    def set_wanted(self, wanted: bool) -> None:
        """For this window alone."""
        self.wanted = wanted
        self.set_place(self._has_place)

    def set_place(self, has_place: bool) -> None:
        self._has_place = has_place
        self.setVisible(self.wanted and has_place)

    def retire(self) -> None:
        """For good."""
        if self.wanted:
            self._preferences.update(**{_DONE: True})
            self.set_wanted(False)
