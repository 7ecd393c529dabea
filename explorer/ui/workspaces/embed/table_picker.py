"""The drop-down of embedding tables."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFileDialog

from explorer.core.text.labels import plural, shortened
from explorer.state.embedding import POSITION_NAMES, RANDOM, TABLE_NAMES, Embeddings
from explorer.state.session import Session
from explorer.storage.catalog.entries import TABLES, megabytes
from explorer.ui.files.tokenizers.download_dialog import DownloadDialog
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.dialogs import file_dialog
from explorer.ui.widgets.text import plain_tooltip

_WIDTH, _LEAST_WIDTH, _LIST_MARGIN = 250, 130, 48
_OPEN = "Open a model's folder…"
_ABOUT_RANDOM = "Random numbers, as before training, for the tokenizer of the Encode workspace."


class TablePicker(QComboBox):
    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__()
        self._shelf, self._embeddings = session.shelf, embeddings
        self.setAccessibleName("Embedding table")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(self._on_activated)
        embeddings.changed.connect(self._refresh)
        embeddings.loading_changed.connect(self._refresh)
        theme().changed.connect(self.updateGeometry)
        self._refresh()

    def pick(self, key: str) -> None:
        """As when the user picks it: what is not on this computer is offered for download."""
        if not self._needs_download(key):
            self._embeddings.choose(key)
            return
        self._refresh()
        dialog = DownloadDialog(self._shelf, [TABLES[key]], self)
        dialog.installed.connect(self._embeddings.use_installed)
        dialog.open()

    def showPopup(self) -> None:
        self._shelf.listing_changed.emit()  # `fetch` may have run in the meantime.
        texts = map(self.itemText, range(self.count()))
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        self.view().setMinimumWidth(widest + theme().px(_LIST_MARGIN))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Stepping through the closed list would load, or offer, every table on the way."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(_WIDTH), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(_LEAST_WIDTH), super().minimumSizeHint().height())

    def _on_activated(self, row: int) -> None:
        if (key := self.itemData(row)) is not None:
            self.pick(key)
            return
        self._refresh()
        dialog = file_dialog(self.window(), _OPEN.rstrip("…"), "", None, self._open)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def _open(self, paths: list[Path]) -> None:
        self._embeddings.choose(str(paths[0].absolute()))

    def _needs_download(self, key: str) -> bool:
        return key in self._embeddings.damaged or (key in TABLES and not self._shelf.available(key))

    def _refresh(self) -> None:
        embeddings = self._embeddings
        mending = embeddings.damaged.intersection(POSITION_NAMES)
        self.clear()
        keys = (*TABLE_NAMES, RANDOM, *embeddings.folders, embeddings.key, *mending)
        for row, key in enumerate(dict.fromkeys(keys)):
            self.addItem(self._title(key), key)
            self.setItemData(row, plain_tooltip(_about(key)), Qt.ItemDataRole.ToolTipRole)
        self.insertSeparator(self.count())
        self.addItem(_OPEN)
        self.setCurrentIndex(self.findData(embeddings.key))
        facts = [_about(embeddings.key)]
        if table := embeddings.loaded:
            facts += table.notes
            if table.spare_rows:
                facts.append(f"Its file has {plural(table.spare_rows, 'row')} past the last id.")
        self.setToolTip(plain_tooltip(" ".join(facts)))

    def _title(self, key: str) -> str:
        if key == RANDOM:
            return "Random table (untrained)"
        title = TABLES[key].title if key in TABLES else shortened(Path(key).name, 48)
        if self._needs_download(key):
            return f"{title} – download, {megabytes(TABLES[key].size)}"
        loading = key == self._embeddings.key and self._embeddings.loading
        return f"{title} – loading…" if loading else title


def _about(key: str) -> str:
    if key in TABLES:
        return TABLES[key].description
    return _ABOUT_RANDOM if key == RANDOM else f"The model in {key}."
