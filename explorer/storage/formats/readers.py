"""Telling what kind of tokenizer a file or folder holds, and handing it to its reader."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import Split
from explorer.core.tokenizer import Tokenizer
from explorer.storage.formats.hf.bert_vocab import is_bert_vocab, read_bert_vocab
from explorer.storage.formats.hf.reader import (
    is_tokenizer_json,
    read_tokenizer_json,
    read_vocab_and_merges,
)
from explorer.storage.formats.hf.two_files import SETTINGS_FILES
from explorer.storage.formats.sentencepiece import is_sentencepiece, read_sentencepiece
from explorer.storage.formats.tiktoken.reader import is_tiktoken, read_tiktoken
from explorer.storage.project import is_project, load_project
from explorer.storage.reading import read_bytes

_PAIRS = (("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe"))
_USUAL_MODEL_NAMES = ("tokenizer.model", "spiece.model", "sentencepiece.bpe.model")
_SINGLE_FILES = ("*.tiktoken", "*.model", "tokenizer.model.v*", "vocab.txt")
_MODEL_TEXTS = re.compile("merges|vocab|licen[cs]e|notice|readme|requirements", re.IGNORECASE)
_KINDS = "a project, a tokenizer.json, a .tiktoken or .model file, or vocab.json with merges.txt"

# Unlike the methods of Path, these answer False where they may not look.
_is_file, _is_folder = os.path.isfile, os.path.isdir


class _Format(NamedTuple):
    recognises: Callable[[Path], bool]
    read: Callable[[Path, str | None, Split | None], Tokenizer]
    takes_split: bool = False


def is_tokenizer(path: Path) -> bool:
    """Whether a file or folder is meant as a tokenizer, sound or not. A project is one too."""
    if not _is_folder(path):
        return _format_of(path) is not None
    # A folder of texts stays a corpus when a tokenizer is exported into it.
    texts = (text for text in path.glob("*.txt") if not _MODEL_TEXTS.search(text.name))
    return _main_file(path) is not None and (_is_file(path / "config.json") or not any(texts))


def are_one_tokenizer(paths: Sequence[Path]) -> bool:
    """Whether these are a vocabulary and its merges, which people choose together."""
    return len(paths) == 2 and set(paths) == set(_pair(paths[0]) or ())


def read_tokenizer(path: Path, name: str | None = None, split: Split | None = None) -> Tokenizer:
    if _is_folder(path):
        path, name = tokenizer_files_in(path)[0], name or path.resolve().name
    kind = _format_of(path)
    if kind is None:
        read_bytes(path, 0)  # Says so if it is missing or closed to us.
        if path.suffix.lower() == ".json":
            return load_project(path).tokenizer()  # Says what is wrong with it.
        raise ExplorerError(f"{path.name} is not a tokenizer; choose {_KINDS}.")
    if split is not None and not kind.takes_split:
        raise ExplorerError(
            f"{name or path.name} has a split of its own; give one only for a .tiktoken file."
        )
    return kind.read(path, name, split)


def tokenizer_files_in(folder: Path) -> list[Path]:
    """The files that hold the tokenizer of a model's folder, the main one first."""
    main = _main_file(folder)
    if main is None:
        raise ExplorerError(f"{folder} holds no tokenizer; choose {_KINDS}, or a folder with one.")
    others = sorted(folder.glob("*.tiktoken")) if _is_ranks(main) else []
    if is_sentencepiece(main):
        others = sorted(filter(is_sentencepiece, filter(_is_file, folder.glob("*.model"))))
    if len(others) > 1:
        names = ", ".join(other.name for other in others[:5])
        raise ExplorerError(f"{folder} holds several tokenizers ({names}); choose one of them.")
    settings = filter(_is_file, (folder / name for name in SETTINGS_FILES))
    if pair := _pair(main):
        return [*pair, *settings]
    return [main, *settings] if is_bert_vocab(main) else [main]


def _main_file(folder: Path) -> Path | None:
    halves = (folder / vocab for vocab, merges in _PAIRS if _is_file(folder / merges))
    others = (path for kind in _SINGLE_FILES for path in sorted(folder.glob(kind)))
    return next(filter(_format_of, (folder / "tokenizer.json", *halves, *others)), None)


def _format_of(path: Path) -> _Format | None:
    return next((kind for kind in _FORMATS if _is_file(path) and kind.recognises(path)), None)


def _pair(path: Path) -> tuple[Path, Path] | None:
    """The vocabulary and the merges, given either; they may share a prefix such as ``gpt2-``."""
    for names in _PAIRS:
        for own in names:
            if path.name.endswith(own):
                vocab, merges = (path.with_name(path.name.removesuffix(own) + n) for n in names)
                return vocab, merges
    return None


def _is_half(path: Path) -> bool:
    """Alone, either may as well be a corpus: a vocabulary looks like a table of word counts."""
    pair = _pair(path)
    if pair is None:
        return False
    if all(map(_is_file, pair)):
        return True
    head = read_bytes(path, 4_096)
    return path.name == "vocab.json" or b"#version" in head[:16] or "Ġ".encode() in head


def _read_pair(path: Path, name: str | None, _split: Split | None) -> Tokenizer:
    pair = _pair(path)
    assert pair is not None
    for half in pair:
        if not _is_file(half):
            raise ExplorerError(f"{path.name} is half of a tokenizer; put {half.name} beside it.")
    return read_vocab_and_merges(*pair, name or path.absolute().parent.name)


def _is_json(path: Path) -> bool:
    return path.name == "tokenizer.json" or is_tokenizer_json(path)


def _read_json(path: Path, name: str | None, _split: Split | None) -> Tokenizer:
    # Every model calls it the same, so its folder says more.
    own = path.absolute().parent.name if path.name == "tokenizer.json" else path.stem
    return read_tokenizer_json(path, name or own or path.name)


def _is_ranks(path: Path) -> bool:
    if path.suffix.lower() == ".tiktoken":
        return True
    # "that 12" is base64 and a number too, but no table of words has the padding of a lone byte.
    return is_tiktoken(path) and b"==" in read_bytes(path, 4_096)


def _read_sentencepiece(path: Path, name: str | None, _split: Split | None) -> Tokenizer:
    own = path.absolute().parent.name if path.name in _USUAL_MODEL_NAMES else path.stem
    return read_sentencepiece(path, name or own or path.name)


def _read_bert_vocab(path: Path, name: str | None, _split: Split | None) -> Tokenizer:
    return read_bert_vocab(path, name or path.absolute().parent.name)


_FORMATS = (
    _Format(is_project, lambda path, _name, _split: load_project(path).tokenizer()),
    _Format(_is_ranks, read_tiktoken, takes_split=True),
    _Format(_is_half, _read_pair),
    _Format(is_sentencepiece, _read_sentencepiece),
    _Format(_is_json, _read_json),
    _Format(is_bert_vocab, _read_bert_vocab),
)
