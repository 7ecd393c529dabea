import pytest

from explorer.core import training
from explorer.storage.corpus.presets import list_presets, load_preset
from explorer.storage.corpus.reader import corpus_from_typed


def test_the_classic_corpus_comes_first():
    assert list_presets()[0] == load_preset("classic")
    assert load_preset("classic").corpus.passages == {
        "low": 5,
        "lower": 2,
        "newest": 6,
        "widest": 3,
    }


@pytest.mark.parametrize("preset", list_presets(), ids=lambda preset: preset.name)
def test_a_preset_can_be_edited_and_its_sample_shows_its_steps(preset):
    assert corpus_from_typed(preset.corpus.text).passages == preset.corpus.passages
    tokenizer = training.train(preset.corpus, preset.settings).tokenizer()
    first, last = (len(one.encode(preset.sample)) for one in (tokenizer.at(0), tokenizer))
    assert last > first if preset.settings.algorithm.name == "unigram" else last < first


@pytest.mark.parametrize(
    ("name", "words"),
    [("japanese", {"友達", "図書館", "東京"}), ("thai", {"ฉัน", "เรียน", "ของ"})],
)
def test_early_merges_find_words_that_no_space_marks(name, words):
    preset = load_preset(name)
    assert not words & set(preset.corpus.text.split())
    tokenizer = training.train(preset.corpus, preset.settings).tokenizer().at(30)
    assert words <= set(map(tokenizer.label, tokenizer.model.ids_at(30)))
    assert tokenizer.decode(tokenizer.encode(preset.sample).id_array) == preset.sample
