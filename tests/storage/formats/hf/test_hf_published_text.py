"""BERT, T5, XLM-R and Mistral's pieces give the ids and the decoding of tokenizers 0.23."""

import json
import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
import regex
import sentencepiece
import tokenizers

from explorer.core.errors import ExplorerError
from explorer.core.text.alignment import Aligned
from explorer.storage.catalog.entries import CATALOG
from explorer.storage.formats.hf.bert_vocab import is_bert_vocab, read_bert_vocab
from explorer.storage.formats.hf.reader import is_tokenizer_json, read_tokenizer_json
from tests.support.hf_files import AWKWARD, assert_same, mixed_texts, opened, random_unicode, spans
from tests.support.hf_text_models import as_llama, numbered
from tests.support.hub import hub_file

BERT, T5 = "bert-base-uncased", "t5-small"
EXTRA = ["[MASK]", "<mask>", "</s>", "<unk>", "<extra_id_0>", "▁", "##", "ª", "\u0600", "한", "..."]
TEXTS = [*AWKWARD, *mixed_texts(150, extra=EXTRA), *random_unicode(150), "a" * 100, "a" * 101]


def file_of(name, filename="tokenizer.json"):
    return hub_file(CATALOG[name].source.hub_id, filename)


@pytest.fixture(scope="module")
def load():
    return cache(lambda name: read_tokenizer_json(file_of(name), name))


def oracle_of(name):
    return tokenizers.Tokenizer.from_file(str(file_of(name)))


@pytest.fixture(scope="module")
def udhr(shared_data):
    return [path.read_text("utf-8") for path in sorted((shared_data / "udhr").glob("*.txt"))]


@pytest.mark.parametrize("name", [BERT, "bert-base-multilingual-cased", T5, "xlm-roberta-base"])
def test_ids_and_decoding(name, load, udhr):
    ours, oracle = load(name), oracle_of(name)
    assert CATALOG[name].files[0].matches(file_of(name).read_bytes())
    assert is_tokenizer_json(file_of(name))
    assert ours.vocab_size == oracle.get_vocab_size()
    assert_same(ours, oracle, TEXTS + udhr, with_spans=False, decoding=True)
    assert_same(ours, oracle, TEXTS[:120], with_spans=False, special=False)


def test_mistrals_pieces_with_byte_fallback(udhr, tmp_path):
    path = Path(find_spec("mistral_common").origin).with_name("data") / "tokenizer.model.v1"
    source = sentencepiece.SentencePieceProcessor(model_file=str(path))
    vocabulary = numbered(source.id_to_piece(list(range(len(source)))))
    halves = ((piece[:cut], piece[cut:]) for piece in vocabulary for cut in range(1, len(piece)))
    merges = [(left, right) for left, right in halves if left in vocabulary and right in vocabulary]
    options = {"unk_token": "<unk>", "fuse_unk": True, "byte_fallback": True}
    oracle = as_llama(tokenizers.models.BPE(vocabulary, merges, **options))
    oracle.add_special_tokens(["<unk>", "<s>", "</s>"])
    ours = opened(oracle, tmp_path)
    assert_same(ours, oracle, TEXTS + udhr, with_spans=False, decoding=True)
    assert ours.encode("a 🦙").labels == ["▁a", "▁", "<0xF0>", "<0x9F>", "<0xA6>", "<0x99>"]


def test_scores_are_the_oracles_to_the_last_bit(load):
    expected = [score for _, score in json.loads(oracle_of(T5).to_str())["model"]["vocab"]]
    assert load(T5).model.scores_at(0).tolist() == expected


def test_graphemes_end_where_the_oracles_do(load):
    characters = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x20000)]))
    marks = regex.findall(r"[\p{M}\p{Cf}\p{GCB=Extend}\p{GCB=Prepend}🇫]", characters)
    text = "".join(f"ª{mark}|ª\u0301{mark}|{mark}\xa0\r\n" for mark in marks)
    expected = oracle_of(T5).normalizer.normalize_str(text)
    assert load(T5).pipeline.normalize(Aligned(text)).text.split("|") == expected.split("|")


def test_what_is_often_said_of_bert(load):
    assert load(BERT).encode("playing").labels == ["playing"]
    found = load(BERT).encode("tokenization", add_special=True)
    assert found.labels == ["[CLS]", "token", "##ization", "[SEP]"]


@pytest.mark.parametrize(("name", "back"), [(BERT, "cafe ﬁne [UNK]"), (T5, "Café fine <unk>")])
def test_tokenizing_is_not_always_lossless(name, back, load):
    encoding = load(name).encode("Café  ﬁne 🦙")
    assert load(name).decode(encoding.ids) == back
    assert len(encoding.unknown_tokens) == 1


def test_spans_point_into_the_text_as_typed(load):
    assert spans(load(BERT).encode("\0É\u200bté 中文!")) == [(1, 4), (4, 5), (6, 7), (7, 8), (8, 9)]
    assert spans(load(T5).encode(" ﬁne\u3000Ｔhe 🦙")) == [(1, 4), (5, 8), (9, 9), (9, 10)]
    oracle = oracle_of(BERT)
    assert_same(load(BERT), oracle, mixed_texts(100), special=False)


@pytest.mark.parametrize("name", [BERT, "bert-base-multilingual-cased"])
def test_vocab_txt(name, tmp_path):
    path = tmp_path / "vocab.txt"
    path.write_bytes(file_of(name, path.name).read_bytes().replace(b"\n", b"\r\n"))
    if name == BERT:
        shutil.copy(file_of(name, "tokenizer_config.json"), tmp_path / "tokenizer_config.json")
    assert is_bert_vocab(path)
    assert_same(read_bert_vocab(path, name), oracle_of(name), TEXTS[:150], with_spans=False)


def test_vocab_txt_of_another_kind(tmp_path):
    (path := tmp_path / "vocab.txt").write_text("some\nwords\n")
    assert not is_bert_vocab(path)
    with pytest.raises(ExplorerError, match=r"lacks “\[UNK\]”"):
        read_bert_vocab(path, "")
    (tmp_path / "tokenizer_config.json").write_text('{"tokenizer_class": "BertJapaneseTokenizer"}')
    with pytest.raises(ExplorerError, match="BertJapaneseTokenizer"):
        read_bert_vocab(path, "")
