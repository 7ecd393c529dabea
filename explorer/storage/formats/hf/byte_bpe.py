"""Build a byte-level BPE model from a vocabulary and merges in GPT-2's spelling."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from explorer.core.bpe.published import PublishedBpeByPair, PublishedBytes
from explorer.core.model import Merge
from explorer.core.pipeline.added_tokens import AddedToken
from explorer.core.progress import checkpoint
from explorer.storage.formats.hf.byte_chars import to_bytes, to_chars
from explorer.storage.formats.hf.fields import JsonFields, quoted, unsupported
from explorer.storage.formats.hf.vocabulary import checked_merges

_BYTES_OF_UTF8 = [*range(0xC0), *range(0xC2, 0xF5)]


def read_model(
    fields: JsonFields, vocabulary: Mapping[str, int], added: Sequence[AddedToken]
) -> PublishedBpeByPair:
    if _has_every_byte(vocabulary):
        fields.ignore("byte_fallback")
    unknown_token = fields.get("unk_token", str, "")
    unknown = vocabulary.get(unknown_token) if unknown_token else None
    fuse = fields.get("fuse_unk", bool, False)
    whole_words = fields.get("ignore_merges", bool, False)
    merges = fields.get("merges", list)
    fields.finish()
    return byte_model(
        vocabulary, merges, added, whole_words=whole_words, unknown=unknown, fuse_unknown=fuse
    )


def byte_model(
    vocabulary: Mapping[str, int],
    written_merges: Iterable[object],
    added: Sequence[AddedToken],
    *,
    whole_words: bool = False,
    unknown: int | None = None,
    fuse_unknown: bool = False,
) -> PublishedBpeByPair:
    size = 1 + max([*vocabulary.values(), *(token.id for token in added)])
    pieces = [b""] * size
    plain = {}  # Entries that are not spelled in bytes, so that no word can reach them.
    for token, piece in vocabulary.items():
        checkpoint()
        data = to_bytes(token)
        if data is None:
            plain[piece] = token
        pieces[piece] = token.encode() if data is None else data
    _check_added(added, pieces)
    merges = list(_byte_merges(written_merges, vocabulary, plain))
    if _has_every_byte(vocabulary):
        unknown = None
    elif unknown is None:
        unknown, fuse_unknown = size, False
        pieces.append(b"")
    byte_ids = [vocabulary.get(to_chars(bytes([byte]))) for byte in range(256)]
    spelling = PublishedBytes(byte_ids, unknown, fuse_unknown=fuse_unknown)
    return PublishedBpeByPair(spelling, pieces, merges, whole_words=whole_words, unreachable=plain)


def _has_every_byte(vocabulary: Mapping[str, int]) -> bool:
    return all(character in vocabulary for character in to_chars(bytes(_BYTES_OF_UTF8)))


def _check_added(added: Iterable[AddedToken], pieces: Sequence[bytes]) -> None:
    for token in added:
        if pieces[token.id] not in (b"", token.content.encode()):
            raise unsupported(
                f"the added token {quoted(token.content)}, which shares the id {token.id} with "
                "a piece that reads differently,"
            )


def _byte_merges(
    written: Iterable[object], vocabulary: Mapping[str, int], plain: Mapping[int, str]
) -> Iterator[Merge]:
    for merge in checked_merges(written, vocabulary):
        if merge.piece in plain:
            made = quoted(plain[merge.piece])
            raise unsupported(f"ByteLevel with a model that is not byte-level (it has {made})")
        yield merge
