"""WordPiece's spelling: a character has one symbol to start a word, and one to continue it.

The marker is a byte that UTF-8 never uses, so the text `##` in a corpus is never taken for it.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.core.text.labels import visible
from explorer.core.text.offsets import Ints, code_points, edges
from explorer.core.text.spelling import CONTINUING, UNKNOWN, UNKNOWN_ID, Scheme, Spelling

MARKER = "##"
UNKNOWN_WORD = "[UNK]"


class WordPieceSpelling(Spelling):
    """
    >>> spelling = WordPieceSpelling.of("low", spaceless=True)
    >>> [spelling.label(spelling.alphabet[i]) for i in spelling.spell("owl")[0]]
    ['o', '##w', '##l']
    """

    def __init__(
        self, alphabet: Sequence[bytes], *, spaceless: bool, unknown_id: int = UNKNOWN_ID
    ) -> None:
        super().__init__(Scheme.CHARS, alphabet, spaceless=spaceless)
        self.unknown_id = self._unknown = unknown_id

    @staticmethod
    def of(characters: Iterable[str], *, spaceless: bool) -> "WordPieceSpelling":
        """Each character gets both forms, so any word made of them can be spelled."""
        starting = sorted({character.encode() for character in characters})
        continuing = [CONTINUING + symbol for symbol in starting]
        return WordPieceSpelling([UNKNOWN, *starting, *continuing], spaceless=spaceless)

    def spell(self, word: str) -> tuple[list[int], list[int]]:
        data = [character.encode() for character in word]
        symbols = data[:1] + [CONTINUING + symbol for symbol in data[1:]]
        return [self._ids.get(symbol, self._unknown) for symbol in symbols], list(map(len, data))

    def spell_all(self, words: Sequence[str]) -> tuple[NDArray[np.int32], Ints]:
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        points, firsts = code_points("".join(words)), edges(lengths)[:-1]
        starting, continuing = np.zeros((2, 0x110000), np.int32)
        for character in self.characters:
            starting[ord(character)] = self._ids[character.encode()]
            continuing[ord(character)] = self._ids[CONTINUING + character.encode()]
        ids = continuing[points]
        ids[firsts] = starting[points[firsts]]
        return ids, lengths

    def glue(self, left: bytes, right: bytes) -> bytes:
        return left + right.removeprefix(CONTINUING)

    def label(self, piece: bytes) -> str:
        """A piece whose own text starts with `##` gets a backslash: it continues no word."""
        escape = "\\" if piece.startswith(MARKER.encode()) else ""
        return escape + visible(self.written(piece).decode())

    def written(self, piece: bytes) -> bytes:
        return piece.replace(CONTINUING, MARKER.encode()).replace(UNKNOWN, UNKNOWN_WORD.encode())

    def join(self, pieces: Sequence[bytes]) -> bytes:
        space = b" " if self.spaceless else b""
        return b"".join(
            piece[1:] if piece.startswith(CONTINUING) else space * (i > 0) + self.written(piece)
            for i, piece in enumerate(pieces)
        )
