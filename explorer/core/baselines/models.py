"""Vocabularies that are listed, not learned."""

from collections.abc import Sequence

from explorer.core.model import Model, Segments
from explorer.core.text.spelling import UNKNOWN_ID


class FixedModel(Model):
    """A vocabulary that was listed, not learned."""

    @property
    def steps(self) -> int:
        return 0

    def ids_at(self, step: int) -> Sequence[int]:
        return range(len(self.pieces))

    def step_of(self, piece: int) -> int:
        return 0


class CharacterModel(FixedModel):
    def segment(self, word: str, step: int) -> Segments:
        return self.spelling.spell(word)


class WordModel(FixedModel):
    def segment(self, word: str, step: int) -> Segments:
        data = word.encode()
        return [self.id_of(data) or UNKNOWN_ID], [len(data)]
