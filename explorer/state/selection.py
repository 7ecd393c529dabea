"""The one selection, in terms that hold under any tokenizer, and what it picks under one."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding


class PickedToken(NamedTuple):
    position: int


class PickedBoundary(NamedTuple):
    after: int
    """The boundary is between this token and the next."""


class PickedPiece(NamedTuple):
    piece: int


Picked = PickedToken | PickedBoundary | PickedPiece


@dataclass(frozen=True)
class SelectedPiece:
    data: bytes
    id: int
    """Where it was picked. It tells apart pieces of the same bytes."""

    def id_in(self, tokenizer: Tokenizer) -> int | None:
        """Whichever step makes or removes the piece."""
        listed = bool(self.data) and self.id < len(tokenizer.model.pieces)
        if (listed or tokenizer.has(self.id)) and tokenizer.piece_bytes(self.id) == self.data:
            return self.id
        for piece in tokenizer.pipeline.added_by_id:
            if tokenizer.piece_bytes(piece) == self.data:
                return piece
        return tokenizer.model.id_of(self.data)


@dataclass(frozen=True)
class SelectedPlace:
    """The bytes of a token, or those between two tokens."""

    start: int
    end: int
    inside_word: bool | None = None
    """None for a token. It tells apart the boundaries on the two sides of a marker."""
    twin: int = 0
    """Which of several with the same bytes, as f and i from a normalised ﬁ."""
    piece: SelectedPiece | None = None
    """What the token was when it was picked."""

    def found_in(self, encoding: Encoding) -> PickedToken | PickedBoundary | None:
        """A boundary that has closed gives the token that closed it, until it opens again."""
        if twins := self.twins_in(encoding):
            return twins[min(self.twin, len(twins) - 1)]
        if self.inside_word is not None and (near := self._near(encoding)):
            return near[0]
        position = encoding.token_at_byte(self.start)
        if position is None:
            position = encoding.token_at_byte(self.start - 1)
        return None if position is None else PickedToken(position)

    def twins_in(self, encoding: Encoding) -> list[PickedToken | PickedBoundary]:
        place = SelectedPlace(self.start, self.end, self.inside_word)
        return [pick for pick in self._near(encoding) if _place_of(pick, encoding) == place]

    def _near(self, encoding: Encoding) -> list[PickedToken | PickedBoundary]:
        is_token = self.inside_word is None
        edge, ends = self.end if is_token else self.start, encoding.byte_ends
        return [
            PickedToken(index) if is_token else PickedBoundary(index)
            for index in range(ends.searchsorted(edge), ends.searchsorted(edge, "right"))
            if is_token or index + 1 < len(encoding)
        ]


Selection = SelectedPiece | SelectedPlace


def selection_of(picked: Picked, tokenizer: Tokenizer, encoding: Encoding) -> Selection:
    if isinstance(picked, PickedPiece):
        return SelectedPiece(tokenizer.piece_bytes(picked.piece), picked.piece)
    place = _place_of(picked, encoding)
    if isinstance(picked, PickedToken):
        piece = encoding.id_array.item(picked.position)
        place = replace(place, piece=SelectedPiece(tokenizer.piece_bytes(piece), piece))
    return replace(place, twin=sum(twin < picked for twin in place.twins_in(encoding)))


def _place_of(picked: PickedToken | PickedBoundary, encoding: Encoding) -> SelectedPlace:
    starts, ends, index = encoding.byte_starts, encoding.byte_ends, picked[0]
    if isinstance(picked, PickedToken):
        return SelectedPlace(starts.item(index), ends.item(index))
    inside = encoding.word_of(index) == encoding.word_of(index + 1)
    return SelectedPlace(ends.item(index), starts.item(index + 1), inside)
