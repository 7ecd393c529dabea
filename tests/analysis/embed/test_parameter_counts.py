import pytest

from explorer.analysis.embed.parameters import (
    ModelSize,
    memory,
    read_count,
    written_bytes,
    written_count,
    written_share,
)
from explorer.core.errors import ExplorerError
from explorer.storage.catalog.model_sizes import published_sizes


@pytest.mark.parametrize(
    ("name", "shape", "share", "total", "tied"),
    [
        ("gpt2", (50_257, 768), "31%", "124M", True),
        ("gpt3", (50_257, 12_288), "0.35%", "175B", True),
        ("llama2-7b", (32_000, 4_096), "1.9%", "6.74B", False),
        ("llama3-70b", (128_256, 8_192), "1.5%", "70.6B", False),
    ],
)
def test_published_shares(name, shape, share, total, tied):
    model = published_sizes()[name]
    assert (model.vocabulary, model.width, model.tied) == (*shape, tied)
    assert (written_share(model.share), written_count(model.total)) == (share, total)
    assert model.source


def test_the_rest_of_each_model_is_what_its_layers_add_up_to():
    def gpt(width, layers, positions):
        return layers * (12 * width**2 + 13 * width) + (positions + 2) * width

    def llama(width, layers, key_width, inner):
        return layers * width * (2 * width + 2 * key_width + 3 * inner + 2) + width

    sizes = published_sizes()
    assert sizes["gpt2"].rest == gpt(768, 12, 1024)
    assert sizes["gpt3"].rest == pytest.approx(gpt(12_288, 96, 2048), rel=0.003)
    assert sizes["llama2-7b"].rest == llama(4096, 32, 4096, 11_008)
    assert sizes["llama3-70b"].rest == llama(8192, 80, 1024, 28_672)


def test_tying_saves_one_table_whichever_way_the_model_is_built():
    for model in (ModelSize("", 10, 2, 80, True), ModelSize("", 10, 2, 100, False)):
        assert (model.total_if(tied=True), model.total_if(tied=False)) == (80, 100)
        assert model.saved_share == 0.2


def test_tables_larger_than_the_model_are_refused():
    with pytest.raises(ExplorerError, match="two tables alone have 40 parameters"):
        ModelSize("", 10, 2, 39, False)


def test_memory_and_its_spelling():
    assert [memory(5, kind) for kind in ("float32", "float16", "int8", "int4")] == [20, 10, 5, 3]
    sizes = 3, 999_999, 154_389_504, 4 * 10**15
    assert list(map(written_bytes, sizes)) == ["3 bytes", "1 MB", "154 MB", "4,000 TB"]
    assert written_count(0) == "0"
    assert list(map(written_share, (1, 0.999, 1e-8))) == ["100%", "over 99%", "0.000001%"]


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("50257", 50_257),
        (" 50,257 ", 50_257),
        ("50\u00a0257", 50_257),
        ("50.257", 50_257),
        ("128k", 128_000),
        ("6.7B", 6_700_000_000),
        ("6,7 billion", 6_700_000_000),
        ("7e9", 7_000_000_000),
    ],
)
def test_counts_as_people_type_them(typed, count):
    assert read_count(typed, "width") == count


@pytest.mark.parametrize("typed", ["", "0", "-5", "1.5", "1,500M", "1e99", "9" * 5000, "many"])
def test_what_is_no_count_is_refused(typed):
    with pytest.raises(ExplorerError, match="width"):
        read_count(typed, "width")
