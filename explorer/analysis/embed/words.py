"""Typed words as vectors of a table."""

from typing import NamedTuple

import regex

from explorer.analysis.embed.similarity import unit
from explorer.analysis.embed.tables import EmbeddingTable, Vectors
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened, standalone, visible
from explorer.core.tokenizer import Tokenizer

_ENTRY = regex.compile(r'"[^"]+"|“[^”]+”|[^\s,]+')
_QUOTED = regex.compile(r'"([^"]+)"|“([^”]+)”')
_ID = regex.compile(r"id:([0-9]{1,12})")


class Word(NamedTuple):
    label: str
    ids: list[int]
    vector: Vectors
    """Of length 1. For several tokens, the direction of the mean of their rows."""


def entries(text: str) -> list[str]:
    """Words are set apart by commas or spaces; quotation marks keep a text as it is."""
    return list(dict.fromkeys(_ENTRY.findall(text)))


def word_ids(tokenizer: Tokenizer, entry: str) -> list[int]:
    """The tokens of a word as it stands inside a sentence: GPT-2's is `␣king`, not `king`."""
    if number := _ID.fullmatch(entry):
        if not tokenizer.has(int(number[1])):
            raise ExplorerError(f"This table's tokenizer has no id {number[1]}: choose another.")
        return [int(number[1])]
    if quoted := _QUOTED.fullmatch(entry):
        return tokenizer.encode(quoted[1] or quoted[2]).ids
    # Where the tokenizer adds a space of its own, ours would be one token more.
    return min(tokenizer.encode(f" {entry}").ids, tokenizer.encode(entry).ids, key=len)


def entry_for(tokenizer: Tokenizer, piece: int) -> str:
    """What to type to get exactly this piece."""
    text = tokenizer.decode([piece])
    for entry in (text.strip(), f'"{text}"'):
        typable = entry.isprintable() and entries(entry) == [entry] and not _ID.fullmatch(entry)
        if typable and word_ids(tokenizer, entry) == [piece]:
            return entry
    return f"id:{piece}"


def find_word(table: EmbeddingTable, entry: str) -> Word:
    ids, name = word_ids(table.tokenizer, entry), shortened(visible(entry))
    if not ids:
        raise ExplorerError(f"This table's tokenizer makes no token of {name}: type another word.")
    label = standalone(table.tokenizer.label(ids[0])) if len(ids) == 1 else name
    return Word(label, ids, unit(table.rows(ids).mean(axis=0)))
