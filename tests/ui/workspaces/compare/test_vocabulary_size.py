from collections import Counter

import pytest
from PySide6.QtCore import Qt

from explorer.analysis.compare.vocabulary_size import RARE_BELOW, measure
from explorer.core.corpus.corpus import Corpus
from explorer.core.options import with_options
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train
from explorer.state.shelf import TRAINED
from explorer.storage.catalog.tokenizers import load_tokenizer
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.widgets.plots.ticks import size_ticks
from tests.support.window import settle

TEXT = "the lowest newer aaaa widths, naïve 日本語 12345 and the others\n" * 5 + "a slower river"


def assert_reencodes(tokenizer, text, steps, usage):
    for step, tokens, common in list(zip(steps, *usage, strict=True))[::-7]:
        counts = Counter(tokenizer.at(step).encode(text).ids)
        assert tokens == counts.total()
        assert common == sum(times >= RARE_BELOW for times in counts.values())


@pytest.mark.parametrize("scheme", list(Scheme))
def test_trained_curves_equal_reencoding(scheme):
    run = train(Corpus.from_text(TEXT, "text"), Settings(scheme=scheme))
    other = "the newest rivers are wider " * 5
    curves = measure(run.tokenizer(), other, run)
    assert_reencodes(run.tokenizer(), other, curves.steps, curves.held_out)
    assert_reencodes(run.tokenizer(), TEXT, curves.steps, curves.training)


@pytest.mark.parametrize("name", ["gpt2", "cl100k_base"])
def test_published_curves_equal_reencoding(catalog, name):
    tokenizer = load_tokenizer(name)
    curves = measure(tokenizer, TEXT)
    assert curves.sizes[-1] == tokenizer.vocab_size
    assert_reencodes(tokenizer, TEXT, curves.steps, curves.held_out)


def test_the_page_shows_one_curve_and_only_what_the_data_supports(qtbot, catalog, window):
    page = window.show_workspace("compare").show_view("vocabulary-size")

    def headline(**values):
        for name, value in values.items():
            set_value(page.inputs[name], value)
        for _ in range(2):  # Loading, then measuring.
            settle(qtbot)
        return page.headline.text()

    assert headline(tokenizer="gpt2").startswith("With 50,257 pieces, GPT-2 cuts this text into")
    before = page.plot.marker.value()
    qtbot.mouseClick(page.plot.viewport(), Qt.MouseButton.LeftButton)
    assert page.plot.marker.value() < before
    assert "12 layers" in headline(curve="work")
    assert "are rare in the text that the small English BPE" in headline(curve="rare")
    assert "is not on this computer" in headline(tokenizer="gpt2")
    assert not page.plot.isVisible()
    assert headline(curve="length", tokenizer=TRAINED).startswith("Your tokenizer does not know")
    window.session.playhead.seek(last := window.session.playhead.last)
    at_the_playhead = headline(text="training")
    qtbot.mouseClick(page.plot.viewport(), Qt.MouseButton.LeftButton)
    assert page.headline.text() != at_the_playhead
    assert window.session.playhead.step == last
    window.session.document.set_text("")
    assert "empty" in headline(text="typed")
    assert not page.table.rows


def test_the_size_axis_is_labelled_from_end_to_end():
    labels = [label for _, label in size_ticks(256, 8256, 700)]
    assert {"256", "500", "1,000", "2,000", "5,000", "8,256"} <= set(labels)
    assert [label for _, label in size_ticks(13, 13, 700)] == ["13"]


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_other_algorithms_equal_reencoding(algorithm):
    run = train(Corpus.from_text(TEXT, "text"), with_options(Settings(), algorithm=algorithm))
    curves = measure(run.tokenizer(), TEXT, run)
    assert_reencodes(run.tokenizer(), TEXT, curves.steps, curves.held_out)
    assert curves.training == curves.held_out
