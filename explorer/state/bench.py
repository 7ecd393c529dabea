"""The tokenizer under study outside the Train workspace, and what is picked in its tokens."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from explorer.core.tokens import Encoding
from explorer.state.document import Document
from explorer.state.encoder import Encoder
from explorer.state.playhead import Playhead
from explorer.state.shelf import TRAINED, Shelf


class PickedToken(NamedTuple):
    position: int


class PickedBoundary(NamedTuple):
    after: int
    """The boundary is between this token and the next."""


class PickedPiece(NamedTuple):
    piece: int


Picked = PickedToken | PickedBoundary | PickedPiece


class _Anchor(NamedTuple):
    """A pick in terms of the text: the bytes of a token, or those between two tokens."""

    start: int
    end: int
    inside_word: bool | None = None
    """None for a token. It tells apart the boundaries on the two sides of a marker."""

    @staticmethod
    def of(encoding: Encoding, picked: PickedToken | PickedBoundary) -> "_Anchor":
        starts, ends, index = encoding.byte_starts, encoding.byte_ends, picked[0]
        if isinstance(picked, PickedToken):
            return _Anchor(starts.item(index), ends.item(index))
        inside = encoding.word_of(index) == encoding.word_of(index + 1)
        return _Anchor(ends.item(index), starts.item(index + 1), inside)

    def found_in(self, encoding: Encoding) -> PickedToken | PickedBoundary | None:
        """A boundary that has closed gives the token that closed it, until it opens again."""
        is_token = self.inside_word is None
        edge, ends = self.end if is_token else self.start, encoding.byte_ends
        ending_here = range(ends.searchsorted(edge), ends.searchsorted(edge, "right"))
        picks: list[PickedToken | PickedBoundary] = [
            PickedToken(index) if is_token else PickedBoundary(index)
            for index in ending_here
            if is_token or index + 1 < len(encoding)
        ]
        for pick in picks:
            if _Anchor.of(encoding, pick) == self:
                return pick
        if picks and not is_token:
            return picks[0]
        position = encoding.token_at_byte(self.start)
        if position is None:
            position = encoding.token_at_byte(self.start - 1)
        return None if position is None else PickedToken(position)


class Bench(QObject):
    """The text is the document's. The trained tokenizer moves with the run's own playhead; any
    other has one of its own here, so that a look at GPT-4 does not lose the place in a run.

    Nothing is encoded until a view calls `set_watched`. Read `encoder.tokenizer` and
    `encoder.encoding` together: they always match, and `selection` is always valid for them.
    """

    chosen = Signal()
    """`key`, and with it `playhead`, changed."""
    moved = Signal()
    """The playhead moved, or began or ceased to. The encoding follows, perhaps later."""
    closed = Signal()
    """The window is closing: views cancel their own background work."""
    options_changed = Signal()
    selection_changed = Signal()

    def __init__(
        self, document: Document, shelf: Shelf, run_playhead: Playhead, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document, self._shelf = document, shelf
        self._run_playhead, self._own_playhead = run_playhead, Playhead(self)
        self.key = self.wanted = TRAINED
        """`wanted` differs from `key` while it is being loaded."""
        self.allow_special = self.add_special = False
        self.selection: Picked | None = None
        self._anchor = _Anchor(0, 0)
        self._watchers: set[int] = set()
        trained = shelf.tokenizer(TRAINED)
        assert trained is not None
        self.encoder = Encoder(trained, self)
        self._shown = trained.model, self.encoder.encoding
        # First, so that views find the selection in order when they hear of the encoding.
        self.encoder.changed.connect(self._carry_selection)
        shelf.changed.connect(self._on_shelf_changed)
        document.text_changed.connect(self._encode)
        run_playhead.moved.connect(self._on_moved)
        self._own_playhead.moved.connect(self._on_moved)
        self._own_playhead.controls_changed.connect(self.moved)

    @property
    def playhead(self) -> Playhead:
        return self._run_playhead if self.key == TRAINED else self._own_playhead

    def set_watched(self, view: QObject, watched: bool) -> None:
        (self._watchers.add if watched else self._watchers.discard)(id(view))
        self._encode()

    def choose(self, key: str) -> None:
        """Switch to this tokenizer, as soon as it has been loaded."""
        self.wanted = key
        self._on_shelf_changed(key)

    def set_special(self, *, allow: bool, add: bool) -> None:
        self.allow_special, self.add_special = allow, add
        self.options_changed.emit()
        self._encode()

    def select(self, selection: Picked | None) -> None:
        if isinstance(selection, PickedToken | PickedBoundary):
            self._anchor = _Anchor.of(self.encoder.encoding, selection)
        # Tuples of different kinds compare equal, so the kind is compared too.
        if (type(selection), selection) != (type(self.selection), self.selection):
            self.selection = selection
            self.selection_changed.emit()

    def close(self) -> None:
        self._own_playhead.pause()
        self.encoder.close()
        self.closed.emit()

    def _on_moved(self) -> None:
        self._encode()
        self.moved.emit()

    def _on_shelf_changed(self, key: str) -> None:
        # The one in use is kept up to date while another loads, or if that one fails to.
        if key not in (self.wanted, self.key):
            return
        tokenizer = self._shelf.tokenizer(key)
        if tokenizer is None:
            self._shelf.request(key)
            return
        switched, self.key = key != self.key, key
        if key != TRAINED and (switched or tokenizer.model is not self._shown[0]):
            self._own_playhead.restart(tokenizer.step)
            self._own_playhead.set_last(tokenizer.step, growing=False)
        self._encode()
        if switched:
            self.chosen.emit()

    def _encode(self) -> None:
        tokenizer = self._shelf.tokenizer(self.key) if self._watchers else None
        if tokenizer is not None:
            self.encoder.encode(
                tokenizer.at(min(self.playhead.step, tokenizer.step)),
                self._document.text,
                allow_special=self.allow_special,
                add_special=self.add_special,
            )

    def _carry_selection(self) -> None:
        """A pick stays on the same byte of the text while the tokens around it change."""
        (model, before), encoding = self._shown, self.encoder.encoding
        tokenizer, picked = self.encoder.tokenizer, self.selection
        self._shown = tokenizer.model, encoding
        if isinstance(picked, PickedPiece):
            known = picked.piece < len(model.pieces) or tokenizer.has(picked.piece)
            picked = picked if model is tokenizer.model and known else None
        elif picked is not None:
            picked = self._anchor.found_in(encoding) if before.text == encoding.text else None
        if picked is not None or self.selection is not None:
            self.selection = picked
            self.selection_changed.emit()
