"""Choosing which tokenizers to compare."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.text.labels import shortened
from explorer.state.compare.comparison import Comparison
from explorer.state.shelf import Shelf
from explorer.storage.catalog.entries import CATALOG
from explorer.ui.files.tokenizers.download_dialog import DownloadDialog
from explorer.ui.widgets.actions import when_used
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import button_text, make_button


class TokenizerMenu(QWidget):
    def __init__(self, shelf: Shelf, comparison: Comparison) -> None:
        super().__init__()
        self._shelf, self._comparison = shelf, comparison
        self.button = make_button("Choose tokenizers", "menu", "Choose the tokenizers to compare")
        self.menu = QMenu(self)
        self.button.setMenu(self.menu)
        self.setLayout(row(self.button))
        self.menu.aboutToShow.connect(self._list)

    def _list(self) -> None:
        self.menu.clear()
        chosen = self._comparison.keys()
        for group in self._shelf.listing():
            self.menu.addSeparator()
            for key in group:
                here = self._shelf.available(key)
                title = shortened(self._shelf.title(key), 50) + ("" if here else "  (download…)")
                action = self.menu.addAction(button_text(title))
                action.setCheckable(True)
                action.setChecked(here and key in chosen)
                when_used(action, partial(self._set_chosen, key, chosen=not action.isChecked()))

    def _set_chosen(self, key: str, *, chosen: bool) -> None:
        others = [other for other in self._comparison.keys() if other != key]  # noqa: SIM118
        self._comparison.choose([*others, key] if chosen else others)
        if chosen and key in CATALOG and not self._shelf.available(key):
            DownloadDialog(self._shelf, [CATALOG[key]], self).open()
