"""The models that `tokenizer.json` can name."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from explorer.core.bpe.published import PublishedBpeByPair, PublishedBytes, PublishedCharacters
from explorer.core.model import Model
from explorer.core.pipeline.added_tokens import AddedToken
from explorer.core.progress import checkpoint
from explorer.core.text.spelling import UNKNOWN
from explorer.core.unigram.model import UnigramModel
from explorer.core.wordpiece.model import WordPieceModel
from explorer.storage.formats.hf import byte_bpe
from explorer.storage.formats.hf.byte_chars import to_bytes, to_chars
from explorer.storage.formats.hf.fields import (
    MAX_ID,
    DamagedError,
    JsonFields,
    checked_text,
    quoted,
    unsupported,
)
from explorer.storage.formats.hf.notation import FALLBACK_PIECES, Notation
from explorer.storage.formats.hf.vocabulary import added_tokens, checked_merges, checked_vocabulary

_LARGEST_SCORE = 1e30
_NUMBERS = float, int


class Form(Enum):
    """What the words are when they reach the model."""

    BYTES = auto()
    TEXT = auto()
    MARKED = auto()
    """Text in which every space has become ▁."""


class Read(NamedTuple):
    model: Model
    added: list[AddedToken]
    notation: Notation | None
    """None for bytes."""


def _marks_spaces(form: Form, tokens: Iterable[str]) -> bool:
    """A piece may keep its ▁ as a space only if no other has a real one."""
    return form is Form.MARKED and not any(" " in token for token in tokens)


def _pieces(vocabulary: Mapping[str, int], notation: Notation) -> list[bytes]:
    pieces = [b""] * (1 + max(vocabulary.values()))
    for token, piece in vocabulary.items():
        checkpoint()
        pieces[piece] = notation.piece(token)
    return pieces


def _unknown_id(token: str, vocabulary: Mapping[str, int]) -> int:
    if token not in vocabulary:
        raise DamagedError(f"its unknown token {quoted(token)} is not in the vocabulary")
    return vocabulary[token]


def _bpe(fields: JsonFields, written_added: list[object], form: Form) -> Read:
    vocabulary = checked_vocabulary(fields.get("vocab", dict))
    added = added_tokens(written_added, vocabulary, len(vocabulary))
    if form is Form.BYTES:
        return Read(byte_bpe.read_model(fields, vocabulary, added), added, None)
    suffix = fields.get("end_of_word_suffix", str, "")
    marked = not suffix and _marks_spaces(form, vocabulary)
    notation = Notation(marked, fields.get("byte_fallback", bool, False), suffix=suffix)
    unknown_token, fuse = fields.get("unk_token", str, ""), fields.get("fuse_unk", bool, False)
    whole_words, merges = fields.get("ignore_merges", bool, False), fields.get("merges", list)
    fields.finish()
    pieces = _pieces(vocabulary, notation)
    if unknown_token:
        unknown = _unknown_id(unknown_token, vocabulary)
    else:
        unknown = max([len(pieces), *(token.id + 1 for token in added)])
        pieces += [b""] * (unknown + 1 - len(pieces))
    spelling = PublishedCharacters(
        notation.scheme, pieces, unknown, fuse_unknown=fuse, suffix=suffix
    )
    model = PublishedBpeByPair(
        spelling, pieces, list(checked_merges(merges, vocabulary)), whole_words=whole_words
    )
    return Read(model, added, notation)


def _wordpiece(fields: JsonFields, written_added: list[object], form: Form) -> Read:
    vocabulary = checked_vocabulary(fields.get("vocab", dict))
    notation = Notation(prefix=fields.get("continuing_subword_prefix", str))
    unknown = _unknown_id(fields.get("unk_token", str), vocabulary)
    longest_word = fields.get("max_input_chars_per_word", int)
    fields.finish()
    if form is Form.BYTES:
        raise unsupported("WordPiece after ByteLevel")
    if not notation.prefix:
        raise unsupported("WordPiece with an empty “continuing_subword_prefix”")
    pieces = _pieces(vocabulary, notation)
    model = WordPieceModel.published(pieces, unknown, longest_word, notation.prefix)
    return Read(model, added_tokens(written_added, vocabulary, len(vocabulary)), notation)


def _unigram(fields: JsonFields, written_added: list[object], form: Form) -> Read:
    tokens, scores = _scored(fields.get("vocab", list))
    unknown = None if fields.raw("unk_id") is None else fields.get("unk_id", int)
    if unknown is not None and not 0 <= unknown < len(tokens):
        raise DamagedError(f"no piece has the id of its unknown token, {quoted(unknown)}")
    fallback = fields.get("byte_fallback", bool, False)
    fields.finish()
    vocabulary = {token: piece for piece, token in enumerate(tokens)}
    added = added_tokens(written_added, vocabulary, len(tokens))
    if form is Form.BYTES:
        byte_ids = [vocabulary.get(character) for character in to_chars(bytes(range(256)))]
        if None in byte_ids:
            raise unsupported("a byte-level Unigram model that lacks some bytes")
        pieces = [to_bytes(token) or b"" for token in tokens]
        model = UnigramModel.published(PublishedBytes(byte_ids, None), pieces, scores)
        return Read(model, added, None)
    notation = Notation(_marks_spaces(form, tokens), fallback)
    pieces = [notation.piece(token) for token in tokens]
    if unknown is None:
        unknown = max([len(pieces), *(token.id + 1 for token in added)])
        pieces += [b""] * (unknown - len(pieces)) + [UNKNOWN]
        scores += [scores[0]] * (len(pieces) - len(scores))
    aliases = {
        token.encode(): vocabulary[token] for token in FALLBACK_PIECES if token in vocabulary
    }
    spelling = PublishedCharacters(notation.scheme, pieces, unknown)
    model = UnigramModel.published(
        spelling, pieces, scores, byte_fallback=fallback, aliases=aliases
    )
    model.segment("a", 0)  # Builds the index now, not at the first key press.
    return Read(model, added, notation)


def _scored(written: list[Any]) -> tuple[list[str], list[float]]:
    if not written:
        raise DamagedError("its vocabulary is empty")
    if len(written) > MAX_ID:
        raise unsupported(f"a vocabulary of more than {MAX_ID:,} pieces")
    tokens, scores = [], []
    for piece, entry in enumerate(written):
        checkpoint()
        token, score = entry if isinstance(entry, list) and len(entry) == 2 else (None, 0)
        if type(token) is not str or type(score) not in _NUMBERS or not abs(score) < _LARGEST_SCORE:
            raise DamagedError(f"entry {piece:,} of its vocabulary is not a piece with a score")
        tokens.append(checked_text(token))
        scores.append(score)
    return tokens, scores


MODELS: dict[str, Callable[[JsonFields, list[object], Form], Read]] = {
    "BPE": _bpe,
    "WordPiece": _wordpiece,
    "Unigram": _unigram,
}
