"""The tokenizers that the Compare workspace sets beside each other."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from explorer.analysis.compare.contender import Contender
from explorer.core.text.labels import plural
from explorer.state.playhead import Playhead
from explorer.state.shelf import ENGLISH, TRAINED, Shelf

USUAL = ("gpt2", "cl100k_base", "o200k_base")


class Comparison(QObject):
    changed = Signal()
    """The choice changed, or one of the chosen tokenizers did."""

    def __init__(self, shelf: Shelf, run_playhead: Playhead, parent: QObject) -> None:
        super().__init__(parent)
        self._shelf, self._playhead = shelf, run_playhead
        self.chosen: tuple[str, ...] | None = None
        """None until the user chooses: whatever makes a good example on this computer."""
        self._requested: set[str] = set()
        self._step = 0
        self._trained: object = None
        shelf.changed.connect(self._on_shelf_changed)
        run_playhead.moved.connect(self._on_moved)

    def keys(self) -> tuple[str, ...]:
        if self.chosen is not None:
            return self.chosen
        published = tuple(filter(self._shelf.available, USUAL))
        # A run that the user has not stepped into yet is only its alphabet.
        trained = (TRAINED,) if self._playhead.step or not published else ()
        return trained + (published or (ENGLISH,))

    def choose(self, keys: Sequence[str] | None) -> None:
        self.chosen = None if keys is None else tuple(dict.fromkeys(keys))
        self._requested.clear()
        self.changed.emit()

    def contenders(self) -> list[Contender]:
        """Those that are ready. The others start loading, and `changed` follows."""
        return [found for key in self.keys() if (found := self.contender(key))]

    def contender(self, key: str) -> Contender | None:
        """Any tokenizer of the library, chosen or not. The trained one is at the playhead."""
        tokenizer = self._shelf.tokenizer(key)
        if tokenizer is None:
            # Once only: a file that fails would otherwise be tried at every refresh.
            if key not in self._requested and self._shelf.available(key):
                self._requested.add(key)
                self._shelf.request(key)
            return None
        if key != TRAINED:
            return Contender(key, self._shelf.title(key), tokenizer)
        step = min(self._playhead.step, tokenizer.step)
        return Contender(key, f"Trained here, {plural(step, 'step')}", tokenizer.at(step))

    def _on_shelf_changed(self, key: str) -> None:
        self._requested.discard(key)
        # A run that only grows past the playhead changes nothing here.
        tokenizer = self._shelf.tokenizer(key)
        if key == TRAINED and tokenizer is not None:
            seen, self._trained = self._trained, (tokenizer.model, tokenizer.pipeline)
            if seen == self._trained:
                return
        self.changed.emit()

    def _on_moved(self) -> None:
        step, self._step = self._step, self._playhead.step
        if step != self._step and (self.chosen is None or TRAINED in self.chosen):
            self.changed.emit()
