"""A run as JSON: one entry for the seeds, then one for each round."""

import base64
import math
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import ExplorerError
from explorer.core.progress import checkpoint
from explorer.core.run import Script
from explorer.core.text.offsets import edges
from explorer.core.text.spelling import Scheme, Spelling
from explorer.core.unigram.model import Floats
from explorer.core.unigram.rounds import GRID, RESERVED_SCORE, Round, Seeds

VERSION = 1
_MAX_PIECES = 4_000_000
_MAX_ROUNDS = 200


def write(spelling: Spelling, seeds: Seeds, rounds: Sequence[Round]) -> list[dict[str, Any]]:
    learned = seeds.pieces[len(spelling.alphabet) :]
    head = {
        "version": VERSION,
        "pieces": _pack(np.frombuffer(b"".join(learned), np.uint8), "u1"),
        "lengths": _pack(np.array([len(piece) for piece in learned]), "u1"),
        "scores": _pack(seeds.scores * GRID, "<i4"),
        "log_likelihood": seeds.log_likelihood,
        "tokens": seeds.tokens,
        "estimated": seeds.estimated,
    }
    return [head, *map(_entry, rounds)]


def _entry(step: Round) -> dict[str, Any]:
    return {
        "size": step.size,
        "likelihoods": list(step.likelihoods),
        "log_likelihood": step.log_likelihood,
        "tokens": step.tokens,
        "uses": step.uses,
        "shift": step.shift,
        "scores": _pack(step.scores * GRID, "<i4"),
        "losses": _pack(step.losses, "<f4"),
    }


def read(spelling: Spelling, script: Script) -> tuple[Seeds, list[Round]]:
    try:
        head, *entries = script
        if _whole(head["version"]) > VERSION:
            raise ExplorerError(
                "These Unigram rounds were saved by a newer Token Explorer: update to open them."
            )
        _require(len(entries) <= _MAX_ROUNDS)
        seeds = _seeds(spelling, head)
        rounds: list[Round] = []
        for number, entry in enumerate(entries, 1):
            before = rounds[-1].size if rounds else len(seeds.pieces)
            rounds.append(_round(number, entry, len(spelling.alphabet), before))
    except (KeyError, IndexError, TypeError, ValueError, OverflowError, zlib.error) as error:
        raise ExplorerError(
            "The saved Unigram rounds are damaged or belong to other settings: train again."
        ) from error
    return seeds, rounds


def _seeds(spelling: Spelling, head: Any) -> Seeds:
    lengths = _unpack(head["lengths"], "u1", _MAX_PIECES)
    bounds = edges(lengths).tolist()
    data = _unpack(head["pieces"], "u1", bounds[-1]).tobytes()
    _require(len(data) == bounds[-1] and bool(lengths.all()))
    learned = [data[first:last] for first, last in pairwise(bounds)]
    if spelling.scheme is not Scheme.BYTES:
        _require(set(b" ".join(learned).decode()) <= {" ", *spelling.characters})
    pieces = [*spelling.alphabet, *learned]
    _require(len(set(pieces)) == len(pieces))
    scores = _scores(head["scores"], len(pieces))
    likelihood, tokens = _real(head["log_likelihood"]), _whole(head["tokens"])
    return Seeds(pieces, scores, likelihood, tokens, head.get("estimated") is True)


def _round(number: int, entry: Any, alphabet: int, before: int) -> Round:
    size, shift = _whole(entry["size"]), _real(entry["shift"])
    likelihoods = tuple(map(_real, entry["likelihoods"]))
    losses = _unpack(entry["losses"], "<f4", before)
    _require(alphabet <= size <= before == len(losses) and bool((losses >= 0).all()))
    _require(len(likelihoods) > 1 and abs(shift) < -RESERVED_SCORE)
    return Round(
        number,
        likelihoods,
        size,
        before - size,
        _real(entry["log_likelihood"]),
        _whole(entry["tokens"]),
        _real(entry["uses"]),
        _scores(entry["scores"], before),
        losses,
        shift,
    )


def _scores(text: str, count: int) -> Floats:
    scores: Floats = _unpack(text, "<i4", count) / GRID
    _require(len(scores) == count and bool(((scores >= RESERVED_SCORE) & (scores <= 0)).all()))
    return scores


def _pack(values: NDArray[Any], kind: str) -> str:
    """All first bytes, then all second bytes and so on, which compresses far better."""
    checkpoint()
    planes = values.astype(kind).view(np.uint8).reshape(-1, np.dtype(kind).itemsize).T
    return base64.b64encode(zlib.compress(planes.tobytes(), 4)).decode()


def _unpack(text: str, kind: str, at_most: int) -> NDArray[Any]:
    checkpoint()
    width, reader = np.dtype(kind).itemsize, zlib.decompressobj()
    data = reader.decompress(base64.b64decode(text, validate=True), at_most * width + 1)
    _require(reader.eof and len(data) <= at_most * width)
    planes = np.frombuffer(data, np.uint8).reshape(width, -1)
    return np.frombuffer(planes.T.tobytes(), kind)


def _whole(value: Any) -> int:
    _require(type(value) is int and 0 <= value < 2**63)
    return int(value)


def _real(value: Any) -> float:
    _require(type(value) in (int, float) and math.isfinite(value))
    return float(value)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
