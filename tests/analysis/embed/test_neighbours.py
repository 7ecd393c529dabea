"""Searching a table, against the plain definitions and the published tables."""

import numpy as np
import pytest

from explorer.analysis.embed.neighbours import analogy, neighbourhood, next_ids
from explorer.analysis.embed.similarity import cosines, unit
from explorer.analysis.embed.target import Spot, Target
from explorer.analysis.embed.words import entries, entry_for, word_ids
from explorer.storage.catalog.tables import load_table


@pytest.fixture
def gpt2(embedding_tables):
    return load_table("gpt2-embeddings")


@pytest.mark.parametrize(
    ("name", "space", "cosine"), [("gpt2-embeddings", "␣", 0.694), ("minilm-embeddings", "", 0.502)]
)
def test_king_leads_until_the_inputs_are_left_out(embedding_tables, name, space, cosine):
    found = analogy(load_table(name), "king", "man", "woman")
    assert found.with_inputs[0].label == f"{space}king"
    assert found.without_inputs[0].label == f"{space}queen"
    assert round(found.without_inputs[0].cosine, 3) == cosine


def test_a_search_gives_the_cosines_of_the_definition_each_time(gpt2):
    rows = np.asarray(gpt2.matrix[:], np.float32)
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    expected = rows @ rows[3772] / lengths / lengths[3772]
    for _ in range(2):
        assert np.abs(cosines(gpt2, rows[[3772]])[0] - expected).max() < 1e-5
    found = neighbourhood(gpt2, ["happy"]).matches[0]
    assert [one.id for one in found] == np.argsort(-expected)[1:11].tolist()


def test_the_next_ids_are_no_nearer_than_any_other(gpt2):
    found = next_ids(gpt2, "happy")
    assert [one.id for one in found.by_id] == [*range(3767, 3772), *range(3773, 3778)]
    assert np.mean([one.cosine for one in found.by_id]) == pytest.approx(found.usual, abs=0.02)
    assert [one.id for one in next_ids(gpt2, "id:0").by_id] == list(range(1, 11))


def test_every_kind_of_piece_can_be_typed(gpt2):
    tokenizer = gpt2.tokenizer
    assert (word_ids(tokenizer, "king"), word_ids(tokenizer, '"king"')) == ([5822], [3364])
    for piece in [*range(300), *range(300, 50_257, 499), 50_256]:
        (entry,) = entries(entry_for(tokenizer, piece))
        assert word_ids(tokenizer, entry) == [piece]


def test_a_zero_vector_and_a_single_spot_give_numbers():
    assert not unit(np.zeros((1, 4), np.float32)).any()
    target = Target([Spot("a", 0, 0.5)])
    assert (target.reach(0.5), target.rings[0]) == (0, 0.5)
