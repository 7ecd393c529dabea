"""Choosing the parts of a workspace that a scene shows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from explorer.learning.lessons.staging import QUESTION
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import PlainLabel, make_button

_OF_A_TEXT = {"text": "Text", "tokens": "Tokens", "ids": "Ids", "ruler": "Ruler"}
_OF_A_PAGE = {
    "finding": "Finding",
    "picture": "Picture",
    "controls": "Controls",
    "views": "Tabs",
    "settings": "Settings",
}
PART_TITLES = {
    "train": {
        "narration": "Narration",
        "corpus": "Corpus",
        "pairs": "Pairs",
        "merges": "Merges",
        "transport": "Playback",
        **_OF_A_TEXT,
        "inspector": "Why",
        "settings": "Settings",
    },
    "encode": {
        **_OF_A_TEXT,
        "details": "Open view",
        "views": "Tabs",
        "why": "Why",
        "transport": "Playback",
        "settings": "Settings",
    },
    "compare": _OF_A_PAGE,
    "embed": _OF_A_PAGE,
}


class PartPicker(QWidget):
    changed = Signal()

    def __init__(self, name: str, without_any: str) -> None:
        """`without_any` says what choosing no part means."""
        super().__init__()
        self.parts: tuple[str, ...] = ()
        self._without_any = without_any
        self._titles: dict[str, str] = {}
        self.label = PlainLabel(without_any, wrap=True)
        self.button = make_button("Choose", "menu")
        self.button.setAutoDefault(False)
        self.button.setAccessibleName(name)
        self.menu = QMenu(self.button)
        self.button.setMenu(self.menu)
        self.setLayout(row((self.label, 1), self.button))

    def offer(self, workspace: str, parts: tuple[str, ...], *, question: bool = False) -> None:
        """A part that only a text editor can name, such as one control, is kept."""
        titles = PART_TITLES[workspace] | ({QUESTION: "Question, large"} if question else {})
        self.parts = tuple(part for part in parts if question or part != QUESTION)
        self._titles = titles | {part: part for part in self.parts if part not in titles}
        self.menu.clear()
        for part, title in self._titles.items():
            action = self.menu.addAction(title)
            action.setCheckable(True)
            action.setChecked(part in self.parts)
            when_used(action, partial(self._toggle, part))
        self._describe()

    def _toggle(self, part: str) -> None:
        chosen = set(self.parts) ^ {part}
        self.parts = tuple(one for one in self._titles if one in chosen)
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        self.label.setText(", ".join(self._titles[one] for one in self.parts) or self._without_any)
