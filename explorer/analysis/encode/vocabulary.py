"""Searching a whole vocabulary by text, id or bytes, with near-twins kept together."""

import re
from typing import NamedTuple

import numpy as np

from explorer.core.progress import checkpoint
from explorer.core.text.offsets import Ints
from explorer.core.text.spelling import CONTINUING, END_OF_WORD, FALLBACK, UNKNOWN, Scheme
from explorer.core.tokenizer import Tokenizer

_SIGNS = str.maketrans({"␣": " ", "▁": " ", "↵": "\n", "⇥": "\t"})
_HEX = re.compile(r"(?:(?:\\x|0x)?[0-9a-fA-F]{2}[ ,]*)+")
_ID = re.compile(r"\d{1,9}|\d{1,3}(?:,\d{3}){1,2}")


def text_bytes(tokenizer: Tokenizer, piece: int) -> bytes:
    """The bytes of text that a piece stands for; `</w>`, `##` and `<UNK>` stand for none."""
    data = tokenizer.piece_bytes(piece)
    if tokenizer.model.spelling.scheme is Scheme.BYTES:
        return data
    if data.startswith(FALLBACK):
        return data[1:]
    return data.translate(None, END_OF_WORD + UNKNOWN + CONTINUING)


class Found(NamedTuple):
    """The pieces, best first, and how many of them each reading of the query gave."""

    pieces: Ints
    by_id: int = 0
    by_text: int = 0
    by_bytes: int = 0


class Vocabulary:
    """Every piece of a tokenizer, whatever its step. Slow enough to build in the background.

    Near-twins differ only in case and in the spaces or markers around them.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        pieces = tokenizer.model.pieces[:]
        self.learned = len(pieces)
        used = {piece for piece, data in enumerate(pieces) if data}
        ids = sorted(used.union(tokenizer.pipeline.added_by_id))
        self.ids: Ints = np.array(ids, np.int64)
        self._bytes: list[str] = []
        """As Latin-1, since searching a string is many times quicker than searching bytes."""
        self._texts: list[str] = []
        self._family_of: dict[str, int] = {}
        families = []
        spelling = tokenizer.model.spelling
        for row, piece in enumerate(ids):
            checkpoint()
            written = spelling.written(tokenizer.piece_bytes(piece))
            text = _folded(written.decode("utf-8", "surrogateescape"))
            self._bytes.append(text_bytes(tokenizer, piece).decode("latin-1"))
            self._texts.append(text)
            families.append(self._family_of.setdefault(self._stem(text), row))
        self._families = np.array(families, np.int64)
        """For each row, the first row of its near-twins."""
        self._by_family = np.argsort(self._families, kind="stable")
        self._sorted_families = self._families[self._by_family]

    def twins(self, piece: int) -> list[int]:
        row = self._row(piece)
        rows = self._members(-1 if row is None else self._families[row])
        return [twin for twin in self.ids[rows].tolist() if twin != piece]

    def search(self, query: str) -> Found:
        """Read as an id, as text in any case and as bytes in hex, wherever each makes sense."""
        if not query:
            return Found(self.ids)
        number = query.strip()
        row = self._row(int(number.replace(",", ""))) if _ID.fullmatch(number) else None
        by_id = np.array([] if row is None else [row], np.int64)
        by_text, by_bytes = self._with_text(query), self._with_bytes(number)
        rows = np.concatenate((by_id, by_text, by_bytes))
        first_seen = np.sort(np.unique(rows, return_index=True)[1])
        return Found(self.ids[rows[first_seen]], len(by_id), len(by_text), len(by_bytes))

    def _with_text(self, query: str) -> Ints:
        needle = _folded(query)
        rows = np.array([row for row, text in enumerate(self._texts) if needle in text], np.int64)
        own = self._family_of.get(self._stem(needle), -1)
        exact = query.translate(_SIGNS).encode(errors="replace").decode("latin-1")
        twins = sorted(self._members(own).tolist(), key=lambda row: self._bytes[row] != exact)
        others = rows[self._families[rows] != own]
        others = others[np.argsort(self._families[others], kind="stable")]
        return np.concatenate((np.array(twins, np.int64), others))

    def _with_bytes(self, query: str) -> Ints:
        # A plain word such as "face" is not meant as hex.
        if not _HEX.fullmatch(query) or (query.isalpha() and not query.isupper()):
            return np.zeros(0, np.int64)
        needle = bytes.fromhex(re.sub(r"\\x|0x|,", "", query)).decode("latin-1")
        rows = [row for row, data in enumerate(self._bytes) if needle in data]
        return np.array(sorted(rows, key=lambda row: len(self._bytes[row])), np.int64)

    def _stem(self, text: str) -> str:
        marked = self.tokenizer.model.spelling.scheme is not Scheme.BYTES
        return (text.removesuffix("</w>") if marked else text).strip(" ") or text

    def _row(self, piece: int) -> int | None:
        row = int(self.ids.searchsorted(piece))
        return row if row < len(self.ids) and self.ids[row] == piece else None

    def _members(self, family: int) -> Ints:
        first, after = self._sorted_families.searchsorted([family, family + 1])
        return self._by_family[first:after]


def _folded(text: str) -> str:
    return (text if text.isascii() else text.translate(_SIGNS)).casefold()
