"""Open `tokenizer.json`. It is data: nothing in it runs."""

import re
from collections.abc import Sequence
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.pipeline import Normalizer, Pipeline, Splitter
from explorer.core.pipeline.stages.decoders import Decoder
from explorer.core.pipeline.stages.metaspace import MARKER, Metaspace
from explorer.core.pipeline.stages.normalizers import Prepend, Replace
from explorer.core.pipeline.stages.patterns import Pattern
from explorer.core.pipeline.stages.splitters import PatternSplitter, chained
from explorer.core.tokenizer import Tokenizer
from explorer.storage.formats.hf import components
from explorer.storage.formats.hf.components import ToBytes
from explorer.storage.formats.hf.fields import (
    DamagedError,
    JsonFields,
    opening,
    quoted,
    unsupported,
)
from explorer.storage.formats.hf.json_file import read_json
from explorer.storage.formats.hf.models import MODELS, Form
from explorer.storage.formats.hf.notation import Notation
from explorer.storage.formats.hf.templates import Surround, post_processors
from explorer.storage.reading import decode_unicode, read_bytes

VERSIONS = ("1.0", "2.0")
MAX_STAGES = 64

_HEAD_BYTES = 65_536
# In vocab.json these words are followed by a number.
_SIGNATURE = re.compile(
    rb'"(?:added_tokens|merges)"\s*:\s*\['
    rb'|"(?:normalizer|pre_tokenizer|post_processor)"\s*:\s*(?:\{|null)'
    rb'|"model"\s*:\s*\{.*?"vocab"\s*:\s*[{\[]',
    re.DOTALL,
)


def is_tokenizer_json(path: Path) -> bool:
    """Judged by the head of the file, whatever its name. False if it cannot be read."""
    try:
        head = read_bytes(path, _HEAD_BYTES)
    except ExplorerError:
        return False
    head = decode_unicode(head, "replace").encode().lstrip()
    return head.startswith(b"{") and _SIGNATURE.search(head) is not None


def read_tokenizer_json(path: Path, name: str) -> Tokenizer:
    document = read_json(path)
    if not isinstance(document, dict) or not isinstance(document.get("model"), dict):
        raise ExplorerError(
            f"{path.name} is not a tokenizer.json: it describes no model. Choose the file of "
            "that name, or the model's folder."
        )
    with opening(path.name):
        try:
            return _tokenizer(JsonFields(document, "the file"), name)
        except RecursionError:
            raise DamagedError("its stages are nested too deeply") from None


def _tokenizer(file: JsonFields, name: str) -> Tokenizer:
    version = file.get("version", str, VERSIONS[0])
    if version not in VERSIONS:
        raise unsupported(f"version {quoted(version)} of the format", "update Token Explorer")
    fields = JsonFields(file.raw("model"), "the model")
    kind = _model_type(fields)
    if kind not in MODELS:
        raise unsupported(f"the model type {quoted(kind)}", "choose BPE, WordPiece or Unigram")
    _refuse_fixed_lengths(file)
    normalizers = components.normalizers(file.raw("normalizer"))
    splitters, in_bytes = _splitters(file, fields)
    if len(normalizers) + len(splitters) > MAX_STAGES:
        raise unsupported(f"a pipeline of more than {MAX_STAGES} stages")
    frame, *more = post_processors(file.raw("post_processor")) or [Surround()]
    if more:
        raise unsupported("a Sequence of post-processors that each add tokens")
    form = Form.BYTES if in_bytes else _form([*normalizers, *splitters])
    model, added, notation = MODELS[kind](fields, file.get("added_tokens", list, []), form)
    decoder = _decoder(file.raw("decoder"), notation)
    file.ignore("role_to_token")
    file.finish()
    pipeline = Pipeline(chained(splitters), tuple(normalizers), tuple(added), *frame, decoder)
    tokenizer = Tokenizer(name, pipeline, model)
    for piece in (*frame.before, *frame.after):
        if not tokenizer.has(piece):
            raise DamagedError(f"its post-processor adds the id {piece}, which no token has")
    return tokenizer


def _model_type(model: JsonFields) -> str:
    """Early files leave it out."""
    if model.raw("merges") is not None:
        implied = "BPE"
    else:
        implied = "Unigram" if isinstance(model.raw("vocab"), list) else "WordPiece"
    return model.get("type", str, implied)


def _refuse_fixed_lengths(file: JsonFields) -> None:
    way_out = "set it to null in a copy of the file"
    if file.raw("truncation") is not None:
        raise unsupported("“truncation”, which drops tokens,", way_out)
    if file.raw("padding") is not None:
        padding = JsonFields(file.raw("padding"), "the padding")
        # Padding to the longest of a batch leaves a single text as it is.
        if padding.raw("strategy") != "BatchLongest" or padding.raw("pad_to_multiple_of"):
            raise unsupported("“padding” to a fixed length, which adds tokens,", way_out)


def _splitters(file: JsonFields, model: JsonFields) -> tuple[list[Splitter], bool]:
    """And whether the words then turn into bytes."""
    stages = [
        *components.piece_normalizers(file.raw("piece_normalizer")),
        *components.pre_tokenizers(file.raw("pre_tokenizer")),
        *([ToBytes()] if model.get("byte_level", bool, False) else []),
    ]
    if any(isinstance(stage, ToBytes) for stage in stages[:-1]):
        raise unsupported("a pre-tokenizer that comes after ByteLevel")
    splitters = [stage for stage in stages if not isinstance(stage, ToBytes)]
    return splitters, len(splitters) < len(stages)


def _form(stages: Sequence[Normalizer | Splitter]) -> Form:
    """Judged by the last stage that may take spaces away or bring them back."""
    for stage in reversed(stages):
        if isinstance(stage, Metaspace) and stage.marker == MARKER:
            return Form.MARKED
        if stage == Replace(Pattern.literal(" "), MARKER):
            return Form.MARKED
        if not isinstance(stage, PatternSplitter) and stage != Prepend(MARKER):
            break
    return Form.TEXT


def _decoder(value: object, notation: Notation | None) -> Decoder | None:
    """Bytes have no notation, and read back as they are."""
    stages = components.decoders(value)
    steps = tuple(stage for stage in stages if not isinstance(stage, ToBytes))
    if len(steps) > MAX_STAGES:
        raise unsupported(f"a decoder of more than {MAX_STAGES} stages")
    if notation is None and steps:
        raise unsupported("a decoder other than ByteLevel for a byte-level model")
    if notation is not None and len(steps) < len(stages):
        raise unsupported("the decoder ByteLevel for a model that is not byte-level")
    return Decoder(notation.token, steps) if notation and steps else None
