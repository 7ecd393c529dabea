import json
import random

import numpy as np
import pytest
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from explorer.core.errors import ExplorerError
from explorer.storage.catalog.tables import load_table
from tests.support.model_folders import PIECES, WIDTH, values, write_weights
from tests.support.tiny_tokenizers import write_model

TOKENS, POSITIONS = values(), values(12, seed=1)
BERT = "embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "model"


def refused(folder, cause):
    with pytest.raises(ExplorerError, match=cause):
        load_table(folder)


@pytest.mark.parametrize(
    ("kind", "tokens", "positions", "first"),
    [
        ("gpt2", "transformer.wte.weight", "transformer.wpe.weight", 0),
        ("bert", *(f"bert.{name}" for name in BERT), 0),
        ("roberta", *(f"roberta.{name}" for name in BERT), 2),
        ("mpnet", *BERT, 2),
        ("opt", "decoder.embed_tokens.weight", "decoder.embed_positions.weight", 2),
        ("llama", "model.embed_tokens.weight", None, None),
        ("t5", "shared.weight", None, None),
    ],
)
def test_the_usual_names_are_found(folder, kind, tokens, positions, first):
    tensors = {"lm_head.weight": -TOKENS, tokens: TOKENS, positions or "other": POSITIONS}
    table = load_table(write_weights(folder, tensors, model_type=kind))
    assert (table.name, table.trained) == ("model", True)
    assert np.array_equal(table.rows(table.tokenizer.encode("ab").ids), TOKENS[[256]])
    assert np.array_equal(table.positions, POSITIONS[first:] if positions else None)


def test_rows_are_read_when_used_and_never_from_a_changed_file(folder):
    table = load_table(write_weights(folder, {"wte.weight": TOKENS}))
    assert np.array_equal(table.rows([7, 8, 3, 3]), TOKENS[[7, 8, 3, 3]])
    save_file({"wte.weight": TOKENS.astype(np.float16)}, folder / "model.safetensors")
    with pytest.raises(ExplorerError, match="has changed since it was opened"):
        table.rows([3])


def test_float16_is_exact(folder):
    table = load_table(write_weights(folder, {"wte.weight": TOKENS.astype(np.float16)}))
    assert table.rows([3]).dtype == np.float32
    assert np.array_equal(table.rows(range(PIECES)), TOKENS.astype(np.float16))


def test_bfloat16_is_exact(folder):
    halves = np.zeros((PIECES, WIDTH), np.uint16)
    halves[5, :3] = 0x3F80, 0xC020, 0x3E20
    path = write_weights(folder, {"wte.weight": halves}) / "model.safetensors"
    path.write_bytes(path.read_bytes().replace(b'"U16"', b'"BF16"').replace(b'"pt"', b'"p"'))
    table = load_table(folder)
    assert table.rows([5])[0, :3].tolist() == table.matrix[5:6][0, :3].tolist() == [1, -2.5, 5 / 32]


@pytest.mark.parametrize("indexed", [True, False])
def test_tables_may_be_in_different_shards(folder, indexed):
    write_model(folder)
    shards = {"wte.weight": "1.safetensors", "wpe.weight": "2.safetensors", "h": "3.safetensors"}
    save_file({"wte.weight": TOKENS}, folder / "1.safetensors")
    save_file({"wpe.weight": POSITIONS}, folder / "2.safetensors")
    (folder / "._1.safetensors").write_bytes(b"left by macOS")
    if indexed:
        (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    table = load_table(folder)
    assert np.array_equal(table.matrix[:], TOKENS)
    assert np.array_equal(table.positions, POSITIONS)
    del table
    (folder / "1.safetensors").unlink()
    refused(folder, "lacks 1.safetensors, the shard" if indexed else "no token table")


@pytest.mark.parametrize("rows", [258, 320, 512])
def test_a_padded_table_is_ordinary(folder, rows):
    table = load_table(write_weights(folder, {"wte.weight": values(rows)}))
    assert (table.size, table.spare_rows, table.notes) == (PIECES, rows - PIECES, ())


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (values(256), "does not match its tokenizer: it has 256 rows for 257 ids"),
        (values(2_048), "does not match its tokenizer"),
        (TOKENS.astype(np.int8), "stored as I8"),
        (TOKENS.ravel(), "not a table"),
        (TOKENS * np.nan, "not finite"),
    ],
)
def test_a_wrong_table_is_refused(folder, table, cause):
    refused(write_weights(folder, {"wte.weight": table}), cause)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content[:-1], "cut off"),
        (lambda content: content[:20], "cut off"),
        (lambda content: b"", "cut off"),
        (lambda content: content + b"\0", "longer than"),
        (lambda content: b"<!doctype html><title>Log in</title>", "not a safetensors file"),
        (lambda content: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ],
)
def test_a_wrong_file_is_refused(folder, change, cause):
    path = write_weights(folder) / "model.safetensors"
    path.write_bytes(change(path.read_bytes()))
    refused(folder, cause)


def test_each_missing_part_is_named(folder):
    refused(folder, "There is no folder")
    (write_weights(folder) / "tokenizer.json").unlink()
    refused(folder, "only used with its own tokenizer")
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    refused(folder, "can run code")
    (folder / "pytorch_model.bin").unlink()
    refused(folder, "no .safetensors file")


def test_a_fuzzed_header_is_refused_or_read_as_the_library_reads_it(folder):
    tensors = {"wte.weight": TOKENS, "wpe.weight": POSITIONS}
    path = write_weights(folder, tensors) / "model.safetensors"
    sound, chance, opened = path.read_bytes(), random.Random(0), 0
    for _ in range(600):
        content = bytearray(sound)
        for _ in range(chance.choice((1, 1, 3))):
            content[chance.randrange(8 + sound[0])] = chance.choice(b'0189-.e"[]{},: F\0\xff')
        path.write_bytes(content)
        try:
            rows = load_table(folder).rows(range(PIECES))
        except ExplorerError:
            continue
        assert np.array_equal(rows, TOKENS)
        try:
            with safe_open(path, "np") as file:
                opened += np.array_equal(rows, file.get_tensor("wte.weight"))
        except SafetensorError:  # It also minds the parts that are not used here.
            continue
    assert opened
