"""The tokenizers that the Compare workspace sets beside each other."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from explorer.analysis.compare.contender import Contender
from explorer.core.text.labels import shortened
from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, ENGLISH, TRAINED, WORDS
from explorer.storage.catalog.entries import CATALOG

USUAL = ("gpt2", "cl100k_base", "o200k_base")
REAL_RUN = 100
"""A run of fewer steps is a toy, and is compared only if the user asks."""
SPOKEN = {
    TRAINED: "your tokenizer",
    CHARACTERS: "the character tokenizer",
    WORDS: "the word tokenizer",
    ENGLISH: "the small English BPE",
}
_LONGEST_TITLE = 30


class Comparison(QObject):
    changed = Signal()
    """The choice changed, or one of the chosen tokenizers did."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shelf, self._playhead = session.shelf, session.playhead
        self.chosen: tuple[str, ...] | None = None
        """None until the user chooses: whatever makes a good example on this computer."""
        self._requested: set[str] = set()
        self._known = [*USUAL, ENGLISH, TRAINED, *CATALOG, CHARACTERS, WORDS]
        self._step = self._playhead.step
        self._trained: object = None
        self._shelf.changed.connect(self._on_shelf_changed)
        self._shelf.failed.connect(self.changed)
        self._playhead.moved.connect(self._on_moved)

    def keys(self) -> tuple[str, ...]:
        if self.chosen is not None:
            return self.chosen
        others = tuple(filter(self._shelf.available, USUAL)) or (ENGLISH,)
        return (TRAINED, *others[-2:]) if self._playhead.step >= REAL_RUN else others

    def title(self, key: str) -> str:
        """Short enough for a sentence or a legend: GPT-4, without its encoding in brackets."""
        title = self._shelf.title(key)
        return title.partition(" (")[0] if key in CATALOG else shortened(title, _LONGEST_TITLE)

    def number(self, key: str) -> int:
        """It never changes, whichever others are chosen, so a colour and a shape can go by it."""
        self._known = list(dict.fromkeys([*self._known, key]))
        return self._known.index(key)

    def choose(self, keys: Sequence[str] | None) -> None:
        self.chosen = None if keys is None else tuple(dict.fromkeys(keys))
        self._requested.clear()
        self.changed.emit()

    def contenders(self) -> list[Contender] | None:
        """None until all have loaded, so that no finding rests on some. `changed` follows."""
        ready = [found for key in self.keys() if (found := self.contender(key))]
        return None if any(map(self._shelf.loading, self.keys())) else ready

    def contender(self, key: str) -> Contender | None:
        """Any tokenizer of the library, chosen or not. The trained one is at the playhead."""
        tokenizer = self._shelf.tokenizer(key)
        if tokenizer is None:
            # Once only: a file that fails would otherwise be tried at every refresh.
            if key not in self._requested and self._shelf.available(key):
                self._requested.add(key)
                self._shelf.request(key)
            return None
        if key == TRAINED:
            tokenizer = tokenizer.at(min(self._playhead.step, tokenizer.step))
        return Contender(key, self.title(key), tokenizer, SPOKEN.get(key, ""))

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
        left = self.chosen is None and step >= REAL_RUN
        if step != self._step and (left or TRAINED in self.keys()):
            self.changed.emit()
