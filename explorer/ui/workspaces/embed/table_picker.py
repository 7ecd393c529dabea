"""The drop-down of embedding tables."""

from pathlib import Path

from explorer.core.text.labels import plural, shortened
from explorer.state.embedding import POSITION_NAMES, RANDOM, TABLE_NAMES, Embeddings
from explorer.state.session import Session
from explorer.storage.catalog.entries import TABLES, megabytes
from explorer.ui.files.tokenizers.download_dialog import DownloadDialog
from explorer.ui.widgets.controls.picker import Picker
from explorer.ui.widgets.dialogs import FileMode, choose_to_open
from explorer.ui.widgets.text import plain_tooltip

_OPEN = "Open a model's folder…"
_ABOUT_RANDOM = "Random numbers, as before training, for the tokenizer of the Encode workspace."


class TablePicker(Picker):
    def __init__(self, session: Session, embeddings: Embeddings) -> None:
        super().__init__("Embedding table", 250)
        self._shelf, self._embeddings = session.shelf, embeddings
        self._commands = {_OPEN: self._choose_folder}
        embeddings.changed.connect(self._refresh)
        embeddings.loading_changed.connect(self._refresh)
        self._refresh()

    def pick(self, key: str) -> None:
        if not self._needs_download(key):
            self._embeddings.choose(key)
            return
        self._refresh()
        dialog = DownloadDialog(self._shelf, [TABLES[key]], self)
        dialog.installed.connect(self._embeddings.use_installed)
        dialog.open()

    def showPopup(self) -> None:
        self._shelf.listing_changed.emit()  # `fetch` may have run in the meantime.
        super().showPopup()

    def _choose_folder(self) -> None:
        choose_to_open(self.window(), _OPEN.rstrip("…"), "", FileMode.Directory, self._open)

    def _open(self, paths: list[Path]) -> None:
        self._embeddings.choose(str(paths[0].absolute()))

    def _needs_download(self, key: str) -> bool:
        return key in self._embeddings.damaged or (key in TABLES and not self._shelf.available(key))

    def _refresh(self) -> None:
        embeddings = self._embeddings
        mending = embeddings.damaged.intersection(POSITION_NAMES)
        keys = (*TABLE_NAMES, RANDOM, *embeddings.folders, embeddings.key, *mending)
        self._list([dict.fromkeys(keys)], embeddings.key)
        facts = [self._about(embeddings.key)]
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

    def _about(self, key: str) -> str:
        if key in TABLES:
            return TABLES[key].description
        return _ABOUT_RANDOM if key == RANDOM else f"The model in {key}."
