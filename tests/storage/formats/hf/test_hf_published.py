"""Real tokenizers give the ids and spans of tokenizers 0.23."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest
import tokenizers
from tokenizers import Regex, normalizers, pre_tokenizers, processors

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.stages.known_patterns import LLAMA3, QWEN
from explorer.storage.formats.hf.reader import is_tokenizer_json, read_tokenizer_json
from explorer.storage.formats.hf.two_files import read_vocab_and_merges
from tests.support.hf_files import AWKWARD, assert_same, mixed_texts, opened, random_unicode, spans
from tests.support.hub import hub_file

GPT2, ROBERTA = "openai-community/gpt2", "FacebookAI/roberta-base"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SPECIALS = ["<|endoftext|>", "<|im_start|>", "<mask>", "</s>"]
TEXTS = [
    *AWKWARD,
    Path(json.decoder.__file__).read_text("utf-8"),
    *mixed_texts(200, extra=SPECIALS),
    *random_unicode(200),
]


@pytest.fixture(scope="module")
def udhr(shared_data):
    return [path.read_text("utf-8") for path in sorted((shared_data / "udhr").glob("*.txt"))]


def oracle_of(repo):
    return tokenizers.Tokenizer.from_file(str(hub_file(repo, "tokenizer.json")))


@pytest.fixture(scope="module")
def load():
    return cache(lambda repo: read_tokenizer_json(hub_file(repo, "tokenizer.json"), repo))


@pytest.fixture(scope="module", params=[GPT2, ROBERTA, SMOL])
def pair(request, load):
    assert is_tokenizer_json(hub_file(request.param, "tokenizer.json"))
    return load(request.param), oracle_of(request.param)


def spellable(ours, texts):
    """Without the characters that have a byte that the vocabulary lacks."""
    lacking = {byte for byte in range(256) if ours.model.id_of(bytes([byte])) is None}
    return ["".join(c for c in text if lacking.isdisjoint(c.encode())) for text in texts]


def test_ids_and_spans(pair):
    ours, oracle = pair
    texts = spellable(ours, TEXTS)
    assert ours.vocab_size == oracle.get_vocab_size()
    assert_same(ours, oracle, texts, with_spans=ours.name != ROBERTA)
    assert_same(ours, oracle, texts[:250], with_spans=ours.name != ROBERTA, special=False)
    assert all(ours.decode(ours.encode(text).ids) == text for text in texts)


def test_udhr(pair, udhr):
    ours, oracle = pair
    assert_same(ours, oracle, udhr, with_spans=ours.name != ROBERTA)


def test_the_right_values_of_gpt2(load, shared_data):
    assert load(GPT2).vocab_size == 50_257
    assert load(GPT2).encode("unhappiness").labels == ["un", "h", "appiness"]
    counts = {"eng": 1550, "swh": 3275, "cmn": 4321, "hin": 13302, "mya": 34128}
    for language, count in counts.items():
        [path] = (shared_data / "udhr").glob(f"{language}*.txt")
        assert len(load(GPT2).encode(path.read_text("utf-8"))) == count


def test_robertas_spans_keep_the_space_that_the_oracle_trims(load):
    ours, oracle = load(ROBERTA), oracle_of(ROBERTA)
    assert oracle.encode("a cat").offsets == [(0, 0), (0, 1), (2, 5), (0, 0)]
    assert spans(ours.encode("a cat", add_special=True)) == [(0, 0), (0, 1), (1, 5), (5, 5)]
    oracle.post_processor = None
    for text in TEXTS:
        assert spans(ours.encode(text, allow_special=True)) == oracle.encode(text).offsets


def test_a_byte_that_smollm2_lacks_is_shown_where_the_oracle_drops_it(load):
    ours, oracle = load(SMOL), oracle_of(SMOL)
    assert oracle.encode("a\x04b").tokens == ["a", "b"]
    assert oracle.encode(".\x04.").tokens == [".."]
    encoding = ours.encode("a\x04b")
    assert [token.label for token in encoding] == ["a", "<UNK>", "b"]
    assert encoding[1].id == encoding.unknown_id == ours.vocab_size == 49152
    assert spans(encoding) == [(0, 1), (1, 2), (2, 3)]
    with pytest.raises(ExplorerError, match="49152 is not an id"):
        ours.decode(encoding.ids)


def split_then_bytes(pattern):
    bytes_only = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    return pre_tokenizers.Sequence([pre_tokenizers.Split(Regex(pattern), "isolated"), bytes_only])


def test_llama_3_style(tmp_path, udhr):
    document = json.loads(oracle_of(GPT2).to_str())
    # With merges missing, only `ignore_merges` finds the later words.
    document["model"] |= {"ignore_merges": True, "merges": document["model"]["merges"][:20_000]}
    oracle = tokenizers.Tokenizer.from_str(json.dumps(document))
    oracle.pre_tokenizer = split_then_bytes(LLAMA3)
    oracle.add_special_tokens(["<|begin_of_text|>"])
    template = processors.TemplateProcessing(
        single="<|begin_of_text|> $A", special_tokens=[("<|begin_of_text|>", 50257)]
    )
    oracle.post_processor = processors.Sequence(
        [processors.ByteLevel(trim_offsets=False), template]
    )
    ours = opened(oracle, tmp_path)
    assert (ours.pipeline.splitter.name, ours.pipeline.may_be_slow) == ("Llama 3's pattern", False)
    assert_same(ours, oracle, TEXTS + [text[:1_000] for text in udhr])


def test_qwen_style(tmp_path, udhr):
    oracle = oracle_of(GPT2)
    oracle.normalizer, oracle.pre_tokenizer = normalizers.NFC(), split_then_bytes(QWEN)
    oracle.add_special_tokens(["<|im_start|>"])
    ours = opened(oracle, tmp_path)
    assert (ours.pipeline.splitter.name, ours.pipeline.may_be_slow) == ("Qwen's pattern", False)
    assert_same(ours, oracle, TEXTS + [text[:1_000] for text in udhr], with_spans=False)


@pytest.mark.parametrize("repo", [GPT2, ROBERTA])
def test_vocab_and_merges(repo, tmp_path):
    for name in "vocab.json", "merges.txt", "config.json":
        shutil.copy(hub_file(repo, name), tmp_path / name)
    assert not is_tokenizer_json(tmp_path / "vocab.json")
    assert not is_tokenizer_json(tmp_path / "config.json")
    ours = read_vocab_and_merges(tmp_path / "vocab.json", tmp_path / "merges.txt", repo)
    assert_same(ours, oracle_of(repo), TEXTS, with_spans=False)
