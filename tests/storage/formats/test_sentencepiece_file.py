"""Finding `.model` files, and refusing those that cannot be read exactly."""

import random
import struct

import pytest

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.stages.charsmap import Charsmap
from explorer.storage.catalog.tokenizers import load_tokenizer
from explorer.storage.formats.readers import is_tokenizer
from explorer.storage.formats.sentencepiece.reader import (
    MAX_BYTES,
    is_sentencepiece,
    read_sentencepiece,
)
from tests.support import sentencepiece_files as files
from tests.support.sentencepiece_files import BYTES, NORMAL, UNKNOWN, written_model

PIECES = [("<unk>", 0, UNKNOWN), ("▁", -3, NORMAL), ("a", -2, NORMAL), ("▁a", -1, NORMAL)]


def table(key=b"b", replacement=b"a\0", loops=False):
    """A double array with one rule, in which each node has a block of its own."""
    units = [1 << 31] * 256 * (len(key) + 2)
    units[0] = 256 << 10
    for depth, byte in enumerate(key, 1):
        place, child = 256 * depth ^ byte, 256 if loops else 256 * (depth + 1)
        units[place] = (place ^ child) << 10 | (depth == len(key)) << 8 | byte
    return struct.pack(f"<{len(units) + 1}I", 4 * len(units), *units) + replacement


def read(content, folder):
    (folder / "my.model").write_bytes(content)
    return read_sentencepiece(folder / "my.model", "mine")


@pytest.mark.parametrize("filename", ["spiece.model", "tokenizer.model.v3", "other.model"])
def test_a_file_and_a_folder_that_holds_only_it(filename, tmp_path):
    (folder := tmp_path / "tiny").mkdir()
    (folder / filename).write_bytes(written_model(PIECES, normalizer={2: table()}))
    for path in folder, folder / filename:
        assert is_tokenizer(path)
        assert load_tokenizer(path).encode("b ab").id_array.tolist() == [3, 3, 2]
    assert load_tokenizer(folder).name == "tiny"


def test_a_folder_with_two_models_asks_which(tmp_path):
    for name in "source.model", "target.model":
        (tmp_path / name).write_bytes(written_model(PIECES))
    with pytest.raises(ExplorerError, match=r"several tokenizers \(source.model, target.model\)"):
        load_tokenizer(tmp_path)


@pytest.mark.parametrize("content", [b"", b"\n", b"\n\n\n\x08 a title\n", b"\n\t\n\t<p>text</p>\n"])
def test_text_is_not_taken_for_a_model(content, tmp_path):
    (tmp_path / "a.model").write_bytes(content)
    assert not is_sentencepiece(tmp_path / "a.model")


REFUSED = {
    "model type “word” is not supported": written_model(PIECES, {3: 3}),
    "model type “char” is not supported": written_model(PIECES, {3: 4}),
    "does not write spaces as ▁": written_model(PIECES, normalizer={5: 0}),
    "0 pieces for the unknown": written_model(PIECES[1:]),
    "lists the piece “a” twice": written_model([*PIECES, ("a", 0, NORMAL)]),
    "piece 4 is empty": written_model([*PIECES, ("", 0, NORMAL)]),
    "piece 4 is too long": written_model([*PIECES, ("a" * 8000, 0, NORMAL)]),
    "not UTF-8": written_model([*PIECES, (b"\xff", 0, NORMAL)]),
    "score of “b” is nan": written_model([*PIECES, ("b", float("nan"), NORMAL)]),
    "piece type 9": written_model([*PIECES, ("b", 0, 9)]),
    "not one piece for each byte": written_model(PIECES + BYTES[1:], {35: 1}),
    "no byte fallback": written_model(PIECES + BYTES),
    "wrong type": written_model(PIECES, {3: "bpe"}),
    "table is cut off": written_model(PIECES, normalizer={2: table()[:-9]}),
    "replacement that is cut off": written_model(PIECES, normalizer={2: table(replacement=b"a")}),
    "not for whole characters": written_model(PIECES, normalizer={2: table(b"\xc3")}),
    "rule for more than 128 bytes": written_model(PIECES, normalizer={2: table(loops=True)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause, tmp_path):
    with pytest.raises(ExplorerError, match=rf"my\.model.*{cause}"):
        read(REFUSED[cause], tmp_path)


def test_a_model_that_ends_in_its_first_piece_is_still_known_for_one(tmp_path):
    (tmp_path / "spiece.model").write_bytes(written_model(PIECES)[:12])
    with pytest.raises(ExplorerError, match="is damaged: it is cut off"):
        load_tokenizer(tmp_path)


def test_an_oversized_file(tmp_path):
    with pytest.raises(ExplorerError, match="more than 32 MB"):
        read(written_model(PIECES).ljust(MAX_BYTES + 1), tmp_path)


def test_a_file_that_is_cut_anywhere_says_so(tmp_path):
    content = written_model(PIECES, {3: 2}, {1: "identity"})
    for length in range(len(content)):
        with pytest.raises(ExplorerError, match="is damaged: it is cut off"):
            read(content[:length], tmp_path)


@pytest.mark.parametrize("model_type", [1, 2])
def test_changed_bytes_give_a_tokenizer_or_a_message(model_type, tmp_path):
    rng, opened = random.Random(model_type), 0
    pieces = [*PIECES, ("<s>", 0, files.CONTROL), ("aa", 0, files.USER_DEFINED)]
    sound = written_model(pieces, {3: model_type}, {2: table("é".encode())})
    telling = [place for place, byte in enumerate(sound) if byte not in (0, 0x80)]
    for _ in range(600):
        content = bytearray(sound)
        for place in rng.sample(telling, rng.randint(1, 2)):
            content[place] = rng.choice((rng.randrange(8), rng.randrange(256)))
        try:
            tokenizer = read(content, tmp_path)
        except ExplorerError:
            continue
        opened += 1
        tokenizer.decode(tokenizer.encode(" aé  aaa\0🦙<s>", add_special=True).id_array)
        tokenizer.decode(range(tokenizer.vocab_size))
    assert 30 < opened < 570


def test_a_table_finds_its_rules_and_where_they_may_start():
    rules = Charsmap(table("e\u0301".encode(), "é\0".encode()))
    text = "ee\u0301e"
    assert rules.candidates(text).tolist() == [1]
    assert [list(rules.prefixes(text, start)) for start in range(4)] == [[], [(3, "é")], [], []]
