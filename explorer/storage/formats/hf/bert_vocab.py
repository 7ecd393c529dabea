"""BERT's `vocab.txt`: one piece a line. The settings beside it say whether case is kept."""

import re
from pathlib import Path

from explorer.core.pipeline.pipeline import Pipeline
from explorer.core.pipeline.stages import bert
from explorer.core.tokenizer import Tokenizer
from explorer.core.wordpiece.model import WordPieceModel
from explorer.core.wordpiece.spelling import MARKER
from explorer.storage.formats.hf.fields import (
    MAX_ID,
    DamagedError,
    JsonFields,
    opening,
    quoted,
    unsupported,
)
from explorer.storage.formats.hf.json_file import read_limited_text
from explorer.storage.formats.hf.notation import Notation
from explorer.storage.formats.hf.two_files import (
    SETTINGS_FILES,
    named_tokens,
    read_settings,
    token_fields,
)
from explorer.storage.reading import read_bytes

_ROLES = {f"{role}_token": f"[{role.upper()}]" for role in ("unk", "cls", "sep", "pad", "mask")}
_CLASSES = re.compile("((distil|mobile)?bert|electra)(Tokenizer(Fast)?)?", re.IGNORECASE)
_UNKNOWN_LINE = re.compile(rb"\[UNK\]\r?\n")
_LONGEST_WORD = 100


def is_bert_vocab(path: Path) -> bool:
    """Any other list of words by that name is a corpus."""
    return path.name.endswith("vocab.txt") and bool(_UNKNOWN_LINE.search(read_bytes(path, 65_536)))


def read_bert_vocab(path: Path, name: str) -> Tokenizer:
    lines = read_limited_text(path).removesuffix("\n").split("\n", MAX_ID)
    tokens = [line.rstrip() for line in lines]
    with opening(path.name):
        if len(tokens) > MAX_ID:
            raise unsupported(f"a vocabulary of more than {MAX_ID:,} pieces")
        vocabulary = {token: piece for piece, token in enumerate(tokens)}
        config, roles, extra, model = (read_settings(path.parent / n) for n in SETTINGS_FILES)
        settings = JsonFields({**_ROLES, **roles, **config}, SETTINGS_FILES[0])
        _refuse_others(settings, model.get("model_type") or "bert")
        unknown, first, last = (_id_of(role, settings, vocabulary) for role in list(_ROLES)[:3])
        added = {token.content: token for token in named_tokens(settings, extra, vocabulary)}
        # Where nothing says so, the vocabulary does: an uncased one has no capitals.
        lower_case = settings.get("do_lower_case", bool, "A" not in vocabulary)
        normalizers = bert.normalizers(
            clean=True,
            space_chinese=settings.get("tokenize_chinese_chars", bool, True),
            strip_accents=settings.get("strip_accents", bool, lower_case),
            lower_case=lower_case,
        )
    notation = Notation(prefix=MARKER)
    pieces = [notation.piece(t) if vocabulary[t] == i else b"" for i, t in enumerate(tokens)]
    pipeline = Pipeline(
        bert.BertSplitter(), tuple(normalizers), tuple(added.values()), (first,), (last,)
    )
    return Tokenizer(name, pipeline, WordPieceModel.published(pieces, unknown, _LONGEST_WORD))


def _refuse_others(settings: JsonFields, model_type: object) -> None:
    way_out = "open the model's tokenizer.json"
    kind = settings.raw("tokenizer_class") or model_type
    if not (isinstance(kind, str) and _CLASSES.fullmatch(kind)):
        raise unsupported(f"the tokenizer class {quoted(kind)}", way_out)
    for option in "auto_map", "never_split":
        if settings.raw(option):
            raise unsupported(f"the option {quoted(option)}", way_out)
    if not settings.get("do_basic_tokenize", bool, True):
        raise unsupported("turning off “do_basic_tokenize”", way_out)


def _id_of(role: str, settings: JsonFields, vocabulary: dict[str, int]) -> int:
    token = token_fields(settings.raw(role)).get("content", str)
    if token not in vocabulary:
        raise DamagedError(f"it lacks {quoted(token)}")
    return vocabulary[token]
