"""`vocab.json` with `merges.txt`.

They do not say how text is split. That follows from the class that the settings beside them name.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from explorer.core.bpe.published import PublishedBpeByPair
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.added_tokens import AddedToken
from explorer.core.pipeline.pipeline import Normalizer, Pipeline
from explorer.core.pipeline.stages.known_patterns import GPT2, KNOWN, QWEN
from explorer.core.pipeline.stages.normalizers import UnicodeForm
from explorer.core.pipeline.stages.splitters import PrefixSpace, chained
from explorer.core.progress import checkpoint
from explorer.core.tokenizer import Tokenizer
from explorer.storage.formats.hf.byte_bpe import byte_model
from explorer.storage.formats.hf.byte_chars import to_chars
from explorer.storage.formats.hf.fields import (
    DamagedError,
    JsonFields,
    checked_id,
    checked_text,
    opening,
    quoted,
    unsupported,
)
from explorer.storage.formats.hf.json_file import read_json, read_limited_text
from explorer.storage.formats.hf.vocabulary import added_token, checked_vocabulary
from explorer.storage.reading import is_file

SETTINGS_FILES = (
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "config.json",
)


class _Family(NamedTuple):
    roles: Mapping[str, Any]
    """The special tokens that hold unless the settings name others."""
    pattern: str = GPT2
    normalizers: tuple[Normalizer, ...] = ()
    framed: bool = False


_GPT2 = _Family(dict.fromkeys(["bos_token", "eos_token", "unk_token"], "<|endoftext|>"))
_QWEN = _Family({"eos_token": "<|endoftext|>"}, QWEN, (UnicodeForm("NFC"),))
_ROBERTA = _Family(
    {
        "cls_token": "<s>",
        "sep_token": "</s>",
        "unk_token": "<unk>",
        "pad_token": "<pad>",
        "mask_token": {"content": "<mask>", "lstrip": True},
    },
    framed=True,
)
# By tokenizer class without its ending, or by model type.
_FAMILIES = {
    **dict.fromkeys(["gpt2", "gpt_neo", "gptj"], _GPT2),
    **dict.fromkeys(["roberta", "bart", "longformer"], _ROBERTA),
    "qwen2": _QWEN,
}
_ROLES = [f"{role}_token" for role in ("bos", "eos", "unk", "sep", "pad", "cls", "mask")]
_MARKUP = re.compile(rb"<.+>|\[.+\]")
_LONGEST_CHECKED_PIECE = 512


def read_vocab_and_merges(vocab: Path, merges: Path, name: str) -> Tokenizer:
    with opening(vocab.name):
        written = read_json(vocab)
        if not isinstance(written, dict):
            raise DamagedError("it does not map pieces to ids")
        vocabulary = checked_vocabulary(written)
        if to_chars(b" ") not in vocabulary or "e</w>" in vocabulary:
            raise unsupported("a vocabulary that is not plain byte-level BPE")
    with opening(f"the configuration beside {vocab.name}"):
        pipeline = _pipeline(vocab.parent, vocabulary)
    lines = re.split("\r\n?|\n", read_limited_text(merges))
    if lines[0].startswith("#version"):
        del lines[0]
    with opening(f"{merges.name} with {vocab.name}"):
        model = byte_model(vocabulary, filter(None, lines), pipeline.added)
    if (piece := _piece_without_merge(model, pipeline)) is not None:
        raise ExplorerError(
            f"{merges.name} is cut off or belongs to another vocabulary: no merge makes "
            f"“{model.label(piece)}”; download or copy both files again."
        )
    return Tokenizer(name, pipeline, model)


def _piece_without_merge(model: PublishedBpeByPair, pipeline: Pipeline) -> int | None:
    """A list that lacks its end looks whole, but leaves pieces that one more merge would make."""
    for piece in model.ids_at(0):
        checkpoint()
        data = model.pieces[piece]
        by_hand = piece in pipeline.added_by_id or _MARKUP.fullmatch(data)
        if by_hand or model.id_of(data) != piece or len(data) > _LONGEST_CHECKED_PIECE:
            continue
        for cut in range(1, len(data)):
            if model.id_of(data[:cut]) is not None and model.id_of(data[cut:]) is not None:
                return piece
    return None


def read_settings(path: Path) -> dict[str, Any]:
    content = read_json(path) if is_file(path) else {}
    if not isinstance(content, dict):
        raise DamagedError(f"{path.name} is not an object")
    return content


def _pipeline(folder: Path, vocabulary: Mapping[str, int]) -> Pipeline:
    config, roles, extra, model = (read_settings(folder / name) for name in SETTINGS_FILES)
    family = _family(config.get("tokenizer_class") or model.get("model_type"), config, vocabulary)
    settings = JsonFields({**family.roles, **roles, **config}, SETTINGS_FILES[0])
    added = {token.content: token for token in named_tokens(settings, extra, vocabulary)}
    if len({token.id for token in added.values()}) < len(added):
        raise DamagedError("two added tokens have the same id")

    def ids_of(role: str, wanted: bool) -> tuple[int, ...]:
        if not wanted:
            return ()
        token = added.get(token_fields(settings.raw(role) or "").get("content", str))
        if token is None:
            raise DamagedError(f"the vocabulary lacks its {role}")
        return (token.id,)

    before = ids_of("cls_token", family.framed)
    after = ids_of("sep_token", family.framed)
    before = before or ids_of("bos_token", settings.get("add_bos_token", bool, False))
    after = after or ids_of("eos_token", settings.get("add_eos_token", bool, False))
    spaced = family.pattern == GPT2 and settings.get("add_prefix_space", bool, False)
    splitter = chained([*([PrefixSpace()] if spaced else []), KNOWN[family.pattern]])
    return Pipeline(splitter, family.normalizers, tuple(added.values()), before, after)


def _family(name: object, config: Mapping[str, Any], vocabulary: Mapping[str, int]) -> _Family:
    way_out = "open the model's tokenizer.json"
    if config.get("auto_map"):
        raise unsupported("a tokenizer with code of its own (“auto_map”)", way_out)
    if name is None:
        return _ROBERTA if {"<s>", "</s>", "<mask>"} <= vocabulary.keys() else _GPT2
    key = re.sub("Tokenizer(Fast)?$", "", name).lower() if isinstance(name, str) else ""
    if key not in _FAMILIES:
        raise unsupported(f"the tokenizer class {quoted(name)}", way_out)
    return _FAMILIES[key]


def token_fields(value: object) -> JsonFields:
    return JsonFields({"content": value} if isinstance(value, str) else value, "a special token")


def named_tokens(
    settings: JsonFields, extra: Mapping[str, object], vocabulary: Mapping[str, int]
) -> Iterator[AddedToken]:
    """From the vaguest source to the most exact, which has the last word."""
    ids = {checked_text(content): checked_id(piece, content) for content, piece in extra.items()}
    for content, piece in ids.items():
        yield AddedToken(content, piece, special=False, normalized=True)
    named = [*map(settings.raw, _ROLES), *settings.get("additional_special_tokens", list, [])]
    for fields in map(token_fields, filter(None, named)):
        content = fields.get("content", str)
        if (found := ids.get(content, vocabulary.get(content))) is not None:
            yield added_token(fields, found)._replace(special=True)
    for key, value in settings.get("added_tokens_decoder", dict, {}).items():
        fields = JsonFields(value, "an added token")
        number = int(key) if re.fullmatch("[0-9]{1,12}", key) else key
        yield added_token(fields, checked_id(number, fields.raw("content")))
