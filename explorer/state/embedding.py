"""The table that the Embed workspace's views share."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from explorer.analysis.embed.tables import EmbeddingTable, Vectors, random_table
from explorer.core.tokenizer import Tokenizer
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.state.shelf import ENGLISH, TRAINED
from explorer.storage.catalog.entries import GPT2_POSITIONS, TOKEN_TABLES, installed_folder
from explorer.storage.catalog.tables import load_positions, load_table
from explorer.storage.corpus.presets import load_preset

RANDOM = ":random"
TABLE_NAMES = TOKEN_TABLES
"""The catalogue's trained token tables, for a `DownloadOffer`."""
POSITION_NAMES = (GPT2_POSITIONS,)
"""What `learned_positions` needs, for a `DownloadOffer`."""


class Embeddings(QObject):
    """A key is `RANDOM`, a catalogue name or the path of a model's folder.

    Nothing is read until `table` or `learned_positions` is asked for, and then in the background.
    """

    changed = Signal()
    """`key`, `table` or `learned_positions` changed."""
    loading_changed = Signal()

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent or session)
        self._session, self._shelf, self._chosen_text = session, session.shelf, session.chosen_text
        self.chosen: str | None = None
        """None until the user chooses: a trained table if there is one."""
        self.folders: list[str] = []
        """The keys of the folders that have been opened."""
        self.damaged: set[str] = set()
        """Catalogue names that failed to load. They are not tried again until chosen."""
        self._classic = load_preset("classic").corpus.passages
        self._loaded: tuple[str, EmbeddingTable] | None = None
        self._random: EmbeddingTable | None = None
        self._twin: tuple[EmbeddingTable, EmbeddingTable] | None = None
        self._positions: Vectors | None = None
        self._fallback: str | None = None
        self._stale = False
        self._installed = self._find_installed()
        self._job, self._positions_job = Job(self), Job(self)
        self._job.failed.connect(self._give_up)
        self._job.busy_changed.connect(self.loading_changed)
        self._positions_job.failed.connect(self._give_up_positions)
        self._shelf.listing_changed.connect(self._on_listing_changed)
        text = self._chosen_text
        for signal in (self._shelf.changed, text.asked, text.switched, text.moved):
            signal.connect(self._follow_tokenizer)
        session.closed.connect(self._job.cancel)
        session.closed.connect(self._positions_job.cancel)

    @property
    def key(self) -> str:
        usable = (name for name in TABLE_NAMES if name in self._installed - self.damaged)
        return self.chosen or next(usable, RANDOM)

    def choose(self, key: str | None) -> None:
        """A folder is read anew each time, since it may have changed."""
        if not self._job.busy:
            self._fallback = self.chosen
        self.chosen = key
        self._job.cancel()
        self.damaged.discard(self.key)
        self._installed = self._find_installed()
        self._stale = self.key not in (RANDOM, *TABLE_NAMES)
        self._find_table()
        self.changed.emit()

    def use_installed(self, name: str) -> None:
        """After this catalogue entry has been downloaded."""
        self.damaged.discard(name)
        self.choose(name if name in TABLE_NAMES else self.chosen)

    @property
    def table(self) -> EmbeddingTable | None:
        """None while it loads; `changed` follows."""
        return self._find_table()

    @property
    def loaded(self) -> EmbeddingTable | None:
        """The chosen trained table if it is here. Unlike `table`, this starts nothing."""
        if self._loaded is None or self._loaded[0] != self.key or self._stale:
            return None
        return self._loaded[1]

    @property
    def loading(self) -> bool:
        return self._job.busy

    def untrained_twin(self) -> EmbeddingTable:
        """The same tokenizer and shape, before training. Ask only while there is a `table`."""
        table = self.table
        assert table is not None
        if not table.trained:
            return table
        if self._twin is None or self._twin[0] is not table:
            self._twin = table, random_table(table.tokenizer, table.width)
        return self._twin[1]

    def learned_positions(self) -> Vectors | None:
        """GPT-2's table, whichever token table is chosen. None while it is missing or loading."""
        usable = GPT2_POSITIONS in self._installed - self.damaged
        if self._positions is None and usable and not self._positions_job.busy:
            self._positions_job.run(load_positions, self._receive_positions)
        return self._positions

    def _find_table(self) -> EmbeddingTable | None:
        key = self.key
        if key == RANDOM:
            if self._random is None and (tokenizer := self._current_tokenizer()):
                self._random = random_table(tokenizer)
            return self._random
        if self.loaded is None and not self._job.busy:
            source = key if key in TABLE_NAMES else Path(key)
            self._job.run(lambda: load_table(source), lambda table: self._receive(key, table))
        return self.loaded

    def _current_tokenizer(self) -> Tokenizer | None:
        key, step = self._chosen_text.key, self._chosen_text.playhead.step
        # The opening example knows ten letters, so nearly any text would be unknown tokens.
        opening = key == TRAINED and self._session.document.corpus.passages == self._classic
        if opening and not (step and self._chosen_text.was_chosen):
            self._shelf.request(ENGLISH)
            return self._shelf.tokenizer(ENGLISH)
        tokenizer = self._shelf.tokenizer(key)
        return tokenizer and tokenizer.at(min(step, tokenizer.step))

    def _follow_tokenizer(self) -> None:
        if self._random is not None:
            old, new = self._random.tokenizer, self._current_tokenizer()
            if new and (old.model, old.step, old.pipeline) == (new.model, new.step, new.pipeline):
                return
        self._random = None
        if self.key == RANDOM:
            self.changed.emit()

    def _receive(self, key: str, table: EmbeddingTable) -> None:
        self._loaded, self._twin, self._stale = (key, table), None, False
        self._job.cancel()
        if key not in TABLE_NAMES:
            self.folders = list(dict.fromkeys((*self.folders, key)))
            if table.notes:
                self._session.noted.emit(" ".join((f"Opened {table.name}.", *table.notes)))
        self.changed.emit()

    def _receive_positions(self, positions: Vectors) -> None:
        self._positions = positions
        self.changed.emit()

    def _give_up(self, message: str) -> None:
        """Go back to the table that was on show."""
        failed = self.key
        if failed in TABLE_NAMES:
            self.damaged.add(failed)
        self.chosen = None if self._fallback == failed else self._fallback
        self._fallback, self._stale = None, False
        self._session.problem.emit(message)
        self.changed.emit()

    def _give_up_positions(self, message: str) -> None:
        self.damaged.add(GPT2_POSITIONS)
        self._session.problem.emit(message)
        self.changed.emit()

    def _find_installed(self) -> set[str]:
        return set(filter(installed_folder, (*TABLE_NAMES, *POSITION_NAMES)))

    def _on_listing_changed(self) -> None:
        key, before, self._installed = self.key, self._installed, self._find_installed()
        if key != self.key:
            self._job.cancel()
        if before != self._installed:
            self.changed.emit()
