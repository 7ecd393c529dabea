"""The drop-down of tokenizers."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from explorer.core.text.labels import shortened
from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, TRAINED, WORDS
from explorer.storage.catalog.entries import CATALOG, is_intact, megabytes
from explorer.ui.files.tokenizers.opener import TokenizerOpener
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.text import plain_tooltip

_WIDTH, _LEAST_WIDTH, _LIST_MARGIN = 230, 130, 48
_DESCRIPTIONS = {
    TRAINED: "The tokenizer that the Train workspace is learning.",
    CHARACTERS: "One piece for each character of the corpus.",
    WORDS: "One piece for each word of the corpus.",
}
_STEPPING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


class TokenizerPicker(QComboBox):
    """Chooses the window's tokenizer. If not `bound`, it only emits `chosen`, and whoever hears
    that asks the library for the tokenizer.
    """

    chosen = Signal(str)
    """The user picked this key, which the library can give with no download."""

    def __init__(self, session: Session, *, bound: bool = True, key: str = TRAINED) -> None:
        super().__init__()
        self._shelf, self._chosen_text, self._bound = session.shelf, session.chosen_text, bound
        self._key = key
        self.opener = TokenizerOpener(session.shelf, self)
        self._commands = {
            "Open a file…": self.opener.choose_file,
            "Open a model's folder…": self.opener.choose_folder,
            "From the model hub…": self.opener.choose_from_hub,
        }
        self.setAccessibleName("Tokenizer")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(24)
        self.activated.connect(self._on_activated)
        self.opener.opened.connect(self.pick)
        self._shelf.listing_changed.connect(self._refresh)
        self._shelf.failed.connect(self._give_up)
        self._chosen_text.switched.connect(self._refresh)
        theme().changed.connect(self.updateGeometry)
        self._refresh()

    @property
    def key(self) -> str:
        return self._chosen_text.wanted if self._bound else self._key

    def set_key(self, key: str) -> None:
        """Switch to a tokenizer without emitting `chosen`."""
        self._key = key
        if self._bound:
            self._chosen_text.choose(key)
        self._refresh()

    def pick(self, key: str) -> None:
        """As when the user picks it: what is not on this computer is offered for download."""
        if key in CATALOG and self._shelf.tokenizer(key) is None and not is_intact(key):
            self._refresh()
            self.opener.offer([CATALOG[key]])
        else:
            self.set_key(key)
            self.chosen.emit(key)

    def showPopup(self) -> None:
        self._refresh()  # `fetch` may have run in the meantime.
        widest = max(self.fontMetrics().horizontalAdvance(self.itemText(row)) for row in self._rows)
        self.view().setMinimumWidth(widest + theme().px(_LIST_MARGIN))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Stepping through the closed list would load, or offer, every tokenizer on the way."""
        if event.key() in _STEPPING_KEYS:
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(_WIDTH), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(_LEAST_WIDTH), super().minimumSizeHint().height())

    @property
    def _rows(self) -> range:
        return range(self.count())

    def _on_activated(self, row: int) -> None:
        if (key := self.itemData(row)) is not None:
            self.pick(key)
        elif command := self._commands.get(self.itemText(row)):
            self._refresh()
            command()

    def _give_up(self) -> None:
        """After a failed load, go back to the tokenizer that is still on show."""
        wanted = self._chosen_text.wanted
        if self._bound and wanted != self._chosen_text.key and not self._shelf.loading(wanted):
            self.set_key(self._chosen_text.key)

    def _refresh(self) -> None:
        self.clear()
        for group in filter(None, self._shelf.listing()):
            for key in group:
                self.addItem(self._title(key), key)
                about = CATALOG[key].description if key in CATALOG else _DESCRIPTIONS.get(key, key)
                self.setItemData(
                    self.count() - 1, plain_tooltip(about), Qt.ItemDataRole.ToolTipRole
                )
            self.insertSeparator(self.count())
        self.addItems(list(self._commands))
        self.setCurrentIndex(self.findData(self.key))

    def _title(self, key: str) -> str:
        title = shortened(self._shelf.title(key), 48)
        if self._shelf.loading(key):
            return f"{title} – loading…"
        if key in CATALOG and not self._shelf.available(key):
            return f"{title} – download, {megabytes(CATALOG[key].size)}"
        return title
