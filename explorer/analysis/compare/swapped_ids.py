"""One tokenizer's ids, read by the others."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.compare.contender import Contender
from explorer.analysis.encode.decoding import decode_explained
from explorer.analysis.table import Table

MOST_IDS = 200


class Reader(NamedTuple):
    contender: Contender
    labels: list[str | None]
    """None where it has no such id."""
    text: str


class Swap(NamedTuple):
    ids: list[int]
    """The first of the text's `total`."""
    total: int
    source: Reader
    others: list[Reader]
    """Those that lack the fewest ids come first."""

    def table(self) -> Table:
        readers = [self.source, *self.others]
        columns = ["Id", *(reader.contender.title for reader in readers)]
        return Table(columns, list(zip(self.ids, *(r.labels for r in readers), strict=True)))


def swap_ids(source: Contender, contenders: Sequence[Contender], text: str) -> Swap:
    encoding = source.tokenizer.encode(text)
    ids: list[int] = encoding.id_array[:MOST_IDS].tolist()

    def read(contender: Contender) -> Reader:
        tokenizer = contender.tokenizer
        labels = [tokenizer.label(piece) if tokenizer.has(piece) else None for piece in ids]
        return Reader(contender, labels, decode_explained(tokenizer, ids).text)

    others = [read(other) for other in contenders if other.key != source.key]
    others.sort(key=lambda reader: reader.labels.count(None))
    return Swap(ids, len(encoding), read(source), others)
