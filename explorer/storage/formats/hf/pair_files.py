"""Finding a vocabulary and its merges, which are one tokenizer in two files."""

import os
from pathlib import Path

from explorer.core.errors import ExplorerError
from explorer.core.tokenizer import Tokenizer
from explorer.storage.formats.hf.two_files import read_vocab_and_merges
from explorer.storage.reading import read_bytes

PAIRS = {"vocab.json": "merges.txt", "encoder.json": "vocab.bpe"}


def halves_of(path: Path) -> list[Path]:
    """The vocabulary and the merges, given either; they may share a prefix such as ``gpt2-``."""
    for names in PAIRS.items():
        for own in names:
            if path.name.endswith(own):
                return [path.with_name(path.name.removesuffix(own) + name) for name in names]
    return []


def is_half(path: Path) -> bool:
    """Alone, either may as well be a corpus: a vocabulary looks like a table of word counts."""
    halves = halves_of(path)
    if not halves:
        return False
    if all(map(os.path.isfile, halves)):
        return True
    head = read_bytes(path, 4_096)
    return path.name == "vocab.json" or b"#version" in head[:16] or "Ġ".encode() in head


def read_pair(path: Path, name: str) -> Tokenizer:
    vocab, merges = halves_of(path)
    for half in (vocab, merges):
        if not os.path.isfile(half):  # noqa: PTH113 (Path.is_file can raise)
            raise ExplorerError(f"{path.name} is half of a tokenizer; put {half.name} beside it.")
    return read_vocab_and_merges(vocab, merges, name)
