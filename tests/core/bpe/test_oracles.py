"""Our merges and ids against those of the real tools."""

import json

import pytest
import tokenizers
from tokenizers import models, pre_tokenizers, trainers

from explorer.storage.corpus.presets import load_preset
from tests.support.cases import AWKWARD_TEXTS
from tests.support.runs import run


def read(path):
    return path.read_bytes().decode()


def hugging_face(text, merges):
    oracle = tokenizers.Tokenizer(models.BPE())
    oracle.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=256 + merges,
        min_frequency=2,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    oracle.train_from_iterator([text], trainer)
    return oracle


def assert_same_merges(trace, oracle):
    model = json.loads(oracle.to_str())["model"]
    expected = [(model["vocab"][left], model["vocab"][right]) for left, right in model["merges"]]
    assert [(step.left, step.right) for step in trace.steps] == expected


@pytest.fixture(scope="module")
def mixed():
    text = "".join(load_preset(name).corpus.text for name in ("prose", "python", "mixed-scripts"))
    return run(text, ties="lowest-id", merges=1_200), hugging_face(text, 1_200)


def test_lowest_id_gives_the_merges_of_hugging_face(mixed):
    assert_same_merges(*mixed)


@pytest.mark.parametrize("name", ["subword-nmt/corpus.en", "udhr/hin.txt", "udhr/cmn.txt"])
def test_lowest_id_on_real_corpora(shared_data, name):
    text = read(shared_data / name)
    assert_same_merges(run(text, ties="lowest-id", merges=3_000), hugging_face(text, 3_000))


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_texts_get_the_oracles_ids_and_spans(mixed, text):
    trace, oracle = mixed
    ours, theirs = trace.tokenizer().encode(text), oracle.encode(text)
    assert ours.ids == theirs.ids
    assert [(token.char_start, token.char_end) for token in ours.tokens] == theirs.offsets


def test_subword_nmt_is_reproduced(shared_data):
    folder = shared_data / "subword-nmt"
    text = read(folder / "corpus.en")
    trace = run(text, scheme="fused-end-of-word", split="whitespace", ties="greatest-pair")
    written = [trace.model.spelling.written(piece).decode() for piece in trace.model.pieces]
    codes = [f"{written[step.left]} {written[step.right]}" for step in trace.steps]
    assert codes == read(folder / "bpe.ref").splitlines()[1:]
    assert len(codes) == 1_000

    tokenizer = trace.tokenizer()
    reference = read(folder / "corpus.bpe.ref.en").split("\n")
    for line, expected in zip(text.split("\n"), reference, strict=True):
        pieces = (written[piece] for piece in tokenizer.encode(line).ids)
        assert [(piece + "@@").removesuffix("</w>@@") for piece in pieces] == expected.split()
