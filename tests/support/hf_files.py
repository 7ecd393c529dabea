"""Small `tokenizer.json` files made by the oracle, and texts to compare on."""

import json
import random
from functools import cache

import tokenizers
from tokenizers import decoders, models, pre_tokenizers, trainers

from explorer.storage.formats.hf.reader import read_tokenizer_json
from tests.support.cases import CASES

AWKWARD = [case["text"] for case in json.loads((CASES / "texts.json").read_text("utf-8"))]
_BITS = [*"aabstSK  \n\n\r\t12٣½.,'-$_éß中🦙İΣſﬁ\xa0\x85\x1c\u200d\u0301", "'s", "'LL", "<s>", "ab"]


def mixed_texts(count, seed=1, extra=()):
    """Short texts of few characters, so that they meet in many orders."""
    rng = random.Random(seed)
    return ["".join(rng.choices([*_BITS, *extra], k=rng.randrange(14))) for _ in range(count)]


def random_unicode(count, seed=1):
    rng = random.Random(seed)
    blocks = [(0x20, 0x7F), (0, 0x300), (0x300, 0x3400), (0xE000, 0x20000), (0x20000, 0x110000)]
    return [
        "".join(chr(rng.randrange(*rng.choice(blocks))) for _ in range(40)) for _ in range(count)
    ]


@cache
def _trained():
    """With no split, so that its merges reach across any cut that is missed."""
    oracle = tokenizers.Tokenizer(models.BPE())
    oracle.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    oracle.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=900, initial_alphabet=alphabet, show_progress=False)
    oracle.train_from_iterator(mixed_texts(3000, seed=0), trainer)
    return oracle.to_str()


def small_oracle(**parts):
    oracle = tokenizers.Tokenizer.from_str(_trained())
    for name, part in parts.items():
        setattr(oracle, name, part)
    return oracle


def small_document():
    return json.loads(_trained())


def opened(source, folder):
    """Our reading of an oracle, or of a document."""
    path = folder / "tokenizer.json"
    path.write_text(json.dumps(source) if isinstance(source, dict) else source.to_str(), "utf-8")
    return read_tokenizer_json(path, "test")


def spans(encoding):
    return list(zip(encoding.char_starts.tolist(), encoding.char_ends.tolist(), strict=True))


def assert_same(ours, oracle, texts, *, with_spans=True, special=True, decoding=False):
    oracle.encode_special_tokens = not special
    for text in texts:
        expected = oracle.encode(text, add_special_tokens=special)
        found = ours.encode(text, allow_special=special, add_special=special)
        assert list(found.ids) == expected.ids, ascii(text[:200])
        if decoding:
            back = oracle.decode(expected.ids, skip_special_tokens=False)
            assert ours.decode(expected.ids) == back, ascii(text[:200])
        if with_spans:
            assert spans(found) == expected.offsets, ascii(text[:200])
