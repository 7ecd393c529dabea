"""Three algorithms in one workspace, and the step view of Unigram."""

import math
import random
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPlainTextEdit

from explorer.analysis.train.unigram.rounds import share, spread
from explorer.core import algorithms
from explorer.core.corpus.corpus import Corpus
from explorer.core.text.sentences import plain
from explorer.core.text.spelling import Scheme
from explorer.state.playhead import Beat
from explorer.ui.files.importing.dialog import ImportDialog
from explorer.ui.shell.help_dialogs import show_algorithm
from explorer.ui.workspaces.train.side_by_side.dialog import SideBySide
from explorer.ui.workspaces.train.unigram.words import RecutWords
from tests.support.hands import drop
from tests.support.window import LEFT, accept_import, choose, open_dialog, settle


@pytest.fixture
def view(window):
    return window.workspaces["train"]


def pick(qtbot, view, title):
    choose(qtbot, view.settings_bar.algorithm, title)
    settle(qtbot)


@pytest.fixture
def run(qtbot, window, view):
    """The classic corpus, pruned until two longer pieces are left."""
    pick(qtbot, view, "Unigram")
    window.session.set_settings(replace(window.session.document.settings, merges=2))
    settle(qtbot)
    return window.session.run


def offered(choice):
    return [choice.itemText(index) for index in range(choice.count())]


def cuts(view):
    return [[tile.label for tile, _ in row.tiles()] for row in view.corpus.words.visible_rows()]


def click_tile(qtbot, view, label):
    words = view.corpus.words
    rect = next(r for row in words.visible_rows() for t, r in row.tiles() if t.label == label)
    qtbot.mouseClick(words.viewport(), LEFT, pos=rect.center().toPoint())


def test_the_picker_changes_the_views_and_their_words(qtbot, window, view):
    bar = view.settings_bar
    window.session.playhead.seek(3)
    pick(qtbot, view, "Unigram")
    assert window.session.run.settings.scheme is Scheme.SENTENCEPIECE
    assert offered(bar.scheme) == ["SentencePiece ▁", "Characters", "UTF-8 bytes"]
    assert [pill.text()[3:] for pill in view.narration.pills.values()] == [
        "Estimate",
        "Rank",
        "Prune",
    ]
    assert view.transport.position.text() == f"round 0 of {len(window.session.run)}"
    assert view.text.title() == "Your text, before any round"
    assert view.text.hint.text() == "c, a, f and é never occur in this corpus."
    show_algorithm(window, window.session)
    assert "Unigram training" in window.findChildren(QPlainTextEdit)[-1].toPlainText()


def test_wordpiece_and_bpe_come_back_after_unigram(qtbot, window, view):
    pick(qtbot, view, "Unigram")
    pick(qtbot, view, "WordPiece")
    assert not view.findChildren(RecutWords)
    assert offered(view.settings_bar.scheme) == ["Characters"]
    assert cuts(view)[0] == ["l", "##o", "##w"]
    assert view.text.hint.text() == "c, a, f and é never occur in this corpus."
    assert not view.text.bytes_link.isVisible()
    view.text.editor.set_text("low" * 400)
    settle(qtbot)
    assert view.text.hint.text().startswith("No pieces spell lowlow")
    pick(qtbot, view, "BPE")
    qtbot.keyClick(view, Qt.Key.Key_Right)
    qtbot.keyClick(view, Qt.Key.Key_Right)
    assert view.narration.headline.text().startswith("e + s occurs 9 times")


def test_more_offers_what_applies(qtbot, window, view):
    more = view.settings_bar.more
    more.popup(QPoint())
    assert (more.ties.isVisible(), more.byte_fallback.isVisible()) == (True, False)
    more.close()
    pick(qtbot, view, "Unigram")
    more.popup(QPoint())
    assert (more.ties.isVisible(), more.byte_fallback.isVisible()) == (False, True)
    more.byte_fallback.click()
    settle(qtbot)
    assert "<0xC3>" in [token.label for token in window.session.trained_text.encoding.tokens]
    qtbot.mouseClick(more.side_by_side, LEFT)
    open_dialog(qtbot, window, SideBySide).reject()


def test_every_beat_shows_the_numbers_of_its_round(qtbot, window, view, run):
    playhead, chart = window.session.playhead, view.pairs.chart

    def beat():
        qtbot.mouseClick(view.transport.next_button, LEFT)
        for _ in range(3):
            playhead.elapse(0.25)
            view.repaint()
        return {placed.bar.key: placed for placed in chart.placed}

    for number in range(1, len(run) + 1):
        found = run.evidence(number)
        for piece, placed in beat().items():
            assert placed.value == pytest.approx(math.exp(found.scores[piece]))
        assert share(math.exp(found.scores.max())) in view.narration.headline.text()
        ranked = beat()
        for piece, placed in ranked.items():
            assert placed.value == pytest.approx(max(found.losses[piece], 0))
            assert (placed.bar.verdict == "goes") == (piece in found.removed)
        assert not found.removed or found.removed[0] in ranked
        assert view.merges.pieces.rowCount() == run.size_at(number - 1)
        beat()
        assert re.search(
            rf"(leaves|with) {run.size_at(number)} ", view.narration.accessibleDescription()
        )
        assert view.merges.pieces.rowCount() == run.size_at(number)
        encode = run.tokenizer(number).encode
        assert cuts(view) == [[t.label for t in encode(word).tokens] for word in run.layout.words]
    assert playhead.at_end


def test_the_why_card_follows_a_piece_to_the_round_that_breaks_it(qtbot, window, view, run):
    click_tile(qtbot, view, "▁lower")
    number = run.model.removed_at(run.model.id_of(b" lower"))
    said = view.why.explanation.text()
    assert "It is used twice in lower." in plain(said)
    assert f"Round {number} removes it" in said
    window.session.playhead.seek(number, Beat.CHOOSE)
    assert cuts(view)[1] == ["▁lower"]
    assert "its loss is" in view.why.explanation.text()
    qtbot.mouseClick(view.why.link, LEFT)
    assert window.session.playhead.step == number
    assert view.why.explanation.text().startswith("It is gone at this step.")
    assert cuts(view)[1] == ["▁low", "e", "r"]


def test_search_bars_and_curves_answer_to_the_user(qtbot, window, view, run):
    text, table = window.session.trained_text, view.merges.table
    qtbot.keyClicks(view.merges.search, " low")
    assert {run.label(piece) for piece in view.merges.pieces.order} == {"▁low", "▁lowe", "▁lower"}
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.rows.index(0, 0)).center())
    assert run.label(text.piece) == "▁low"
    chart = view.pairs.chart
    qtbot.mouseClick(chart, LEFT, pos=chart.placed[0].row.center().toPoint())
    assert run.label(text.piece) == "▁newest"
    for tab, reading in ((1, "Log-likelihood −"), (2, f"{run.size_at(len(run))} pieces")):
        window.session.playhead.seek(0)
        qtbot.mouseClick(view.pairs.tabs, LEFT, pos=view.pairs.tabs.tabRect(tab).center())
        qtbot.wait(10)
        plot = view.pairs.pages.currentWidget().viewport()
        qtbot.mouseClick(plot, LEFT, pos=QPoint(plot.width() - 5, plot.height() // 2))
        assert window.session.playhead.at_end
        assert view.pairs.caption.text().startswith(reading)


def words(count):
    rng = random.Random(0)
    return " ".join("".join(rng.choices("abcdef", k=7)) for _ in range(count))


def test_a_selection_keeps_its_piece_while_rounds_renumber(qtbot, window, view, run):
    session, picked = window.session, []

    def click_at_step_0():
        label = max(cuts(view)[0], key=len)
        click_tile(qtbot, view, label)
        picked.append((label, session.trained_text.piece))

    session.training.replaced.connect(click_at_step_0)
    session.open(Corpus.from_text(words(300)), session.document.settings)
    settle(qtbot)
    [(label, first_id)] = picked
    assert session.trained_text.piece != first_id
    assert session.run.label(session.trained_text.piece) == label
    assert session.trained_text.tokenizer.model is session.run.model


def test_switching_in_the_middle_of_a_run(qtbot, window, view):
    session = window.session
    session.open(Corpus.from_text(words(3_000)), session.document.settings)
    settle(qtbot)
    for title in ("Unigram", "WordPiece", "Unigram", "BPE"):
        with qtbot.waitSignal(session.training.replaced, timeout=30_000):
            choose(qtbot, view.settings_bar.algorithm, title)
        session.playhead.play()
        view.repaint()
    settle(qtbot)
    assert view.settings_bar.status.label.text() == ""
    assert view.pairs.tabs.tabText(0) in ("Pairs", "Pair counts")


def test_a_large_file_can_be_trained_as_unigram_from_the_start(qtbot, window, tmp_path):
    path = tmp_path / "large.txt"
    path.write_text("low lower newest widest\n" * 50_000, "utf-8")
    drop(window, path)
    choices = open_dialog(qtbot, window, ImportDialog).choices
    settle(qtbot)
    assert choices.algorithm.isVisible()
    choose(qtbot, choices.algorithm, "Unigram")
    assert choices.scheme.value() is Scheme.SENTENCEPIECE
    assert choices.limit.suffix() == " longer pieces"
    accept_import(qtbot, window)
    assert window.session.run.settings.algorithm is algorithms.UNIGRAM


@pytest.mark.parametrize("count", range(8))
def test_a_spread_never_repeats_and_reaches_both_ends(count):
    chosen = spread(list(range(6)), count)
    assert chosen == sorted(set(chosen))
    assert len(chosen) == min(count, 6)
    assert count < 2 or (chosen[0], chosen[-1]) == (0, 5)
