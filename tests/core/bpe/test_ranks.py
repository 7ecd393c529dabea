"""Rank tables against tiktoken."""

import json
import random

import pytest

from explorer.core.bpe.by_rank import BpeByRank
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.pipeline import Pipeline, PlainSplitter
from explorer.core.pipeline.split import Split
from explorer.core.tokenizer import Tokenizer
from tests.support.cases import CASES, ROOT
from tests.support.rank_tables import NAMES, encoding_of, oracle, ours

every_table = pytest.mark.parametrize("name", NAMES)
BYTES = {bytes([byte]): byte for byte in range(256)}
FRAGMENTS = [
    *" \t\n\r\x0b\x1c\x85\xa0\u2028\u3000/'_.!09aZsSſKǅʰʕé\u0301中٣Ⅷ🦙\ud83d\ude00\u200d",
    *("  ", "\r\n", "'s", "'LL", "'ve", " the", "The", "HTTP", "1234", "<|endoftext|>"),
]


def random_texts(count, fragments=FRAGMENTS, limits=(0x80, 0x3000, 0x20000, 0x110000)):
    chance = random.Random(5)
    for _ in range(count):
        yield "".join(
            chance.choice(fragments)
            if chance.random() < 0.7
            else chr(chance.randrange(chance.choice(limits)))
            for _ in range(chance.randrange(25))
        )


def assert_same(name, texts):
    for text in texts:
        assert ours(name).encode(text).ids == oracle(name).encode_ordinary(text), ascii(text[:200])


@every_table
def test_the_declaration_in_every_language(name, shared_data):
    paths = sorted((shared_data / "udhr").glob("*.txt"))
    assert len(paths) == 17
    assert_same(name, (path.read_text(encoding="utf-8") for path in paths))


@every_table
def test_awkward_texts(name):
    texts = [case["text"] for case in json.loads((CASES / "texts.json").read_bytes())]
    assert_same(name, [*texts, "".join(texts), "a" * 20_001, " " * 3_000 + "x", "ab" * 129])


@every_table
def test_source_code(name):
    paths = sorted((ROOT / "explorer" / "core").rglob("*.py"))
    assert_same(name, ["".join(path.read_text(encoding="utf-8") for path in paths)])


@every_table
def test_random_unicode(name):
    texts = list(random_texts(1_000))
    assert_same(name, [*texts, " ".join(texts * 2)])


@every_table
def test_random_ascii_which_has_its_own_patterns(name):
    texts = list(random_texts(1_000, [part for part in FRAGMENTS if part.isascii()], [0x80]))
    assert_same(name, [*texts, " ".join(texts * 2)])


@every_table
def test_special_tokens(name):
    special = oracle(name)._special_tokens
    assert {token.content: token.id for token in ours(name).pipeline.added} == special
    for text in random_texts(200, [*FRAGMENTS, *sorted(special)[:12], "<|", "|>"]):
        expected = oracle(name).encode(text, allowed_special="all")
        assert ours(name).encode(text, allow_special=True).ids == expected


def test_llama_3_can_begin_a_text_with_its_own_token():
    tokenizer = ours("llama3")
    assert tokenizer.decode(tokenizer.encode("Hi", add_special=True).ids) == "<|begin_of_text|>Hi"


@every_table
@pytest.mark.parametrize("step", [0, 1, 700, 30_000, -9_000])
def test_a_step_is_the_table_cut_off_there(name, step, shared_data):
    tokenizer = ours(name).at(step % ours(name).model.steps)
    size = 256 + tokenizer.step
    ranks = {piece: rank for piece, rank in oracle(name)._mergeable_ranks.items() if rank < size}
    peer = encoding_of(ranks, oracle(name)._pat_str)
    assert list(tokenizer.model.ids_at(tokenizer.step)) == list(range(size))
    for language in ("eng", "vie", "rus", "tha"):
        text = (shared_data / "udhr" / f"{language}.txt").read_text(encoding="utf-8")
        # A short text goes word by word, a long one in bulk.
        for part in (text[:300], text):
            assert tokenizer.encode(part).ids == peer.encode_ordinary(part)


@pytest.mark.parametrize("seed", range(20))
def test_tables_that_no_training_would_make(seed):
    """Ranks in any order and with gaps, the bytes among them, and pieces that no pair makes."""
    chance = random.Random(seed)

    def word(longest):
        return "".join(chance.choices("ab\0", (4, 4, 1), k=chance.randint(1, longest)))

    pieces = sorted({*BYTES, *(word(chance.choice((3, 5, 10))).encode() for _ in range(150))})
    ranks = dict(zip(pieces, chance.sample(range(600), len(pieces)), strict=True))
    model, split = BpeByRank(ranks), Split.custom(r"\S+|\s")
    words = [word(24) for _ in range(400)]
    for step in (model.steps, chance.randrange(model.steps)):
        tokenizer = Tokenizer("odd", Pipeline(PlainSplitter(split)), model, step)
        peer = encoding_of({p: r for p, r in ranks.items() if tokenizer.has(r)}, split.pattern)
        encoding = tokenizer.encode(" ".join(words))
        assert encoding.ids == peer.encode_ordinary(encoding.text)
        for token in encoding.tokens:
            assert ranks[encoding.text[token.byte_start : token.byte_end].encode()] == token.id
        for text in words:
            history = model.history(text, step)
            assert history.at(step)[0] == peer.encode_ordinary(text)
            ids = history.symbols.copy()
            for joined_at, start, seam, piece in history.joins:
                assert model.merge_of(piece) == (ids[start], ids[seam], piece)
                assert model.join_of(ids[start], ids[seam]) == (joined_at, piece)
                ids[start] = piece


def test_a_piece_that_no_pair_makes_is_found_only_as_a_whole_word():
    model = BpeByRank(BYTES | {b"ab": 256, b"xyz": 257})
    assert (model.merges[:1], model.merge_of(97)) == ([(97, 98, 256)], None)
    assert (model.step_of(257), model.merge_of(257)) == (2, None)
    assert model.segment("xyz", 2)[0] == [257]
    assert model.segment("xyz", 1)[0] == list(b"xyz")
    assert model.segment("xyzx", 2)[0] == list(b"xyzx")
    with pytest.raises(ExplorerError, match=r"No merge makes piece 257 \(xyz\)"):
        model.merges[1]


def test_llama_3_has_such_pieces():
    model = ours("llama3").model
    assert sum(model.merge_of(piece) is None for piece in range(100_256, 128_000)) == 588


def test_the_ids_that_the_lessons_quote():
    encode = ours("cl100k_base").encode
    assert encode("Hello world").ids == [9906, 1917]
    greeting = encode("Hello, world! How are you today?")
    assert greeting.ids == [9906, 11, 1917, 0, 2650, 527, 499, 3432, 30]
    assert (len(encode("The weather is nice today.")), len(encode("今天天气很好。"))) == (6, 9)


def test_common_claims_are_wrong():
    for name in ("cl100k_base", "o200k_base"):
        assert ours(name).encode("unhappiness").labels == ["un", "h", "appiness"]
    encode = ours("cl100k_base").encode
    assert encode("</div>").labels == encode("</div>").words == ["</", "div", ">"]
    assert encode("strawberry").labels == ["str", "aw", "berry"]
    assert len(encode(" strawberry")) == 1


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("eng", [1524, 1524]),
        ("swh", [3019, 2173]),
        ("cmn", [2575, 1751]),
        ("hin", [8291, 2387]),
        ("mya", [23945, 6408]),
    ],
)
def test_what_the_same_content_costs(language, counts, shared_data):
    text = (shared_data / "udhr" / f"{language}.txt").read_text(encoding="utf-8")
    assert [len(ours(name).encode(text)) for name in ("cl100k_base", "o200k_base")] == counts
