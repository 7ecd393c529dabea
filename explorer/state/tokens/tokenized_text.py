"""The shared text under one tokenizer at its playhead, and what the selection picks in it."""

from PySide6.QtCore import QObject, Signal

from explorer.core.tokenizer import Tokenizer
from explorer.state.document import Document
from explorer.state.playhead import Playhead
from explorer.state.selection import (
    Picked,
    PickedPiece,
    PickedToken,
    SelectedPiece,
    SelectedPlace,
    selection_of,
)
from explorer.state.tokens.live_encoding import INSTANT_CHARACTERS, LiveEncoding


class TokenizedText(LiveEncoding):
    """`tokenizer`, `encoding`, `picked` and `piece` always match each other.

    It is cut by the tokenizer last given to `follow`; without a playhead, with all its steps.
    """

    picked_changed = Signal()
    """`picked` or `piece` changed."""
    scrolled = Signal()
    """`on_show` changed."""

    def __init__(
        self, document: Document, tokenizer: Tokenizer, playhead: Playhead | None, parent: QObject
    ) -> None:
        super().__init__(tokenizer, parent)
        self._document, self._playhead = document, playhead
        self._followed: Tokenizer | None = None
        self._watchers: set[int] = set()
        self.allow_special = self.add_special = False
        self.picked: Picked | None = None
        self.piece: int | None = None
        """The selected piece, or the selected token's. At a step that lacks the piece that a
        token was picked as, it stays that piece, so that its making can be watched."""
        self.on_show: tuple[int, int] | None = None
        """The characters in view, of a text that scrolls."""
        # First, so that views find the pick in order when they hear of the encoding.
        self.changed.connect(self._find_selection)
        document.selection_changed.connect(self._find_selection)
        document.text_changed.connect(self._refresh)

    @property
    def playhead(self) -> Playhead | None:
        return self._playhead

    @property
    def up_to_date(self) -> bool:
        return self.encoding.text == self._document.text

    def follow(self, tokenizer: Tokenizer | None) -> None:
        """Call it again when the playhead has moved. With None, nothing more is encoded."""
        self._followed = tokenizer
        self._refresh()

    def set_watched(self, view: QObject, watched: bool) -> None:
        """Views say when they are on screen: a long text is not encoded while none is."""
        (self._watchers.add if watched else self._watchers.discard)(id(view))
        if watched:
            self._refresh()

    def set_on_show(self, span: tuple[int, int] | None) -> None:
        if span != self.on_show:
            self.on_show = span
            self.scrolled.emit()

    def select(self, picked: Picked | None) -> None:
        """Tokens and boundaries of a text that has been edited since cannot be selected."""
        if picked is None:
            self._document.select(None)
        elif self.up_to_date or isinstance(picked, PickedPiece):
            self._document.select(selection_of(picked, self.tokenizer, self.encoding))

    def _refresh(self) -> None:
        if (tokenizer := self._followed) is not None:
            if self.playhead is not None:
                tokenizer = tokenizer.at(min(self.playhead.step, tokenizer.step))
            text = self._document.text
            waits = len(text) > INSTANT_CHARACTERS and not (self._watchers or self.up_to_date)
            self.encode(
                tokenizer,
                "" if waits else text,
                allow_special=self.allow_special,
                add_special=self.add_special,
            )

    def _find_selection(self) -> None:
        selection, tokenizer = self._document.selection, self.tokenizer
        picked: Picked | None = None
        piece = None
        if isinstance(selection, SelectedPiece):
            piece = selection.id_in(tokenizer)
            picked = None if piece is None else PickedPiece(piece)
        elif isinstance(selection, SelectedPlace) and self.up_to_date:
            picked = selection.found_in(self.encoding)
            if isinstance(picked, PickedToken):
                piece = selection.piece.id_in(tokenizer) if selection.piece else None
                if piece is None or tokenizer.has(piece):
                    piece = self.encoding.id_array.item(picked.position)
        # Tuples of different kinds compare equal, so the kind is compared too.
        if (type(picked), picked, piece) != (type(self.picked), self.picked, self.piece):
            self.picked, self.piece = picked, piece
            self.picked_changed.emit()
