"""Cosines against every row of a table."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

import numpy as np

from explorer.analysis.embed.tables import EmbeddingTable, Vectors
from explorer.core.progress import report
from explorer.core.text.labels import standalone

_SLICE_VALUES = 1 << 18


class Match(NamedTuple):
    id: int
    label: str
    cosine: float


def unit(vectors: Vectors) -> Vectors:
    """Scaled to length 1; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float32)


def cosines(table: EmbeddingTable, vectors: Vectors) -> Vectors:
    """For each of the vectors, its cosine with every row. Only a slice of rows is held at once."""
    queries, step = unit(vectors), _SLICE_VALUES // table.width + 1
    found = np.empty((len(queries), table.size), np.float32)
    for start in range(0, table.size, step):
        report("Reading the table", start, table.size)
        rows = unit(np.asarray(table.matrix[start : start + step], np.float32))
        found[:, start : start + step] = np.einsum("qd,rd->qr", queries, rows)
    return found


def match(table: EmbeddingTable, scores: Vectors, piece: int) -> Match:
    return Match(piece, standalone(table.tokenizer.label(piece)), scores.item(piece))


def best(
    table: EmbeddingTable, scores: Vectors, count: int, without: Collection[int] = ()
) -> list[Match]:
    ranked = map(int, np.argsort(-scores, kind="stable"))
    pieces = (piece for piece in ranked if piece not in without and table.tokenizer.has(piece))
    return [match(table, scores, piece) for piece in islice(pieces, count)]
