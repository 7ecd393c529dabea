"""Where a text, a piece or a run of ids occurs in an encoded text."""

import re
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from explorer.analysis.encode.id_list import read_ids
from explorer.analysis.piece_search import folded, number_in, unsigned
from explorer.core.progress import checkpoint
from explorer.core.text.offsets import Ints
from explorer.core.tokens import Encoding

_BATCH = 5_000
_MARKERS = re.compile(r"^(?:##| )(?=[^ ])|(?<=.)</w>$")


class FindBy(StrEnum):
    TEXT = "Text"
    PIECE = "Piece"
    ID = "Id"


class Matches(NamedTuple):
    """The bytes of each match, in order, and the token at which it starts."""

    starts: Ints
    ends: Ints
    tokens: Ints


NO_MATCHES = Matches(*np.zeros((3, 0), np.int64))


def find(encoding: Encoding, query: str, by: FindBy) -> Matches:
    """Case is ignored. So are the space and the markers around a piece, unless they are typed."""
    if not query:
        return NO_MATCHES
    if by is FindBy.TEXT:
        return _with_text(encoding, query)
    if by is FindBy.PIECE:
        tokens, length = np.flatnonzero(np.isin(encoding.id_array, _pieces(encoding, query))), 1
    else:
        number = number_in(query)
        ids = read_ids(query).ids if number is None else [number]
        tokens, length = _runs_of(encoding.id_array, ids), len(ids)
    return Matches(encoding.byte_starts[tokens], encoding.byte_ends[tokens + length - 1], tokens)


def _with_text(encoding: Encoding, query: str) -> Matches:
    # A sign such as ␣ finds what it stands for, and itself.
    pattern = "".join(
        re.escape(char) if char == plain else f"[{char}{plain}]"
        for char, plain in zip(query, unsigned(query), strict=True)
    )
    found, batches = re.finditer(pattern, encoding.text, re.IGNORECASE), [NO_MATCHES.starts]
    while batch := [match.start() for match in islice(found, _BATCH)]:
        checkpoint()
        batches.append(np.array(batch, np.int64))
    starts = np.concatenate(batches)
    edges = encoding.offsets.byte_edges
    starts, ends = edges[starts], edges[starts + len(query)]
    return Matches(starts, ends, encoding.byte_ends.searchsorted(starts, "right"))


def _pieces(encoding: Encoding, query: str) -> list[int]:
    wanted, found = folded(query), []
    for piece in np.unique(encoding.id_array).tolist():
        checkpoint()
        label = folded(encoding.label(piece))
        if wanted in (label, _MARKERS.sub("", label)):
            found.append(piece)
    return found


def _runs_of(all_ids: Ints, ids: list[int]) -> Ints:
    if not 0 < len(ids) <= len(all_ids) or not 0 <= min(ids) <= max(ids) <= all_ids.max():
        return NO_MATCHES.tokens
    starts = np.flatnonzero(all_ids[: len(all_ids) - len(ids) + 1] == ids[0])
    for offset, piece in enumerate(ids[1:], 1):
        checkpoint()
        starts = starts[all_ids[starts + offset] == piece]
    return starts
