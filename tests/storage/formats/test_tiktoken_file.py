import random
import re

import pytest

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import Split
from explorer.core.progress import Cancelled, Monitor, monitored
from explorer.storage.formats.tiktoken.reader import (
    MAX_BYTES,
    SplitNeededError,
    is_tiktoken,
    read_tiktoken,
)
from tests.support.rank_tables import NAMES, oracle, ours, table_path, written

GPT2 = Split.named("gpt2")
TABLE = written({bytes([byte]): byte for byte in range(256)} | {b"ab": 256, b"abc": 300})


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.model"
        path.write_bytes(content)
        return path

    return save


@pytest.mark.parametrize("name", NAMES)
def test_a_published_file_brings_its_own_pattern(name):
    assert is_tiktoken(table_path(name))
    assert ours(name).name == {"llama3": "Llama 3"}.get(name, name)
    pattern = ours(name).pipeline.splitter.split.pattern
    assert re.sub(r"\[(\\p\{.\})\]", r"\1", pattern) == oracle(name)._pat_str


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.rstrip().encode("utf-8-sig"),
        lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["CRLF", "BOM and no last line end", "PowerShell"],
)
def test_it_is_recognised_however_it_was_saved(resave, saved):
    path = saved(resave(table_path("cl100k_base").read_text(encoding="ascii")))
    assert is_tiktoken(path)
    tokenizer = read_tiktoken(path)
    assert (tokenizer.name, tokenizer.encode("Hello world").ids) == ("cl100k_base", [9906, 1917])


def test_any_other_table_needs_a_split(saved):
    with pytest.raises(SplitNeededError, match="--split"):
        read_tiktoken(saved(TABLE))
    tokenizer = read_tiktoken(saved(TABLE), split=GPT2)
    assert (tokenizer.name, tokenizer.vocab_size) == ("mine", 258)
    assert tokenizer.encode("abc ab").ids == [300, 32, 256]
    with pytest.raises(ExplorerError, match="with gaps"):
        tokenizer.decode([299])


def test_a_published_file_cut_at_a_line_end_is_not_taken_for_the_whole(saved):
    lines = table_path("cl100k_base").read_bytes().splitlines(keepends=True)
    with pytest.raises(SplitNeededError, match="not a complete copy"):
        read_tiktoken(saved(b"".join(lines[:5_000])))


def test_a_rank_without_a_piece_stays_unused(saved):
    assert not read_tiktoken(saved(TABLE + b"= 301\n"), split=GPT2).has(301)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"<html>Not found</html>", "not a rank table"),
        (b"\x89PNG\r\n\x1a\n", "not a rank table"),
        (TABLE[:-2], r"cut off \(line 258 repeats rank 30\)"),
        (TABLE[:-6], r"cut off \(line 258 is not"),
        (b"".join(TABLE.splitlines(keepends=True)[:200]), r"56 of the 256 bytes \(first C8\)"),
        (TABLE + b"YWI= 400\n", r"damaged \(line 259 repeats the piece of rank 256"),
        (TABLE + b"eHk= -4\n", "line 259 is not"),
        (TABLE + b"e*Hk= 400\n", "line 259 is not"),
        (TABLE + b"eHk= 400 1\n", "line 259 is not"),
        (TABLE + b"eHk= 99999999999\n", "rank over 2,000,000"),
        (TABLE + b"eHk= " + b"9" * 9_000 + b"\n", "line 259"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_apart_from_one_that_needs_a_split(content, message, saved):
    with pytest.raises(ExplorerError, match=message) as caught:
        read_tiktoken(saved(content))
    assert not isinstance(caught.value, SplitNeededError)


def test_an_oversized_file_is_refused(saved):
    path = saved(TABLE)
    with path.open("r+b") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ExplorerError, match="over 64 MB"):
        read_tiktoken(path)


@pytest.mark.parametrize(
    "content", [b"", b" 1\n", b'{"model": 1}', b"#version: 0.2\nt h\n", b"\n\x0e\n\x05<unk>"]
)
def test_other_files_are_not_rank_tables(content, saved):
    assert not is_tiktoken(saved(content))


def test_loading_can_be_cancelled():
    monitor, path = Monitor(), table_path("o200k_base")
    monitor.cancelled = True
    with monitored(monitor), pytest.raises(Cancelled):
        read_tiktoken(path)
    assert 0 < monitor.progress.done < monitor.progress.total / 10


def test_a_mangled_file_gives_a_message_or_a_lossless_tokenizer(saved):
    chance, text, refused = random.Random(5), "abc ab é🦙\n", 0
    for _ in range(600):
        content = bytearray(TABLE)
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(content))
            new = chance.choice([b"", b"\n", b" ", b"=", b"7", b"\xff\xfe", chance.randbytes(2)])
            content[at : at + chance.choice([0, 0, 1, 9, 9_999])] = new
        path = saved(content)
        is_tiktoken(path)
        try:
            tokenizer = read_tiktoken(path, split=GPT2)
        except ExplorerError:
            refused += 1
        else:
            assert tokenizer.decode(tokenizer.encode(text).ids) == text
    assert 100 < refused < 590
