import numpy as np
import pytest

from explorer.analysis.embed.tables import random_table
from explorer.core.errors import ExplorerError
from explorer.storage.catalog.tokenizers import load_tokenizer
from tests.support.tiny_tokenizers import write_model


@pytest.fixture
def tokenizer(tmp_path):
    return load_tokenizer(write_model(tmp_path / "model"))


@pytest.mark.parametrize("width", [2, 7, 64])
def test_a_row_is_the_same_however_it_is_asked_for(tokenizer, width):
    table, ids = random_table(tokenizer, width), [256, 0, 9, 8, 9, 100]
    assert table.matrix[:].shape == (257, width)
    assert np.array_equal(table.rows(ids), table.matrix[:][ids])
    assert np.array_equal(table.rows(ids), random_table(tokenizer, width).rows(ids))
    assert not np.array_equal(table.rows(ids), random_table(tokenizer, width, seed=1).rows(ids))
    assert table.rows([]).shape == (0, width)


def test_it_is_noise_as_before_training(tokenizer):
    table = random_table(tokenizer, 768)
    assert not table.trained
    assert table.matrix[:].std() == pytest.approx(0.02, rel=0.02)
    assert np.abs(np.corrcoef(table.matrix[:]) - np.eye(257)).max() < 0.2


@pytest.mark.parametrize("piece", [-1, 257])
def test_an_id_outside_the_table_is_refused(tokenizer, piece):
    with pytest.raises(ExplorerError, match="from 0 to 256"):
        random_table(tokenizer).rows([piece])
