"""The published rank tables, each with tiktoken as its oracle. Nothing here downloads."""

import base64
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest
import tiktoken
from tiktoken_ext import openai_public

from explorer.storage.formats.tiktoken.reader import read_tiktoken
from tests.support.cases import SHARED_DATA

NAMES = ("cl100k_base", "o200k_base", "llama3")


def table_path(name):
    if name == "llama3":
        package = pytest.importorskip("llama_models")
        return Path(package.__file__).parent / "llama3" / "tokenizer.model"
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the reference data in ../shared/data")
    return SHARED_DATA / "vocabularies" / f"{name}.tiktoken"


def written(ranks):
    return b"".join(b"%s %d\n" % (base64.b64encode(piece), rank) for piece, rank in ranks.items())


def encoding_of(ranks, pattern):
    return tiktoken.Encoding("table", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})


@cache
def ours(name):
    return read_tiktoken(table_path(name))


@cache
def oracle(name):
    """The pattern and the special tokens come from the publisher's own code."""
    path = table_path(name)
    if name == "llama3":
        return import_module("llama_models.llama3.tokenizer").Tokenizer(path).model
    lines = map(bytes.split, path.read_bytes().splitlines())
    ranks = {base64.b64decode(piece): int(rank) for piece, rank in lines}
    with mock.patch.object(openai_public, "load_tiktoken_bpe", return_value=ranks):
        return tiktoken.Encoding(**getattr(openai_public, name)())
