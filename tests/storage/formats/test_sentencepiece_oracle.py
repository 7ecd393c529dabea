"""A `.model` file gives the ids and the text that sentencepiece gives."""

import json
import random
from functools import cache

import pytest
from sentencepiece import SentencePieceProcessor

from explorer.analysis.explain.bpe.replay import replay
from explorer.analysis.explain.excerpt import symbols_of
from explorer.storage.formats.sentencepiece.reader import read_sentencepiece
from tests.support import sentencepiece_files as files
from tests.support.cases import CASES

AWKWARD = [case["text"] for case in json.loads((CASES / "texts.json").read_text("utf-8"))]
USER_PIECES = ("<sep>", "ﬁ", "the", "he k", "▁▁", "  ", "x  y", "\n", "<s")
OPTIONS = {
    "defaults": {},
    "byte fallback": {"byte_fallback": True, "split_digits": True},
    "suffix": {"treat_whitespace_as_suffix": True},
    "suffix, spaces kept": {"treat_whitespace_as_suffix": True, "remove_extra_whitespaces": False},
    "no dummy": {"add_dummy_prefix": False, "normalization_rule_name": "nfkc_cf"},
    "identity": {"normalization_rule_name": "identity", "unk_surface": "?"},
    "raw": {
        "normalization_rule_name": "identity",
        "add_dummy_prefix": False,
        "remove_extra_whitespaces": False,
        "allow_whitespace_only_pieces": True,
    },
    "across spaces": {"split_by_whitespace": False, "remove_extra_whitespaces": False},
    "own pieces": {"user_defined_symbols": list(USER_PIECES), "control_symbols": ["<c>", "§"]},
    "other ids": {"unk_id": 3, "bos_id": -1, "eos_id": 0, "pad_id": 1, "eos_piece": "[END]"},
}


@cache
def published(name):
    path = files.published_model(name)
    return read_sentencepiece(path, name), SentencePieceProcessor(model_file=str(path))


def both(content, folder):
    (folder / "made.model").write_bytes(content)
    ours = read_sentencepiece(folder / "made.model", "made")
    return ours, SentencePieceProcessor(model_proto=content)


def assert_same(ours, theirs, texts):
    assert ours.vocab_size == len(ours.model.ids_at(ours.step)) == theirs.vocab_size()
    for text in texts:
        ids = theirs.encode(text)
        assert ours.encode(text).id_array.tolist() == ids, repr(text[:200])
        assert ours.decode(ids) == theirs.decode(ids), repr(text[:200])


def assert_decodes_any_ids(ours, theirs, rounds=300):
    rng, size = random.Random(1), theirs.vocab_size()
    likely = [0, 1, 2, *theirs.encode("a  b"), max(0, theirs.piece_to_id("▁"))]
    for _ in range(rounds):
        pools = likely, range(min(size, 260)), range(size)
        ids = [rng.choice(rng.choice(pools)) for _ in range(rng.randrange(7))]
        assert ours.decode(ids) == theirs.decode(ids), ids


@pytest.mark.parametrize("name", files.PUBLISHED)
def test_published_models_on_awkward_and_random_text(name):
    texts = AWKWARD + files.random_texts(6, 400, ("[REFERENCE_DOC_1]", "[INST]"))
    assert_same(*published(name), texts)
    assert_decodes_any_ids(*published(name))


@pytest.mark.parametrize("name", files.PUBLISHED)
def test_published_models_on_every_language(name, shared_data):
    texts = [path.read_text("utf-8") for path in sorted((shared_data / "udhr").glob("*.txt"))]
    assert len(texts) > 10
    # Together they are long enough for a sum of scores to be set back to zero.
    assert_same(*published(name), [*texts, "".join(texts)])


@pytest.mark.parametrize("model_type", ["unigram", "bpe"])
@pytest.mark.parametrize("options", OPTIONS)
def test_models_trained_with_unusual_options(model_type, options, tmp_path):
    ours, theirs = both(files.trained_model(model_type=model_type, **OPTIONS[options]), tmp_path)
    texts = AWKWARD + files.training_lines()[::5] + files.random_texts(7, 300, (*USER_PIECES, "§"))
    assert_same(ours, theirs, texts)
    assert_decodes_any_ids(ours, theirs)
    framed = theirs.encode("the keeper", add_bos=theirs.bos_id() >= 0, add_eos=True)
    assert ours.encode("the keeper", add_special=True).id_array.tolist() == framed


@pytest.mark.parametrize("suffix", [False, True])
def test_rules_of_ones_own_in_both_directions(suffix, tmp_path):
    rules = {"q": "  q  ", "z": "", "zz": "a  b", "j": "  ", "k": "▁", "xy": " "}
    for name, table in ("in", rules), ("out", {"th": "Þ", "a": "A A"}):
        rows = ((" ".join(f"{ord(c):X}" for c in side) for side in row) for row in table.items())
        (tmp_path / name).write_text("".join("\t".join(row) + "\n" for row in rows))
    content = files.trained_model(
        normalization_rule_tsv=str(tmp_path / "in"),
        denormalization_rule_tsv=str(tmp_path / "out"),
        treat_whitespace_as_suffix=suffix,
    )
    rng = random.Random(2)
    texts = ["".join(rng.choices("qzzjkxy  ath▁", k=rng.randrange(7))) for _ in range(1000)]
    assert_same(*both(content, tmp_path), texts)


@pytest.mark.parametrize("model_type", [1, 2], ids=["unigram", "bpe"])
def test_random_vocabularies_with_ties_gaps_and_unused_pieces(model_type, tmp_path):
    rng = random.Random(model_type)
    kinds = [files.NORMAL] * 8 + [files.UNUSED] * 2 + [files.USER_DEFINED]
    for _ in range(80):
        drawn = ("".join(rng.choices("abé▁", k=rng.choice((1, 2, 2, 3, 4)))) for _ in range(25))
        scores = 0.0, -0.0, 1, -1, -1, -2.5, -3.1, -7.3
        pieces = [(text, rng.choice(scores), rng.choice(kinds)) for text in dict.fromkeys(drawn)]
        fallback = rng.random() < 0.5
        content = files.written_model(
            [("<unk>", 0, files.UNKNOWN), *pieces, *files.BYTES * fallback],
            {3: model_type, 35: fallback, 24: rng.random() < 0.3},
            {3: rng.random() < 0.5, 4: rng.random() < 0.5},
        )
        texts = ["".join(rng.choices("aabbéé  ▁🦙", k=rng.randrange(14))) for _ in range(30)]
        assert_same(*both(content, tmp_path), texts)


def test_a_step_is_the_model_without_its_later_pieces(tmp_path):
    ours, theirs = both(files.trained_model(model_type="bpe"), tmp_path)
    text = " ".join(files.training_lines()[:10])
    for step in 0, 1, 40, 300:
        kept = [piece for piece in ours.model.ids_at(step) if piece]
        rows = [(theirs.id_to_piece(p), theirs.get_score(p), files.NORMAL) for p in kept]
        cut = files.written_model([("<unk>", 0, files.UNKNOWN), *rows], {3: 2})
        expected = SentencePieceProcessor(model_proto=cut).encode(theirs.normalize(text)[1:])
        assert ours.at(step).encode(text).id_array.tolist() == [[0, *kept][i] for i in expected]
        assert len(kept) == len(ours.model.ids_at(0)) - 1 + step


def test_the_explanations_replay_mistral_as_it_encodes():
    """Its runs of spaces all have one score, so only their place says which is first."""
    ours, theirs = published("mistral-v1")
    model = ours.model
    for text in ["a" + " " * count + "b" for count in range(40)] + files.random_texts(8, 100):
        ids = theirs.encode(text)
        symbols = [symbol for piece in ids for symbol in symbols_of(model, piece)]
        assert [tree.piece for tree in replay(model, symbols, model.steps).trees] == ids
    for left, right, piece in model.merges[::50]:
        assert model.pieces[left] + model.pieces[right] == model.pieces[piece]
        assert model.join_of(left, right) == (model.step_of(piece), piece)
    assert [model.label(merge.piece) for merge in model.merges[:3]] == ["▁t", "in", "er"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("t5", "  ﬁne   Ｃat 🦙🦙 ", ["ﬁne", "   Ｃat", " ", "🦙🦙"]),
        ("mistral-v1", "a▁cat 🦙", ["a", "▁cat", " ", "🦙", "🦙", "🦙", "🦙"]),
    ],
)
def test_spans_point_into_the_text_as_typed(name, text, expected):
    encoding = published(name)[0].encode(text)
    spans = zip(encoding.char_starts, encoding.char_ends, strict=True)
    assert [text[start:end] for start, end in spans] == expected


def test_a_control_piece_is_text_unless_it_is_allowed():
    ours, theirs = published("t5")
    assert ours.encode("a</s>").id_array.tolist() == theirs.encode("a</s>")
    allowed = ours.encode("a</s>", allow_special=True)
    assert allowed.id_array.tolist() == theirs.encode("a", add_eos=True)
