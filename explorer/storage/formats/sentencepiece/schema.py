"""What a `.model` file says, checked. Field numbers are those of `sentencepiece_model.proto`."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.stages.charsmap import Charsmap
from explorer.storage.formats.hf.fields import DamagedError, quoted, unsupported
from explorer.storage.formats.sentencepiece.wire import Message, fields

MAX_PIECES = 1_000_000
_LONGEST_PIECE = 7_999  # bytes, as in sentencepiece
_LARGEST_SCORE = 1e29
_PIECE, _TRAINER, _NORMALIZER, _DENORMALIZER = 1, 2, 3, 5
_UNIGRAM, _BPE = 1, 2
_OTHER_MODELS = {3: "word", 4: "char"}
_USUAL_START = re.compile(rb"\n.\n.<\w+>\x15", re.DOTALL)
BYTE_OF = {f"<0x{byte:02X}>": byte for byte in range(256)}


class PieceKind(IntEnum):
    NORMAL = 1
    UNKNOWN = 2
    CONTROL = 3
    USER_DEFINED = 4
    UNUSED = 5
    BYTE = 6


_KINDS = {kind.value: kind for kind in PieceKind}


@dataclass
class Pieces:
    """Each list is indexed by id."""

    texts: list[str] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    kinds: list[PieceKind] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)

    def add(self, message: Message) -> None:
        text, score, kind = message.text(1), message.real(2), message.number(3, PieceKind.NORMAL)
        if len(self.texts) == MAX_PIECES:
            raise unsupported(f"a model of more than {MAX_PIECES:,} pieces")
        if not 0 < len(text.encode()) <= _LONGEST_PIECE:
            raise DamagedError(f"piece {len(self.texts):,} is {'too long' if text else 'empty'}")
        if not abs(score) < _LARGEST_SCORE:
            raise DamagedError(f"the score of {quoted(text)} is {score:g}")
        if kind not in _KINDS:
            raise unsupported(f"the piece type {kind}, which {quoted(text)} has,")
        if text in self.ids:
            raise DamagedError(f"it lists the piece {quoted(text)} twice")
        self.ids[text] = len(self.texts)
        self.texts.append(text)
        self.scores.append(score)
        self.kinds.append(_KINDS[kind])

    def of_kind(self, wanted: PieceKind) -> list[int]:
        return [piece for piece, kind in enumerate(self.kinds) if kind is wanted]


class NormalizerSpec(NamedTuple):
    name: str
    table: Charsmap | None
    dummy_space: bool
    trims: bool
    escapes_spaces: bool


class ModelFile(NamedTuple):
    pieces: Pieces
    is_bpe: bool
    byte_fallback: bool
    space_as_suffix: bool
    unknown_surface: str
    start_piece: str
    end_piece: str
    rules: NormalizerSpec
    decoding_table: Charsmap | None


def starts_with_a_piece(head: bytes) -> bool:
    """A score or a type is marked by a control byte, so no text is taken for a piece."""
    try:
        number, _, value = next(fields(head), (0, 0, 0))
        piece = Message(value if isinstance(value, bytes) else b"")
        return number == _PIECE and bool(piece.data(1)) and (2 in piece or 3 in piece)
    except DamagedError:
        return _USUAL_START.match(head) is not None


def parse(content: bytes) -> ModelFile:
    pieces = Pieces()
    parts = {number: bytearray() for number in (_TRAINER, _NORMALIZER, _DENORMALIZER)}
    seen = set()
    for number, _, value in fields(content):
        if number == _PIECE or number in parts:
            if not isinstance(value, bytes):
                raise DamagedError("one of its fields is of the wrong type")
            seen.add(number)
            if number == _PIECE:
                pieces.add(Message(value))
            else:
                parts[number] += value
    # They come last, and a file that is cut between two pieces shows it in no other way.
    if not seen >= {_TRAINER, _NORMALIZER}:
        raise DamagedError("it is cut off before its settings")
    trainer, normalizer, denormalizer = (Message(bytes(part)) for part in parts.values())
    model_type = trainer.number(3, _UNIGRAM)
    if model_type not in (_UNIGRAM, _BPE):
        raise unsupported(
            f"SentencePiece’s model type {quoted(_OTHER_MODELS.get(model_type, model_type))}",
            "choose a Unigram or BPE model",
        )
    byte_fallback = trainer.flag(35, default=False)
    _check(pieces, byte_fallback)
    rules, undoing = _rules(normalizer), _rules(denormalizer)
    if not rules.escapes_spaces:
        raise unsupported("a model that does not write spaces as ▁")
    if undoing.table and (undoing.dummy_space or undoing.trims or undoing.escapes_spaces):
        raise unsupported("a denormalizer that changes white space")
    return ModelFile(
        pieces,
        is_bpe=model_type == _BPE,
        byte_fallback=byte_fallback,
        space_as_suffix=trainer.flag(24, default=False),
        unknown_surface=trainer.text(44, " ⁇ "),
        start_piece=trainer.text(46) or "<s>",
        end_piece=trainer.text(47) or "</s>",
        rules=rules,
        decoding_table=undoing.table,
    )


def _check(pieces: Pieces, byte_fallback: bool) -> None:
    unknowns = len(pieces.of_kind(PieceKind.UNKNOWN))
    if not unknowns and byte_fallback:
        raise unsupported("a model without a piece for the unknown")
    if unknowns != 1:
        raise DamagedError(f"it has {unknowns:,} pieces for the unknown, not one")
    byte_pieces = {pieces.texts[piece] for piece in pieces.of_kind(PieceKind.BYTE)}
    if byte_fallback and byte_pieces != set(BYTE_OF):
        raise DamagedError("it has byte fallback, but not one piece for each byte")
    if byte_pieces and not byte_fallback:
        raise DamagedError("it has pieces for bytes, but no byte fallback")
    if byte_fallback and "\0" in pieces.ids:  # Converters add it, and sentencepiece sets it aside.
        pieces.kinds[pieces.ids["\0"]] = PieceKind.UNUSED


def _rules(spec: Message) -> NormalizerSpec:
    content = spec.data(2)
    try:
        table = Charsmap(content) if content else None
    except ExplorerError as error:
        raise DamagedError(str(error)) from None
    return NormalizerSpec(
        spec.text(1), table, *(spec.flag(number, default=True) for number in (3, 4, 5))
    )
