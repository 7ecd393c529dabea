"""The best path against tokenizers and sentencepiece, on texts that are full of ties."""

import io
import json
import random

import numpy as np
import pytest
import sentencepiece
import tokenizers

from explorer.core.errors import ExplorerError
from explorer.core.text.spelling import FALLBACK, UNKNOWN, Scheme, Spelling
from explorer.core.unigram.model import SENTENCEPIECE, TOKENIZERS, UnigramModel


def text(rng, letters, longest):
    return "".join(rng.choices(letters, k=rng.randint(1, longest)))


def as_piece(written):
    if written.startswith("<0x"):
        return FALLBACK + bytes.fromhex(written[3:5])
    return UNKNOWN if written == "<unk>" else written.replace("▁", " ").encode()


def published(written, scores, rules, **options):
    pieces = list(map(as_piece, written))
    spelling = Spelling(Scheme.SENTENCEPIECE, pieces, spaceless=False)
    return UnigramModel.published(spelling, pieces, scores, rules, **options)


@pytest.mark.parametrize("fallback", [False, True])
def test_ids_equal_those_of_tokenizers(fallback):
    rng = random.Random(1)
    reserved = ["<unk>", *(f"<0x{byte:02X}>" for byte in range(0xF0))]
    for _ in range(60):
        written = [*reserved, *(text(rng, "aaaé▁", 4) for _ in range(14))]
        scores = [float(np.float32(-rng.uniform(1, 14))) for _ in written]
        vocab = list(zip(written, scores, strict=True))
        model = {"type": "Unigram", "unk_id": 0, "vocab": vocab, "byte_fallback": fallback}
        oracle = tokenizers.Tokenizer.from_str(json.dumps({"model": model}))
        aliases = {piece.encode(): index for index, piece in enumerate(reserved)}
        ours = published(written, scores, TOKENIZERS, byte_fallback=fallback, aliases=aliases)
        for _ in range(40):
            word = text(rng, [*"aaaaaaaaaaé ▁xß🦙", "<0x41>"], 30)
            ids, widths = ours.segment(word, 0)
            assert ids == oracle.encode(word.replace(" ", "▁")).ids
            assert sum(widths) == len(word.encode())


@pytest.mark.parametrize("fallback", [False, True])
def test_ids_equal_those_of_sentencepiece(fallback):
    rng, saved = random.Random(2), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(text(rng, "aaaabbé ", 30) for _ in range(400)),
        model_writer=saved,
        vocab_size=30 + 256 * fallback,
        byte_fallback=fallback,
        user_defined_symbols=["bé", "béa", "xx"],
        normalization_rule_name="identity",
        add_dummy_prefix=False,
        remove_extra_whitespaces=False,
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    oracle = sentencepiece.SentencePieceProcessor(model_proto=saved.getvalue())
    ids = range(oracle.vocab_size())
    written, scores = [oracle.id_to_piece(i) for i in ids], [oracle.get_score(i) for i in ids]
    ours = published(written, scores, SENTENCEPIECE, user_defined=[1, 2, 3])
    letters = "aaaaaaaaaabbbé ▁x🦙"
    # The long one passes the score at which sentencepiece starts again from zero.
    for word in [
        *(text(rng, letters, 60) for _ in range(500)),
        "".join(rng.choices(letters, k=90_000)),
    ]:
        assert ours.segment(word, 0)[0] == oracle.encode(word)


@pytest.mark.parametrize("scores", [[0], [0, float("nan")], [0, float("-inf")]])
def test_unusable_scores_are_refused(scores):
    with pytest.raises(ExplorerError, match="score"):
        published(["<unk>", "a"], scores, TOKENIZERS)
