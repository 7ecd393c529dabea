"""What lies near a word in a table: by cosine, by analogy, and merely by id."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.analysis.embed.similarity import Match, best, cosines, match
from explorer.analysis.embed.tables import EmbeddingTable
from explorer.analysis.embed.target import Spot, Target
from explorer.analysis.embed.words import Word, find_word
from explorer.core.errors import ExplorerError

MOST_WORDS = 6
LISTED = 10


class Neighbourhood(NamedTuple):
    words: list[Word]
    matches: list[list[Match]]
    target: Target
    """The first word's matches, and the other words."""


class Analogy(NamedTuple):
    words: list[Word]
    with_inputs: list[Match]
    without_inputs: list[Match]
    target: Target


class NextIds(NamedTuple):
    word: Word
    centre: Match
    by_id: list[Match]
    by_cosine: list[Match]
    usual: float
    """The mean cosine with every other row."""


def neighbourhood(table: EmbeddingTable, typed: Sequence[str]) -> Neighbourhood:
    if len(typed) > MOST_WORDS:
        raise ExplorerError(f"The map has room for {MOST_WORDS} words: take some away.")
    words = [find_word(table, entry) for entry in typed]
    scores = cosines(table, np.stack([word.vector for word in words]))
    matches = [best(table, one, LISTED, word.ids) for one, word in zip(scores, words, strict=True)]
    spots = {one.id: _spot(one) for one in matches[0]}
    several = []
    for word in words[1:]:
        if len(word.ids) > 1:
            several.append(Spot(word.label, None, float(word.vector @ words[0].vector), True))
        else:
            spots[word.ids[0]] = _spot(match(table, scores[0], word.ids[0]))._replace(typed=True)
    ranked = sorted((*spots.values(), *several), key=lambda spot: -spot.cosine)
    return Neighbourhood(words, matches, Target(ranked))


def analogy(table: EmbeddingTable, a: str, b: str, c: str, *, leave_out: bool = True) -> Analogy:
    """a − b + c, each of length 1. `leave_out` decides which ranking the map shows."""
    words = [find_word(table, entry) for entry in (a, b, c)]
    result = words[0].vector - words[1].vector + words[2].vector
    scores = cosines(table, result[None])[0]
    everything = best(table, scores, LISTED)
    others = best(table, scores, LISTED, {piece for word in words for piece in word.ids})
    target = Target([_spot(one) for one in (others if leave_out else everything)])
    return Analogy(words, everything, others, target)


def next_ids(table: EmbeddingTable, entry: str) -> NextIds:
    """Of a word of several tokens, the longest is taken."""
    word, tokenizer = find_word(table, entry), table.tokenizer
    piece = max(word.ids, key=lambda one: len(tokenizer.piece_bytes(one)))
    scores = cosines(table, table.rows([piece]))[0]
    around = (one for one in range(piece - LISTED, piece + LISTED + 1) if one != piece)
    closest = sorted(filter(tokenizer.has, around), key=lambda one: abs(one - piece))[:LISTED]
    if not closest:
        raise ExplorerError(f"No other piece has an id near {piece}: type another word.")
    by_id = [match(table, scores, one) for one in sorted(closest)]
    usual = float(np.delete(scores, piece).mean())
    centre = match(table, scores, piece)
    return NextIds(word, centre, by_id, best(table, scores, LISTED, [piece]), usual)


def _spot(one: Match) -> Spot:
    return Spot(one.label, one.id, one.cosine)
