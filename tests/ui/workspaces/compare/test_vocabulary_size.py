from collections import Counter

import pytest
from PySide6.QtCore import Qt

from explorer.analysis.compare.vocabulary_size import RARE_BELOW, measure
from explorer.core.corpus.corpus import Corpus
from explorer.core.options import with_options
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train
from explorer.state.compare.comparison import Comparison
from explorer.state.session import Session
from explorer.storage.catalog.tokenizers import load_tokenizer
from explorer.storage.corpus.presets import load_preset
from explorer.ui.widgets.pages.inputs import set_value
from explorer.ui.workspaces.compare.vocabulary_size.page import VocabularySizePage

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


def test_the_page_opens_on_an_example_and_its_marker_drags(qtbot):
    session = Session(load_preset("prose").corpus, Settings(), "")
    page = VocabularySizePage(session, Comparison(session.shelf, session.playhead, session))
    qtbot.addWidget(page)
    page.show()
    qtbot.waitUntil(lambda: "12 layers" in page.headline.text(), timeout=20_000)
    before = page.plots[0].marker.value()
    qtbot.mouseClick(page.plots[0].viewport(), Qt.MouseButton.LeftButton)
    assert page.plots[0].marker.value() < before
    set_value(page.inputs["text"], "typed")
    qtbot.waitUntil(lambda: "empty" in page.headline.text())
    assert not page.table.rows
    session.close()


@pytest.mark.parametrize("algorithm", ["wordpiece", "unigram"])
def test_other_algorithms_equal_reencoding(algorithm):
    run = train(Corpus.from_text(TEXT, "text"), with_options(Settings(), algorithm=algorithm))
    curves = measure(run.tokenizer(), TEXT, run)
    assert_reencodes(run.tokenizer(), TEXT, curves.steps, curves.held_out)
    assert curves.training == curves.held_out
